// The tool that divides a board into regions, by dragging over their cells or along their walls.

import type { Field, Value } from "puz-solver";
import { singles } from "../model/tokens.ts";
import { type Work, own, placeName, withChanges } from "../model/work.ts";
import { type Edge, endsOf } from "./stops.ts";
import type { Change, Table } from "./tables.ts";
import { type Brush, ERASER, type Stop, type Tool } from "./tool.ts";
import { lineTool } from "./values.ts";

export interface Division {
  /** The cells that are known to lie with this one, itself included. */
  regionOf(work: Work, cell: string): string[];
  enclose(work: Work, cells: string[]): Work;
  clear(work: Work, cells: string[]): Work;
  /** By edge. */
  walls: Table;
}

const BRUSHES: Brush[] = [
  { id: "new", label: "Region", help: "Drag over cells to make them a region." },
  { id: "grow", label: "Grow", help: "Drag out of a region to grow it, or click cells to add them to the latest." },
  { id: "walls", label: "Walls", help: "Drag along the sides, or click one. Again takes a wall away." },
  { ...ERASER, help: "Click a region to dissolve it, or drag over some cells." },
];

export function regionTool(field: Field, division: Division, cells: Stop[], edges: Edge[]): Tool {
  const traces = (work: Work) => {
    const loose = new Set(own(work.looseWalls, field.name));
    return edges.filter((edge) => loose.has(edge.id)).map(endsOf);
  };
  const walls = lineTool(field, division.walls, edges, undefined, [{ id: "walls", label: "wall", value: true }]);
  return {
    name: field.name,
    field,
    help: "",
    stops: cells,
    brushes: BRUSHES,
    trail: "area",
    stroke(work, ids, { brush, selection, isSecondary }) {
      const [first = ""] = ids;
      if (isSecondary || brush === ERASER.id) {
        return { work: division.clear(work, ids.length > 1 ? ids : division.regionOf(work, first)), selection: [] };
      }
      // The latest region may be in pieces for now, as while it grows into another layer.
      const seeds = brush !== "grow" ? [] : ids.length > 1 || selection.length === 0 ? [first] : selection;
      const region = [...new Set([...seeds.flatMap((seed) => division.regionOf(work, seed)), ...ids])];
      return { work: division.enclose(work, region), selection: region };
    },
    erase: (work, [id = ""]) => division.clear(work, division.regionOf(work, id)),
    describe(work, id) {
      const region = division.regionOf(work, id);
      return `in a region of ${region.length}, from ${region.toSorted()[0] ?? id}`;
    },
    traces,
    standIn: (brush) => (brush === "walls" ? { ...walls, brushes: BRUSHES } : undefined),
  };
}

