// Small things that several screens use.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import type { Progress } from "puz-solver";
import type { Failure } from "../engine/engine.ts";
import type { Task } from "../session/task.ts";

/** Milliseconds before a job is called slow. */
const MOMENT = 400;

const ICONS = {
  logo: "M3 3h18v18H3zM12 3v18M3 12h18M5 5h5v5H5zM7 7h1v1H7zM16.5 16.5h.01",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  close: "m6 6 12 12M18 6 6 18",
  tick: "m4 13 5 5L20 6",
  several: "M4 4h11v11H4zM9 20h11V9",
  warning: "M12 3 2 20h20zM12 10v4M12 17h.01",
  pencil: "m4 20 1-5L16 4l4 4L9 19zM13 7l4 4",
  erase: "M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18v18M15 4v16M18 6v12",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

export function IconButton({
  icon,
  label,
  ...rest
}: {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}) {
  return (
    <button type="button" class="quiet" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

/** A message of the library, in which code stands between backticks. */
export function Words({ text }: { text: string }) {
  const isCell = /^r\d/.test(text);
  const sentence = (isCell ? "r" : text.charAt(0).toUpperCase()) + text.slice(1, 2000);
  return <>{sentence.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</>;
}

export function FailureText({ failure: { kind, message, help } }: { failure: Failure }) {
  // The page shows a clash itself, and has no command line.
  const advice = help?.includes("`puz why`") ? undefined : help;
  const sentences = {
    stopped: [message, "They may never end, so the solver has been stopped"],
    too_large: ["This puzzle is too large for the solver", message.split(";")[0]],
    internal: ["The solver has failed, and has been started afresh", message.split(";")[0]],
  }[kind as string] ?? [message, advice];
  return <>{sentences.map((it) => it && <Words key={it} text={/[.?]$/.test(it) ? `${it} ` : `${it}. `} />)}</>;
}

/** A job that is slow, was stopped or has failed. */
export function TaskState({ task, showsFailure = true }: { task: Task; showsFailure?: boolean }) {
  const [running, failure, resume] = [task.running.value, task.failure.value, task.resume.value];
  const now = useSignal(0);
  useEffect(() => {
    const timer = running && setInterval(() => (now.value = performance.now()), MOMENT / 2);
    return () => clearInterval(timer);
  }, [running]);
  if (running && now.value - running.since > MOMENT) {
    return (
      <p class="task">
        <span>{running.label}…</span>
        <progress aria-label={running.label} />
        <span aria-hidden="true">{Math.floor((now.value - running.since) / 1000)} s</span>
        <button onClick={() => task.stop()}>Stop</button>
        <small>{progressText(task.progress.value)}</small>
      </p>
    );
  }
  if (resume) {
    return (
      <p class="task">
        <span>The search was stopped.</span>
        <button onClick={resume}>Try again</button>
      </p>
    );
  }
  return failure && showsFailure ? (
    <p class="problem" role="alert">
      <FailureText failure={failure} />
    </p>
  ) : null;
}

function progressText(progress: Progress | undefined): string {
  if (!progress) return "";
  if (progress.best !== null) return `The best so far is ${progress.best}.`;
  return progress.solutions > 0 ? `${counted(progress.solutions, "solution")} seen so far.` : "";
}

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}) {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useEffect(() => dialog.current?.showModal(), []);
  const closeFromBackdrop = ({ target }: MouseEvent) => target === dialog.current && dialog.current?.close();
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose} onMouseDown={closeFromBackdrop}>
      <div>
        <header>
          <h2 id={id}>{title}</h2>
          <IconButton icon="close" label="Close" onClick={() => dialog.current?.close()} />
        </header>
        {children}
      </div>
    </dialog>
  );
}

/** The first few, and the rest on request. */
export function RuleList({ rules }: { rules: string[] }) {
  const list = (some: string[]) => (
    <ul class="rule-list">
      {some.map((rule) => (
        <li key={rule}>
          <Words text={rule} />
        </li>
      ))}
    </ul>
  );
  const distinct = [...new Set(rules)];
  return (
    <>
      {list(distinct.slice(0, 5))}
      {distinct.length > 5 && (
        <details>
          <summary>and {distinct.length - 5} more</summary>
          {list(distinct.slice(5, 500))}
        </details>
      )}
    </>
  );
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** A field's name, as a heading. */
export function humane(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ").replace(".", ": ");
}

export function download(name: string, data: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([data as BlobPart], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
