import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { Rules, init } from "puz-solver";
import { Visitor, expect, isQuickBuild, test } from "./visitor.ts";

const fragmentOf = (data: unknown) => `#v1=${deflateRawSync(JSON.stringify(data)).toString("base64url")}`;

async function download(visitor: Visitor, name: string): Promise<Buffer> {
  const [file] = await Promise.all([visitor.page.waitForEvent("download"), visitor.press(name)]);
  return readFileSync(await file.path());
}

test("a link opens for play in another browser, without the answer", async ({ visitor, page, browser }) => {
  await visitor.openRules("use nurikabe", { height: 1, width: 3 });
  await visitor.write("r1c1", "2");
  await page.getByLabel("Title").fill("Små öar");
  await visitor.press("Play");
  await visitor.click("r1c3");
  await visitor.sees("solved");
  await visitor.press("Share");
  const link = page.getByLabel("Link");
  await expect(link).toHaveValue(/\/some\/path\/#v1=/);

  const friend = new Visitor(await browser.newPage());
  await friend.open(await link.inputValue());
  await friend.sees("playing");
  await expect(friend.page.getByRole("heading", { level: 1 })).toHaveText("Små öar");
  await expect(friend.texts("given")).toHaveText(["2"]);
  await expect(friend.board.locator(".answer:not(.trace)")).toHaveCount(0);
  await friend.page.close();
});

test("a link of the first version still opens", async ({ visitor }) => {
  await visitor.open(
    "#v1=HckxDoAgDAXQq5g_d0G3HsB7KDbQSBig1YFwdxPf-gZMrQgYu7ZuIDQv0sHwLkv1pvdxCghJH6kdPJBFUzZwILx6WQZvhFhc_m0hBvA65_wA",
  );
  await visitor.click("r1c3");
  await visitor.sees("solved");
});

test("what is exported can be read again", async ({ visitor, page }) => {
  await init();
  const example = Rules.genre("nonogram").puzzle().givens();
  await visitor.open("#genre=nonogram");
  await visitor.press("Share");
  for (const name of ["Plain text", "JSON", "NON"]) {
    expect(
      Rules.genre("nonogram")
        .puzzle(await download(visitor, name))
        .givens(),
      name,
    ).toEqual(example);
  }
  const rules = String(await download(visitor, "Rules and clues (.puz)"));
  expect(Rules.fromText(rules).puzzle().givens()).toEqual(example);
  for (const name of ["Solution as text", "Solution as JSON"]) {
    expect(
      Rules.fromText(rules)
        .puzzle()
        .check(String(await download(visitor, name))).status,
      name,
    ).toBe("valid");
  }
  expect(String(await download(visitor, "SVG"))).toContain("<svg");
  expect(String(await download(visitor, "Text"))).toContain("┌");
  expect(String(await download(visitor, "FlatZinc"))).toContain("satisfy;");
  await visitor.press("puzz.link");
  await expect(page.getByRole("textbox", { name: "puzz.link" })).toHaveValue(
    /^https:\/\/puzz\.link\/p\?nonogram\/7\/7\//,
  );
  await visitor.press("SudokuPad");
  await expect(page.getByRole("dialog")).toContainText("SudokuPad cannot hold this puzzle");
});

test("pictures and books are printed", async ({ visitor, page }) => {
  test.skip(isQuickBuild, "a quick build cannot print");
  await visitor.open("#genre=akari");
  await visitor.click("r1c1");
  await visitor.press("Share");
  expect((await download(visitor, "PNG")).toString("latin1", 1, 4)).toBe("PNG");
  expect((await download(visitor, "PDF")).toString("latin1", 1, 4)).toBe("PDF");
  await page.goto("./#mine");
  await page.getByLabel("Put Akari in the book").check();
  expect((await download(visitor, "Print a book of 1 puzzle")).toString("latin1", 1, 4)).toBe("PDF");
});

test("a pasted link, a typed grid and a dropped file are opened", async ({ visitor, page, context }) => {
  const title = page.getByRole("heading", { level: 1 });
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await visitor.open("#genre=akari");
  await page.evaluate(() => navigator.clipboard.writeText("https://puzz.link/p?slither/3/3/cg.id"));
  await visitor.keys("Control+v");
  await expect(title).toHaveText("Slitherlink");

  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(['puzzle "Dropped"\nuse nurikabe\nexample """\n1 3\n2 - -\n"""'], "dropped.puz"));
    return data;
  });
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(title).toHaveText("Dropped");
  await expect(visitor.texts("given")).toHaveText(["2"]);

  await visitor.press("Open");
  await page.getByLabel("Link or text").fill("1.3....2.1..4...");
  await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  await page.getByLabel("Another genre").selectOption("sudoku");
  await expect(title).toHaveText("Sudoku");
  await expect(visitor.texts("given")).toHaveCount(5);
});

test("a stranger's text stays text, and the policy runs no other script", async ({ visitor, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const rules = `## ${markup}\npuzzle "A"\nboard square\ngiven words[board]: text | blank\nfind x[board]: shading\nrule "${markup}" { count(x) == 9 }`;
  await visitor.open(fragmentOf({ title: markup, rules, givens: { height: 1, width: 2, words: { r1c1: "<b>" } } }));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  await expect(page.locator(".description")).toHaveText(markup);
  await expect(visitor.texts("given")).toHaveText(["<b>"]);
  await visitor.press("Set");
  await expect(page.locator(".rule-list")).toHaveText(markup);
  await expect(page.locator("img")).toHaveCount(0);
  const policy = page.locator("meta[http-equiv=Content-Security-Policy]");
  await expect(policy).toHaveAttribute("content", /^default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/);
});

test("a link that is damaged, too large or endless gets a message, and the page goes on", async ({ visitor, page }) => {
  const board = "board square(1, 2)\nfind x[board]: shading\n";
  const tells = async (fragment: string, message: string) => {
    await page.goto(`./${fragment}`);
    await expect(page.getByRole("alert").first()).toContainText(message);
  };
  await page.clock.install();
  await tells(fragmentOf({ rules: board, givens: {} }).slice(0, -9), "damaged");
  await tells("#v2=abc", "newer version");
  await tells(fragmentOf({ rules: " ".repeat(3 << 20), givens: {} }), "more than 2 MB");
  await tells(fragmentOf({ rules: "find x[100000, 100000]: bool", givens: {} }), "too large");
  await tells(fragmentOf({ rules: `${board}def f(n) = f(n + 1)\nrule { f(0) }`, givens: {} }), "recursion limit");

  const endless = `${board}def f(n) = if n == 0 then 1 else f(n - 1) + f(n - 1) - f(n - 1)\nrule { count(x) == f(60) }`;
  await page.goto(`./${fragmentOf({ rules: endless, givens: {} })}`);
  await expect(visitor.findings).toContainText("Reading the rules");
  await page.clock.fastForward("01:00");
  await expect(page.getByRole("alert").first()).toContainText("take too long");

  await visitor.openRules("use nurikabe", { height: 1, width: 2, clues: { r1c1: 1 } });
  await visitor.sees("unique");
});
