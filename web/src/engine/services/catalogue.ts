// The built-in genres, and puzzles that start from them.

import { type Field, type Genre, Rules, type Values, formatRules, genres } from "puz-solver";
import { type Drawing, type Puzzle, isSame } from "../../model/work.ts";
import { attempt, drawingOf, givensOf, load, rulesOf } from "./loading.ts";

/** Seconds for a picture that needs a solution. */
const GLANCE = 1;

export function catalogue(): Genre[] {
  return genres();
}

export function example(genre: string): Puzzle {
  const rules = Rules.genre(genre);
  return { rules: rules.describe().source, givens: givensOf(rules.puzzle()) };
}

/** An empty board of the usual size. */
export function blank(genre: string): Puzzle {
  const rules = Rules.genre(genre);
  return { rules: rules.describe().source, givens: blankGivens(rules) };
}

export function blankGivens(rules: Rules): Values {
  return givensOf(attempt(() => rules.draft()) ?? rules.restore({}));
}

/** A puzzle with no clues to show is shown solved. */
export function thumbnail(source: string | Puzzle): Drawing {
  const instance = typeof source === "string" ? Rules.genre(source).puzzle() : load(source).instance;
  const unsolved = drawingOf(attempt(() => instance.picture()) ?? instance.sketch());
  const hasClues = typeof source !== "string" || Object.values(instance.save()).some((it) => typeof it === "object");
  const solution =
    hasClues && unsolved.scene.spots.length > 0
      ? undefined
      : attempt(() => instance.solve({ timeLimit: GLANCE }).solution());
  const { scene, lines } = solution && typeof source === "string" ? drawingOf(solution.picture()) : unsolved;
  return { scene: { ...scene, spots: [] }, lines };
}

/** If they `shareAnswer`, each `find` of one is tied to the first of the other that has the same places and values. */
export function hybrid(names: [string, string], shareAnswer: boolean): Puzzle {
  const parents = names.map((name) => Rules.genre(name).describe());
  const head = [
    parents.map((it) => it.description.replace(/^/gm, "## ")).join("\n##\n"),
    `puzzle ${JSON.stringify(parents.map((it) => it.title).join(" and "))}\n`,
    ...names.map((name) => `use ${name}`),
  ].join("\n");
  const givens = blankGivens(rulesOf(head));
  const finds = load({ rules: head, givens }).fields.filter(
    (field) => field.role === "find" && field.form === "values",
  );
  const values = (field: Field) => field.alternatives.map((it) => ({ ...it, looks: [], spellings: [] }));
  const ties = finds.flatMap((field, at) => {
    const twin = finds
      .slice(0, at)
      .find((it) => it.index === field.index && isSame(it.keys, field.keys) && isSame(values(it), values(field)));
    return twin && shareAnswer ? [`rule "The two genres have one answer" { ${twin.name} == ${field.name} }`] : [];
  });
  return { rules: formatRules([head, "", ...ties].join("\n")), givens };
}
