// Reading what is typed, key by key, as a value of some type.

import type { Alternative, Part, Value } from "puz-solver";
import { isSame } from "./work.ts";

export type Single = Extract<Alternative, { value: Value }>;

const INTEGER = /^(0|-?[1-9]\d{0,14})$/;
const CELL = /^r(\d+)c(\d+)(?:l(\d+))?$/;
/** As in the library. */
const LONGEST_COMPOUND = 256;

export function singles(type: Alternative[]): Single[] {
  return type.filter((it) => "value" in it);
}

export function admits(type: Alternative[], value: Value): boolean {
  return singles(type).some((it) => it.value === value);
}

/** The value that some text is, if it is one. */
export function read(text: string, type: Alternative[]): Value | undefined {
  return type.map((it) => readAs(text, it)).find((value) => value !== undefined);
}

/** Whether some text is a value, or more keys could make it one. */
export function begins(text: string, type: Alternative[]): boolean {
  return text === "" || type.some((it) => readAs(text, it) !== undefined || beginsAs(text, it));
}

export function spell(value: Value | undefined, type: Alternative[]): string {
  if (value === undefined) return "";
  const spelling = singles(type).find((it) => isSame(it.value, value))?.spellings[0];
  if (spelling !== undefined || value === null) return spelling ?? "";
  if (typeof value !== "object") return String(value);
  const items = type.find((it) => it.kind === "line")?.items;
  if (items) return (value as Value[]).map((item) => spell(item, items)).join(" ") || "0";
  return Object.values(value as number[]).reduce((name, index, axis) => `${name}${"rcl".charAt(axis)}${index + 1}`, "");
}

/** What may be typed, in a few words: `1 to 9, ?`. */
export function outline(type: Alternative[]): string {
  const words = type.flatMap((it): string[] => {
    if ("value" in it) return it.value === null ? [] : it.spellings.slice(0, 1);
    if ("parts" in it) return [it.parts.map((part) => (typeof part === "string" ? part : `‹${part.name}›`)).join("")];
    if (it.kind === "line") return [`several of (${outline(it.items)}) with spaces between, or 0 for none`];
    if (it.kind !== "integers") return [it.kind === "cell" ? "a cell such as r1c2" : "any word"];
    if (it.max === null) return [it.min === null ? "any number" : `${it.min} or more`];
    return [it.min === null ? `up to ${it.max}` : `${it.min} to ${it.max}`];
  });
  return (words.length > 8 ? [...words.slice(0, 7), "…"] : words).join("  ·  ");
}

function readAs(text: string, it: Alternative): Value | undefined {
  switch (it.kind) {
    case "integers": {
      const number = Number(text);
      return INTEGER.test(text) && number >= (it.min ?? -Infinity) && number <= (it.max ?? Infinity)
        ? number
        : undefined;
    }
    case "text":
      return text.trim() || undefined;
    case "cell": {
      const indices: (string | undefined)[] | undefined = CELL.exec(text)?.slice(1);
      return indices?.flatMap((index) => (index ? [Number(index) - 1] : []));
    }
    case "pattern":
    case "mark":
      return split(text, it.parts) && text;
    case "line": {
      const items = words(text).map((word) => read(word, it.items));
      if (items.length > 0 && items.every((item) => item !== undefined)) return items;
      return text.trim() === "0" ? [] : undefined;
    }
    default:
      return it.spellings.includes(text) ? it.value : undefined;
  }
}

function beginsAs(text: string, it: Alternative): boolean {
  switch (it.kind) {
    case "integers":
      if (text.startsWith("-"))
        return (it.min ?? -1) < 0 && /^-([1-9]\d*)?$/.test(text) && !(Number(text) < (it.min ?? NaN));
      return /^[1-9]\d{0,13}$/.test(text) && Number(text) * 10 <= (it.max ?? Infinity);
    case "text":
      return true;
    case "cell":
      return /^r\d*(c\d*(l\d*)?)?$/.test(text);
    case "pattern":
    case "mark":
      return split(text, it.parts, true) !== undefined;
    case "line": {
      const [last = "", ...others] = text.split(" ").reverse();
      return others.every((word) => read(word, it.items) !== undefined) && begins(last, it.items);
    }
    default:
      return it.spellings.some((spelling) => spelling.startsWith(text));
  }
}

/** The values of the parts of a compound token. If it `mayBeCut`, the text may end early. */
export function split(text: string, parts: Part[], mayBeCut = false): Value[] | undefined {
  const dead = new Set<string>();
  const from = (start: number, position: number): Value[] | undefined => {
    const [part, rest] = [parts[position], text.slice(start)];
    if (part === undefined) return rest === "" ? [] : undefined;
    if (typeof part === "string") {
      if (rest.startsWith(part)) return from(start + part.length, position + 1);
      return mayBeCut && part.startsWith(rest) ? [] : undefined;
    }
    if (mayBeCut && begins(rest, part.alternatives)) return [];
    if (dead.has(`${start} ${position}`)) return undefined;
    for (let end = text.length; end >= start; end--) {
      const own = text.slice(start, end);
      const value = own === "" && admits(part.alternatives, null) ? null : read(own, part.alternatives);
      const others = value === undefined || (value === null && own !== "") ? undefined : from(end, position + 1);
      if (others) return [value ?? null, ...others];
    }
    dead.add(`${start} ${position}`);
    return undefined;
  };
  return text.length > LONGEST_COMPOUND ? undefined : from(0, 0);
}

function words(text: string): string[] {
  return text.split(" ").filter(Boolean);
}
