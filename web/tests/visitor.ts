// A person at the workbench, with a mouse and a keyboard.

import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { type Locator, type Page, test as base, expect } from "@playwright/test";
import type { Values } from "puz-solver";
import type { Point } from "../src/model/geometry.ts";
import { type Work, workOn } from "../src/model/work.ts";
import { linkTo } from "../src/store/link.ts";
import type { Stored } from "../src/store/shelf.ts";

const sizeOf = (module: string) => statSync(fileURLToPath(import.meta.resolve(`puz-solver/${module}.wasm`))).size;

/** Its solver is not optimised, and cannot print. */
export const isQuickBuild = sizeOf("core") === sizeOf("full");

export class Visitor {
  readonly page: Page;
  readonly board: Locator;
  readonly status: Locator;
  readonly findings: Locator;

  constructor(page: Page) {
    this.page = page;
    this.board = page.locator("svg[role=application]");
    this.status = page.locator("[data-status]");
    this.findings = page.locator(".findings");
  }

  /** From an address, which may be only a fragment. */
  async open(address: string): Promise<void> {
    const old = await this.page.evaluateHandle(() => document.querySelector("article"));
    await this.page.goto(address.startsWith("#") ? `./${address}` : address);
    // A page that was loaded afresh has lost the handle.
    await old
      .evaluate(async (article) => {
        while (article?.isConnected) await new Promise((resolve) => setTimeout(resolve, 5));
      })
      .catch(() => undefined);
    await this.drawn();
  }

  async openRules(rules: string, givens: Values, mode = "Set"): Promise<void> {
    await this.open(await linkTo(workOn({ rules, givens }), ""));
    await this.press(mode);
  }

  /** Waits until the board shows every edit. */
  async drawn(): Promise<void> {
    await this.page.evaluate(async () => {
      do await new Promise((resolve) => setTimeout(resolve, 4));
      while (!document.querySelector(".board[aria-busy=false]"));
    });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name: string | RegExp): Promise<void> {
    await this.button(name).click();
  }

  async sees(status: string): Promise<void> {
    await expect(this.status).toHaveAttribute("data-status", status);
  }

  /** Where on the screen the tool in hand has each of its stops and edges. */
  async places(): Promise<(id: string) => Point> {
    await this.drawn();
    const found = await this.board.evaluate((board: SVGSVGElement) => {
      board.scrollIntoView({ block: "nearest" });
      const matrix = board.getScreenCTM() ?? undefined;
      return Array.from(board.querySelectorAll<SVGPolygonElement>("[data-stop], [data-edge]"), (place) => {
        const corners = Array.from(place.points, (corner) => new DOMPoint(corner.x, corner.y).matrixTransform(matrix));
        const mean = (axis: "x" | "y") => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
        return [place.dataset.stop ?? place.dataset.edge ?? "", [mean("x"), mean("y")]] as [string, Point];
      });
    });
    const places = new Map(found);
    return (id) => {
      const place = places.get(id);
      if (!place) throw new Error(`the tool has no place ${id} among ${[...places.keys()].join(" ")}`);
      return place;
    };
  }

  async click(id: string, button: "left" | "right" = "left"): Promise<void> {
    await this.page.mouse.click(...(await this.places())(id), { button });
  }

  async write(id: string, text: string): Promise<void> {
    await this.click(id);
    await this.page.keyboard.type(text);
  }

  async drag(ids: string[]): Promise<void> {
    await this.dragThrough(ids.map(await this.places()));
  }

  async dragThrough(points: Point[]): Promise<void> {
    const { mouse } = this.page;
    for (const [step, point] of points.entries()) {
      await mouse.move(...point);
      if (step === 0) await mouse.down();
    }
    await mouse.up();
  }

  async keys(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async takeTool(name: string): Promise<void> {
    const tab = this.page.locator(`[data-tool="${name}"]`);
    if ((await tab.count()) === 0) await this.page.getByLabel("More tools").selectOption(name);
    else if ((await tab.getAttribute("aria-pressed")) === "false") await tab.click();
  }

  async resize(name: string, size: number): Promise<void> {
    const input = this.page.locator(`[data-size="${name}"]`);
    if ((await input.inputValue()) === String(size)) return;
    await input.fill(String(size));
    await input.press("Enter");
    await expect(input).toHaveAttribute("data-applied", String(size));
    await this.drawn();
  }

  /** The texts on the board in one ink, without what the solver lays over it. */
  texts(ink: "given" | "answer"): Locator {
    return this.board.locator(`g:not([class]) > text.${ink}`);
  }

  /** What is stored under the address of the page. */
  async work(): Promise<Work> {
    const text = await this.page.evaluate(() => {
      const named = new URLSearchParams(location.hash.slice(1));
      return localStorage.getItem(`puz:draft:${named.get("draft") ?? `example-${named.get("genre") ?? ""}`}`);
    });
    if (text === null) throw new Error("nothing is stored");
    return (JSON.parse(text) as Stored).work;
  }
}

/** Each test also fails on an uncaught error, on a breach of the policy, and on a request to another site. */
export const test = base.extend<{ visitor: Visitor }>({
  async visitor({ page, context, baseURL }, use) {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
    context.on("request", (request) => !request.url().startsWith(baseURL ?? "") && faults.push(request.url()));
    // A pause ends a number, and a busy machine must not make one. So time passes only when it is asked for.
    await context.addInitScript(() => {
      let now = Date.now();
      Date.now = () => (now += 50);
    });
    await use(new Visitor(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
