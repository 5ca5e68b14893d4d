// What a player sees beside the board.

import { useEffect, useRef } from "preact/hooks";
import type { Advice } from "../engine/services/playing.ts";
import type { Coach } from "../session/coach.ts";
import type { Overlay } from "./Board.tsx";
import { RuleList, TaskState, Words, counted } from "./parts.tsx";
import { Status } from "./Setting.tsx";

const NEXT_HINT = { 1: "Which rule?", 2: "Show the step", 3: "Write it in" };

export function playerOverlay({ advice, level, standing }: Coach): Overlay | undefined {
  const [told, broken] = [advice.value, standing.value?.broken];
  if (told?.kind === "astray") return { drawing: told.drawing, tone: "clash" };
  if (told?.kind !== "step") return broken && { drawing: broken, tone: "clash" };
  if (level.value === 3) return { drawing: told.after, tone: "look", showsAnswer: true };
  const { scene, lines } = told.before;
  const shapes = scene.shapes.filter((shape) => level.value === 2 || shape.role !== "premise");
  const isPlaced = shapes.some((shape) => shape.role === "highlight");
  return { drawing: isPlaced ? { lines, scene: { ...scene, shapes } } : told.before, tone: "look" };
}

export function StandingLine({ coach }: { coach: Coach }) {
  const { isSolved, shortfall, broken } = coach.standing.value ?? {};
  if (isSolved)
    return (
      <Status tone="solved" icon="tick">
        <b>Solved.</b> Well done.
      </Status>
    );
  if (shortfall)
    return (
      <Status tone="several" icon="several">
        This is valid, and scores {shortfall.value}. The best scores {shortfall.best}.
      </Status>
    );
  if (broken)
    return (
      <Status tone="none" icon="warning">
        <b>{counted(new Set(broken.rules).size, "rule is", "rules are")} broken</b>
      </Status>
    );
  return <Status tone={coach.standing.value ? "playing" : "pending"} />;
}

export function Help({ coach }: { coach: Coach }) {
  const [advice, level, standing] = [coach.advice.value, coach.level.value, coach.standing.value];
  const told = useRef<HTMLDivElement>(null);
  // On a phone, and on the first screen, the buttons are at the foot of the window.
  useEffect(() => {
    if (advice) told.current?.scrollIntoView({ block: "nearest" });
  }, [advice, level]);
  return (
    <section class="findings" aria-label="Help">
      <div class="row">
        <button disabled={standing?.isSolved} onClick={() => coach.hint()}>
          {advice?.kind === "step" ? NEXT_HINT[level] : "Hint"}
        </button>
        <button onClick={() => coach.check()}>Check</button>
        <button onClick={() => coach.restart()}>Start again</button>
      </div>
      <label class="check">
        <input
          type="checkbox"
          checked={coach.showsBroken.value}
          onChange={({ currentTarget }) => (coach.showsBroken.value = currentTarget.checked)}
        />
        Show broken rules
      </label>
      <div aria-live="polite" ref={told}>
        <TaskState task={coach.reading} />
        {!coach.reading.running.value && <TaskState task={coach.watching} />}
        <TaskState task={coach.search} />
        {advice ? (
          <AdviceText advice={advice} level={level} />
        ) : (
          standing?.broken && <RuleList rules={standing.broken.rules} />
        )}
      </div>
    </section>
  );
}

function AdviceText({ advice, level }: { advice: Advice; level: number }) {
  if (advice.kind === "astray")
    return <p>{counted(advice.count, "entry is", "entries are")} wrong: see the boxes on the board.</p>;
  if (advice.kind !== "step") {
    const sentences = {
      sound: "No mistakes so far.",
      complete: "Nothing is left to deduce.",
      several: "Nothing more is forced: this puzzle has several solutions, and any of them counts.",
      none: "No solution can be reached from here.",
    };
    return <p>{sentences[advice.kind]}</p>;
  }
  const kind = [advice.technique, advice.difficulty].filter(Boolean).join(", ");
  return (
    <div class="hint">
      <p>
        Look at {advice.look}. {level > 1 && <i>({kind})</i>}
      </p>
      {level === 2 && <RuleList rules={advice.rules} />}
      {level === 3 &&
        advice.reasons.map((reason) => (
          <p key={reason}>
            <Words text={reason} />
          </p>
        ))}
    </div>
  );
}
