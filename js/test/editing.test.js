import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Rules, book, init, spotAt } from "puz-solver";

await init({ full: true });

const sizes = ["core", "full"].map((name) => readFileSync(new URL(`../wasm/${name}_bg.wasm`, import.meta.url)).length);
const isQuickBuild = Math.abs(sizes[0] - sizes[1]) < 100;

test("a click finds its entry, and the field says what may go there", () => {
  const rules = Rules.fromText(`
    board hexagonal
    given totals[outside(west)]: clue(0..width)
    find lit[board]: shading
    rule for line, n in facing(totals) { count(lit[line]) == n }`);
  const puzzle = rules.restore({ height: 3, width: 3 });
  const [range] = puzzle.fields().find((field) => field.index === "margin")?.alternatives ?? [];
  assert.ok(range.kind === "integers" && range.max === 3);

  const scene = structuredClone(puzzle.sketch().scene());
  const [x, y] = scene.spots.filter((spot) => spot.place === "margin")[1].centre;
  const [entry] = spotAt(scene, "margin", x + 4, y - 4)?.entries ?? [];
  puzzle.setEntry(entry.field, entry.keys[0], range.max);
  assert.deepEqual(puzzle.save(), { height: 3, width: 3, totals: [null, 3, null] });
  assert.equal(puzzle.count().count, 2 ** 4);
  assert.equal(spotAt(scene, "cell", x, y), undefined);

  const played = puzzle.sketch({ lit: { r2c2: true } }).scene();
  const shown = played.shapes.filter((shape) => shape.role === "shade" || shape.text === "3");
  const names = shown.map((shape) => [shape.ink, played.spots[shape.spots[0]].entries[0].name]);
  assert.deepEqual(names, [["answer", "lit[r2c2]"], ["given", "totals[1]"]]);
});

test("a clone is for undoing, and a new size keeps what fits", () => {
  const puzzle = Rules.genre("nurikabe").restore({ height: 2, width: 3, clues: { r1c1: 1, r2c3: 2 } });
  const before = puzzle.clone();
  puzzle.set({ width: 2 });
  assert.deepEqual(puzzle.givens().clues, [[1, null], [null, null]]);
  assert.match(puzzle.notices()[0].message, /off the board/);
  assert.deepEqual(before.givens().clues, [[1, null, null], [null, null, 2]]);
  assert.throws(() => puzzle.setEntry("clues", "r1c1", "many"), { kind: "input" });
});

test("pictures and books are printed", { skip: isQuickBuild && "a quick build has no full module" }, () => {
  const puzzle = Rules.genre("akari").puzzle();
  const start = (/** @type {Uint8Array} */ bytes) => String.fromCharCode(...bytes.slice(1, 4));
  assert.equal(start(puzzle.picture().toPng()), "PNG");
  assert.equal(start(puzzle.picture().toPdf()), "PDF");
  assert.equal(start(book([puzzle, puzzle], { title: "Two", paper: "letter" })), "PDF");
});
