// A link to the puzzle, and every format that the command line writes.

import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { Target } from "puz-solver";
import { type Remote, engines } from "../engine/engine.ts";
import type { Conversion, Drawn } from "../engine/services/exporting.ts";
import type { Bench } from "../session/desk.ts";
import { Task } from "../session/task.ts";
import { linkTo } from "../store/link.ts";
import { Dialog, TaskState, Words, download } from "./parts.tsx";

const PICTURES: [Drawn, string][] = [
  ["svg", "SVG"],
  ["png", "PNG"],
  ["pdf", "PDF"],
  ["txt", "Text"],
];
const SITES: [Target, string][] = [
  ["puzzlink", "puzz.link"],
  ["f-puzzles", "f-puzzles"],
  ["sudokupad", "SudokuPad"],
  ["tatham", "Tatham’s game ID"],
];
const FILES: [Target, string, ending: string][] = [
  ["plain", "Plain text", "txt"],
  ["json", "JSON", "json"],
  ["non", "NON", "non"],
  ["flatzinc", "FlatZinc", "fzn"],
];
const FLAWS = {
  broken: "The rules have an error, so nobody can play this puzzle yet.",
  none: "This puzzle has no solution.",
  several: "This puzzle has several solutions.",
  unique: undefined,
};

export function ShareDialog({ session, judge, onClose }: Pick<Bench, "session" | "judge"> & { onClose: () => void }) {
  const [puzzle, link, isSolved] = [session.puzzle.value, useSignal(""), useSignal(false)];
  const converted = useSignal<Conversion & { label: string }>();
  const [writer, printer] = useMemo(() => [new Task(engines.search), new Task(engines.printer)] as const, []);
  useEffect(() => {
    void linkTo(session.work.peek(), location.href.replace(/#.*/, "")).then((it) => (link.value = it));
    return () => [writer, printer].forEach((task) => task.cancel());
  }, []);

  const stem =
    session.title.value
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "") || "puzzle";
  const save = (ending: string, write: (remote: Remote) => Promise<string | Uint8Array>) => {
    converted.value = undefined;
    (/p(ng|df)$/.test(ending) ? printer : writer).run("Writing", async (remote) =>
      download(stem + ending, await write(remote)),
    );
  };
  const convert = (target: Target, label: string, ending?: string) =>
    writer.run("Writing", async (remote) => {
      const result = await remote.convert(puzzle, target);
      if (ending && result.text !== undefined) download(`${stem}.${ending}`, result.text);
      converted.value = { ...result, label, ...(ending && { text: undefined }) };
    });
  const { label = "", text, refusal, aside } = converted.value ?? {};
  const status = judge.findings.value.verdict?.status;
  const flaw =
    session.view.value?.workingRules === puzzle.rules
      ? status && FLAWS[status]
      : session.isDrawing.value
        ? undefined
        : FLAWS.broken;
  return (
    <Dialog title="Share" onClose={onClose}>
      {flaw && <p class="problem">{flaw}</p>}
      <p class="help">The link holds the rules and the clues, and opens for play without the answer.</p>
      <Copyable label="Link" text={link.value} />
      <h3>Picture</h3>
      <div class="row">
        {PICTURES.map(([format, name]) => (
          <button
            key={format}
            onClick={() =>
              save(`${isSolved.value ? "-solution" : ""}${format === "txt" ? "-picture" : ""}.${format}`, (it) =>
                it.picture(puzzle, format, isSolved.value),
              )
            }
          >
            {name}
          </button>
        ))}
        <label class="check">
          <input type="checkbox" onChange={({ currentTarget }) => (isSolved.value = currentTarget.checked)} /> With the
          solution
        </label>
      </div>
      <h3>Files</h3>
      <div class="row">
        <button onClick={() => save(".puz", (it) => it.rulesFile(puzzle))}>Rules and clues (.puz)</button>
        {FILES.map(([target, name, ending]) => (
          <button key={target} onClick={() => convert(target, name, ending)}>
            {name}
          </button>
        ))}
        <button onClick={() => save("-solution.txt", (it) => it.solutionText(puzzle, "plain"))}>
          Solution as text
        </button>
        <button onClick={() => save("-solution.json", (it) => it.solutionText(puzzle, "json"))}>
          Solution as JSON
        </button>
      </div>
      <h3>Other sites</h3>
      <div class="row">
        {SITES.map(([target, name]) => (
          <button key={target} onClick={() => convert(target, name)}>
            {name}
          </button>
        ))}
      </div>
      <div aria-live="polite">
        <TaskState task={writer} />
        <TaskState task={printer} />
        {text && <Copyable label={label} text={text.trim()} />}
        {aside && (
          <p class="help">
            <Words text={aside} />
          </p>
        )}
        {refusal && (
          <p class="problem">
            <b>{label} cannot hold this puzzle.</b> <Words text={`${refusal}.`} />
          </p>
        )}
      </div>
    </Dialog>
  );
}

function Copyable({ label, text }: { label: string; text: string }) {
  const outcome = useSignal<{ text: string; words: string }>();
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      outcome.value = { text, words: "Copied" };
    } catch {
      outcome.value = { text, words: "Copy it by hand" };
    }
  };
  return (
    <div class="copyable">
      <input readOnly aria-label={label} value={text} onFocus={({ currentTarget }) => currentTarget.select()} />
      <button class="primary" aria-live="polite" onClick={() => void copy()}>
        {outcome.value?.text === text ? outcome.value.words : "Copy"}
      </button>
    </div>
  );
}
