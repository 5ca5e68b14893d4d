// Which tool each field gets, by its place and its type. One that gets none is filled in as a form.

import type { Entry, Field, Spot, Value } from "puz-solver";
import { admits, singles } from "../model/tokens.ts";
import { type View, keyName, placeName, tableOf, own } from "../model/work.ts";
import { jointedDivision, labelledDivision, regionTool } from "./regions.ts";
import { markTool, pathTool } from "./spans.ts";
import { asEdges, cellStops, entryStops, innerEdges, outerStops } from "./stops.ts";
import {
  type Slot,
  type Table,
  elasticTable,
  givenSlot,
  givenTable,
  holeOf,
  listSlot,
  memberTable,
  noteTable,
  slotIn,
} from "./tables.ts";
import type { Stop, Tool } from "./tool.ts";
import { lineTool, paintingTool, writingTool } from "./values.ts";

/** With more values than this, they are typed. */
const MOST_BRUSHES = 12;

export function toolsFor(view: View, field: Field, printed: Set<string>): Tool[] {
  const tools = field.role === "find" ? findTools(view, field, printed) : givenTools(view, field);
  return tools.filter((tool) => tool.stops.length > 0);
}

export function tableFor(view: View, field: Field, printed: Set<string>): Table {
  if (field.role === "find") return noteTable(field.name, printed);
  return field.is_elastic ? elasticTable(field) : givenTable(view, field);
}

function givenTools(view: View, field: Field): Tool[] {
  if (field.index !== "free" && field.index !== "single")
    return tableTools(view, field, tableFor(view, field, new Set()));
  const [cells, slot] = [cellStops(view.scene, field), givenSlot(view, field)];
  const list = field.index === "free" ? listSlot(slot) : latestOnly(slot);
  if (field.form === "marks")
    return [markTool(field, list, field.reaches_outside ? [...cells, ...outerStops(cells)] : cells)];
  if (holdsCells(field)) return [pickingTool(field, list, cells)];

  // A token that names two cells is the wall between them.
  const parts = field.alternatives.find((it) => it.kind === "pattern")?.parts ?? [];
  const named = parts.filter((part) => typeof part !== "string");
  if (named.length !== 2 || !named.every((part) => part.alternatives.every((it) => it.kind === "cell"))) return [];
  const edges = innerEdges(view.scene, field, cells);
  const token = (id: string) =>
    parts.map((it) => (typeof it === "string" ? it : id.split("-")[named.indexOf(it)])).join("");
  return [lineTool(field, memberTable(list, token), edges, undefined, [{ id: "wall", label: "Wall", value: true }])];
}

function findTools(view: View, field: Field, printed: Set<string>): Tool[] {
  // A region is drawn whole, with any cell that the clues put in it.
  const table = noteTable(field.name, field.form === "regions" ? new Set() : printed);
  const cells = cellStops(view.scene, field);
  if (field.form === "piece") {
    const toolFor = (name: string, slot: Slot) => ({ ...pickingTool(field, listSlot(slot), cells), name });
    return field.entries.map((entry) => toolFor(entry.name, slotIn(noteTable(entry.name, printed), "")));
  }
  if (field.index === "single" && holdsCells(field)) return [pickingTool(field, latestOnly(slotIn(table, "")), cells)];
  if (field.form !== "path" && (field.form !== "regions" || field.alternatives.length > 0)) {
    return tableTools(view, field, table);
  }

  // The entries are parts of a value, of which an indexed field has several.
  const holders = new Map<string, string[]>();
  for (const { name } of field.entries) {
    const [holder, part] = [name.slice(0, name.lastIndexOf("[")), name.slice(name.lastIndexOf("[") + 1, -1)];
    if (!holders.get(holder)?.push(part)) holders.set(holder, [part]);
  }
  return [...holders].map(([name, parts]) => {
    const [notes, known] = [noteTable(name, printed), new Set(parts)];
    if (field.form === "path") return { ...pathTool(field, notes, parts.length, cells), name };
    const named = new Set([
      ...parts.flatMap((part) => part.split("-")),
      ...field.keys.filter(Array.isArray).map(placeName),
    ]);
    const divided = cells.filter((cell) => named.has(cell.id));
    const edges = innerEdges(view.scene, field, divided).filter((edge) => known.has(edge.id));
    return { ...regionTool(field, jointedDivision(notes, edges, known), divided, edges), name };
  });
}

