// The published puzzles that the benchmark uses, which are no part of the project.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { env } from "node:process";

const FOLDER = env.CORPUS ?? "../../shared/corpus";

/** For each genre that has some, the inputs of its puzzles of 10 by 10. */
export function tenByTen(): [genre: string, inputs: string[]][] {
  const files = readdirSync(FOLDER).filter((name) => name.endsWith(".jsonl"));
  return files.flatMap((file) => {
    const lines = readFileSync(join(FOLDER, file), "utf8").trim().split("\n");
    const puzzles = lines.map((line) => JSON.parse(line) as { size: string; input: string });
    const inputs = puzzles.filter((it) => it.size === "10x10").map((it) => it.input);
    return inputs.length > 0 ? [[file.replace(".jsonl", ""), inputs]] : [];
  });
}

export function quantile(numbers: number[], share: number): number {
  return numbers.toSorted((a, b) => a - b)[Math.round(share * (numbers.length - 1))] ?? NaN;
}
