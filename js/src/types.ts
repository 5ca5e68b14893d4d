// The library's data, in its serde forms. All of it can be posted from a worker.

/**
 * A blank is `null`, a cell `[row, col]` from 0, an edge its two cells, and a grid a list of rows. An
 * integer past 2^53 is a `bigint`.
 */
export type Value = null | boolean | number | bigint | string | Value[] | { [key: string]: Value };

/** Givens or `find`s, by name. */
export type Values = Record<string, Value>;

/** On the way in, a typed array serves as a list, and a grid may be an object keyed as `r1c2`. */
export type ValueIn = Value | undefined | ArrayBufferView | readonly ValueIn[] | { [key: string]: ValueIn };

export type ValuesIn = Record<string, ValueIn>;

export type Direction = "n" | "s" | "e" | "w" | "nw" | "ne" | "sw" | "se" | "u" | "d";

export type Difficulty = "easy" | "medium" | "hard" | "fiendish";

export type ErrorKind = "rules" | "input" | "usage" | "too_large" | "stopped" | "internal";

/** A range of a text. Lines and columns count from 1, in code points, and the end is just past it. */
export interface Location {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Problem {
  severity: "error" | "warning" | "note";
  message: string;
  /** The first is the main one. */
  labels: (Location & { text: string })[];
  help: string | null;
}

export interface Progress {
  solutions: number;
  best: number | bigint | null;
}

export interface Genre {
  name: string;
  family: string;
  title: string;
  other_names: string[];
  description: string;
}

export interface Word {
  name: string;
  topic: string;
  signature: string;
  /** The signature with its types, if it is a built-in function. */
  typed: string | null;
  description: string;
  example: string;
}

/** A `given`, as it is written. */
export interface Declaration {
  name: string;
  statement: string;
  description: string;
  input: boolean;
  setting: boolean;
  /** The `type` and `enum` statements that it needs, but for those of the library. */
  types: string[];
}

/** A clue, or one thing that a person writes down. */
export interface Entry {
  /** As the rules would write it: `digit[r1c2]`. */
  name: string;
  field: string;
  /** Its key, if its field has an index; and then the number of a path's step, or the edge in some regions. */
  keys: Value[];
  value: Value;
}

/** A given or a `find`. */
export interface Field {
  name: string;
  description: string;
  /** Who fills it in. The rules work out one that is `supplied`. */
  role: "size" | "given" | "setting" | "supplied" | "find";
  /** Where its entries lie. A `list` has a fixed length, and one that is `free` has any. */
  index: "single" | "cells" | "corners" | "borders" | "links" | "margin" | "list" | "free" | "keys";
  side: Direction | null;
  keys: Value[];
  /** A given's entries. A `find`'s are blank, and are those that a person writes down. */
  entries: Entry[];
  /** Whether it has a size that is not stated, as in `[_]` or `[_, _]`, and so is as large as its value. */
  is_elastic: boolean;
  /** Whether its marks may lie in the cells around the board. */
  reaches_outside: boolean;
  /** What its entries make up. */
  form: "values" | "regions" | "marks" | "path" | "piece";
  /** What an entry may be. Of two that hold a value, the first counts. */
  alternatives: Alternative[];
}

export type Alternative = { looks: Look[]; spellings: string[] } & (
  | { kind: "value" | "hidden" | "hole"; value: Value }
  | { kind: "integers"; min: number | bigint | null; max: number | bigint | null }
  | { kind: "text" | "cell" }
  // A pattern's value is the text of its parts, joined. A mark's is an object of its `cells` and its parts.
  | { kind: "pattern"; parts: Part[] }
  | { kind: "mark"; parts: Part[] }
  | { kind: "line"; items: Alternative[] }
);

export type Part = string | { name: string; alternatives: Alternative[] };

export interface Look {
  kind: "fill" | "symbol" | "label" | "pen" | "border" | "ruled" | "anchor" | "nothing";
  /** Of a symbol, a pen, a border, a ruling or an anchor; or the text that a label shows instead. */
  name?: string;
  /** `#rrggbb` */
  colour?: string;
  towards?: Direction;
  on?: Direction;
}

/** A picture as data. Lengths are the pixels of its SVG document: a square is 40 wide. */
export interface Scene {
  view_box: [left: number, top: number, width: number, height: number];
  /** Later ones lie on top. */
  shapes: Shape[];
  spots: Spot[];
}

/** One SVG element. Text is centred on its `x`, unless it has a `text-anchor`. */
export interface Shape {
  element: "path" | "circle" | "text";
  attributes: Record<string, string>;
  text?: string;
  role:
    | "caption"
    | "grid"
    | "shade"
    | "wall"
    | "cage"
    | "line"
    | "symbol"
    | "text"
    | "notes"
    | "margin"
    | "highlight"
    | "premise";
  ink: "given" | "answer";
  /** What it belongs to, as positions among the scene's spots. */
  spots: number[];
}

/** A part of a board that can hold something. */
export interface Spot {
  place: "cell" | "edge" | "corner" | "margin";
  /** A cell, an edge, or the position of a line. Corners are keyed as cells are. */
  key: Value;
  side?: Direction;
  is_hole: boolean;
  /** Which of the picture's boards it is on. Layers are one board. */
  board: number;
  centre: [x: number, y: number];
  /** A convex polygon. An edge's is a diamond, through its ends and the centres of its cells. */
  outline: [x: number, y: number][];
  /** The entries that lie here, blank or not, and the marks and paths that pass through. */
  entries: Entry[];
}
