import assert from "node:assert/strict";
import { test } from "node:test";

import { PuzError, Rules, genres, init, words } from "puz-solver";

await init();

const sudoku = Rules.genre("sudoku");
const CLUES = "1.3....2.1..4...";
const SOLVED = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]];
const ENDLESS = "find bits[80]: bool\nrule { count(bits) == 40 }";

test("a result's own properties are the program's JSON", () => {
  const result = sudoku.puzzle(CLUES).unique();
  assert.deepEqual(structuredClone(result), { status: "unique", solutions: [{ digit: SOLVED }] });
  assert.equal(JSON.stringify(sudoku.puzzle({ height: 4, width: 4 }).count()), '{"status":"counted","count":288}');
  assert.equal(result.solution()?.toPlain(), "4 4\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n");
  assert.match(result.toText(), /The solution is unique/);
});

test("every built-in genre solves its example, and draws it", () => {
  for (const { name } of genres()) {
    const result = Rules.genre(name).puzzle().solve();
    assert.match(result.status, /solved|optimal/, name);
    assert.match(result.picture().toSvg(), /^<svg/, name);
    result.free();
  }
});

test("solutions come one at a time", () => {
  const seen = new Set();
  for (const solution of Rules.fromText(ENDLESS).puzzle().solutions()) {
    if (seen.add(JSON.stringify(solution.values)).size === 5) break;
  }
  const queens = Rules.genre("queens").puzzle({ n: 6 });
  assert.equal([...queens.solutions()].length, 4);
  assert.equal([...queens.solutions({ limit: 3 })].length, 3);
  assert.equal(queens.count({ upToSymmetry: true }).count, 1);
  assert.deepEqual([...Rules.genre("queens").puzzle({ n: 3 }).solutions()], []);
});

test("a clock or a callback stops a question, and the puzzle can be asked again", () => {
  const puzzle = Rules.fromText(ENDLESS).puzzle();
  assert.equal(puzzle.count({ timeLimit: 0.05 }).status, "stopped");
  let found = 0;
  const result = puzzle.count({ onProgress: (it) => (found = it.solutions), shouldStop: () => found > 0 });
  assert.ok(result.status === "stopped" && result.count >= found && found > 0);
  assert.throws(() => [...puzzle.solutions({ timeLimit: 0.05 })], { kind: "stopped" });
  const shouldStop = () => {
    throw new RangeError("mine");
  };
  assert.throws(() => puzzle.count({ shouldStop }), { message: "mine" });
  assert.equal(puzzle.solve({ timeLimit: Infinity }).status, "solved");
});

test("a setter's questions name their entries and clues", () => {
  const forced = Rules.fromText("find a[2]: 1..5\nrule { a[0] == 2 * a[1] }").puzzle().forced();
  assert.deepEqual({ ...forced }, { status: "done", candidates: { a: [[2, 4], [1, 2]] } });

  const why = sudoku.puzzle("11..............").why();
  assert.deepEqual(why.clues, ["clues[r1c1]", "clues[r1c2]"]);
  assert.deepEqual(why.named()[1], { name: "clues[r1c2]", field: "clues", keys: [[0, 1]], value: 1 });

  const full = sudoku.puzzle({ clues: SOLVED });
  const spare = full.redundant();
  assert.ok(spare.status === "done" && spare.each.length === 16);
  for (const clue of spare.named().filter(({ name }) => spare.together.includes(name))) {
    full.setEntry(clue.field, clue.keys[0], null);
  }
  assert.deepEqual({ ...full.redundant() }, { status: "done", each: [], together: [] });
});

test("answers are checked, and hints lead to the solution", () => {
  const puzzle = sudoku.puzzle(CLUES);
  assert.equal(puzzle.check({ digit: SOLVED }).status, "valid");
  assert.equal(puzzle.check({ digit: { r1c2: 2 } }, { partial: true }).status, "valid");
  assert.equal(puzzle.check({ digit: { r1c2: 4 } }, { partial: true }).status, "invalid");
  assert.deepEqual(Object.keys(puzzle.hint({ level: "where" })), ["status", "look"]);
  const [step] = puzzle.hint({ answer: { digit: { r1c2: 2 } } }).named();
  const [row, col] = /** @type {number[]} */ (step.keys[0]);
  assert.equal(step.value, SOLVED[row][col]);
  const walk = puzzle.hints();
  assert.ok(walk.status === "solved" && walk.steps.length > 0);
  const grade = puzzle.grade();
  assert.ok(grade.status === "done" && grade.difficulty === "easy");
});

test("a seed gives one puzzle, which has one solution and none of the request's limits", () => {
  const draft = sudoku.draft({ height: 4, width: 4 });
  let isOver = false;
  const made = draft.generate({ seed: 7, symmetry: "half-turn", shouldStop: () => isOver });
  isOver = true;
  assert.deepEqual({ ...made }, { ...draft.generate({ seed: 7, symmetry: "half-turn" }) });
  assert.equal(made.puzzle()?.count({ shouldStop: () => false }).count, 1);
  assert.equal(draft.generate().puzzle()?.unique().status, "unique");
});

test("links and batches are read, and links written", () => {
  const link = sudoku.puzzle(CLUES).convert("puzzlink").toPlain().trim();
  assert.match(link, /sudoku\/4\/4\/1g3j2g1h4i$/);
  assert.deepEqual(Rules.forLink(link)?.puzzle(link).givens(), sudoku.puzzle(CLUES).givens());
  assert.equal(Rules.forLink("no link"), undefined);
  const batch = Rules.fromText("given n: 1..\nfind x: 1..n").batch("3\n-1\n5\n");
  assert.deepEqual([...batch].map((it) => (it instanceof PuzError ? it.kind : it.count().count)), [3, "input", 5]);
});

test("genres and words are listed", () => {
  assert.equal(genres("Light Up")[0].name, "akari");
  assert.equal(Rules.genre("Light Up").describe().title, "Akari");
  assert.ok(words().some((word) => word.name === "connected"));
});

test("integers keep all their 64 bits, and typed arrays are lists", () => {
  const rules = Rules.fromText("given n: int\ngiven name: text\nfind x: n + 1..n + 1");
  const puzzle = rules.puzzle({ n: 2n ** 60n, name: "12345678901234567890" });
  assert.deepEqual(puzzle.givens(), { n: 2n ** 60n, name: "12345678901234567890" });
  assert.deepEqual(puzzle.solve().solution()?.values, { x: 2n ** 60n + 1n });
  const clues = SOLVED.map((row) => Uint8Array.from(row));
  assert.deepEqual(sudoku.puzzle({ clues }).givens().clues, SOLVED);
});
