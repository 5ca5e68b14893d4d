import type * as Glue from "../wasm/core.js";
import { PuzError } from "./error.js";
import type { Callbacks } from "./host.js";
import { parse, stringify, stringifyOptions } from "./json.js";
import { Owner, call, handle, release, text } from "./module.js";
import { Puzzle } from "./puzzle.js";
import type { Declaration, Genre, Problem, ValuesIn, Word } from "./types.js";

/** Every puzzle of the rules starts with these. */
export interface Limits {
  /** Seconds for each question. The default is no limit. */
  timeLimit?: number;
  /** Bytes for each question. The default is 1 GiB. */
  memoryLimit?: number;
  /** How deep calls of `def`s may lie. The default, 100, fits the stack of a browser. */
  callDepth?: number;
}

export interface Source extends Limits {
  /** What errors call the text. It is also its path. */
  name?: string;
  /** The files that the rules may `use`, by path. */
  files?: Record<string, string> | ((path: string) => string | undefined);
}

/** Anything that the `puz` program reads: text, JSON, a link, or a file's bytes. Or else givens by name. */
export type Input = string | Uint8Array | ValuesIn;

export interface InputOptions {
  /** What errors call the input. The ending of a file's name may say how to read it. */
  name?: string;
  /** Settings, and any other givens that replace those of the input. */
  set?: ValuesIn;
}

export interface Description {
  title: string | null;
  other_names: string[];
  /** The rules, in words. */
  description: string;
  givens: Declaration[];
  example: string | null;
  /** The text of the rules. */
  source: string;
  /** Likely mistakes. */
  warnings: Problem[];
}

/** The rules of a kind of puzzle, loaded once for any number of instances. */
export class Rules extends Owner {
  static fromText(rules: string, { name = "rules", files, ...limits }: Source = {}): Rules {
    const load = (module: typeof Glue) =>
      module.Rules.from_text(text(name), text(rules), stringifyOptions(limits));
    return new Rules(call(load, provider(files)));
  }

  /** A built-in genre, by any name that it goes by. */
  static genre(name: string, limits: Limits = {}): Rules {
    return new Rules(call((module) => module.Rules.genre(text(name), stringifyOptions(limits))));
  }

  /** The built-in genre that reads a link or a game ID, if the text is one. `puzzle(link)` then reads it. */
  static forLink(link: string): Rules | undefined {
    const found = call((module) => module.Rules.for_link(text(link)));
    return found && new Rules(found);
  }

  describe(): Description {
    return parse(call(() => handle<Glue.Rules>(this).describe())) as Description;
  }

  /** The puzzle with these givens. With none it is the rules' example. */
  puzzle(input?: Input, options: InputOptions = {}): Puzzle {
    return new Puzzle(call(() => handle<Glue.Rules>(this).puzzle(...parts(input, options))));
  }

  /** A puzzle to `generate` from. What is not given has its usual value, or is blank. */
  draft(input?: Input, options: InputOptions = {}): Puzzle {
    return new Puzzle(call(() => handle<Glue.Rules>(this).draft(...parts(input, options))));
  }

  /**
   * The puzzle that keeps all that fits of what `save` gave, perhaps under other rules. Any other entry
   * is blank, so sizes alone give an empty board.
   */
  restore(saved: ValuesIn): Puzzle {
    return new Puzzle(call(() => handle<Glue.Rules>(this).restore(stringify(saved))));
  }

  /** The puzzles that follow one another in a text. One that cannot be read is its error. */
  *batch(input: string | Uint8Array, options: InputOptions = {}): Generator<Puzzle | PuzError, void> {
    const [name, bytes = new Uint8Array(), set] = parts(input, options);
    const batch = call(() => handle<Glue.Rules>(this).batch(name, bytes, set));
    const take = () => {
      try {
        const puzzle = call(() => batch.take());
        return puzzle && new Puzzle(puzzle);
      } catch (error) {
        if (error instanceof PuzError && error.kind !== "usage") return error;
        throw error;
      }
    };
    try {
      for (let next = take(); next; next = take()) yield next;
    } finally {
      release(batch);
    }
  }
}

/** The built-in genres: all, or those of a family, or those that go by a name. */
export function genres(search?: string): Genre[] {
  return parse(call((module) => module.genres(search === undefined ? search : text(search)))) as Genre[];
}

/** Every documented word of the language. */
export function words(): Word[] {
  return parse(call((module) => module.words())) as Word[];
}

/** Every error in some rules or, if there is none, what must fail on some input that the givens admit. */
export function lint(rules: string, source: Source = {}): Problem[] {
  let loaded: Rules;
  try {
    loaded = Rules.fromText(rules, source);
  } catch (error) {
    if (error instanceof PuzError && error.kind !== "usage") return error.problems;
    throw error;
  }
  const problems = parse(call(() => handle<Glue.Rules>(loaded).lint())) as Problem[];
  loaded.free();
  return problems;
}

/** The same rules, with the same comments, laid out as `puz fmt` does. */
export function formatRules(rules: string, { name = "rules" } = {}): string {
  return call((module) => module.format_rules(text(name), text(rules)));
}

/** @internal */
export function provider(files: Source["files"] = {}): Callbacks {
  if (typeof files === "function") return { files };
  return { files: (path) => (Object.hasOwn(files, path) ? files[path] : undefined) };
}

function parts(input: Input | undefined, { name = "input", set }: InputOptions) {
  const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
  if (bytes === undefined || bytes instanceof Uint8Array) {
    return [text(name), bytes, stringify({ ...set })] as const;
  }
  if (Object.prototype.toString.call(bytes) !== "[object Object]") {
    throw new TypeError("an input is a string, a Uint8Array, or an object of givens by name");
  }
  return [text(name), undefined, stringify({ ...bytes, ...set })] as const;
}
