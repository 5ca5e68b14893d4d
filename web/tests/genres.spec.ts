// Every genre, through the tools that its types give it.

import { readFileSync } from "node:fs";
import { type Field, type Puzzle, Rules, genres, init } from "puz-solver";
import { load } from "../src/engine/services/loading.ts";
import { placeName } from "../src/model/work.ts";
import { drawRegions, enter } from "./entering.ts";
import { type Visitor, expect, isQuickBuild, test } from "./visitor.ts";

await init();

/** Many genres share a page, since warming the solver up for each would take most of the time. */
const GROUPS = 4;
/** An unoptimised solver needs minutes for these, so there it is only seen to be at work. */
const SLOW = ["hexiamonds", "magic-hexagon", "pentomino-box"];

const names = genres().map((genre) => genre.name);
const size = Math.ceil(names.length / GROUPS);
for (let start = 0; start < names.length; start += size) {
  const group = names.slice(start, start + size);
  const range = `${group[0] ?? ""} to ${group.at(-1) ?? ""}`;

  test(`examples are entered on an empty board: ${range}`, async ({ visitor }) => {
    test.slow();
    for (const name of group) await test.step(name, () => setExample(visitor, name));
  });

  test(`examples are played to the end: ${range}`, async ({ visitor }) => {
    test.skip(isQuickBuild, "it needs an optimised solver");
    test.slow();
    for (const name of group) await test.step(name, () => playExample(visitor, name));
  });
}

async function setExample(visitor: Visitor, name: string): Promise<void> {
  const example = Rules.genre(name).puzzle();
  const saved = example.save();
  const fields = example.fields().filter((field) => field.role !== "find" && field.name in saved);
  await visitor.open(`#new=${name}`);
  // A board that is as large as its clues starts with the example's.
  if (fields.some((it) => it.is_elastic || it.index === "list")) await visitor.press("Clear the clues");
  for (const field of fields) await fitBoard(visitor, field);
  for (const field of fields.filter((it) => it.role !== "size")) {
    const isSet = (value: unknown) => value !== null && (value !== false || field.index === "single");
    await enter(
      visitor,
      field,
      field.entries.filter((entry) => isSet(entry.value)),
    );
    await visitor.drawn();
  }
  if (fields.length > 0) expect(cluesOf(load(await visitor.work()).instance), name).toEqual(cluesOf(example));
  if (isQuickBuild && SLOW.includes(name))
    await expect(visitor.button("Stop").or(visitor.page.getByText("Several solutions")).first()).toBeVisible();
  else await visitor.sees(recordedVerdict(name));
}

/** The labels of regions mean nothing, so each is replaced by where it first comes. */
function cluesOf(puzzle: Puzzle): unknown[] {
  return puzzle.fields().map(({ name, form, entries }) => {
    const values = entries.map((entry) => entry.value);
    return [name, form === "regions" ? values.map((it) => it && values.indexOf(it)) : values];
  });
}

async function fitBoard(visitor: Visitor, { name, role, index, is_elastic, entries }: Field): Promise<void> {
  if (role === "size") await visitor.resize(name, Number(entries[0]?.value));
  if (!is_elastic || index !== "cells") return;
  const [row, col] = entries.at(-1)?.keys[0] as [number, number];
  await visitor.resize("rows", row + 1);
  await visitor.resize("columns", col + 1);
}

/** As the native tests have it. A few classics, such as the eight queens, have several solutions. */
function recordedVerdict(name: string): string {
  const snapshot = new URL(
    `../../tests/snapshots/puzzles__every_genre_solves_its_example@${name}.puz.snap`,
    import.meta.url,
  );
  return /^several$/m.test(readFileSync(snapshot, "utf8")) ? "several" : "unique";
}

async function playExample(visitor: Visitor, name: string): Promise<void> {
  const example = Rules.genre(name).puzzle();
  const { values } = example.solve().solution() ?? {};
  await visitor.open(`#genre=${name}`);
  await visitor.sees("playing");
  for (const field of example.fields().filter((it) => it.role === "find")) {
    await playField(visitor, example, field, values?.[field.name]);
  }
  await visitor.sees("solved");
}

async function playField(visitor: Visitor, example: Puzzle, field: Field, value: unknown): Promise<void> {
  const cells = value as number[][];
  if (field.form === "path" || field.form === "piece") {
    for (const cell of cells) await visitor.click(placeName(cell));
    return;
  }
  const valueAt = valuesByKey(field, value);
  if (field.form === "regions" && field.alternatives.length === 0) {
    const labels = new Set([...valueAt.values()].filter((label) => label !== null));
    const keyOf = (id: string) => (id.match(/\d+/g) ?? []).map((index) => Number(index) - 1);
    const regionOf = (label: unknown) => [...valueAt].filter((it) => it[1] === label).map((it) => keyOf(it[0]));
    return drawRegions(visitor, [...labels].map(regionOf));
  }
  const printed = field.form === "regions" ? [] : example.printedEntries();
  const entries = field.entries.map((entry, at) => {
    const key = entry.name.slice(field.name.length + 1, -1);
    return { ...entry, value: (valueAt.has(key) ? valueAt.get(key) : valueAt.get(String(at))) ?? null };
  });
  await enter(
    visitor,
    field,
    entries.filter((entry) => entry.value !== null && !printed.includes(entry.name)) as Field["entries"],
  );
}

/** A value of the program's JSON, by the names of its keys. A list is by position. */
function valuesByKey(field: Field, value: unknown): Map<string, unknown> {
  if (!Array.isArray(value)) return new Map(Object.entries(value as object));
  if (!Array.isArray(value[0])) return new Map(value.map((item, at) => [String(at), item]));
  const isLayered = field.form === "regions" && field.alternatives.length === 0 && Array.isArray(value[0][0]);
  const layers = (isLayered ? value : [value]) as unknown[][][];
  const name = (...key: number[]) => placeName(key.slice(0, isLayered ? 3 : 2));
  return new Map(
    layers.flatMap((rows, layer) =>
      rows.flatMap((items, row) => items.map((item, col) => [name(row, col, layer), item] as const)),
    ),
  );
}