function tableTools(view: View, field: Field, table: Table): Tool[] {
  const { alternatives: type, index } = field;
  const stops = index === "list" || index === "keys" ? [] : entryStops(view.scene, field);
  if (field.form === "regions" && index === "cells") {
    const [hole, held] = [holeOf(field), tableOf(field)];
    const cells = stops.filter((stop) => hole === undefined || own(held, stop.id) !== hole);
    const [ids, edges] = [cells.map((cell) => cell.id), innerEdges(view.scene, field, cells)];
    const hasGaps = field.role !== "find" && admits(type, null);
    const regions = regionTool(field, labelledDivision(field, table, ids, edges, hasGaps), cells, edges);
    const holes = paintingTool(field, table, stops, [{ id: "hole", label: "Hole", value: hole }]);
    const isOnlyGrid =
      hole !== undefined && view.fields.every((it) => it.form === "regions" || holeOf(it) === undefined);
    const isLabelSeen = field.role === "find" && !holdsCells(field);
    return [
      regions,
      ...(isOnlyGrid ? [{ ...holes, name: "holes" }] : []),
      ...(isLabelSeen ? [{ ...writingTool(field, table, stops), name: `${field.name} (labels)` }] : []),
    ];
  }
  const isFew = singles(type).length === type.length && type.length <= MOST_BRUSHES;
  const isCount = type.every((it) => it.kind !== "integers" || (it.max ?? Infinity) <= 26);
  const isPen = type.some((it) => it.looks.some((look) => look.kind === "pen" && !look.towards));
  const isLine =
    (isPen && isCount) || (admits(type, true) && type.every((it) => it.looks.every((look) => look.kind !== "symbol")));
  if ((index === "links" || index === "borders") && isLine) {
    return [
      lineTool(field, table, asEdges(stops), runsAlongSides(view, field) ? undefined : cellStops(view.scene, field)),
    ];
  }
  return [isFew ? paintingTool(field, table, stops) : writingTool(field, table, stops)];
}

/** A link between two corners runs along a side, which has another key. */
function runsAlongSides({ scene }: View, field: Field): boolean {
  const isOthers = (spot: Spot) => (entry: Entry) =>
    entry.field === field.name && keyName(entry) !== placeName(spot.key);
  return (
    field.index === "borders" || scene.spots.some((spot) => spot.place === "edge" && spot.entries.some(isOthers(spot)))
  );
}

function holdsCells({ alternatives }: Field): boolean {
  return alternatives.some((it) => it.kind === "cell" || (it.kind === "value" && Array.isArray(it.value)));
}

function latestOnly(slot: Slot): Slot<Value[]> {
  return {
    get: (work) => [slot.get(work)].filter((it) => it !== undefined),
    set: (work, items) => slot.set(work, items.at(-1)),
  };
}

function pickingTool(field: Field, list: Slot<Value[]>, cells: Stop[]): Tool {
  const table = memberTable(list, (id) => cells.find((cell) => cell.id === id)?.key);
  const tool = paintingTool(field, table, cells, [{ id: "pick", label: "Choose", value: true }]);
  const isDrawn =
    field.role === "find" || field.alternatives.some((it) => it.looks.some((look) => look.kind !== "nothing"));
  return isDrawn
    ? tool
    : { ...tool, traces: (work) => cells.filter((it) => table.get(work, it.id)).map((it) => [it.centre]) };
}
