// One puzzle, in any of its three modes.

import { useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Failure, engines } from "../engine/engine.ts";
import type { Mode } from "../model/work.ts";
import type { Bench } from "../session/desk.ts";
import { tell } from "../session/notices.ts";
import { Board } from "./Board.tsx";
import { Form, formFields } from "./Form.tsx";
import { FailureText, IconButton, Words, humane } from "./parts.tsx";
import { Help, StandingLine, playerOverlay } from "./Playing.tsx";
import { Comparison, Findings, Generator, Layout, Obstacle, VerdictLine, hasClues, setterOverlay } from "./Setting.tsx";
import { ShareDialog } from "./Share.tsx";
import { Toolbox } from "./Toolbox.tsx";

const MODES: Mode[] = ["play", "set", "rules"];

export function Workbench(bench: Bench) {
  const { session, judge, coach, pen } = bench;
  const [mode, view, failure, { pair }] = [
    session.mode.value,
    session.view.value,
    session.failure.value,
    judge.findings.value,
  ];
  const { caveat } = session.work.value;
  const description = view?.description && (
    <div class="description">
      {view.description.split(/\n\s*\n/).map((paragraph) => (
        <p key={paragraph}>
          <Words text={paragraph} />
        </p>
      ))}
    </div>
  );
  return (
    <article class={`bench ${mode}`}>
      <Heading {...bench} />
      <div class="stage">
        {session.keeper.isUnsaved.value && (
          <p class="problem" role="alert">
            <b>Not saved.</b> This browser’s storage is full or switched off. Delete some of{" "}
            <a href="#mine" target="_blank">
              your puzzles
            </a>
            , or keep this one with Share.
          </p>
        )}
        {caveat && <p class="problem">{caveat}</p>}
        {failure && (
          <p class="problem" role="alert">
            <b>The board cannot be drawn.</b> <FailureText failure={failure} />
          </p>
        )}
        {mode === "play" ? <StandingLine coach={coach} /> : <VerdictLine judge={judge} />}
        {pair && <Comparison pair={pair} onClose={() => judge.compare()} />}
        {view && !pair && (
          <Board
            session={session}
            pen={pen}
            view={view}
            overlay={mode === "play" ? playerOverlay(coach) : setterOverlay(judge)}
          />
        )}
        {!view && !failure && <p class="waiting">Drawing the board…</p>}
        {view && mode === "play" && <Form bench={bench} view={view} fields={formFields(bench, view)} />}
      </div>
      <div class="panel">
        {mode === "play" && description}
        <Toolbox session={session} pen={pen} />
        {mode === "play" ? <Help coach={coach} /> : <Findings {...bench} />}
        {view && mode !== "play" && <Layout bench={bench} view={view} />}
        {view && mode !== "play" && hasClues(view) && <Generator judge={judge} />}
        {mode === "set" && description}
        <KeyboardHelp />
      </div>
      {mode === "rules" && <RulesEditor {...bench} />}
    </article>
  );
}

function Heading({ session, judge }: Bench) {
  const isSharing = useSignal(false);
  const { history, work, title } = session;
  useSignalEffect(() => {
    document.title = title.value ? `${title.value} · puz` : "puz";
  });
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
      if ((event.target as Element).closest("dialog, input[type=search]")) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) session.redo();
      else session.undo();
    };
    const warn = (event: Event) => session.keeper.isUnsaved.peek() && event.preventDefault();
    const gone = new AbortController();
    addEventListener("keydown", onKey, gone);
    addEventListener("beforeunload", warn, gone);
    return () => gone.abort();
  }, [session]);
  const rename = (name: string) => session.change({ ...work.peek(), title: name }, "title");
  return (
    <header class="heading">
      <h1>
        {session.isPlaying.value ? (
          title.value
        ) : (
          <input
            aria-label="Title"
            maxLength={120}
            placeholder={title.value}
            value={work.value.title}
            onInput={({ currentTarget }) => rename(currentTarget.value)}
          />
        )}
      </h1>
      <div class="segments" role="group" aria-label="Mode">
        {MODES.map((mode) => (
          <button key={mode} aria-pressed={mode === session.mode.value} onClick={() => session.setMode(mode)}>
            {humane(mode)}
          </button>
        ))}
      </div>
      <div class="actions">
        <IconButton icon="undo" label="Undo" disabled={!history.canUndo.value} onClick={() => session.undo()} />
        <IconButton icon="redo" label="Redo" disabled={!history.canRedo.value} onClick={() => session.redo()} />
        <button onClick={() => (isSharing.value = true)}>Share</button>
      </div>
      {isSharing.value && <ShareDialog session={session} judge={judge} onClose={() => (isSharing.value = false)} />}
    </header>
  );
}

function RulesEditor({ session, judge }: Bench) {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const mounted = import("../editor/editor.ts").then(({ mount }) => host.current && mount(host.current, session));
    mounted.catch(() => tell("The editor could not be loaded. Check the connection, and reload."));
    return () => void mounted.then((unmount) => unmount?.());
  }, [session]);
  const format = async () => {
    const before = session.work.peek().rules;
    try {
      const rules = await engines.library.until().format(before);
      if (session.work.peek().rules === before) session.change({ ...session.work.peek(), rules });
    } catch (error) {
      tell(`The rules cannot be formatted: ${Failure.of(error).message}`);
    }
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!event.altKey || !event.shiftKey || event.code !== "KeyF") return;
    event.preventDefault();
    void format();
  };
  return (
    <section class="editor" aria-label="Rules" onKeyDown={onKeyDown}>
      <div class="row">
        <p class="help">
          Write a <code>given</code>, and its tool appears. Point at a word to read about it; Ctrl+Space suggests one.
        </p>
        <button title="Shift+Alt+F" onClick={() => void format()}>
          Format
        </button>
      </div>
      <div class="code" ref={host} />
      <div aria-live="polite">
        <Obstacle session={session} judge={judge} />
      </div>
    </section>
  );
}

function KeyboardHelp() {
  const keys = [
    ["Arrows", "Move. Home, End, Page Up and Page Down go diagonally, or to another layer."],
    ["Shift + arrows", "Drag"],
    ["Space", "Click, or switch to pencil marks"],
    ["Delete", "Erase"],
    ["[ and ]", "Another tool"],
    ["/", "Another brush"],
    ["Ctrl + Z, Ctrl + Y", "Undo, redo"],
  ];
  return (
    <details class="keyboard">
      <summary>Keyboard</summary>
      <dl id="keyboard-help">
        {keys.map(([key, meaning]) => [<dt key={key}>{key}</dt>, <dd key={meaning}>{meaning}</dd>])}
      </dl>
    </details>
  );
}
