import assert from "node:assert/strict";
import { test } from "node:test";

import { PuzError, Rules, init } from "puz-solver";

assert.throws(() => Rules.genre("sudoku"), /await `init\(\)` first/);
await init();

/** @param {() => unknown} work */
function errorOf(work) {
  try {
    work();
  } catch (error) {
    assert.ok(error instanceof PuzError, String(error));
    return error;
  }
  assert.fail("it threw nothing");
}

const DEPTH = "def depth(n) = if n == 0 then 0 else 1 + depth(n - 1)\ngiven n: 0..\nfind x: 0..depth(n)";

test("an error has each problem with its range, and survives a message from a worker", () => {
  const error = errorOf(() => Rules.fromText("find size: 1..9\nrule { sise > 2 }\nrule { z }", { name: "mine.puz" }));
  const [first, second] = error.problems;
  const { file, line, column, end_column } = first.labels[0];
  assert.deepEqual([error.kind, file, line, column, end_column], ["rules", "mine.puz", 2, 8, 12]);
  assert.deepEqual([first.help, second.labels[0].line], ["did you mean `size`?", 3]);
  assert.match(error.report, /rule \{ sise > 2 \}/);
  assert.deepEqual(new PuzError(structuredClone(error.toJSON())).problems, error.problems);
});

test("what JavaScript lets through is refused by name", () => {
  const sudoku = Rules.genre("sudoku");
  const loose = /** @type {any} */ (sudoku.puzzle());
  assert.match(errorOf(() => loose.count({ timelimit: 1 })).message, /unknown option `timelimit`/);
  assert.match(errorOf(() => loose.convert("gif")).message, /unknown name `gif`/);
  assert.match(errorOf(() => sudoku.puzzle({ height: 4.5 })).message, /4.5 is not an integer/);
  assert.equal(errorOf(() => sudoku.puzzle("1 2 3")).kind, "input");
  assert.throws(() => loose.setEntry("clues", [0, 0], NaN), TypeError);
  assert.throws(() => Rules.fromText(/** @type {any} */ (7)), TypeError);
  assert.throws(() => sudoku.puzzle(/** @type {any} */ ([[1]])), TypeError);
  loose.free();
  loose.free();
  assert.match(errorOf(() => loose.count()).message, /freed/);
});

test("rules use files through a provider", () => {
  const files = { "lib/digit.puz": "find x: 1..9" };
  assert.equal(Rules.fromText('use "lib/digit.puz"\nrule { x > 6 }', { files }).puzzle().count().count, 3);
  assert.match(errorOf(() => Rules.fromText('use "toString"', { files })).report, /there is no file toString/);
});

test("deep rules meet a limit before the stack ends", () => {
  const rules = Rules.fromText(DEPTH);
  assert.equal(rules.puzzle({ n: 90 }).count().count, 91);
  assert.match(errorOf(() => rules.puzzle({ n: 1e6 }).count()).message, /recursion limit of 100/);
  const nested = "def down(n) = sum([max([[down(n + 1)][0] for a in 1..1]) for b in 1..1])\nfind x: 0..down(0)";
  assert.match(errorOf(() => Rules.fromText(nested).puzzle().count()).message, /limit of \d+/);
  const brackets = `find x: 0..${"(".repeat(190)}1${")".repeat(190)}`;
  assert.equal(Rules.fromText(brackets).puzzle().count().count, 2);
  assert.equal(rules.puzzle({ n: 1 }).count().count, 2);
});

test("a puzzle that passes its memory is too large", () => {
  const puzzle = Rules.genre("queens").puzzle({ n: 60 });
  assert.equal(errorOf(() => puzzle.solve({ memoryLimit: 100_000 })).kind, "too_large");
});

test("after a trap the library starts afresh", () => {
  const rules = Rules.fromText(DEPTH, { callDepth: 1e6 });
  const error = errorOf(() => rules.puzzle({ n: 900_000 }).count());
  assert.deepEqual([error.kind, /more stack/.test(error.message)], ["too_large", true]);
  assert.match(errorOf(() => rules.puzzle({ n: 1 })).message, /started afresh/);
  rules.free();
  assert.equal(Rules.fromText(DEPTH).puzzle({ n: 1 }).count().count, 2);
});
