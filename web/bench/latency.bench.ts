// From an edit to the frame that shows its verdict, in the page.

import { Rules, init } from "puz-solver";
import { givensOf } from "../src/engine/services/loading.ts";
import { keyName } from "../src/model/work.ts";
import { type Visitor, test } from "../tests/visitor.ts";
import { quantile, tenByTen } from "./corpus.ts";

const PUZZLES_OF_A_GENRE = 2;
/** Milliseconds between a verdict and the next edit. */
const PAUSE = 250;

test("latency", async ({ visitor }) => {
  await init();
  const times = new Map<string, number[]>();
  for (const [genre, inputs] of tenByTen()) {
    const rules = Rules.genre(genre);
    for (const input of inputs.slice(0, PUZZLES_OF_A_GENRE)) {
      const puzzle = rules.puzzle(input);
      const fields = puzzle
        .fields()
        .filter((it) => it.role === "given" && it.index !== "list" && it.index !== "single");
      const clue = fields.flatMap((it) => it.entries).find((it) => it.value !== null && it.value !== false);
      if (!clue) continue;
      await visitor.openRules(rules.describe().source, givensOf(puzzle));
      await visitor.sees("unique");
      await visitor.takeTool(clue.field);
      const place = (await visitor.places())(keyName(clue));
      const erase = () => visitor.page.mouse.click(...place, { button: "right" });
      for (const edit of [erase, () => visitor.keys("Control+z")]) {
        const [status, time] = await timed(visitor, edit);
        times.set(status, [...(times.get(status) ?? []), time]);
      }
    }
  }
  const verdicts = ["unique", "several", "none"];
  for (const [what, own] of [...times, ["any verdict", verdicts.flatMap((it) => times.get(it) ?? [])] as const]) {
    const [median, high, worst] = [0.5, 0.9, 1].map((share) => quantile(own, share).toFixed(0));
    console.log(`${what}: ${own.length} edits, median ${median} ms, 90% within ${high} ms, worst ${worst} ms`);
  }
});

async function timed({ page, status }: Visitor, edit: () => Promise<void>): Promise<[status: string, time: number]> {
  await page.waitForTimeout(PAUSE);
  const watch = await status.evaluateHandle((line: HTMLElement) => {
    let start = NaN;
    for (const type of ["pointerup", "keydown"]) addEventListener(type, (event) => (start = event.timeStamp), true);
    const shown = new Promise<[string, number]>((resolve) => {
      const look = () => {
        const { status = "" } = line.dataset;
        if (status !== "pending") requestAnimationFrame(() => resolve([status, performance.now() - start]));
      };
      new MutationObserver(look).observe(line, { attributeFilter: ["data-status"] });
    });
    return { shown };
  });
  await edit();
  return watch.evaluate(({ shown }) => shown);
}
