// From the page's data to the library's objects, and back.

import { type Field, type Picture, type Puzzle as Instance, PuzError, Rules, type Values } from "puz-solver";
import { admits } from "../../model/tokens.ts";
import { type Drawing, type Puzzle, keyName, tableOf } from "../../model/work.ts";

const LIMITS = { memoryLimit: 512 << 20 };
/** More would freeze the page that has to show them. */
const MOST_ENTRIES = 10_000;
const MOST_SHAPES = 60_000;
const MOST_LINES = 200;

export interface Loaded {
  instance: Instance;
  fields: Field[];
  misfits: string[];
}

export const rulesOf = remembered((text) => Rules.fromText(text, LIMITS));

const restored = remembered((key): Loaded & { free(): void } => {
  const puzzle = JSON.parse(key) as Puzzle;
  const instance = rulesOf(puzzle.rules).restore(puzzle.givens);
  const misfits = instance.notices().map((notice) => notice.message);
  const fields = instance.fields();
  if (fields.some((field) => field.keys.length > (field.index === "cells" ? 1 : 3) * MOST_ENTRIES)) throw tooLarge();

  // A condition that nobody has marked is false.
  for (const { name, entries, alternatives, role, index } of fields) {
    const isUnmarked = role !== "find" && index !== "single" && entries.some((entry) => entry.value === null);
    if (isUnmarked && admits(alternatives, false) && !admits(alternatives, null)) {
      instance.set({ [name]: Object.fromEntries(entries.map((entry) => [keyName(entry), entry.value ?? false])) });
    }
  }
  return { instance, fields, misfits, free: () => instance.free() };
});

export function load({ rules, givens }: Puzzle): Loaded {
  return restored(JSON.stringify({ rules, givens }));
}

/** The player's entries that the puzzle still has. */
export function notesFor({ fields }: Loaded, notes: Values): Values {
  const names = new Set(
    fields.filter((it) => it.role === "find").flatMap((it) => it.entries.map((entry) => entry.name)),
  );
  return Object.fromEntries(Object.entries(notes).filter(([name]) => names.has(name)));
}

/** Each grid as a table of its clues, which a new size leaves as they are. */
export function givensOf(instance: Instance): Values {
  const saved = instance.save();
  const isKeyed = (field: Field) => field.index !== "single" && !field.is_elastic && Object.hasOwn(saved, field.name);
  const tables = instance.fields().filter((field) => field.role !== "find" && isKeyed(field));
  return withoutBigints({ ...saved, ...Object.fromEntries(tables.map((field) => [field.name, tableOf(field)])) });
}

/** The library reads a number from its digits too, and JSON can hold those. */
export function withoutBigints<T>(data: T): T {
  return JSON.parse(
    JSON.stringify(data, (_, value: unknown) => (typeof value === "bigint" ? String(value) : value)),
  ) as T;
}

export function drawingOf(picture: Picture): Drawing {
  const boards = picture.boards();
  const [scene, lines] = [boards.scene(), picture.lines()];
  boards.free();
  picture.free();
  if (scene.shapes.length > MOST_SHAPES || scene.spots.length > 6 * MOST_ENTRIES) throw tooLarge();
  return { scene, lines: lines.slice(0, MOST_LINES).map((line) => line.slice(0, 2000)) };
}

/** The result, or nothing if the rules or the input are at fault. */
export function attempt<T>(work: () => T): T | undefined {
  const outcome = outcomeOf(work);
  return outcome instanceof PuzError ? undefined : outcome;
}

export function outcomeOf<T>(work: () => T): T | PuzError {
  try {
    return work();
  } catch (error) {
    if (error instanceof PuzError && error.kind !== "too_large" && error.kind !== "internal") return error;
    throw error;
  }
}

/** Keeps the latest result, since one edit is followed by several questions. */
export function remembered<T extends { free(): void }>(make: (key: string) => T): (key: string) => T {
  let latest: [string, T] | undefined;
  return (key) => {
    if (latest?.[0] !== key) {
      const made = make(key);
      latest?.[1].free();
      latest = [key, made];
    }
    return latest[1];
  };
}

function tooLarge(): PuzError {
  return new PuzError({ kind: "too_large", message: `a board of over ${MOST_ENTRIES} cells is not shown` });
}
