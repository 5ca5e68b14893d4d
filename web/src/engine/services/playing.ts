// A player's questions. None gives away more than was asked for.

import type { Difficulty, Values } from "puz-solver";
import type { Drawing, Puzzle } from "../../model/work.ts";
import { attempt, drawingOf, load, notesFor, withoutBigints } from "./loading.ts";

export function printedEntries(puzzle: Puzzle): string[] {
  return load(puzzle).instance.printedEntries();
}

export interface Standing {
  isSolved: boolean;
  /** For an answer that obeys the rules, where they ask for a best one and it is not. */
  shortfall?: { value: string; best: string };
  broken?: Drawing & { rules: string[] };
}

export function standing(puzzle: Puzzle, notes: Values, showsBroken: boolean): Standing {
  const loaded = load(puzzle);
  const [{ instance }, entries] = [loaded, notesFor(loaded, notes)];
  if (Object.keys(entries).length === 0) return { isSolved: false };
  const solution = instance.solvedBy(entries);
  if (solution) {
    const value = solution.objective;
    const best = value === null ? null : instance.solve().solution()?.objective;
    return value === best
      ? { isSolved: true }
      : { isSolved: false, shortfall: { value: String(value), best: String(best) } };
  }
  const breach = showsBroken ? instance.brokenBy(entries) : undefined;
  return { isSolved: false, broken: breach && { ...drawingOf(breach.picture()), rules: breach.rules } };
}

export type Advice =
  | ({ kind: "step" } & Step)
  | { kind: "astray"; count: number; drawing: Drawing }
  | { kind: "sound" | "complete" | "several" | "none" };

export interface Step {
  look: string;
  rules: string[];
  technique: string | null;
  difficulty: Difficulty;
  reasons: string[];
  /** The board as it stands with the place marked, and then with the step taken. */
  before: Drawing;
  after: Drawing;
  /** What it settles, and the pencil marks that it leaves. */
  entries: Values;
}

/** Whether the entries can still be completed. Pencil marks claim nothing. */
export function mistakes(puzzle: Puzzle, notes: Values): Advice {
  const loaded = load(puzzle);
  const result = loaded.instance.check({ entries: withoutMarks(puzzle, notes) }, { partial: true });
  if (result.status !== "invalid") return { kind: "sound" };
  const count = Object.keys(result.entries ?? {}).length;
  return count > 0 ? { kind: "astray", count, drawing: drawingOf(result.picture()) } : { kind: "none" };
}

export function hint(puzzle: Puzzle, notes: Values): Advice {
  const loaded = load(puzzle);
  // Many players pencil in only some candidates, so marks that leave out the right one are passed over.
  for (const entries of [notesFor(loaded, notes), withoutMarks(puzzle, notes)]) {
    const step = attempt(() => loaded.instance.hint({ answer: { entries } }));
    if (step?.status === "solved") return { kind: "complete" };
    if (step?.status === "several" || step?.status === "none") return { kind: step.status };
    if (step?.status !== "done") continue;
    const { look, rules = [], technique = null, difficulty = "easy", reasons = [] } = step;
    const before = drawingOf(loaded.instance.hint({ answer: { entries }, level: "where" }).picture());
    const settled = withoutBigints({ ...step.candidates, ...step.entries });
    return {
      kind: "step",
      look,
      rules,
      technique,
      difficulty,
      reasons,
      before,
      after: drawingOf(step.picture()),
      entries: settled,
    };
  }
  const checked = mistakes(puzzle, notes);
  // The entries obey the rules, and yet lead to no best solution.
  return checked.kind === "sound" ? { kind: "none" } : checked;
}

function withoutMarks(puzzle: Puzzle, notes: Values): Values {
  const loaded = load(puzzle);
  const plain = loaded.fields.filter(
    (field) => field.form === "values" && field.alternatives.every((it) => it.kind !== "cell"),
  );
  const names = new Set(plain.flatMap((field) => field.entries.map((entry) => entry.name)));
  return Object.fromEntries(
    Object.entries(notesFor(loaded, notes)).filter(([name, it]) => !(Array.isArray(it) && names.has(name))),
  );
}
