// What a setter sees: the verdict, what lies behind it, and the generator.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Difficulty, Symmetry } from "puz-solver";
import { engines } from "../engine/engine.ts";
import { boxOf } from "../model/geometry.ts";
import type { Drawing, View } from "../model/work.ts";
import type { Bench } from "../session/desk.ts";
import type { Judge } from "../session/judge.ts";
import type { Overlay } from "./Board.tsx";
import { Figure } from "./Figure.tsx";
import { Form, Sizes, formFields } from "./Form.tsx";
import { FailureText, Icon, type IconName, RuleList, TaskState, Words, counted, humane } from "./parts.tsx";

const DIFFICULTIES: Difficulty[] = ["easy", "medium", "hard", "fiendish"];
const SYMMETRIES: Symmetry[] = ["none", "half-turn", "quarter-turn", "left-right", "top-bottom", "diagonal", "full"];
/** More settings than this are folded away. */
const MOST_SETTINGS = 4;

export function setterOverlay({ findings, showsAnswer }: Judge): Overlay | undefined {
  const { verdict, forced, clash, spare } = findings.value;
  if (spare) return { drawing: spare, tone: "look" };
  if (clash) return { drawing: clash, tone: "clash" };
  const drawing = verdict?.status === "unique" ? verdict.solution : forced;
  return drawing && showsAnswer.value ? { drawing, showsAnswer: true } : undefined;
}

export function Status({ tone, icon, children }: { tone: string; icon?: IconName; children?: ComponentChildren }) {
  return (
    <p class={`status ${tone}`} role="status" data-status={tone}>
      {icon && <Icon name={icon} />}
      <span>{children}</span>
    </p>
  );
}

export function VerdictLine({ judge }: { judge: Judge }) {
  const [{ verdict }, failure] = [judge.findings.value, judge.verdict.failure.value];
  if (failure) {
    const isGap = failure.message.endsWith("has no value yet");
    const heading = isGap ? "Unfinished" : failure.kind === "rules" ? "The rules have an error" : "No verdict";
    return (
      <Status tone={isGap ? "unfinished" : "error"} icon={isGap ? "pencil" : "warning"}>
        <b>{heading}</b>
      </Status>
    );
  }
  if (!verdict)
    return <Status tone="pending">{judge.verdict.resume.value ? "Stopped: no verdict" : "Solving…"}</Status>;
  const [icon, words] = (
    {
      unique: ["tick", "Unique solution"],
      several: ["several", "Several solutions"],
      none: ["close", "No solution"],
    } as const
  )[verdict.status];
  return (
    <Status tone={verdict.status} icon={icon}>
      <b>{words}</b>
    </Status>
  );
}

/** Why there is no verdict. */
export function Obstacle({ session, judge }: Pick<Bench, "session" | "judge">) {
  const [view, failure] = [session.view.value, judge.verdict.failure.value];
  if (!failure) return null;
  return (
    <p class={failure.message.endsWith("has no value yet") ? undefined : "problem"}>
      <FailureText failure={failure} />
      {view &&
        view.workingRules !== session.work.value.rules &&
        "Your clues are kept, and the board follows the last rules that worked."}
    </p>
  );
}

export function Findings({ session, judge }: Bench) {
  const { verdict, forced, pair, clash, spare, grade } = judge.findings.value;
  const [view, isUnique] = [session.view.value, verdict?.status === "unique"];
  const replace = (givens: NonNullable<typeof spare>["thinned"]) => session.change({ ...session.work.peek(), givens });
  return (
    <section class="findings" aria-label="Findings">
      <div class="row">
        <button disabled={verdict?.status !== "several"} aria-pressed={Boolean(pair)} onClick={() => judge.compare()}>
          Compare two
        </button>
        <button disabled={!isUnique} aria-pressed={Boolean(spare)} onClick={() => judge.findSpare()}>
          Spare clues
        </button>
        <button disabled={!isUnique} aria-pressed={Boolean(grade)} onClick={() => judge.grade()}>
          Grade
        </button>
      </div>
      <label class="check">
        <input
          type="checkbox"
          checked={judge.showsAnswer.value}
          onChange={({ currentTarget }) => (judge.showsAnswer.value = currentTarget.checked)}
        />
        Show what is forced
      </label>
      <div aria-live="polite">
        <TaskState task={judge.verdict} showsFailure={false} />
        <TaskState task={judge.search} />
        {session.mode.value !== "rules" && <Obstacle session={session} judge={judge} />}
        {verdict?.status === "unique" && verdict.objective && <p>The best value is {verdict.objective}.</p>}
        {verdict?.status === "several" && verdict.caveat && (
          <p>
            <Words text={verdict.caveat} />
          </p>
        )}
        {forced && (
          <p>
            {forced.all - forced.open} of {counted(forced.all, "entry", "entries")} forced.
            {judge.showsAnswer.value && " A ring or small digits mark what is open."}
          </p>
        )}
        {clash && (
          <>
            <p>
              {clash.rules.length === 0
                ? "The pieces or values cannot fit the board, whatever the rules."
                : `${clash.rules.length === 1 ? "This cannot hold" : "These cannot all hold"}${clash.isMinimal ? "" : ", though some may be spare"}:`}
            </p>
            <RuleList rules={clash.rules} />
          </>
        )}
        {spare?.each === 0 && <p>No clue can go.</p>}
        {spare && spare.each > 0 && (
          <p>
            {counted(spare.each, "clue")}, boxed on the board, can each go alone.{" "}
            <button onClick={() => replace(spare.thinned)}>
              Remove {spare.together > 1 ? `${spare.together} that can go together` : "one"}
            </button>
          </p>
        )}
        {grade && (
          <p>
            Grade: <b>{grade.difficulty}</b> ({grade.score.toFixed(1)} on a scale from 1 to 5).
          </p>
        )}
        {view && view.misfits.length > 0 && (
          <p>
            Some clues do not fit, and are set aside until they do. <Words text={`${view.misfits[0] ?? ""}. `} />
            <button
              onClick={() =>
                void engines.board
                  .until()
                  .fitted({ ...session.puzzle.peek(), rules: view.workingRules })
                  .then(replace)
              }
            >
              Discard them
            </button>
          </p>
        )}
      </div>
    </section>
  );
}