/** Regions that are a label in each cell. */
export function labelledDivision(
  field: Field,
  table: Table,
  cells: string[],
  edges: Edge[],
  hasGaps: boolean,
): Division {
  type Labels = Map<string, string | undefined>;
  const labelsOf = (work: Work): Labels => new Map(cells.map((id) => [id, stringified(table.get(work, id))]));
  const looseOf = (work: Work) => new Set(own(work.looseWalls, field.name));
  const isInside = (labels: Labels, { cells: [a, b] }: Edge) => labels.get(a) === labels.get(b);

  /** A label that is a cell names the region that holds it. Any other is the first that is free. */
  const relabel = (labels: Labels, region: string[]) => {
    for (const id of region) labels.delete(id);
    const listed = singles(field.alternatives).filter((it) => it.kind === "value" && it.value !== null);
    const homes = listed.filter(({ value }) => Array.isArray(value) && region.includes(placeName(value)));
    const least = Number(field.alternatives.find((it) => it.kind === "integers")?.min ?? 1);
    const isOpen = field.alternatives.some((it) => it.kind === "integers" || it.kind === "text");
    const options = isOpen ? cells.map((_, at) => Math.max(least, 1) + at) : listed.map((it) => it.value);
    const taken = new Set(labels.values());
    const free = options.find((value) => !Array.isArray(value) && !taken.has(stringified(value)));
    for (const id of region) labels.set(id, stringified(homes.length === 1 ? homes[0]?.value : free));
  };

  /** Gives a label of its own to each part that the cells with one of the `cut` labels fall into. */
  const settle = (work: Work, labels: Labels, loose: Set<string>, cut: (string | undefined)[], splitsGaps = false) => {
    const open = edges.filter((edge) => isInside(labels, edge) && !loose.has(edge.id));
    const isCut = (id: string) => cut.includes(labels.get(id)) || (!hasGaps && labels.get(id) === undefined);
    const parts = components(cells.filter(isCut), open).sort((a, b) => b.length - a.length);
    const gaps = hasGaps ? parts.filter(([id = ""]) => labels.get(id) === undefined) : [];
    const wasWhole = (part: string[]) =>
      !edges.some((it) => loose.has(it.id) && it.cells.some((id) => part.includes(id)));
    for (const part of parts) {
      if (!gaps.includes(part) || (splitsGaps && part !== gaps[0] && !wasWhole(part))) relabel(labels, part);
    }
    const kept = edges.filter((edge) => loose.has(edge.id) && isInside(labels, edge)).map((edge) => edge.id);
    const changes = [...labels].map(([id, label]): Change => [id, label && (JSON.parse(label) as Value)]);
    const looseWalls = withChanges(work.looseWalls, [[field.name, kept.length > 0 ? kept : undefined]]);
    return { ...table.set(work, changes), looseWalls };
  };

  const take = (work: Work, region: string[], isNew: boolean) => {
    const [labels, loose] = [labelsOf(work), looseOf(work)];
    const cut = region.map((id) => labels.get(id)).filter((label) => label !== undefined);
    for (const { id, cells: sides } of edges) {
      const count = sides.filter((side) => region.includes(side)).length;
      if (count === 1 && isNew) loose.add(id);
      else if (count > 0) loose.delete(id);
    }
    // The new region keeps its label even if it is in pieces, so the rest is settled without it.
    for (const id of region) labels.set(id, isNew ? "{}" : undefined);
    const rest = settle(work, labels, loose, cut);
    if (!isNew) return rest;
    relabel(labels, region);
    return settle(rest, labels, loose, []);
  };

  return {
    regionOf(work, cell) {
      const labels = labelsOf(work);
      return labels.get(cell) === undefined ? [cell] : cells.filter((id) => labels.get(id) === labels.get(cell));
    },
    enclose: (work, region) => take(work, region, true),
    clear(work, region) {
      if (hasGaps || field.role === "find") return take(work, region, false);
      const rim = edges.filter((edge) => edge.cells.filter((id) => region.includes(id)).length === 1);
      const labels = labelsOf(work);
      const size = (id: string) => cells.filter((it) => labels.get(it) === labels.get(id)).length;
      const [largest] = rim
        .flatMap((edge) => edge.cells.filter((id) => !region.includes(id)))
        .sort((a, b) => size(b) - size(a));
      return largest ? take(work, [...this.regionOf(work, largest), ...region], true) : work;
    },
    walls: {
      get(work, id) {
        const edge = edges.find((it) => it.id === id);
        return looseOf(work).has(id) || (edge && !isInside(labelsOf(work), edge)) || undefined;
      },
      set(work, changes) {
        const [labels, loose, cut] = [labelsOf(work), looseOf(work), [] as string[]];
        for (const [id, isWall] of changes) {
          const sides = edges.find((it) => it.id === id)?.cells ?? [];
          const [one, other] = sides.map((side) => labels.get(side));
          cut.push(...sides);
          if (!isWall && one !== other) {
            // The two regions become one, and the other walls between them stay as loose ones.
            const joined = cells.filter((cell) => [one, other].includes(labels.get(cell)));
            const parting = edges.filter(
              (it) => !isInside(labels, it) && it.cells.every((cell) => joined.includes(cell)),
            );
            for (const edge of parting) loose.add(edge.id);
            for (const cell of joined) labels.set(cell, one && other);
          }
          if (isWall) loose.add(id);
          else loose.delete(id);
        }
        return settle(
          work,
          labels,
          loose,
          cut.map((id) => labels.get(id)),
          true,
        );
      },
    },
  };
}

/** Regions that are to be found. Their entries say whether two neighbours are joined, or a cell is covered. */
export function jointedDivision(table: Table, edges: Edge[], covers: Set<string>): Division {
  const mark = (work: Work, region: string[], isKept: boolean) => {
    const inside = (edge: Edge) => edge.cells.filter((id) => region.includes(id));
    const isJoined = (id: string) => edges.some((it) => it.cells.includes(id) && table.get(work, it.id) === true);
    const joints = edges
      .filter((edge) => inside(edge).length > 0)
      .flatMap((edge): Change[] => {
        if (isKept) return [[edge.id, inside(edge).length === 2]];
        const isOthersWall =
          table.get(work, edge.id) === false && edge.cells.some((id) => !region.includes(id) && isJoined(id));
        return isOthersWall ? [] : [[edge.id, undefined]];
      });
    const covered = region.filter((id) => covers.has(id)).map((id): Change => [id, isKept || undefined]);
    return table.set(work, [...joints, ...covered]);
  };
  return {
    regionOf: (work, cell) =>
      components(
        [cell],
        edges.filter((edge) => table.get(work, edge.id) === true),
      )[0] ?? [cell],
    enclose: (work, region) => mark(work, region, true),
    clear: (work, region) => mark(work, region, false),
    walls: {
      get: (work, id) => table.get(work, id) === false || undefined,
      set: (work, changes) =>
        table.set(
          work,
          changes.map(([id, isWall]) => [id, isWall ? false : undefined]),
        ),
    },
  };
}

/** All that each of some cells is joined to, each part once. */
function components(cells: string[], edges: Edge[]): string[][] {
  const neighbours = new Map<string, string[]>();
  for (const [a, b] of edges.flatMap(({ cells }): [string, string][] => [cells, [cells[1], cells[0]]])) {
    neighbours.set(a, [...(neighbours.get(a) ?? []), b]);
  }
  const [seen, parts] = [new Set<string>(), [] as string[][]];
  for (const start of cells) {
    if (seen.has(start)) continue;
    const part = new Set([start]);
    for (const cell of part) for (const next of neighbours.get(cell) ?? []) part.add(next);
    for (const cell of part) seen.add(cell);
    parts.push([...part]);
  }
  return parts;
}

function stringified(label: Value | undefined): string | undefined {
  return label === undefined ? undefined : JSON.stringify(label);
}
