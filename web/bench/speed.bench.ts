// WebAssembly in Chromium beside the native program, on the same work.

import { spawnSync } from "node:child_process";
import { env } from "node:process";
import { type Page, expect, test } from "@playwright/test";
import type * as Library from "puz-solver";
import { tenByTen } from "./corpus.ts";

const NATIVE = env.PUZ ?? "../target/release/puz";
/** The least time of these counts. */
const RUNS = 5;

interface Job {
  question: "unique" | "count" | "solve";
  genre: string;
  inputs?: string[];
  set?: Record<string, number>;
}

const SEARCHES: Job[] = [
  { question: "count", genre: "queens", set: { n: 12 } },
  { question: "solve", genre: "golomb", set: { marks: 10 } },
  { question: "count", genre: "soma" },
];

test("speed", async ({ page }) => {
  await page.route("**/library/**", (route) => {
    const path = route.request().url().split("/library/")[1];
    return route.fulfill(path ? { path: `../js/${path}` } : { contentType: "text/html", body: "" });
  });
  await page.goto("./library/");
  let [wasm, native] = [0, 0];
  for (const [genre, inputs] of tenByTen()) {
    const times = await race(page, { question: "unique", genre, inputs });
    [wasm, native] = [wasm + times[0], native + times[1]];
    if (times[0] > 2 * times[1]) report(`  over twice, ${genre}`, times);
  }
  report("Every 10×10 puzzle", [wasm, native]);
  for (const job of SEARCHES) report(`${job.question} ${job.genre}`, await race(page, job));
});

function report(what: string, [wasm, native]: [number, number]): void {
  console.log(`${what}: ${wasm.toFixed(1)} ms beside ${native.toFixed(1)} ms, ratio ${(wasm / native).toFixed(2)}`);
}

/** The two take turns, so that other load on the machine falls on both. */
async function race(page: Page, job: Job): Promise<[wasm: number, native: number]> {
  let [wasm, native, start] = [Infinity, Infinity, Infinity];
  for (let run = 0; run < RUNS; run++) {
    const [inPage, inProgram] = [await page.evaluate(runInPage, job), runProgram(job)];
    expect(inPage.outcomes).toEqual(inProgram.outcomes);
    [wasm, native] = [Math.min(wasm, inPage.time), Math.min(native, inProgram.time)];
    start = Math.min(start, timed(["--version"]).time);
  }
  // Starting a process is no part of solving.
  return [wasm, native - start];
}

async function runInPage({ question, genre, inputs, set }: Job) {
  const { Rules, init } = (await import(new URL("dist/index.js", location.href).href)) as typeof Library;
  await init();
  const start = performance.now();
  const rules = Rules.genre(genre);
  const outcomes = (inputs ?? [undefined]).map((input) => {
    const puzzle = rules.puzzle(input, { set });
    const result = puzzle[question]();
    result.free();
    puzzle.free();
    return "count" in result ? result.count : result.status;
  });
  return { outcomes, time: performance.now() - start };
}

function runProgram({ question, genre, inputs, set = {} }: Job) {
  const settings = Object.entries(set).map(([name, value]) => `--set=${name}=${value}`);
  const batch = inputs ? ["-", "--batch"] : [];
  const { text, time } = timed([question, genre, ...batch, ...settings, "--format=json"], inputs?.join("\n\n"));
  const results = text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as { status: string; count?: number });
  return { outcomes: results.map((it) => it.count ?? it.status), time };
}

function timed(parameters: string[], input?: string) {
  const start = performance.now();
  const { stdout, error } = spawnSync(NATIVE, parameters, { input, encoding: "utf8" });
  if (error) throw error;
  return { text: stdout, time: performance.now() - start };
}
