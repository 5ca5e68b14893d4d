// What a person works on. It is plain data, which is never changed in place.

import type { Entry, Field, Scene, Value, Values } from "puz-solver";

export interface Puzzle {
  /** The text of a `.puz` file. */
  rules: string;
  /** As the program's JSON. It may hold clues that do not fit just now, so that they come back when they do. */
  givens: Values;
}

export interface Work extends Puzzle {
  /** Empty for the title that the rules have. */
  title: string;
  /** The player's entries, by name. */
  notes: Values;
  /** For each field of regions, the walls that do not part two of them yet. */
  looseWalls: Record<string, string[]>;
  /** Why a verdict may not be the author's. */
  caveat?: string;
}

export type Mode = "play" | "set" | "rules";

/** Boards, and what has no place on them. */
export interface Drawing {
  scene: Scene;
  lines: string[];
}

/** What the library makes of some work. */
export interface View extends Drawing {
  title: string;
  description: string;
  fields: Field[];
  /** The givens for which the work had no table of its own. */
  untouched: string[];
  /** Why some clues are set aside. */
  misfits: string[];
  /** The latest rules that had no error. */
  workingRules: string;
}

export function workOn(puzzle: Puzzle & Partial<Work>): Work {
  return { title: "", notes: {}, looseWalls: {}, ...puzzle };
}

export function isTable(value: unknown): value is Values {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A name may be a stranger's, such as `constructor`. */
export function own<T>(table: Record<string, T>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/** `undefined` takes a name out. */
export function withChanges<T>(table: Record<string, T>, changes: [string, T | undefined][]): Record<string, T> {
  const all = [...new Map([...Object.entries(table), ...changes])];
  return Object.fromEntries(all.filter((pair): pair is [string, T] => pair[1] !== undefined));
}

export function withGivens(work: Work, givens: Values): Work {
  return { ...work, givens: { ...work.givens, ...givens } };
}

/** Whether it has no clues, but only sizes and settings. */
export function isBare({ givens }: Puzzle, { fields }: View): boolean {
  const isBlank = (value: unknown): boolean =>
    value === undefined || value === null || (typeof value === "object" && Object.values(value).every(isBlank));
  return fields.every(({ name, index }) => index === "single" || isBlank(own(givens, name)));
}

export function isSame(one: unknown, other: unknown): boolean {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}

/** A cell or an edge as the rules write it: `r1c2`, `r1c2-r1c3`. */
export function placeName(key: Value): string {
  const [first] = key as Value[];
  if (Array.isArray(first)) return (key as Value[]).map(placeName).join("-");
  return (key as number[]).map((index, axis) => `${"rcl".charAt(axis)}${index + 1}`).join("");
}

/** What stands between the brackets of an entry's name. */
export function keyName({ name, field }: Entry): string {
  return name.slice(field.length + 1, -1);
}

/** The entries that are not blank, by key. */
export function tableOf(field: Field): Values {
  return Object.fromEntries(field.entries.filter((it) => it.value !== null).map((it) => [keyName(it), it.value]));
}
