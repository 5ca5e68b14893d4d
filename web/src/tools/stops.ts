// The stops of a tool, from the spots of a scene.

import type { Field, Scene, Spot, Value } from "puz-solver";
import { type Point, between, distance, squareAround } from "../model/geometry.ts";
import { keyName, placeName } from "../model/work.ts";
import type { Stop } from "./tool.ts";

export interface Edge extends Stop {
  /** The ids of the cells on its two sides. */
  cells: [string, string];
}

function stopAt({ key, centre, outline, is_hole, place }: Spot, id = placeName(key)): Stop {
  return { id, key, centre, outline, isUnseen: is_hole || place === "margin" };
}

function sidesOf(key: Value): [string, string] {
  return (key as Value[]).map(placeName) as [string, string];
}

/** The spots of the board that a field lies on, or else of the first. */
function spotsUnder(scene: Scene, field: Field, place: Spot["place"]): Spot[] {
  const board = scene.spots.find((spot) => spot.entries.some((it) => it.field === field.name))?.board ?? 0;
  return scene.spots.filter((spot) => spot.board === board && spot.place === place);
}

export function cellStops(scene: Scene, field: Field): Stop[] {
  return spotsUnder(scene, field, "cell").map((spot) => stopAt(spot));
}

/** Those between two of these cells. */
export function innerEdges(scene: Scene, field: Field, cells: Stop[]): Edge[] {
  const ids = new Set(cells.map((cell) => cell.id));
  const edges = spotsUnder(scene, field, "edge").map((spot) => ({ ...stopAt(spot), cells: sidesOf(spot.key) }));
  return edges.filter((edge) => edge.cells.every((id) => ids.has(id)));
}

/** Where the entries of a table lie. */
export function entryStops(scene: Scene, field: Field): Stop[] {
  const [stops, ends] = [[] as Stop[], new Map<string, Point>()];
  const isOnEdges = field.index === "links" || field.index === "borders";
  for (const spot of scene.spots) {
    for (const entry of spot.entries.filter((it) => it.field === field.name && it.keys.length > 0)) {
      const [id, key = null] = [keyName(entry), entry.keys[0]];
      const start = ends.get(id);
      // A link between cells that do not touch has no spot, and is listed at both its ends.
      if (!isOnEdges || spot.place === "edge") stops.push({ ...stopAt(spot, id), key });
      else if (start) stops.push({ id, key, ...strip(start, spot.centre) });
      else ends.set(id, spot.centre);
    }
  }
  return stops;
}

export function asEdges(stops: Stop[]): Edge[] {
  return stops.map((stop) => ({ ...stop, cells: sidesOf(stop.key) }));
}

/** The two ends of the side that an edge is, or none for the face between two layers. */
export function endsOf({ outline, centre }: Stop): Point[] {
  const ends = outline.filter((_, at) => at % 2 === 0);
  return ends.every((end) => distance(end, centre) < 10) ? [] : ends;
}

export function pointStop(centre: Point, id: string, key: Value = null): Stop {
  return { id, key, centre, outline: squareAround(centre, 9) };
}

/** The ring of cells around a flat board, which is laid out as its first row and column are. */
export function outerStops(cells: Stop[]): Stop[] {
  const byId = new Map(cells.map((cell) => [cell.id, cell]));
  const [origin, right, below] = ["r1c1", "r1c2", "r2c1"].map((id) => byId.get(id));
  if (!origin || !right || !below) return [];
  const ring = new Map<string, Stop>();
  for (const [row, col] of cells.map((cell) => cell.key as Point)) {
    for (const key of [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across): Point => [row + down, col + across]))) {
      const shift = (axis: 0 | 1) =>
        key[0] * (below.centre[axis] - origin.centre[axis]) + key[1] * (right.centre[axis] - origin.centre[axis]);
      const moved = ([x, y]: Point): Point => [x + shift(0), y + shift(1)];
      const id = placeName(key);
      if (byId.has(id)) continue;
      ring.set(id, { id, key, centre: moved(origin.centre), outline: origin.outline.map(moved), isUnseen: true });
    }
  }
  return [...ring.values()];
}

function strip(from: Point, to: Point): { centre: Point; outline: Point[] } {
  const length = distance(from, to);
  const [x, y] = [(12 * (from[1] - to[1])) / length, (12 * (to[0] - from[0])) / length];
  const [a, b] = [between(from, to, 14 / length), between(to, from, 14 / length)];
  const aside = ([across, down]: Point, way: number): Point => [across + way * x, down + way * y];
  return { centre: between(from, to, 0.5), outline: [aside(a, 1), aside(b, 1), aside(b, -1), aside(a, -1)] };
}
