// The JSON of each command of the `puz` program. Its `status` says which other keys there are.

import type { Difficulty, Value, Values } from "./types.js";

interface Solutions {
  solutions: Values[];
  objective?: number | bigint;
}

/** There is no solution, and the list is empty. */
export interface None extends Solutions {
  status: "none";
}

/** There are these two solutions, and perhaps more. */
export interface Several extends Solutions {
  status: "several";
  /** What may be the cause. */
  caveat?: string;
}

/** It has whatever had been found. */
export type Stopped<T = unknown> = { status: "stopped" } & Partial<T>;

export interface Reason {
  /** The label of each rule instance. */
  rules: string[];
  /** Where each is written, as `file:line:column`. */
  places: (string | null)[];
  /** Names such as `clues[r1c2]`. */
  clues: string[];
}

export type Solve = ({ status: "solved" | "optimal" } & Solutions) | None | Stopped<Solutions>;

/** A count that was stopped is a lower bound. */
export interface Count {
  status: "counted" | "stopped";
  count: number;
  shard?: number;
  shards?: number;
  fingerprint?: string;
}

export type Unique = ({ status: "unique" } & Solutions) | Several | None | Stopped<Solutions>;

/** The candidates are shaped like a solution, with a list of values in place of each value. */
export type Forced = { status: "done"; candidates: Values } | None | Stopped<{ candidates: Values }>;

export type Why = ({ status: "none" | "solved" } & Reason) | Stopped<Reason>;

export type Check =
  | { status: "valid"; objective?: number | bigint; best?: number | bigint; optimal?: boolean }
  | ({ status: "invalid"; entries?: Values } & Partial<Reason>)
  | Stopped<{ valid: true; objective: number | bigint }>;

export type Redundant =
  | { status: "done"; each: string[]; together: string[] }
  | Several
  | None
  | Stopped<{ each: string[] }>;

export interface Step extends Reason {
  status: "done";
  /** Where to look. */
  look: string;
  technique: string | null;
  difficulty: Difficulty;
  /** What it settles, by name. */
  entries: Values;
  /** The entries that only lose candidates, with those that are left. */
  candidates: Record<string, Value[]>;
  /** The entries and the pencil marks that it rests on. */
  known: Values;
  marks: Record<string, Value[]>;
  /** Its reasons, as sentences. */
  reasons: string[];
  simplest: boolean;
}

/** The level `where` has only `look`, and `rule` adds the reason, the technique and the difficulty. */
export type Hint =
  | (Pick<Step, "status" | "look"> & Partial<Step>)
  | { status: "solved" | "several" | "invalid" }
  | None
  | Stopped;

export type Hints =
  | ({ status: "solved"; steps: Step[]; difficulty: Difficulty; hardest: number } & Solutions)
  | { status: "several"; steps: Step[] }
  | { status: "invalid" }
  | None
  | Stopped<{ steps: Step[] }>;

export type Grade =
  | { status: "done"; difficulty: Difficulty; score: number }
  | { status: "several" }
  | None
  | Stopped;

export type Generate =
  | { status: "done"; seed: number | bigint; difficulty?: Difficulty; givens: Values }
  | Stopped;

export type Convert =
  | { status: "done"; givens?: Values; variant?: string; link?: string; non?: string; flatzinc?: string }
  | Stopped;
