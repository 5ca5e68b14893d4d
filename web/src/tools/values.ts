// Tools that put one value in each place: by typing, by painting, or by drawing lines.

import type { Alternative, Field, Value } from "puz-solver";
import { type Single, singles, spell } from "../model/tokens.ts";
import { type Work, isSame } from "../model/work.ts";
import { type Edge, endsOf, pointStop } from "./stops.ts";
import type { Table } from "./tables.ts";
import { type Brush, ERASER, type Hand, type Key, type Stop, type Tool, type Typing } from "./tool.ts";

/** A longer range is typed digit by digit. */
const MOST_KEYS = 26;
const ARROWS = new Map(Object.entries({ n: "↑", s: "↓", e: "→", w: "←", ne: "↗", nw: "↖", se: "↘", sw: "↙" }));

/** A click selects, a drag selects several, and keys write. */
export function writingTool(field: Field, table: Table, stops: Stop[]): Tool {
  const typing = { ...typingInto(field, table), keys: keysFor(field.alternatives, field.role === "find") };
  return {
    ...plain(field, table, stops),
    help: "Choose a place, then type or press a key here. Drag to choose several.",
    trail: "selection",
    stroke: (work, ids, hand) => ({ work: hand.isSecondary ? fill(table, work, ids) : work, selection: ids }),
    typing: { ...typing, hasPencil: field.role === "find" },
  };
}

/** A click puts down the brush's value, or goes on to the next, and a drag spreads it. */
export function paintingTool(field: Field, table: Table, stops: Stop[], palette = paletteOf(field)): Tool {
  return {
    ...plain(field, table, stops),
    help: `Click or drag to mark. ${againHelp(field, palette)}`,
    brushes: [...palette, ERASER],
    trail: "area",
    stroke: (work, ids, hand) => ({
      work: fill(table, work, ids, next(field, palette, table.get(work, ids[0] ?? ""), hand)),
    }),
    typing: palette.every((it) => typeof it.value === "boolean") ? undefined : typingInto(field, table),
  };
}

/** A drag runs from centre to centre if there are `cells`, and otherwise along the sides. */
export function lineTool(field: Field, table: Table, edges: Edge[], cells?: Stop[], palette = paletteOf(field)): Tool {
  const [corners, joining] = [new Map<string, Stop>(), new Map<string, string>()];
  for (const edge of edges) {
    const ends = cells ? edge.cells : endsOf(edge).map((at) => at.map(Math.round).join());
    if (!cells) endsOf(edge).forEach((at, end) => corners.set(ends[end] ?? "", pointStop(at, ends[end] ?? "")));
    joining.set(ends.toSorted().join(" "), edge.id);
  }
  const linked = new Set(edges.flatMap((edge) => edge.cells));
  const stops = cells?.filter((cell) => linked.has(cell.id)) ?? [...corners.values()];
  const around = (id: string) => [...joining].filter(([ends]) => ends.split(" ").includes(id)).map((it) => it[1]);
  const edgeIds = new Set(edges.map((edge) => edge.id));
  const base = plain(field, table, stops);
  return {
    ...base,
    help: `Drag ${cells ? "from cell to cell" : "along the sides"}, or click an edge. ${againHelp(field, palette)}`,
    edges,
    brushes: [...palette, ERASER],
    trail: "line",
    stroke(work, ids, hand) {
      const steps = ids.slice(1).flatMap((id, at) => joining.get([id, ids[at]].sort().join(" ")) ?? []);
      const drawn = [...new Set(ids.length > 1 ? steps : ids.filter((id) => edgeIds.has(id)))];
      // A drag over a line takes it away, and leaves no cross.
      const isDrag = ids.length > 1 && !hand.isSecondary && hand.brush !== EMPTY;
      const order = palette.filter((it) => !isDrag || it.id !== EMPTY);
      return { work: fill(table, work, drawn, next(field, order, table.get(work, drawn[0] ?? ""), hand)) };
    },
    erase: (work, ids) => fill(table, work, ids.flatMap(around)),
    describe(work, id) {
      const marked = around(id).filter((edge) => table.get(work, edge) !== undefined);
      return marked.map((edge) => `${edge} ${base.describe(work, edge)}`).join(", ") || "no lines";
    },
  };
}

/** The brush by which a player notes that nothing is there. */
const EMPTY = "empty";

/** A brush for each value that shows, and for a player one more for the value that does not. */
export function paletteOf(field: Field): Brush[] {
  const isFind = field.role === "find";
  const isSeen = (it: Single) => it.looks.some((look) => look.kind !== "nothing" && look.kind !== "ruled");
  const isCount = field.index === "links" || field.index === "borders";
  const values = field.alternatives.flatMap((it) => (it.kind === "integers" ? (range(it) ?? []) : singles([it])));
  const bare = (isFind ? [null, isCount ? 0 : null, false, true] : [null, isCount ? 0 : null, false])
    .map((value) => values.find((it) => it.value === value && (typeof value !== "boolean" || !isSeen(it))))
    .find(Boolean);
  const shown = values.filter((it) => it !== bare && it.value !== null);
  const brushes = shown.map((it, at) => ({
    id: String(at),
    label: labelOf(it, field),
    key: typeof it.value === "boolean" ? undefined : it.spellings[0],
    value: it.value,
  }));
  return bare && isFind ? [...brushes, { id: EMPTY, label: "Empty", value: bare.value }] : brushes;
}

