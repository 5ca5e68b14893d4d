import type * as Glue from "../wasm/core.js";
import { PuzError } from "./error.js";
import { parse, stringify, stringifyOptions } from "./json.js";
import { Owner, call, handle, print, release, text } from "./module.js";
import { Picture } from "./picture.js";
import type * as Results from "./results.js";
import type { Difficulty, Entry, Field, Problem, Progress, ValueIn, Values, ValuesIn } from "./types.js";

/** What any question takes. */
export interface Effort {
  /** In seconds. */
  timeLimit?: number;
  /** In bytes. */
  memoryLimit?: number;
  /** Polled many times a second. In a worker it may read a flag in shared memory. */
  shouldStop?: () => boolean;
  /** Called now and then during a search. */
  onProgress?: (progress: Progress) => void;
}

/** An answer: any text that `puz check` reads, the `find`s by name or, if it is unfinished, `{ entries }`. */
export type Answer = string | ValuesIn;

export type Symmetry =
  | "none"
  | "half-turn"
  | "quarter-turn"
  | "left-right"
  | "top-bottom"
  | "diagonal"
  | "full";

export interface Wanted {
  /** The same seed gives the same puzzle on every platform. The default is a random one. */
  seed?: number | bigint;
  symmetry?: Symmetry;
  difficulty?: Difficulty;
  /** How many clues: exactly, or from and to. */
  clues?: number | [number, number];
  /** The answer that it must have. */
  answer?: Answer;
}

export type Target = "plain" | "json" | "puzzlink" | "non" | "tatham" | "f-puzzles" | "sudokupad" | "flatzinc";

/** Rules with their givens. A question that is stopped has the status `stopped`, with what was found. */
export class Puzzle extends Owner {
  /** One solution, or the best. */
  solve(options: Effort = {}): Result<Results.Solve> {
    return this.#ask("solve", options);
  }

  /** Every solution, each found when it is asked for. A stop is a `PuzError`, so that it is not taken for the end. */
  *solutions(options: Effort & { limit?: number; shard?: [number, number] } = {}): Generator<Solution, void> {
    for (const result of this.#each<Results.Solve>("solutions", options)) {
      const solution = result.solution();
      result.free();
      if (result.status === "stopped") {
        throw new PuzError({ kind: "stopped", message: "stopped before the answer was complete" });
      }
      if (solution) yield solution;
    }
  }

  count(options: Effort & { upToSymmetry?: boolean; shard?: [number, number] } = {}): Result<Results.Count> {
    return this.#ask("count", options);
  }

  /** Whether there is exactly one solution. */
  unique(options: Effort = {}): Result<Results.Unique> {
    return this.#ask("unique", options);
  }

  /** The values that each entry has in some solution. */
  forced(options: Effort = {}): Result<Results.Forced> {
    return this.#ask("forced", options);
  }

  /** The rules and the clues that clash, if there is no solution. */
  why(options: Effort = {}): Result<Results.Why> {
    return this.#ask("why", options);
  }

  /** Whether an answer obeys the rules or, if it is `partial`, can be completed. */
  check(answer: Answer, options: Effort & { partial?: boolean } = {}): Result<Results.Check> {
    return this.#ask("check", { ...options, answer });
  }

  /** The clues that can go. */
  redundant(options: Effort = {}): Result<Results.Redundant> {
    return this.#ask("redundant", options);
  }

  /** The simplest next step, from the clues or from an unfinished answer. A lower `level` tells less. */
  hint(options: Effort & { answer?: Answer; level?: "where" | "rule" | "step" } = {}): Result<Results.Hint> {
    return this.#ask("hint", options);
  }

  /** Every step to the solution. */
  hints(options: Effort & { answer?: Answer } = {}): Result<Results.Hints> {
    return this.#ask("hint", { ...options, all: true });
  }

  /** How hard it is for a person. */
  grade(options: Effort = {}): Result<Results.Grade> {
    return this.#ask("grade", options);
  }

  /** A new puzzle with one solution, made by filling this one's blanks. The result's `puzzle()` is that. */
  generate(options: Effort & Wanted = {}): Result<Results.Generate> {
    return this.#ask("generate", { ...options, seed: options.seed ?? Math.floor(Math.random() * 2 ** 48) });
  }

  /** The puzzle in another format. The result's `toPlain()` is the text. */
  convert(to: Target, options: Effort = {}): Result<Results.Convert> {
    return this.#ask("convert", { ...options, to });
  }

  /** The puzzle with its clues, unsolved. */
  picture(): Picture {
    return new Picture(call(() => handle<Glue.Puzzle>(this).picture()));
  }

  /** The board for an editor or a player, with an unfinished answer. No rule is applied, so it always shows. */
  sketch(answer?: Answer): Picture {
    const written = answer === undefined || typeof answer === "string" ? answer : stringify(answer);
    return new Picture(call(() => handle<Glue.Puzzle>(this).sketch(written)));
  }

  /** The names of the entries that the clues state, such as a given digit. A player does not write those. */
  printedEntries(): string[] {
    return call(() => handle<Glue.Puzzle>(this).printed_entries());
  }

  /** The solution that a player's entries are, if they are one. What is left open is taken to be empty. */
  solvedBy(entries: ValuesIn): Solution | undefined {
    const found = call(() => handle<Glue.Puzzle>(this).solved_by(stringify({ entries })));
    return found && new Solution(found);
  }

  /** The rules that a player's entries break as they stand. It does not look ahead, as `check` does. */
  brokenBy(entries: ValuesIn): Breach | undefined {
    const found = call(() => handle<Glue.Puzzle>(this).broken_by(stringify({ entries })));
    return found && new Breach(found);
  }

