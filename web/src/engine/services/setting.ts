// A setter's questions.

import { type Difficulty, PuzError, type Symmetry, type Values } from "puz-solver";
import { type Drawing, type Puzzle, keyName } from "../../model/work.ts";
import { drawingOf, givensOf, load, rulesOf, withoutBigints } from "./loading.ts";
import { heard } from "./progress.ts";

export type Verdict =
  | { status: "unique"; solution: Drawing; objective: string | undefined }
  | { status: "several"; caveat: string | undefined }
  | { status: "none" };

export function verdict(puzzle: Puzzle): Verdict {
  const result = load(puzzle).instance.unique(heard());
  try {
    if (result.status === "none") return { status: "none" };
    if (result.status === "several") return { status: "several", caveat: result.caveat };
    const solution = result.solution();
    if (result.status !== "unique" || !solution) throw stopped();
    return { status: "unique", solution: drawingOf(solution.picture()), objective: result.objective?.toString() };
  } finally {
    result.free();
  }
}

export interface Forced extends Drawing {
  open: number;
  all: number;
}

export function forced(puzzle: Puzzle): Forced {
  const result = load(puzzle).instance.forced(heard());
  if (result.status !== "done") throw stopped();
  const entries = result.named();
  const open = entries.filter(({ value }) => Array.isArray(value) && value.length > 1).length;
  return { ...drawingOf(result.picture()), open, all: entries.length };
}

/** Two solutions side by side, with their differences marked. */
export function twoSolutions(puzzle: Puzzle): Drawing {
  const result = load(puzzle).instance.unique();
  const [one, other] = [result.solution(0), result.solution(1)];
  if (!one || !other) throw stopped();
  return drawingOf(one.picture(other));
}

export interface Clash extends Drawing {
  rules: string[];
  /** Whether each of the rules is known to be needed. */
  isMinimal: boolean;
}

export function clash(puzzle: Puzzle, timeLimit: number): Clash {
  const result = load(puzzle).instance.why({ timeLimit });
  if (!result.rules) throw stopped();
  return { ...drawingOf(result.picture()), rules: result.rules, isMinimal: result.status !== "stopped" };
}

export interface Spare extends Drawing {
  /** How many can each go if all the others stay. */
  each: number;
  /** How many can go together, and the givens without those. */
  together: number;
  thinned: Values;
}

export function spare(puzzle: Puzzle): Spare {
  const { instance } = load(puzzle);
  const result = instance.redundant();
  if (result.status !== "done") throw stopped();
  // An item of a list takes the later ones with it, so the last goes first.
  const going = result
    .named()
    .filter((clue) => result.together.includes(clue.name))
    .reverse();
  const thinned = instance.clone();
  for (const clue of going) {
    if (clue.keys.length > 0) thinned.setEntry(clue.field, keyName(clue), null);
    else thinned.set({ [clue.field]: null });
  }
  return {
    ...drawingOf(result.picture()),
    each: result.each.length,
    together: going.length,
    thinned: givensOf(thinned),
  };
}

export function grade(puzzle: Puzzle): { difficulty: Difficulty; score: number } {
  const result = load(puzzle).instance.grade();
  if (result.status !== "done") throw stopped();
  return { difficulty: result.difficulty, score: result.score };
}

export interface Wish {
  difficulty?: Difficulty;
  symmetry: Symmetry;
  /** Whether the clues that are there stay. The sizes and the settings always do. */
  keepsClues: boolean;
}

export function generate(puzzle: Puzzle, { keepsClues, ...wish }: Wish): { givens: Values; difficulty?: Difficulty } {
  const { instance, fields } = load(puzzle);
  const saved = instance.save();
  const kept = fields.filter((it) => it.role !== "find" && it.index === "single" && (saved[it.name] ?? null) !== null);
  const set = withoutBigints(Object.fromEntries(kept.map(({ name }) => [name, saved[name]])));
  const result = (keepsClues ? instance : rulesOf(puzzle.rules).draft(set)).generate(wish);
  const made = result.puzzle();
  if (result.status !== "done" || !made) throw stopped();
  return { givens: givensOf(made), difficulty: result.difficulty };
}

/** The givens without whatever does not fit. */
export function fitted(puzzle: Puzzle): Values {
  return givensOf(load(puzzle).instance);
}

function stopped(): PuzError {
  return new PuzError({ kind: "stopped", message: "the search was stopped before it had an answer" });
}
