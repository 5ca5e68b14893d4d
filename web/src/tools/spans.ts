// Tools whose values are cells in order: marks such as cages and thermometers, and paths.

import type { Alternative, Field, Part, Value, Values } from "puz-solver";
import { admits, singles, spell, split } from "../model/tokens.ts";
import { type Work, isSame, isTable, own, placeName } from "../model/work.ts";
import type { Slot, Table } from "./tables.ts";
import { ERASER, type Stop, type Tool } from "./tool.ts";
import { keysFor } from "./values.ts";

export function markTool(field: Field, list: Slot<Value[]>, stops: Stop[]): Tool {
  const { parts = [], looks = [] } = field.alternatives.find((it) => it.kind === "mark") ?? {};
  const data = parts.filter((part) => typeof part !== "string");
  const isLine = looks.some((look) => look.kind === "pen");
  const keys = new Map(stops.map((stop) => [stop.id, stop.key]));
  const marksOf = (work: Work) => list.get(work).filter(isTable);
  const cellsOf = (mark: Values | undefined) => (Array.isArray(mark?.cells) ? mark.cells.map(placeName) : []);
  const chosen = (work: Work, ids: string[]) => marksOf(work).findLast((mark) => isSame(cellsOf(mark), ids));
  const at = (work: Work, id = "") => marksOf(work).filter((mark) => cellsOf(mark).includes(id));
  const replace = (work: Work, old: Values | undefined, ...marks: Values[]) =>
    list.set(work, old ? marksOf(work).flatMap((it) => (it === old ? marks : [it])) : [...marksOf(work), ...marks]);
  const erase = (work: Work, ids: string[]) => ids.reduce((it, id) => replace(it, at(it, id).at(-1)), work);
  const textOf = (mark: Values | undefined) =>
    data
      .map((part) => spell((mark && own(mark, part.name)) ?? undefined, part.alternatives))
      .join(" ")
      .trim();
  const spaced: Part[] = data.flatMap((part, position) => (position > 0 ? [" ", part] : [part]));
  const type: Alternative[] = data.map((_, last) => ({
    kind: "mark",
    parts: spaced.slice(0, 2 * last + 1),
    looks: [],
    spellings: [],
  }));
  const usual = Object.fromEntries(data.map((part) => [part.name, usualValue(part.alternatives)]));
  const typingHelp = data.length > 0 ? ` Then type its ${data.map((it) => it.name).join(" and ")}.` : "";

  return {
    name: field.name,
    field,
    help: "",
    stops,
    brushes: [
      { id: "new", label: "Draw", help: `Drag through cells to draw one, or click one to choose it.${typingHelp}` },
      { id: "grow", label: "Grow", help: "Click or drag over cells to add them to the chosen one." },
      { ...ERASER, help: "Click one to take it away." },
    ],
    trail: isLine || looks.some((look) => look.name === "middle") ? "line" : "area",
    stroke(work, ids, { brush, selection, isSecondary }) {
      if (isSecondary || brush === ERASER.id) return { work: erase(work, ids), selection: [] };
      const here = at(work, ids[0]);
      if (brush === "new" && ids.length === 1 && here.length > 0) {
        const after = here.findIndex((mark) => isSame(cellsOf(mark), selection)) + 1;
        return { work, selection: cellsOf(here[after % here.length]) };
      }
      const old = brush === "grow" ? (chosen(work, selection) ?? here.at(-1)) : undefined;
      const added = ids.filter((id) => !cellsOf(old).includes(id));
      const cells = [...cellsOf(old), ...(isLine ? added : new Set(added))];
      const mark = { ...usual, ...old, cells: cells.map((id) => keys.get(id) ?? null) };
      return { work: replace(work, old, mark), selection: cells };
    },
    erase,
    describe: (work, id) =>
      at(work, id)
        .map((mark) => `${cellsOf(mark).join(" ")} ${textOf(mark)}`)
        .join("; ") || "blank",
    typing:
      data.length === 0
        ? undefined
        : {
            type,
            keys: keysFor(type),
            text: (work, selection) => textOf(chosen(work, selection)),
            write(work, selection, text) {
              const old = chosen(work, selection);
              const read = type.flatMap((it) =>
                "parts" in it && typeof text === "string" ? [split(text, it.parts)] : [],
              );
              const values = read.findLast(Boolean) ?? [];
              const stated = data
                .slice(0, values.length)
                .map((part, position) => [part.name, values[position] ?? null] as const);
              return old ? replace(work, old, { ...old, ...usual, ...Object.fromEntries(stated) }) : work;
            },
          },
  };
}

/** What a new mark has until something is typed. */
function usualValue(type: Alternative[]): Value {
  if (admits(type, null)) return null;
  const hidden = singles(type).find((it) => it.kind === "hidden");
  const first = hidden ?? type[0];
  if (!first || "value" in first) return first?.value ?? null;
  if (first.kind === "line") return [usualValue(first.items)];
  return first.kind === "integers" ? Number(first.min ?? first.max ?? 0) : "?";
}

/** The `table` has the cell of each step. */
export function pathTool(field: Field, table: Table, length: number, stops: Stop[]): Tool {
  const steps = Array.from({ length }, (_, step) => String(step));
  const keys = new Map(stops.map((stop) => [stop.id, stop.key]));
  const pathOf = (work: Work) =>
    steps.flatMap((step) => [table.get(work, step)].filter((it) => it !== undefined).map(placeName));
  const put = (work: Work, path: string[]) =>
    table.set(
      work,
      steps.map((step, at) => [step, keys.get(path[at] ?? "")]),
    );
  const erase = (work: Work, [id = ""]: string[]) => {
    const path = pathOf(work);
    return path.includes(id) ? put(work, path.slice(0, path.indexOf(id))) : work;
  };
  return {
    name: field.name,
    field,
    help: `Drag through ${length} cells, or click them in turn. Click a cell again to go back.`,
    stops,
    brushes: [],
    trail: "line",
    stroke(work, ids, { isSecondary }) {
      const path = pathOf(work);
      const start = path.indexOf(ids[0] ?? "");
      if (isSecondary || (ids.length === 1 && start >= 0)) return { work: erase(work, ids) };
      const kept = ids.length === 1 ? path : path.slice(0, Math.max(start, 0));
      return { work: put(work, [...new Set([...kept, ...ids])]) };
    },
    erase,
    describe: (work, id) => (pathOf(work).includes(id) ? `step ${pathOf(work).indexOf(id) + 1}` : "blank"),
  };
}