  /** The text after `v:`, if it comes from a link that has rules beyond those that it states. */
  variant(): string | undefined {
    return call(() => handle<Glue.Puzzle>(this).variant());
  }

  /** The value of each given. */
  givens(): Values {
    return parse(call(() => handle<Glue.Puzzle>(this).givens())) as Values;
  }

  /** The givens and the `find`s, with their places and types. */
  fields(): Field[] {
    return parse(call(() => handle<Glue.Puzzle>(this).fields())) as Field[];
  }

  /** How the input was read, what an edit lost and, after a question, likely mistakes. */
  notices(): Problem[] {
    return parse(call(() => handle<Glue.Puzzle>(this).notices())) as Problem[];
  }

  /** Changes one entry. `null` erases it, and a list of any length grows by the key just past its end. */
  setEntry(given: string, key: ValueIn, value: ValueIn): void {
    call(() => {
      handle<Glue.Puzzle>(this).set_entry(text(given), stringify(key), stringify(value));
    });
  }

  /** Replaces whole givens, such as the sizes. The others keep what still fits. */
  set(givens: ValuesIn): void {
    call(() => {
      handle<Glue.Puzzle>(this).set(stringify(givens));
    });
  }

  /** The givens, without those that the rules would work out again. `Rules.restore` reads it. */
  save(): Values {
    return parse(call(() => handle<Glue.Puzzle>(this).save())) as Values;
  }

  /** A copy that does not change with this one. It is cheap. */
  clone(): Puzzle {
    return new Puzzle(call(() => handle<Glue.Puzzle>(this).copy()));
  }

  #ask<T>(question: string, options: object): Result<T> {
    const [result] = [...this.#each<T>(question, options)];
    if (result) return result;
    throw new PuzError({ kind: "internal", message: `\`${question}\` gave no result` });
  }

  *#each<T>(question: string, { shouldStop, onProgress, ...options }: Effort): Generator<Result<T>, void> {
    const request = stringifyOptions({ ...options, question });
    const reports = call(() => handle<Glue.Puzzle>(this).ask(request, Boolean(shouldStop ?? onProgress)));
    const take = () => call(() => reports.take(), { shouldStop, onProgress });
    try {
      for (let report = take(); report; report = take()) {
        const record = parse(call(report.record.bind(report))) as T;
        yield Object.assign(new Report(report), record);
      }
    } finally {
      release(reports);
    }
  }
}

/** Its own properties are the JSON of the `puz` program, so it can be posted from a worker as it is. */
export type Result<T> = T & Report;

/** What can be done with any result. */
export class Report extends Owner {
  /** The board with the finding on it, and its captions. */
  picture(): Picture {
    return new Picture(call(() => handle<Glue.Report>(this).picture()));
  }

  /** One of its `solutions`. */
  solution(position = 0): Solution | undefined {
    const found = call(() => handle<Glue.Report>(this).solution(position));
    return found && new Solution(found);
  }

  /** The puzzle that was generated. */
  puzzle(): Puzzle | undefined {
    const found = call(() => handle<Glue.Report>(this).puzzle());
    return found && new Puzzle(found);
  }

  /** Each entry and clue that it names, such as `clues[r1c2]`, with its field, keys and value. */
  named(): Entry[] {
    return parse(call(() => handle<Glue.Report>(this).entries())) as Entry[];
  }

  /** What the program prints for a person. */
  toText(): string {
    return call(() => handle<Glue.Report>(this).to_text());
  }

  /** What `--format plain` prints. */
  toPlain(): string {
    return call(() => handle<Glue.Report>(this).to_plain());
  }

  /** What a person should be told beside the plain text, such as what an export leaves out. */
  aside(): string | undefined {
    return call(() => handle<Glue.Report>(this).aside());
  }
}

/** A value for every `find`. */
export class Solution extends Owner {
  readonly values: Values;
  /** What is maximised or minimised, if anything is. */
  readonly objective: number | bigint | null;

  /** @internal */
  constructor(held: Glue.Solution) {
    super(held);
    const { values, objective } = parse(call(() => held.describe())) as Solution;
    this.values = values;
    this.objective = objective;
  }

  /** On its board. Beside another, their differences are marked. */
  picture(beside?: Solution): Picture {
    const own = handle<Glue.Solution>(this);
    return new Picture(call(() => (beside ? own.picture_beside(handle(beside)) : own.picture())));
  }

  /** The names of the entries in which another solution differs. */
  differences(other: Solution): string[] {
    return call(() => handle<Glue.Solution>(this).differences(handle(other)));
  }

  toPlain(): string {
    return call(() => handle<Glue.Solution>(this).to_plain());
  }
}

/** Broken rules, with the clues and the entries that break them. */
export class Breach extends Owner {
  readonly rules: string[];
  readonly clues: Entry[];
  readonly entries: Entry[];

  /** @internal */
  constructor(held: Glue.Breach) {
    super(held);
    ({ rules: this.rules, clues: this.clues, entries: this.entries } = parse(call(() => held.describe())) as Breach);
  }

  picture(): Picture {
    return new Picture(call(() => handle<Glue.Breach>(this).picture()));
  }
}

export interface BookLayout {
  title?: string;
  paper?: "a4" | "letter";
  perPage?: number;
  /** Whether the answers are at the back, as they are by default. */
  answers?: boolean;
}

/** A PDF of numbered and graded puzzles, each of which must have one solution. It needs `init({ full: true })`. */
export function book(puzzles: Iterable<Puzzle>, layout: BookLayout = {}): Uint8Array {
  return print((module) => {
    const pages = new module.Book(stringifyOptions(layout));
    try {
      for (const puzzle of puzzles) pages.push(handle(puzzle));
      return pages.to_pdf();
    } finally {
      release(pages);
    }
  });
}
