import { expect, test } from "./visitor.ts";

test("the verdict follows each edit, with what lies behind it", async ({ visitor, page }) => {
  await visitor.open("#new=sudoku");
  await visitor.resize("height", 4);
  await expect(page.getByLabel("Width", { exact: true })).toHaveValue("4");
  for (const [cell, digit] of Object.entries({ r1c1: "1", r1c3: "3", r2c4: "2", r3c2: "1" }))
    await visitor.write(cell, digit);
  await visitor.sees("several");
  await expect(visitor.findings).toContainText(/\d+ of 16 entries forced/);
  await expect(visitor.board.locator(".faint text").first()).toBeVisible();
  await visitor.press("Compare two");
  await expect(page.locator(".comparison .highlight").first()).toBeAttached();
  await visitor.press("Back to the board");

  await visitor.write("r4c1", "4");
  await visitor.write("r4c2", "3");
  await visitor.sees("unique");
  await visitor.press("Grade");
  await expect(visitor.findings).toContainText("Grade: easy");
  await visitor.press("Spare clues");
  await visitor.press(/^Remove /);
  await expect.poll(() => visitor.texts("given").count()).toBeLessThan(6);
  await visitor.sees("unique");

  await visitor.write("r1c2", "2");
  await visitor.write("r1c4", "2");
  await visitor.sees("none");
  await expect(page.locator(".rule-list")).toContainText(/row 1|column 4|box/i);
  await expect(visitor.board.locator(".clash .highlight")).toHaveCount(2);
});

test("a new size keeps what fits, and undo and redo cover it", async ({ visitor }) => {
  await visitor.openRules("use nurikabe", { height: 2, width: 3, clues: { r1c1: 1 } });
  await visitor.write("r2c3", "12");
  await visitor.press("Less width");
  await expect(visitor.texts("given")).toHaveText(["1"]);
  await expect(visitor.findings).toContainText("set aside");
  await visitor.keys("Control+z");
  await expect(visitor.texts("given")).toHaveText(["1", "12"]);
  await visitor.press("Undo");
  await expect(visitor.texts("given")).toHaveText(["1"]);
  await visitor.keys("Control+y", "Control+y");
  await visitor.press("More width");
  await expect(visitor.texts("given")).toHaveText(["1", "12"]);
});

test("walls that close make a region", async ({ visitor }) => {
  await visitor.openRules("use norinori", { height: 2, width: 2 });
  await visitor.press("Walls");
  await visitor.click("r1c1-r1c2");
  expect((await visitor.work()).looseWalls).toEqual({ regions: ["r1c1-r1c2"] });
  await visitor.click("r2c1-r2c2");
  const { givens, looseWalls } = await visitor.work();
  const { r1c1, r1c2, r2c1, r2c2 } = givens.regions as Record<string, number>;
  expect([r1c1 === r2c1, r1c2 === r2c2, r1c1 === r1c2, looseWalls]).toEqual([true, true, false, {}]);
});

const EVERY_PLACE = `
given cell_clues[board]: clue(0..9)
given rooms: regions(board, gaps: true)
given edge_clues[links(board)]: 1..9 | blank
given corner_clues[corners(board)]: 1..9 | blank
given side_clues[outside(west)]: 1..9 | blank
given cages[_]: Cage = []
find shaded[board]: shading
rule { count(shaded) == 0 }`;

for (const [board, width, [one, other]] of [
  ["hexagonal", 3, ["r2c1", "r2c2"]],
  ["triangular", 5, ["r3c3", "r3c4"]],
] as const) {
  test(`clues go in every place of a ${board} board`, async ({ visitor, page }) => {
    await visitor.openRules(`board ${board}${EVERY_PLACE}`, { height: 3, width });
    await visitor.write(one, "7");
    await visitor.takeTool("rooms");
    await visitor.drag([one, other]);
    await visitor.takeTool("edge_clues");
    await visitor.write(`${one}-${other}`, "6");
    await visitor.takeTool("corner_clues");
    const corner = (await page.locator("[data-stop]").nth(4).getAttribute("data-stop")) ?? "";
    await visitor.write(corner, "5");
    await visitor.takeTool("side_clues");
    await visitor.write("1", "4");
    await visitor.takeTool("cages");
    await visitor.drag([one, other]);
    await page.keyboard.type("13");
    await visitor.sees("unique");
    await visitor.drawn();
    expect((await visitor.texts("given").allTextContents()).sort()).toEqual(["13", "4", "5", "6", "7"]);
    expect((await visitor.work()).givens).toMatchObject({
      cell_clues: { [one]: 7 },
      rooms: { [one]: 1, [other]: 1 },
      edge_clues: { [`${one}-${other}`]: 6 },
      corner_clues: { [corner]: 5 },
      side_clues: { 1: 4 },
    });
  });
}