/** The library draws the two side by side. They are parted here, so that a phone can stack them. */
export function Comparison({ pair, onClose }: { pair: Drawing; onClose: () => void }) {
  const { spots } = pair.scene;
  const boards = (spots.at(-1)?.board ?? 0) + 1;
  return (
    <div class="board paper comparison">
      {[0, 1].map((half) => {
        const own = spots.filter((spot) => Math.floor((2 * spot.board) / boards) === half);
        const lines = pair.lines.filter((_, at) => Math.floor((2 * at) / pair.lines.length) === half);
        return (
          <figure key={half}>
            <figcaption>{half === 0 ? "One solution" : "Another"}</figcaption>
            {own.length > 0 && (
              <Figure drawing={pair} box={boxOf(own)} label={`Solution ${half + 1}, with its differences boxed`} />
            )}
            {lines.length > 0 && <pre class="lines">{lines.join("\n")}</pre>}
          </figure>
        );
      })}
      <button onClick={onClose}>Back to the board</button>
    </div>
  );
}

export function Layout({ bench, view }: { bench: Bench; view: View }) {
  const { session } = bench;
  const fields = formFields(bench, view);
  const settings = fields.filter((field) => field.role !== "given");
  const isFolded = settings.length > MOST_SETTINGS;
  const clear = () => {
    const work = session.work.peek();
    const isKept = (name: string) => view.fields.some((it) => it.name === name && it.index === "single");
    const emptied = view.fields
      .filter((it) => it.is_elastic && it.index === "cells")
      .map(({ name }) => {
        const rows = work.givens[name];
        return [
          name,
          Array.isArray(rows) ? rows.map((row) => (Array.isArray(row) ? row.map(() => null) : null)) : null,
        ] as const;
      });
    const givens = Object.fromEntries([...Object.entries(work.givens).filter(([name]) => isKept(name)), ...emptied]);
    session.change({ ...work, givens, notes: {}, looseWalls: {} });
  };
  if (view.fields.every((field) => field.role === "find")) return null;
  return (
    <section>
      <h2>
        Board{" "}
        {hasClues(view) && (
          <button class="link" onClick={clear}>
            Clear the clues
          </button>
        )}
      </h2>
      <Sizes session={session} view={view} />
      <Form bench={bench} view={view} fields={isFolded ? fields.filter((it) => !settings.includes(it)) : fields} />
      {isFolded && (
        <details class="settings">
          <summary>Settings</summary>
          <Form bench={bench} view={view} fields={settings} />
        </details>
      )}
    </section>
  );
}

/** Some classics have only a size. */
export function hasClues({ fields }: View): boolean {
  return fields.some((field) => field.role !== "find" && field.index !== "single");
}

export function Generator({ judge }: { judge: Judge }) {
  const [difficulty, symmetry] = [useSignal<Difficulty>(), useSignal<Symmetry>("none")];
  const generate = (keepsClues: boolean) => {
    judge.generate({ keepsClues, difficulty: difficulty.value, symmetry: symmetry.value });
    document.querySelector(".findings")?.scrollIntoView({ block: "nearest" });
  };
  return (
    <section>
      <h2>Generate</h2>
      <div class="row">
        <label>
          Difficulty
          <select onChange={({ currentTarget }) => (difficulty.value = DIFFICULTIES[currentTarget.selectedIndex - 1])}>
            {["any", ...DIFFICULTIES].map((it) => (
              <option key={it}>{humane(it)}</option>
            ))}
          </select>
        </label>
        <label>
          Symmetry
          <select
            onChange={({ currentTarget }) => (symmetry.value = SYMMETRIES[currentTarget.selectedIndex] ?? "none")}
          >
            {SYMMETRIES.map((it) => (
              <option key={it}>{humane(it)}</option>
            ))}
          </select>
        </label>
      </div>
      <div class="row">
        <button title="Replaces the clues, at this size" onClick={() => generate(false)}>
          New puzzle
        </button>
        <button title="Keeps your clues, and adds what makes the solution unique" onClick={() => generate(true)}>
          Finish my clues
        </button>
      </div>
    </section>
  );
}
