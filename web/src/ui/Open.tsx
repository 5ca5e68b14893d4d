// Opening what is pasted, dropped or chosen.

import { type Signal, useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { type Remote, engines } from "../engine/engine.ts";
import type { Source } from "../engine/services/opening.ts";
import { currentBench, genres, go, loadGenres, start } from "../session/desk.ts";
import { tell } from "../session/notices.ts";
import { Task } from "../session/task.ts";
import { fragmentOf } from "../store/link.ts";
import { Dialog, TaskState } from "./parts.tsx";

const LARGEST_FILE = 20 << 20;

type Under = Parameters<Remote["open"]>[1];

/** What has been pasted or dropped anywhere on the page, or nothing yet if the dialog was asked for. */
export function useOpening(): Signal<{ sources: Source[] } | undefined> {
  const opening = useSignal<{ sources: Source[] }>();
  useEffect(() => {
    const receive = async (event: Event, data: DataTransfer | null) => {
      const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain").trim()];
      const isTyping = (event.composedPath()[0] as Element).closest("textarea, input, [contenteditable]");
      const isLink = (event.target as Element).matches("input[type=search]") && text?.includes(":");
      if (files.length === 0 && (!text || (isTyping && !isLink))) return;
      event.preventDefault();
      event.stopPropagation();
      opening.value = { sources: files.length > 0 ? await sourcesOf(files) : [sourceOf(text ?? "")] };
    };
    const gone = new AbortController();
    const options = { signal: gone.signal, capture: true };
    addEventListener("paste", (event) => void receive(event, event.clipboardData), options);
    addEventListener("drop", (event) => void receive(event, event.dataTransfer), options);
    addEventListener("dragover", (event) => event.preventDefault(), options);
    return () => gone.abort();
  }, []);
  return opening;
}

function sourceOf(text: string): Source {
  return { name: "input", bytes: new TextEncoder().encode(text) };
}

async function sourcesOf(files: File[]): Promise<Source[]> {
  if (files.some((file) => file.size > LARGEST_FILE)) tell("A file of over 20 MB is no puzzle, and is passed over.");
  const read = async (file: File) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
  return Promise.all(files.filter((file) => file.size <= LARGEST_FILE).map(read));
}

export function OpenDialog({ sources, onClose }: { sources: Source[]; onClose: () => void }) {
  const [text, held] = [useSignal(""), useSignal<Source[]>([])];
  const readers = useSignal<Awaited<ReturnType<Remote["readers"]>>>();
  const tasks = useMemo(() => ({ text: new Task(engines.search), sheet: new Task(engines.printer) }), []);
  const current = currentBench()?.session;

  const open = (all: Source[], under?: Under) => {
    const rulesFile = all.length > 1 ? all.find((it) => it.name.endsWith(".puz")) : undefined;
    const source = all.find((it) => it !== rulesFile);
    if (!source) return;
    const isSheet = /\.(xlsx|ods)$/i.test(source.name);
    const written = isSheet ? "" : new TextDecoder().decode(source.bytes);
    [held.value, text.value] = [all, written.slice(0, 100_000)];
    const fragment = fragmentOf(written);
    if (fragment) {
      onClose();
      go(fragment);
      return;
    }
    tasks[isSheet ? "text" : "sheet"].cancel();
    tasks[isSheet ? "sheet" : "text"].run("Reading", async (remote) => {
      const opened = await remote.open(
        source,
        rulesFile ? { rules: new TextDecoder().decode(rulesFile.bytes) } : under,
      );
      if (!opened) return (readers.value = await remote.readers(source));
      const { remarks, ...puzzle } = opened;
      onClose();
      start(puzzle, Object.keys(puzzle.givens).length === 0 ? "rules" : "play");
      remarks.forEach(tell);
    });
  };
  useEffect(() => {
    void loadGenres();
    readers.value = undefined;
    open(sources);
    return () => Object.values(tasks).forEach((task) => task.cancel());
  }, [sources]);

  const edit = (typed: string) => ([text.value, held.value, readers.value] = [typed, [sourceOf(typed)], undefined]);
  return (
    <Dialog title="Open a puzzle" onClose={onClose}>
      <p class="help">
        Paste a link, a game ID, a grid or some rules, or choose a file. You can also paste or drop one anywhere on the
        page.
      </p>
      <textarea
        aria-label="Link or text"
        rows={6}
        wrap="off"
        spellcheck={false}
        autofocus
        value={text.value}
        onInput={({ currentTarget }) => edit(currentTarget.value)}
      />
      <div class="row">
        <button class="primary" disabled={!text.value.trim()} onClick={() => open(held.value)}>
          Open
        </button>
        <label class="button">
          Choose a file…
          <input
            type="file"
            multiple
            class="unseen-text"
            onChange={({ currentTarget }) => void sourcesOf([...(currentTarget.files ?? [])]).then(open)}
          />
        </label>
      </div>
      <div aria-live="polite">
        {readers.value && (
          <>
            <h3>Which genre is it?</h3>
            <p class="help">
              {readers.value.length === 0
                ? "No built-in genre reads this. Choose one to see why."
                : "It does not say. These can read it, and those with a tick find exactly one solution."}
            </p>
            <div class="row">
              {readers.value.slice(0, 10).map(({ name, title, isUnique }) => (
                <button key={name} onClick={() => open(held.value, { genre: name })}>
                  {isUnique && "✓ "}
                  {title}
                </button>
              ))}
              {current && (
                <button onClick={() => open(held.value, { rules: current.work.peek().rules })}>
                  The rules that are open
                </button>
              )}
              <select
                aria-label="Another genre"
                onChange={({ currentTarget: { value } }) => value && open(held.value, { genre: value })}
              >
                <option value="">Another genre…</option>
                {genres.value.map(({ name, title }) => (
                  <option key={name} value={name}>
                    {title}
                  </option>
                ))}
              </select>
            </div>
          </>
        )}
        <TaskState task={tasks.text} />
        <TaskState task={tasks.sheet} />
      </div>
    </Dialog>
  );
}
