// Everything that the command line writes.

import { type Picture, PuzError, type Target, book } from "puz-solver";
import type { Puzzle, Work } from "../../model/work.ts";
import { attempt, load, outcomeOf } from "./loading.ts";

export type Drawn = "svg" | "png" | "pdf" | "txt";

export interface Conversion {
  /** One of the two. */
  text?: string;
  refusal?: string;
  /** What the format leaves out. */
  aside?: string;
}

export function convert(puzzle: Puzzle, target: Target): Conversion {
  const result = outcomeOf(() => load(puzzle).instance.convert(target));
  return result instanceof PuzError ? { refusal: result.message } : { text: result.toPlain(), aside: result.aside() };
}

/** The rules with this puzzle as their example, so that `puz FILE` solves it. */
export function rulesFile(puzzle: Puzzle): string {
  const { instance } = load(puzzle);
  const input = attempt(() => instance.convert("plain").toPlain()) ?? JSON.stringify(instance.save());
  const rules = puzzle.rules.replace(/^example\s*"""[^]*?"""[^\n]*\n?/gm, "").trimEnd();
  return input.trim() ? `${rules}\n\nexample """\n${input.trimEnd().replace(/^(?=.)/gm, "  ")}\n"""\n` : `${rules}\n`;
}

/** Of the puzzle, or of its solution. */
export function picture(puzzle: Puzzle, format: Drawn, isSolved: boolean): string | Uint8Array {
  const { instance } = load(puzzle);
  const drawn: Picture = isSolved ? solved(puzzle).picture() : (attempt(() => instance.picture()) ?? instance.sketch());
  return { svg: () => drawn.toSvg(), png: () => drawn.toPng(), pdf: () => drawn.toPdf(), txt: () => drawn.toText() }[
    format
  ]();
}

export function solutionText(puzzle: Puzzle, format: "plain" | "json"): string {
  return format === "plain" ? solved(puzzle).toPlain() : `${JSON.stringify(solved(puzzle).values)}\n`;
}

/** Numbered and graded, with the answers at the back. */
export function printBook(works: Work[], title: string): Uint8Array {
  return book(
    works.map((work) => load(work).instance.clone()),
    { title },
  );
}

function solved(puzzle: Puzzle) {
  const solution = load(puzzle).instance.solve().solution();
  if (solution) return solution;
  throw new PuzError({ kind: "input", message: "this puzzle has no solution" });
}
