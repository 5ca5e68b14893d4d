// From whatever the command line reads to a puzzle.

import { type Puzzle as Instance, PuzError, Rules, genres } from "puz-solver";
import type { Puzzle } from "../../model/work.ts";
import { blankGivens } from "./catalogue.ts";
import { attempt, givensOf, outcomeOf } from "./loading.ts";

/** As for the program, a link may stand below a title or a comment. */
const MOST_LINES_BEFORE_A_LINK = 8;
const STATEMENT = /^(puzzle\s+"|use\s+[\w"]|board\s+(square|hex|tri|cub)|given\s+\w|find\s+\w|rule\s*["{f])/m;

export interface Source {
  name: string;
  bytes: Uint8Array;
}

export interface Opened extends Puzzle {
  caveat?: string;
  /** How it was read. */
  remarks: string[];
}

/** Under some rules, or a built-in genre's, or else those that it names. Nothing, if it names none. */
export function open(source: Source, under?: { rules: string } | { genre: string }): Opened | undefined {
  const text = textOf(source);
  if (source.name.endsWith(".puz") || STATEMENT.test(text)) {
    const rules = attempt(() => Rules.fromText(text));
    const instance = rules && attempt(() => rules.puzzle());
    return {
      rules: text,
      givens: instance ? givensOf(instance) : ((rules && attempt(() => blankGivens(rules))) ?? {}),
      remarks: [],
    };
  }
  const rules = under ? ("rules" in under ? Rules.fromText(under.rules) : Rules.genre(under.genre)) : named(text);
  if (!rules) return undefined;
  const [instance, ...remarks] = read(rules, source);
  const caveat = "The link that this came from says that it has further rules, and does not state them.";
  return {
    rules: rules.describe().source,
    givens: givensOf(instance),
    remarks: [...remarks, ...instance.notices().map((notice) => notice.message)],
    ...(instance.variant() !== undefined && { caveat }),
  };
}

/** The genres that can read an input which names none. Those in which it has one solution come first. */
export function readers(source: Source): { name: string; title: string; isUnique: boolean }[] {
  const deadline = performance.now() + 8000;
  const found = genres().flatMap(({ name, title }) => {
    const rules = Rules.genre(name);
    const instance = attempt(() => read(rules, source)[0]);
    const timeLimit = performance.now() < deadline ? 0.1 : 0;
    const status = instance && attempt(() => instance.unique({ timeLimit }).status);
    instance?.free();
    rules.free();
    return status ? [{ name, title, isUnique: status === "unique" }] : [];
  });
  return found.sort((a, b) => Number(b.isUnique) - Number(a.isUnique));
}

function textOf({ bytes }: Source): string {
  const mark = [...bytes.slice(0, 2)].join();
  return new TextDecoder(mark === "255,254" ? "utf-16le" : mark === "254,255" ? "utf-16be" : "utf-8").decode(bytes);
}

function named(text: string): Rules | undefined {
  const start = text.replace(/^[\s[]+/, "").trimEnd();
  for (const part of [start, ...start.split("\n", MOST_LINES_BEFORE_A_LINK)]) {
    const rules = Rules.forLink(part.trim());
    if (rules) return rules;
  }
  return undefined;
}

/** Of a batch, it is the first. */
function read(rules: Rules, { name, bytes }: Source): [Instance, ...string[]] {
  const whole = outcomeOf(() => rules.puzzle(bytes, { name }));
  if (!(whole instanceof PuzError)) return [whole];
  const [first, second] = attempt(() => [...rules.batch(bytes, { name })]) ?? [];
  if (!first || !second || first instanceof PuzError || second instanceof PuzError) throw whole;
  return [first, "This holds several puzzles, and the first is opened."];
}
