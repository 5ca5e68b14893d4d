import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Analysis, Rules, book, init, spotAt } from "puz-solver";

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

test("a player's entries are judged as they stand", () => {
  const puzzle = Rules.genre("sudoku").puzzle("1.3....2.1..4...");
  assert.equal(puzzle.printedEntries().length, 5);
  const breach = puzzle.brokenBy({ "digit[r1c4]": 1 });
  assert.deepEqual(breach?.entries.map((entry) => entry.name).sort(), ["digit[r1c1]", "digit[r1c4]"]);
  assert.equal(puzzle.brokenBy({ "digit[r1c2]": 4 }), undefined);
  assert.equal(puzzle.check({ entries: { "digit[r1c2]": 4 } }, { partial: true }).status, "invalid");
  assert.equal(puzzle.solvedBy({ "digit[r1c2]": 2 }), undefined);
  assert.deepEqual(Rules.genre("nurikabe").puzzle("1 3\n2 - -").solvedBy({ "sea[r1c3]": true })?.values, {
    sea: [[false, false, true]],
  });
});

test("unfinished rules are analysed", () => {
  const analysis = Analysis.of("find digit[3]: 1..3\nrule { sum(digt) == 6 }");
  assert.equal(analysis.diagnostics()[0].fix?.text, "digit");
  assert.ok(analysis.completions({ line: 2, column: 14 })?.items.some((item) => item.label === "digit"));
  assert.match(analysis.hover({ line: 1, column: 7 })?.code ?? "", /find digit/);
  assert.equal(analysis.signature({ line: 2, column: 12 })?.name, "sum");
});

test("pictures and books are printed", { skip: isQuickBuild && "a quick build has no full module" }, () => {
  const puzzle = Rules.genre("akari").puzzle();
  const start = (/** @type {Uint8Array} */ bytes) => String.fromCharCode(...bytes.slice(1, 4));
  assert.equal(start(puzzle.picture().toPng()), "PNG");
  assert.equal(start(puzzle.picture().toPdf()), "PDF");
  assert.equal(start(book([puzzle, puzzle], { title: "Two", paper: "letter" })), "PDF");
});
