// The person's own puzzles, each under a key of `localStorage`. docs/workbench.md has the format, which is kept.

import { type Mode, type Work, isTable, workOn } from "../model/work.ts";

const PREFIX = "puz:draft:";

export interface Draft {
  work: Work;
  /** What the list calls it. */
  name: string;
  /** It is not, if it came by a link or is an example, and has only been played. */
  isOwn: boolean;
  isSolved: boolean;
  mode: Mode;
  /** The latest rules that had no error, if the present ones have. */
  workingRules?: string;
}

export interface Stored extends Draft {
  id: string;
  /** In milliseconds since 1970. */
  updated: number;
  /** Each save has a new one, and names the one that it replaced. */
  stamp: string;
  parent?: string;
}

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
}

/** Nothing, if it is missing, damaged or of a later version. */
export function load(id: string, text?: string): Stored | undefined {
  try {
    const { version, ...stored } = JSON.parse(text ?? localStorage.getItem(PREFIX + id) ?? "") as Stored & {
      version: unknown;
    };
    const isSound = version === 1 && typeof stored.work.rules === "string" && isTable(stored.work.givens);
    return isSound ? { ...stored, id, work: workOn(stored.work) } : undefined;
  } catch {
    return undefined;
  }
}

/** The latest first. */
export function all(): Stored[] {
  return ids()
    .flatMap((id) => load(id) ?? [])
    .sort((a, b) => b.updated - a.updated);
}

/** Whether writing there would replace anything but the save with this stamp. */
export function isTaken(id: string, stamp: string | undefined): boolean {
  return localStorage.getItem(PREFIX + id) !== null && (stamp === undefined || load(id)?.stamp !== stamp);
}

/** It throws if the store is full or closed. Returns the new stamp. */
export function save(id: string, draft: Draft, parent: string | undefined): string {
  const stamp = newId();
  localStorage.setItem(PREFIX + id, JSON.stringify({ version: 1, ...draft, updated: Date.now(), stamp, parent }));
  return stamp;
}

export function remove(id: string): void {
  localStorage.removeItem(PREFIX + id);
}

/** Tells of each save that another tab makes, and of each removal. */
export function watch(listener: (saved: Stored | undefined) => void, signal: AbortSignal): void {
  const onChange = ({ key, newValue }: StorageEvent) => {
    if (key?.startsWith(PREFIX)) listener(load(key.slice(PREFIX.length), newValue ?? ""));
  };
  addEventListener("storage", onChange, { signal });
}

function ids(): string[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
