import { expect, test } from "./visitor.ts";

const RULES = `board square
given clues[board]: clue(0..4)
find shaded[board]: shading
rule for c, n in clues { not shaded[c] and count(neighbors(shaded, c)) == n }
`;

test("broken rules keep the clues, the editor helps, and a new given brings its tool", async ({ visitor, page }) => {
  await visitor.openRules(RULES, { height: 1, width: 3, clues: { r1c2: 2 } }, "Rules");
  const editor = page.getByRole("textbox", { name: "Rules" });
  await visitor.sees("unique");
  await editor.click();
  await visitor.keys("Control+End");
  await page.keyboard.insertText("rule {conected(shaded)}\n");
  await visitor.sees("error");
  await expect(page.locator(".problem", { hasText: "conected" })).toBeInViewport({ ratio: 1 });
  await visitor.press("Share");
  await expect(page.getByRole("dialog")).toContainText("The rules have an error");
  await visitor.press("Close");
  await expect(visitor.texts("given")).toHaveText(["2"]);
  await page.locator(".cm-lintRange-error").hover();
  await visitor.press(/Change to connected/);
  await visitor.sees("none");

  await visitor.press("Format");
  await expect(editor).toContainText("rule { connected(shaded) }");
  await page.locator(".cm-line", { hasText: "connected" }).hover({ position: { x: 90, y: 8 } });
  await expect(page.locator(".cm-tooltip .puz-doc")).toContainText("connected(");

  await editor.click();
  await visitor.keys("Control+End");
  await page.keyboard.insertText("given totals[outside(north)]: ");
  await page.keyboard.type("shadi");
  await page.getByRole("option", { name: /^shading/ }).click();
  await page.keyboard.insertText(" | blank");
  await expect(page.locator("[data-tool=totals]")).toBeVisible();
  expect((await visitor.work()).givens.clues).toEqual({ r1c2: 2 });
});

test("a hybrid starts from two genres, with the tools of both", async ({ visitor, page }) => {
  await visitor.open("./");
  await visitor.press("Combine two");
  await page.getByLabel("First genre").selectOption("nurikabe");
  await page.getByLabel("Second genre").selectOption("kuromasu");
  await visitor.press("Combine");
  await expect(page.getByRole("textbox", { name: "Rules" })).toContainText("sea == shaded");
  await visitor.resize("height", 1);
  await visitor.resize("width", 3);
  await visitor.write("r1c1", "2");
  await visitor.takeTool("kuromasu.clues");
  await visitor.write("r1c2", "2");
  await visitor.sees("unique");
  await visitor.write("r1c2", "3");
  await visitor.sees("none");
});
