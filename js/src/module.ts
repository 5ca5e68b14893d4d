// Loading the WebAssembly module, and every call into it.

import type * as Glue from "../wasm/core.js";
import { PuzError } from "./error.js";
import { type Callbacks, panic, withCallbacks } from "./host.js";

/** What only the full module has. */
interface Printing {
  png(picture: Glue.Picture): Uint8Array;
  pdf(picture: Glue.Picture): Uint8Array;
  Book: new (layout: string) => { push(puzzle: Glue.Puzzle): void; to_pdf(): Uint8Array; free(): void };
}

export interface InitOptions {
  /** Loads the larger module, which also writes PNG and PDF, and reads spreadsheets. */
  full?: boolean;
  /** The module, if it does not lie where the package has it. */
  wasm?: URL | string | BufferSource | WebAssembly.Module;
}

let glue: typeof Glue | undefined;
let loading: { isFull: boolean; done: Promise<void> } | undefined;

/** Loads the library. Await it before anything else. A second call waits for the first. */
export async function init({ full = false, wasm }: InitOptions = {}): Promise<void> {
  if (full && loading?.isFull === false) {
    throw new PuzError({ kind: "usage", message: "the first call of `init` must ask for `full`" });
  }
  loading ??= { isFull: full, done: load(full, wasm) };
  await loading.done.catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
}

async function load(isFull: boolean, wasm: InitOptions["wasm"]): Promise<void> {
  // Bundlers find a file only where its path is written out.
  const module = isFull ? await import("../wasm/full.js") : await import("../wasm/core.js");
  wasm ??= isFull
    ? new URL("../wasm/full_bg.wasm", import.meta.url)
    : new URL("../wasm/core_bg.wasm", import.meta.url);
  if (wasm instanceof URL && wasm.protocol === "file:") {
    const name = "node:fs/promises";
    const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as {
      readFile(path: URL): Promise<BufferSource>;
    };
    wasm = await files.readFile(wasm);
  }
  await module.default({ module_or_path: wasm });
  glue = module;
}

/** @internal */
export function call<T>(work: (module: typeof Glue) => T, callbacks: Callbacks = {}): T {
  const module = glue;
  if (!module) throw new PuzError({ kind: "usage", message: "await `init()` first" });
  return withCallbacks(callbacks, () => {
    try {
      return work(module);
    } catch (error) {
      throw explained(error, module);
    }
  });
}

/** @internal */
export function print<T>(work: (module: Printing) => T): T {
  return call((module) => {
    if ("png" in module) return work(module as unknown as Printing);
    throw new PuzError({ kind: "usage", message: "PNG and PDF need `init({ full: true })`" });
  });
}

function explained(error: unknown, module: typeof Glue): unknown {
  if (typeof error === "string") return new PuzError(JSON.parse(error) as PuzError);
  if (!(error instanceof Error)) return error;
  if (/stale object|null pointer/.test(error.message)) {
    const message = "this object has been freed, or was lost when the library started afresh";
    return new PuzError({ kind: "usage", message });
  }
  const isOverflow = /call stack|too much recursion/i.test(error.message);
  if (!isOverflow && !(error instanceof WebAssembly.RuntimeError)) return error;
  // A trap leaves the module's memory in no known state.
  const bug = panic.message;
  delete panic.message;
  module.__wbg_reset_state();
  const cause = bug ?? `the puzzle needs more ${isOverflow ? "stack" : "memory"} than WebAssembly has`;
  const message = `${cause}; the library has started afresh, so make its objects again`;
  return new PuzError({ kind: bug === undefined ? "too_large" : "internal", message });
}

/** A string, which the module would misread if it were anything else. @internal */
export function text(value: unknown): string {
  if (typeof value === "string") return value;
  throw new TypeError(`expected a string, but this is ${value === null ? "null" : typeof value}`);
}

const handles = new WeakMap<object, { free(): void }>();

/** The object in the module that a wrapper stands for. @internal */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- each class knows its own
export function handle<T>(owner: Owner): T {
  const found = handles.get(owner);
  if (found) return found as T;
  throw new PuzError({ kind: "usage", message: "this object has been freed" });
}

/**
 * It holds memory in the module. That is freed some time after the object is collected, but never
 * during a loop that does not yield, so such a loop should call `free`.
 */
export abstract class Owner {
  /** @internal */
  constructor(held: { free(): void }) {
    handles.set(this, held);
  }

  free(): void {
    const held = handles.get(this);
    handles.delete(this);
    if (held) release(held);
  }
}

/** What was lost in a trap has nothing to free. @internal */
export function release(held: { free(): void }): void {
  try {
    held.free();
  } catch {
    return;
  }
}
