import { expect, test } from "./visitor.ts";

const SUDOKU = { height: 4, width: 4, clues: { r1c1: 1, r1c3: 3, r2c4: 2, r3c2: 1, r4c1: 4 } };

test("digits, pencil marks, broken rules and the three levels of a hint", async ({ visitor, page }) => {
  await visitor.openRules("use sudoku", SUDOKU, "Play");
  await visitor.sees("playing");
  await visitor.write("r1c1", "2");
  await visitor.write("r1c2", " 24");
  await expect(visitor.board.locator(".notes")).toHaveText(["2 4"]);
  await page.getByLabel("Show broken rules").check();
  await visitor.write("r1c4", " 3");
  await expect(visitor.texts("answer").and(page.locator(".text"))).toHaveText(["3"]);
  await expect(page.locator(".rule-list")).toContainText(/row 1/i);
  await expect(visitor.board.locator(".clash .highlight")).toHaveCount(2);
  await visitor.press("Check");
  await expect(visitor.findings).toContainText("1 entry is wrong");
  await visitor.press("Start again");

  await visitor.press("Hint");
  await expect(page.locator(".hint")).toContainText("Look at");
  await expect(visitor.board.locator(".look > *").first()).toBeAttached();
  await expect(page.locator(".hint .rule-list, .faint text")).toHaveCount(0);
  await visitor.press("Which rule?");
  await expect(page.locator(".hint .rule-list")).toBeVisible();
  await visitor.press("Show the step");
  const digits = visitor.board.locator(".faint .text");
  await expect(digits).toHaveCount(1);
  const digit = await digits.allTextContents();
  await visitor.press("Write it in");
  await expect(visitor.texts("answer")).toHaveText(digit);
  await visitor.press("Check");
  await expect(visitor.findings).toContainText("No mistakes so far");
});

test("a hint on the first screen is in sight", async ({ visitor, page }) => {
  await visitor.open("./");
  for (const name of ["Hint", "Which rule?", "Show the step"]) {
    await visitor.press(name);
    await expect(page.locator(".hint")).toBeInViewport({ ratio: 1 });
  }
});

test("a look at the rules does not give the answer away", async ({ visitor, page }) => {
  await visitor.open("#genre=sudoku");
  await visitor.press("Rules");
  await visitor.sees("unique");
  await expect(visitor.board.locator(".faint text")).toHaveCount(0);
  await page.getByLabel("Title").fill("Mine");
  await expect(visitor.board.locator(".faint text").first()).toBeVisible();
});

test("any valid answer counts", async ({ visitor }) => {
  await visitor.openRules("use nurikabe", { height: 2, width: 2, clues: { r1c1: 2 } }, "Play");
  await visitor.drag(["r2c1", "r2c2"]);
  await visitor.sees("solved");
  await visitor.click("r2c1", "right");
  await visitor.sees("playing");
  await visitor.click("r1c2");
  await visitor.sees("solved");
});

test("a loop is drawn with the mouse, or with the keyboard alone", async ({ visitor }) => {
  await visitor.openRules("use simple-loop", { height: 2, width: 3 }, "Play");
  await visitor.drag(["r1c1", "r1c3", "r2c3", "r2c1", "r1c1"]);
  await visitor.sees("solved");

  await visitor.openRules("use slitherlink", { height: 1, width: 2, clues: { r1c1: 3, r1c2: 3 } }, "Play");
  while (!(await visitor.board.evaluate((board) => board === document.activeElement))) await visitor.keys("Tab");
  await expect(visitor.board.locator(".cursor")).toBeVisible();
  await visitor.page.keyboard.down("Shift");
  await visitor.keys("ArrowRight", "ArrowRight", "ArrowDown", "ArrowLeft", "ArrowLeft", "ArrowUp");
  await visitor.page.keyboard.up("Shift");
  await visitor.sees("solved");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });

  test("the first screen is played by touch, and nothing is too wide", async ({ visitor, page, context }) => {
    await visitor.open("./");
    await visitor.sees("playing");
    await page.touchscreen.tap(...(await visitor.places())("r1c2"));
    await expect(visitor.button("9")).toBeInViewport();
    await visitor.button("9").tap();
    await expect(visitor.texts("answer")).toHaveText(["9"]);
    await page.getByRole("searchbox").fill("tentai");
    await expect(page.locator(".cards h3")).toHaveText(["Galaxies"]);
    await page.locator(".cards").scrollIntoViewIfNeeded();
    await expect(page.locator(".cards svg")).toBeVisible();
    for (const mode of ["Set", "Rules"]) {
      await visitor.button(mode).tap();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    }

    await visitor.openRules("use simple-loop", { height: 2, width: 2 }, "Play");
    const [at, device] = [await visitor.places(), await context.newCDPSession(page)];
    for (const [step, [x, y]] of ["r1c1", "r1c2", "r2c2", "r2c1", "r1c1"].map(at).entries()) {
      await device.send("Input.dispatchTouchEvent", {
        type: step ? "touchMove" : "touchStart",
        touchPoints: [{ x, y }],
      });
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await visitor.sees("solved");
  });
});
