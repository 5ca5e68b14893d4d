// A tool turns strokes and keys into changed work. It is made from a field's type, and knows no device.

import type { Alternative, Field, Value } from "puz-solver";
import type { Area, Point } from "../model/geometry.ts";
import type { Work } from "../model/work.ts";

/** Somewhere to click, or for the cursor to stand. */
export interface Stop extends Area {
  /** As the rules write it: `r1c2`. */
  id: string;
  key: Value;
  /** Whether the picture does not show it while it is empty, as with a margin or a hole. */
  isUnseen?: boolean;
}

/** A way of using a tool, of which one is chosen. */
export interface Brush {
  id: string;
  label: string;
  /** What types its value. */
  key?: string;
  help?: string;
  /** What it puts down. */
  value?: Value;
}

/** A button that types. */
export interface Key {
  label: string;
  text: string;
  /** Its value, if it is a whole one and not the next sign of one. */
  value?: Value;
}

export interface Hand {
  brush: string;
  selection: string[];
  /** As with the right button: the other mark, or erasing. */
  isSecondary: boolean;
  isPencil: boolean;
}

export interface Outcome {
  work: Work;
  selection?: string[];
}

export interface Tool {
  name: string;
  field: Field;
  help: string;
  /** What a drag passes through. */
  stops: Stop[];
  /** What a click hits, where that is no stop. */
  edges?: Stop[];
  brushes: Brush[];
  /** A `selection` follows the cursor. A `line` may be taken back by retracing it, and may cut corners. */
  trail: "selection" | "area" | "line";
  /** One stop, or one edge, is a click. */
  stroke(work: Work, ids: string[], hand: Hand): Outcome;
  erase(work: Work, ids: string[]): Work;
  typing?: Typing;
  /** What is at a stop, in words. */
  describe(work: Work, id: string): string;
  /** Lines that are part of the work, and that the library does not draw. */
  traces?(work: Work): Point[][];
  /** The tool that stands for this one while a brush is chosen. */
  standIn?(brush: string): Tool | undefined;
}

export interface Typing {
  type: Alternative[];
  keys: Key[];
  hasPencil?: boolean;
  text(work: Work, selection: string[]): string;
  write(work: Work, selection: string[], value: Value, hand: Hand): Work;
}

export const ERASER: Brush = { id: "erase", label: "Erase" };