function labelOf({ kind, looks, value }: Single, field: Field): string {
  if (kind === "hole") return "Hole";
  const look = looks.find((it) => it.kind === "symbol") ?? looks.find((it) => it.kind === "fill");
  const words = [toneOf(look?.colour), look?.name].filter(Boolean).join(" ");
  if (typeof value !== "boolean" || look?.name) return words;
  return field.index === "links" || field.index === "borders" ? "Line" : "Shade";
}

function toneOf(colour = ""): string | undefined {
  return /^#(f.){3}$/.test(colour) ? "white" : /^#([01].){3}$/.test(colour) ? "black" : undefined;
}

function againHelp(field: Field, palette: Brush[]): string {
  const again = palette.length === 2 || palette.length === 3 ? "Again gives the next mark." : "Again erases.";
  return `${again} The right button ${field.role === "find" && palette.at(-1)?.id === EMPTY ? "marks it empty" : "erases"}.`;
}

/** What a stroke puts down, if it starts on `current`. */
function next(field: Field, palette: Brush[], current: Value | undefined, hand: Hand): Value | undefined {
  const id = hand.isSecondary ? (field.role === "find" ? EMPTY : ERASER.id) : hand.brush;
  const start = palette.findIndex((it) => it.id === id);
  const order = start < 0 ? [] : palette.slice(start, palette.length > 3 ? start + 1 : undefined);
  return order[order.findIndex((it) => isSame(it.value, current)) + 1]?.value;
}

function fill(table: Table, work: Work, ids: string[], value?: Value): Work {
  return table.set(
    work,
    ids.map((id) => [id, value]),
  );
}

function plain(field: Field, table: Table, stops: Stop[]) {
  const palette = paletteOf(field);
  return {
    name: field.name,
    field,
    stops,
    brushes: [],
    erase: (work: Work, ids: string[]) => fill(table, work, ids),
    describe(work: Work, id: string) {
      const value = table.get(work, id);
      if (isPencilled(field, value))
        return `pencil marks ${value.map((it) => spell(it, field.alternatives)).join(" ")}`;
      if (value === undefined) return "blank";
      const brush = palette.find((it) => isSame(it.value, value));
      return brush ? `${brush.label} ${brush.key ?? ""}`.trim() : spell(value, field.alternatives);
    },
  };
}

function isPencilled(field: Field, value: Value | undefined): value is Value[] {
  return (
    field.role === "find" && Array.isArray(value) && !singles(field.alternatives).some((it) => isSame(it.value, value))
  );
}

function typingInto(field: Field, table: Table): Typing {
  const marksAt = (work: Work, id: string) => [table.get(work, id)].filter((it) => isPencilled(field, it)).flat();
  return {
    type: field.alternatives,
    keys: [],
    text(work, [id = ""]) {
      const value = table.get(work, id);
      return isPencilled(field, value) ? "" : spell(value, field.alternatives);
    },
    write(work, ids, value, { isPencil }) {
      if (!isPencil) return fill(table, work, ids, value);
      const open = ids.filter((id) => table.get(work, id) === undefined || marksAt(work, id).length > 0);
      const isAdded = open.some((id) => !marksAt(work, id).some((it) => isSame(it, value)));
      const toggled = (id: string) => {
        const marks = [...marksAt(work, id).filter((it) => !isSame(it, value)), ...(isAdded ? [value] : [])];
        const text = (it: Value) => spell(it, field.alternatives);
        return marks.length > 0
          ? marks.sort((a, b) => text(a).localeCompare(text(b), "en", { numeric: true }))
          : undefined;
      };
      return table.set(
        work,
        open.map((id) => [id, toggled(id)]),
      );
    },
  };
}

function range({ min, max, looks }: Extract<Alternative, { kind: "integers" }>): Single[] | undefined {
  const length = min === null || max === null ? Infinity : Number(max) - Number(min) + 1;
  if (length > MOST_KEYS + 1) return undefined;
  const values = Array.from({ length }, (_, at) => Number(min) + at);
  return values.map((value) => ({ kind: "value", value, looks, spellings: [String(value)] }));
}

/** A key for each value, where they are few, and for each sign that the others are made of. */
export function keysFor(type: Alternative[], hasBlank = false): Key[] {
  const sign = (text: string): Key => ({ label: text === " " ? "space" : text, text });
  const isSpelt = type.some((it) => !("value" in it) && (it.kind !== "integers" || !range(it)));
  const keysOf = (it: Alternative, isPart: boolean): Key[] => {
    if (it.kind === "line") return [...it.items.flatMap((item) => keysOf(item, true)), sign(" ")];
    if ("parts" in it) {
      return it.parts.flatMap((part) =>
        typeof part === "string" ? [sign(part)] : part.alternatives.flatMap((each) => keysOf(each, true)),
      );
    }
    if (it.kind === "integers") {
      const digits = Array.from((it.min ?? -1) < 0 ? "1234567890-" : "1234567890", sign);
      return isSpelt ? digits : (range(it) ?? []).flatMap((each) => keysOf(each, false));
    }
    if (!("value" in it) || (it.value === null && (isPart || !hasBlank))) return [];
    const [text = ""] = it.spellings;
    const arrow = it.looks.some((look) => look.name === "arrow") ? ARROWS.get(text) : undefined;
    if (isSpelt && /^\d+$/.test(text)) return Array.from(text, sign);
    return [{ label: it.kind === "hole" ? "hole" : (arrow ?? text), text, ...(!isPart && { value: it.value }) }];
  };
  const keys = type.flatMap((it) => keysOf(it, false));
  const rank = ({ text }: Key) => (text === "0" && isSpelt ? 9.5 : /^-?\d+$/.test(text) ? Number(text) : 1e9);
  return [...new Map(keys.map((key) => [key.text, key])).values()].sort((a, b) => rank(a) - rank(b));
}
