// Copies the entries of any field onto the board, with whichever tool the page offers for it.

import type { Entry, Field, Value, Values } from "puz-solver";
import { spell } from "../src/model/tokens.ts";
import { isSame, keyName, placeName } from "../src/model/work.ts";
import { paletteOf } from "../src/tools/values.ts";
import type { Visitor } from "./visitor.ts";

type Cell = number[];

export async function enter(visitor: Visitor, field: Field, entries: Entry[]): Promise<void> {
  if (entries.length === 0) return;
  const inputs = visitor.page.locator(`[data-entry="${field.name}"], [data-entry^="${field.name}["]`);
  if ((await inputs.count()) > 0) return fillIn(visitor, field, entries);
  if ((await visitor.page.locator(".tools").count()) > 0) await visitor.takeTool(field.name);
  if (field.form === "regions") return drawRegions(visitor, groupsOf(entries));
  if (field.form === "marks") return drawMarks(visitor, field, entries);
  if ((await brushes(visitor).count()) > 0) return paint(visitor, field, entries);
  let at = await visitor.places();
  for (const entry of entries) {
    await visitor.page.mouse.click(...at(keyName(entry)));
    await visitor.page.keyboard.type(spell(entry.value, field.alternatives));
    // A margin grows with its clues, and moves the board.
    if (Array.isArray(entry.value)) at = await visitor.places();
  }
}

function brushes({ page }: Visitor) {
  return page.locator(".brushes button");
}

async function fillIn({ page }: Visitor, field: Field, entries: Entry[]): Promise<void> {
  const text = ({ value }: Entry) => spell(value, field.alternatives);
  if (field.index === "free") return page.locator(`[data-entry="${field.name}"]`).fill(entries.map(text).join(" "));
  for (const entry of entries) {
    const input = page.locator(`[data-entry="${entry.name}"]`);
    await (typeof entry.value === "boolean" ? input.setChecked(entry.value) : input.fill(text(entry)));
  }
}

async function paint(visitor: Visitor, field: Field, entries: Entry[]): Promise<void> {
  const at = await visitor.places();
  for (const [position, { id, value }] of paletteOf(field).entries()) {
    const own = entries.filter((entry) => isSame(entry.value, value));
    if (own.length === 0 || id === "empty") continue;
    if (position > 0) await brushes(visitor).nth(position).click();
    for (const entry of own) await visitor.page.mouse.click(...at(keyName(entry)));
  }
}

function groupsOf(entries: Entry[]): Cell[][] {
  const labels = new Set(entries.map((entry) => JSON.stringify(entry.value)));
  const cellsOf = (label: string) => entries.filter((entry) => JSON.stringify(entry.value) === label);
  return [...labels].map((label) => cellsOf(label).map((entry) => entry.keys[0] as Cell));
}

/** One drag for each. Any cell that it cannot reach is then added by a click. */
export async function drawRegions(visitor: Visitor, regions: Cell[][]): Promise<void> {
  const at = await visitor.places();
  for (const region of regions) {
    const walk = walkThrough(region);
    await visitor.dragThrough(turnsOf(walk).map((cell) => at(placeName(cell))));
    const rest = region.filter((cell) => !walk.includes(cell));
    if (rest.length === 0) continue;
    await visitor.press("Grow");
    for (const cell of rest) await visitor.page.mouse.click(...at(placeName(cell)));
    await visitor.press("Region");
  }
}

/** From side to side, going back where it has to. */
function walkThrough(region: Cell[]): Cell[] {
  const [walk, seen] = [[] as Cell[], new Set<Cell>()];
  const touch = (a: Cell, b: Cell) => a.reduce((sum, index, axis) => sum + Math.abs(index - (b[axis] ?? 0)), 0) === 1;
  const visit = (cell: Cell) => {
    walk.push(cell);
    seen.add(cell);
    for (const next of region) {
      if (seen.has(next) || !touch(cell, next) || cell[2] !== next[2]) continue;
      visit(next);
      if (seen.size < region.length) walk.push(cell);
    }
  };
  region.slice(0, 1).forEach(visit);
  return walk;
}

function turnsOf(walk: Cell[]): Cell[] {
  const step = (at: number) => walk[at + 1]?.map((index, axis) => index - (walk[at]?.[axis] ?? NaN));
  return walk.filter((_, at) => at === 0 || !isSame(step(at - 1), step(at)));
}

async function drawMarks(visitor: Visitor, field: Field, entries: Entry[]): Promise<void> {
  for (const { value } of entries) {
    const { cells, ...data } = value as Values;
    const ids = (cells as Value[]).map(placeName);
    if (field.alternatives.some((it) => it.looks.some((look) => look.kind === "pen" || look.kind === "anchor")))
      await visitor.drag(ids);
    else {
      await visitor.click(ids[0] ?? "");
      await visitor.press("Grow");
      for (const id of ids.slice(1)) await visitor.click(id);
      await visitor.press("Draw");
    }
    const texts = Object.values(data).map((it) => spell(it, []));
    await visitor.page.keyboard.type(texts.join(" ").trim());
  }
}
