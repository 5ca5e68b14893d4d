// Points and boxes, in the pixels of a scene.

import type { Scene, Spot } from "puz-solver";

export type Point = [x: number, y: number];
export type Box = [left: number, top: number, width: number, height: number];

export interface Area {
  centre: Point;
  /** A convex polygon. */
  outline: Point[];
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function between(a: Point, b: Point, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

export function squareAround([x, y]: Point, reach: number): Point[] {
  return [-1, 1].flatMap((down): Point[] => [1, -1].map((across) => [x + across * down * reach, y + down * reach]));
}

export function least<T>(items: T[], cost: (item: T) => number): T | undefined {
  let [best, lowest]: [T | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    const own = cost(item);
    if (own < lowest) [best, lowest] = [item, own];
  }
  return best;
}

export function nearest<T extends Area>(areas: T[], at: Point, reach = Infinity): T | undefined {
  return least(areas, ({ centre }) => (distance(centre, at) <= reach ? distance(centre, at) : Infinity));
}

/** Of several that hold the point, it is the nearest. */
export function areaAt<T extends Area>(areas: T[], [x, y]: Point): T | undefined {
  const holds = ({ outline }: Area) => {
    const turns = outline.map((a, at) => {
      const b = outline[(at + 1) % outline.length] ?? a;
      return (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
    });
    return turns.every((turn) => turn >= 0) || turns.every((turn) => turn <= 0);
  };
  return nearest(areas.filter(holds), [x, y]);
}

/** The next one that lies in about this direction. */
export function towards<T extends Area>(areas: T[], from: Point, [across, down]: Point): T | undefined {
  const length = Math.hypot(across, down);
  return least(areas, ({ centre }) => {
    const [x, y] = [centre[0] - from[0], centre[1] - from[1]];
    const [ahead, aside] = [(x * across + y * down) / length, Math.abs(x * down - y * across) / length];
    return ahead > 1 && aside < 2 * ahead ? ahead + 3 * aside : Infinity;
  });
}

export function boxAround(points: Point[], margin = 0): Box {
  const extent = (axis: 0 | 1, sign: number) => points.reduce((it, at) => Math.max(it, sign * at[axis]), -Infinity);
  const [left, top] = [-extent(0, -1) - margin, -extent(1, -1) - margin];
  return [left, top, extent(0, 1) + margin - left, extent(1, 1) + margin - top];
}

/** The part of a scene that some spots take up. */
export function boxOf(spots: Spot[]): Box {
  const framing = spots.filter((spot) => spot.place === "cell" || spot.place === "margin");
  return boxAround(
    (framing.length > 0 ? framing : spots).flatMap((spot) => spot.outline),
    12,
  );
}

/** The spots of each layer, where a board has several. A margin goes with the nearest cell. */
export function layersOf({ spots }: Scene): Spot[][] {
  const cells = spots.filter((spot) => spot.place === "cell" && spot.board === 0);
  const layerOf = (cell: Spot | undefined) => (cell?.key as number[] | undefined)?.[2] ?? 0;
  if (cells.every((cell) => layerOf(cell) === 0)) return [];
  const layers: Spot[][] = [];
  for (const cell of cells) (layers[layerOf(cell)] ??= []).push(cell);
  for (const spot of spots) if (spot.place === "margin") layers[layerOf(nearest(cells, spot.centre))]?.push(spot);
  return layers.filter(Boolean);
}
