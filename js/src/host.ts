// What the WebAssembly module calls back. A callback must not throw through the module's frames, so
// its exception stops the work, and is thrown when that has ended.

import { parse } from "./json.js";
import type { Progress } from "./types.js";

/** Those of the call that is running. */
export interface Callbacks {
  shouldStop?: (() => boolean) | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  files?: ((path: string) => string | undefined) | undefined;
}

let current: Callbacks & { thrown?: [unknown] } = {};

/** The message of the latest panic. */
export const panic: { message?: string } = {};

export function withCallbacks<T>(callbacks: Callbacks, work: () => T): T {
  const outer = current;
  current = { ...callbacks };
  try {
    const result = work();
    if (current.thrown) throw current.thrown[0];
    return result;
  } catch (error) {
    throw current.thrown ? current.thrown[0] : error;
  } finally {
    current = outer;
  }
}

function guarded<T>(callback: () => T): T | undefined {
  try {
    return callback();
  } catch (error) {
    current.thrown ??= [error];
    return undefined;
  }
}

export function shouldStop(): boolean {
  return Boolean(guarded(() => current.shouldStop?.())) || current.thrown !== undefined;
}

export function tellProgress(progress: string): void {
  guarded(() => current.onProgress?.(parse(progress) as Progress));
}

export function readFile(path: string): string | undefined {
  const text = guarded(() => current.files?.(path));
  return typeof text === "string" ? text : undefined;
}

export function notePanic(message: string): void {
  panic.message = message;
}
