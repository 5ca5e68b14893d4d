import { Visitor, expect, test } from "./visitor.ts";

const EMPTY = { height: 2, width: 3 };

test("a draft and its progress survive a reload and a crash, and a link replaces neither", async ({
  visitor,
  page,
  context,
}) => {
  await visitor.openRules("use nurikabe", EMPTY);
  const link = page.url();
  await visitor.write("r1c1", "4");
  await page.getByLabel("Title").fill("Mine");
  await page.reload();
  await expect(visitor.texts("given")).toHaveText(["4"]);
  await visitor.press("Play");
  await visitor.drag(["r1c3", "r2c3"]);
  await visitor.sees("solved");
  const [device, crash] = [await context.newCDPSession(page), page.waitForEvent("crash")];
  // The page does not live to reply.
  device.send("Page.crash").catch(() => undefined);
  await crash;

  const again = new Visitor(await context.newPage());
  await again.open(link);
  await expect(again.texts("given")).toHaveCount(0);
  await again.page.getByRole("link", { name: "My puzzles" }).click();
  await again.press("Delete Mine");
  await again.press("Undo");
  await again.page.getByRole("link", { name: "Mine" }).click();
  await again.sees("solved");
});

test("two tabs follow each other, and what both change at once is kept twice", async ({ visitor, page, context }) => {
  await visitor.openRules("use nurikabe", EMPTY);
  await visitor.write("r1c1", "1");
  const other = new Visitor(await context.newPage());
  await other.open(page.url());
  await other.write("r1c3", "2");
  await expect(visitor.texts("given")).toHaveText(["1", "2"]);

  // A tab that is frozen in the background hears of nothing.
  const frozen = new Visitor(await context.newPage());
  await frozen.page.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
  await frozen.open(page.url());
  await visitor.write("r2c1", "3");
  await expect.poll(async () => (await frozen.work()).givens.clues).toHaveProperty("r2c1");
  await frozen.write("r2c3", "4");
  await expect(frozen.page.locator(".notices")).toContainText("changed in another tab");
  expect((await visitor.work()).givens.clues).toEqual({ r1c1: 1, r1c3: 2, r2c1: 3 });
  expect((await frozen.work()).givens.clues).toEqual({ r1c1: 1, r1c3: 2, r2c3: 4 });
});

test("a full store is reported, until there is room again", async ({ visitor, page }) => {
  await visitor.openRules("use nurikabe", EMPTY);
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`ballast ${size}`, "x".repeat(size));
      } catch {
        continue;
      }
    }
  });
  await visitor.write("r1c1", "1");
  await expect(page.getByRole("alert")).toContainText("Not saved");
  await page.evaluate(() => localStorage.clear());
  await visitor.write("r1c3", "2");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect((await visitor.work()).givens.clues).toEqual({ r1c1: 1, r1c3: 2 });
});

test("a draft of the first version still opens, and one that cannot be read is left alone", async ({
  visitor,
  page,
}) => {
  const work = `{"title":"","rules":"use nurikabe","givens":{"height":1,"width":3,"clues":{"r1c1":2}},"notes":{"sea[r1c3]":true},"looseWalls":{}}`;
  const drafts = {
    "puz:draft:old": `{"version":1,"work":${work},"name":"Old","isOwn":true,"isSolved":true,"mode":"play","updated":1,"stamp":"a"}`,
    "puz:draft:example-akari": `{"version":2}`,
  };
  await page.goto("./#mine");
  await page.evaluate((all) => Object.assign(localStorage, all), drafts);
  await visitor.open("#draft=old");
  await visitor.sees("solved");
  await visitor.open("#genre=akari");
  await visitor.click("r1c1");
  await expect(page).toHaveURL(/#draft=/);
  expect(await page.evaluate(() => localStorage.getItem("puz:draft:example-akari"))).toBe(`{"version":2}`);
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("the site works offline once it has been loaded", async ({ visitor, page, context }) => {
    await visitor.open("#genre=akari");
    await page.evaluate(() => navigator.serviceWorker.ready);
    await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
    await context.setOffline(true);
    await page.reload();
    await visitor.press("Rules");
    await expect(page.getByRole("textbox", { name: "Rules" })).toContainText('puzzle "Akari"');
    await visitor.sees("unique");
  });
});

test("a new puzzle leaves the setter's own clues on the shelf, and no others", async ({ visitor, page }) => {
  await visitor.openRules("use sudoku", { height: 4, width: 4 });
  await visitor.write("r1c1", "3");
  const mine = page.url();
  for (let count = 0; count < 2; count++) {
    const before = await visitor.work();
    await visitor.press("New puzzle");
    await expect.poll(() => visitor.work()).not.toEqual(before);
    await visitor.sees("unique");
  }
  await expect(page.locator(".notices")).toContainText("My puzzles");
  await page.getByRole("link", { name: "My puzzles" }).click();
  await expect(visitor.button(/^Delete /)).toHaveCount(2);
  await visitor.open(mine);
  await expect(visitor.texts("given")).toHaveText(["3"]);
});

test("clearing is undone after a look at another page, and the setter goes on setting", async ({ visitor, page }) => {
  await visitor.openRules("use nurikabe", { ...EMPTY, clues: { r1c1: 4 } });
  await visitor.press("Clear the clues");
  await page.getByRole("link", { name: "My puzzles" }).click();
  await expect(visitor.button(/^Delete /)).toHaveCount(1);
  await page.goBack();
  await visitor.drawn();
  await visitor.press("Undo");
  await expect(visitor.texts("given")).toHaveText(["4"]);
  await expect(visitor.button("Set")).toHaveAttribute("aria-pressed", "true");
});