test("a mark goes outside the board, with its data", async ({ visitor }) => {
  await visitor.openRules("use variant-sudoku", { height: 4, width: 4 });
  await visitor.takeTool("little_killer");
  await visitor.write("r0c3", "5 se");
  await expect(visitor.texts("given")).toHaveText(["5"]);
  await visitor.sees("none");
});

test("a cubic board is set by layer", async ({ visitor }) => {
  const rules = `board cubic
given clues[board]: 1..2 | blank
find n[board]: 1..2
rule for c, clue in clues { n[c] == clue }
rule for c in board for next in neighbors(board, c) { n[c] != n[next] }`;
  await visitor.openRules(rules, { depth: 2, height: 2, width: 2 });
  await visitor.page.getByRole("group", { name: "Layers" }).getByText("2").click();
  await visitor.write("r1c2l2", "1");
  await visitor.sees("unique");
  await visitor.keys("PageUp", "1");
  await visitor.sees("none");
  expect((await visitor.work()).givens.clues).toEqual({ r1c2l2: 1, r1c2l1: 1 });
});

test("a slow search can be stopped, and no old verdict stands in for it", async ({ visitor, page }) => {
  await visitor.openRules("use golomb", { marks: 4 });
  await visitor.sees("unique");
  await page.getByLabel("Marks").fill("16");
  expect(await visitor.status.getAttribute("data-status")).toBe("pending");
  await expect(visitor.findings).toContainText("The best so far is");
  await visitor.press("Stop");
  await expect(visitor.status).toHaveText("Stopped: no verdict");
  await page.getByLabel("Marks").fill("3");
  await expect(visitor.findings).toContainText("The best value is 3.");
});

test("a puzzle is generated, and a draft is finished", async ({ visitor, page }) => {
  await visitor.openRules("use sudoku", { height: 4, width: 4, clues: { r1c1: 3 } });
  await visitor.press("Finish my clues");
  await visitor.sees("unique");
  const finished = (await visitor.work()).givens;
  expect(finished.clues).toMatchObject({ r1c1: 3 });

  await visitor.resize("height", 6);
  await visitor.press("Clear the clues");
  await visitor.sees("several");
  await page.getByLabel("Difficulty").selectOption("Easy");
  await visitor.press("New puzzle");
  await visitor.sees("unique");
  await visitor.press("Grade");
  await expect(visitor.findings).toContainText("Grade: easy");
  expect((await visitor.work()).givens.width).toBe(6);
});

test("clues that clash are neither finished nor shared without a word", async ({ visitor, page }) => {
  await visitor.openRules("use sudoku", { height: 4, width: 4, clues: { r1c1: 1, r1c2: 1 } });
  await visitor.sees("none");
  await visitor.press("Finish my clues");
  await expect(page.getByRole("alert")).toContainText("it has no solution");
  await expect(page.getByRole("alert")).not.toContainText("puz why");
  await visitor.press("Share");
  await expect(page.getByRole("dialog")).toContainText("This puzzle has no solution");
});

test("a digit typed with a tool that takes none names the tools that do", async ({ visitor, page }) => {
  await visitor.openRules("use killer-sudoku", { height: 4, width: 4 });
  await visitor.takeTool("cages");
  await visitor.drag(["r1c1", "r1c2"]);
  await visitor.keys("3");
  await expect(page.locator(".remark")).toContainText("To type, choose Sums");
});
