// What the solver has found, laid between the shapes of a board so that the clues stay legible.

import type { Scene, Shape, Spot } from "puz-solver";

/** From the bottom up. */
export interface Layers {
  ground: Shape[];
  /** Shading and lines, which pass under clues. */
  foundBelow: Shape[];
  clues: Shape[];
  foundAbove: Shape[];
  /** A ring for each entry that is not forced. */
  open: Shape[];
  marks: Shape[];
}

const isMark = ({ role }: Shape) => role === "highlight" || role === "premise";
const isSign = ({ role }: Shape) => role === "symbol" || role === "text" || role === "notes";
const idOf = (spot: Spot | undefined) => JSON.stringify([spot?.board, spot?.place, spot?.side, spot?.key]);

/** Of `found`, which is another picture of the same puzzle, the marks are shown, and perhaps the answer. */
export function layered(board: Scene, found: Scene | undefined, showsAnswer: boolean): Layers {
  const moved = found ? carried(found, board) : [];
  const answer = showsAnswer ? moved.filter((it) => it.ink === "answer" && !isMark(it)) : [];
  // The library asks `?` wherever an entry is open, which is too loud on a board that is mostly so.
  const [open, settled] = [answer.filter((it) => it.text === "?"), answer.filter((it) => it.text !== "?")];

  // A clue may have moved aside for the text in its cell. One that the text would replace stays, alone.
  const homesOf = (shapes: Shape[]) => new Set(shapes.flatMap((it) => (it.spots.length === 1 ? it.spots : [])));
  const isIn = (homes: Set<number>) => (it: Shape) =>
    isSign(it) && it.spots.length === 1 && homes.has(it.spots[0] ?? -1);
  const written = homesOf(settled.filter((it) => it.role === "text"));
  const aside = moved.filter(isIn(written)).filter((it) => it.ink === "given");
  const isReplaced = isIn(homesOf(aside));
  const kept = board.shapes.filter((it) => it.ink !== "given" || !isReplaced(it));
  const isCovered = isIn(homesOf(kept.filter((it) => it.ink === "given" && it.role === "text" && it.text?.trim())));

  const split = kept.some(isSign) ? kept.findIndex(isSign) : kept.length;
  return {
    ground: kept.slice(0, split),
    foundBelow: settled.filter((it) => !isSign(it)),
    clues: [...kept.slice(split), ...aside],
    foundAbove: settled.filter((it) => isSign(it) && !(it.role === "text" && isCovered(it))),
    open: open.map(ringFor),
    marks: moved.filter(isMark),
  };
}

/** The shapes of one scene, moved to the same spots of another, whose margins may differ. */
function carried(from: Scene, onto: Scene): Shape[] {
  const positions = new Map(onto.spots.map((spot, at) => [idOf(spot), at] as const).reverse());
  const counterparts = from.spots.map((spot) => positions.get(idOf(spot)) ?? -1);
  return from.shapes.flatMap((shape) => {
    const [first = 0] = shape.spots;
    const [home, place] = [from.spots[first]?.centre, onto.spots[counterparts[first] ?? -1]?.centre];
    if (!home || !place) return [];
    const transform = `translate(${place[0] - home[0]} ${place[1] - home[1]}) ${shape.attributes.transform ?? ""}`;
    const spots = shape.spots.map((spot) => counterparts[spot] ?? -1);
    return [{ ...shape, spots, attributes: { ...shape.attributes, transform } }];
  });
}

function ringFor({ attributes: { x = "", y, transform = "", ...text }, ...shape }: Shape): Shape {
  const cy = String(Number(y) - 0.365 * Number(text["font-size"]));
  return { ...shape, element: "circle", text: undefined, attributes: { cx: x, cy, r: "2.4", transform } };
}
