// The board as it stands, whatever state the puzzle is in.

import { type Field, PuzError, type Shape, type Value, type Values } from "puz-solver";
import type { Area } from "../../model/geometry.ts";
import { type Puzzle, type View, isTable, keyName, own } from "../../model/work.ts";
import { attempt, drawingOf, load, notesFor, outcomeOf, rulesOf, withoutBigints } from "./loading.ts";

/** While the rules have an error, the board is that of the `workingRules`. */
export function view(puzzle: Puzzle, notes: Values, workingRules: string | undefined): View {
  const isBroken = workingRules !== undefined && attempt(() => load(puzzle)) === undefined;
  const rules = isBroken ? workingRules : puzzle.rules;
  const loaded = load({ ...puzzle, rules });
  const { title, description } = rulesOf(rules).describe();
  const isUntouched = ({ name, index }: Field) =>
    !(index === "free" ? Array.isArray : isTable)(own(puzzle.givens, name));
  return {
    ...drawingOf(loaded.instance.sketch({ entries: notesFor(loaded, notes) })),
    title: title?.slice(0, 300) ?? "Untitled",
    description: description.slice(0, 5000),
    fields: withoutBigints(loaded.fields),
    untouched: loaded.fields.filter(isUntouched).map((field) => field.name),
    misfits: loaded.misfits,
    workingRules: rules,
  };
}

export interface Sample extends Area {
  shapes: Shape[];
}

/** What the library draws for each of some values of a field, for the faces of buttons. */
export function samples(puzzle: Puzzle, name: string, values: Value[]): (Sample | undefined)[] {
  const { fields } = load(puzzle);
  const field = fields.find((it) => it.name === name);
  if (!field || field.is_elastic || !["cells", "corners", "links", "borders"].includes(field.index)) return [];
  const isFind = field.role === "find";
  const givens = isFind ? puzzle.givens : { ...puzzle.givens, [name]: {} };
  const bare = load({ ...puzzle, givens })
    .instance.sketch()
    .boards()
    .scene();
  const used = new Set(bare.shapes.filter((shape) => shape.role !== "wall").flatMap((shape) => shape.spots));
  const spots = bare.spots.filter((spot) => spot.entries.some((entry) => entry.field === name));
  const clear = spots.filter((spot) => !used.has(bare.spots.indexOf(spot)));
  const chosen = clear.length > 0 ? clear : spots;
  const spot = chosen[Math.floor(chosen.length * 0.45)];
  const entry = spot?.entries.find((it) => it.field === name);
  if (!spot || !entry) return [];

  const look = ({ attributes, text }: Shape) => JSON.stringify([attributes, text]);
  const before = new Set(bare.shapes.map(look));
  const sketchOf = (value: Value) =>
    isFind
      ? load(puzzle).instance.sketch({ entries: { [entry.name]: value } })
      : load({ ...puzzle, givens: { ...givens, [name]: { [keyName(entry)]: value } } }).instance.sketch();
  return values.map((value) => {
    const { shapes = [], spots: after = [] } = attempt(() => drawingOf(sketchOf(value)).scene) ?? {};
    const { centre, outline } = after[bare.spots.indexOf(spot)] ?? spot;
    const added = shapes.filter((it) => it.role !== "grid" && it.role !== "wall" && !before.has(look(it)));
    return added.length > 0 ? { shapes: added, centre, outline: spot.place === "cell" ? outline : [] } : undefined;
  });
}

/**
 * The sizes once one of them is changed. If the rules or the board refuse that, as they do where it has to
 * be square, the others follow. A `step` may go a little further, to the next size that is allowed.
 */
export function resize(puzzle: Puzzle, name: string, size: number, isStep: boolean): Values {
  const all = load(puzzle).fields.filter((field) => field.role !== "find" && field.index === "single");
  const singles = Object.fromEntries(
    Object.entries(puzzle.givens).filter(([it]) => all.some((each) => each.name === it)),
  );
  const sizes = new Map(all.filter((it) => it.role === "size").map((it) => [it.name, Number(it.entries[0]?.value)]));
  const old = sizes.get(name) ?? size;
  const fault = (changed: Values) => {
    const outcome = outcomeOf(() =>
      load({ ...puzzle, givens: { ...singles, ...changed } })
        .instance.picture()
        .free(),
    );
    return outcome instanceof PuzError ? JSON.stringify(outcome.problems[0]?.labels[0] ?? outcome.message) : undefined;
  };
  const following = (value: number, follow: (other: number) => number): Values => ({
    ...Object.fromEntries([...sizes].map(([other, own]) => [other, Math.max(1, follow(own))])),
    [name]: value,
  });
  const alone = (value: number) => following(value, (other) => other);
  const together = (value: number) => following(value, (other) => (other === old ? value : other));
  const ways = (value: number) => [
    alone(value),
    together(value),
    ...[1, 2, 0.5].map((pace) => following(value, (other) => other + Math.round(pace * (value - old)))),
  ];
  const tried = (isStep ? [0, 1, 2] : [0]).map((more) => size + more * Math.sign(size - old)).filter((it) => it > 0);
  const usual = fault({});
  const allowed = tried.flatMap(ways).find((changed) => [undefined, usual].includes(fault(changed)));
  const chosen = allowed ?? (fault(together(size)) === fault(alone(size)) ? alone(size) : together(size));
  // A size that has no board at all is refused.
  load({ ...puzzle, givens: { ...singles, ...chosen } });
  return chosen;
}
