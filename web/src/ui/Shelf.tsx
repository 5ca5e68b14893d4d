// The person's own puzzles, and those that they have been playing.

import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { engines } from "../engine/engine.ts";
import { start } from "../session/desk.ts";
import { tell } from "../session/notices.ts";
import { Task } from "../session/task.ts";
import * as shelf from "../store/shelf.ts";
import { Thumbnail } from "./Figure.tsx";
import { TaskState, counted, download } from "./parts.tsx";

export function Shelf() {
  const [drafts, deleted, picked] = [useSignal(shelf.all()), useSignal<shelf.Stored>(), useSignal<string[]>([])];
  const printer = useMemo(() => new Task(engines.printer), []);
  useEffect(() => {
    const gone = new AbortController();
    document.title = "My puzzles · puz";
    shelf.watch(() => (drafts.value = shelf.all()), gone.signal);
    return () => gone.abort();
  }, []);
  const remove = (draft: shelf.Stored) => {
    shelf.remove(draft.id);
    [drafts.value, deleted.value] = [shelf.all(), draft];
  };
  const restore = ({ id, stamp, ...draft }: shelf.Stored) => {
    try {
      shelf.save(shelf.isTaken(id, undefined) ? shelf.newId() : id, draft, stamp);
      [drafts.value, deleted.value] = [shelf.all(), undefined];
    } catch {
      tell("It cannot be put back: this browser’s storage is full.");
    }
  };
  const toggle = (id: string) =>
    (picked.value = picked.value.includes(id) ? picked.value.filter((it) => it !== id) : [...picked.value, id]);
  const works = picked.value.flatMap((id) => drafts.value.find((it) => it.id === id)?.work ?? []);
  const print = () =>
    printer.run("Printing", async (remote) => download("puzzles.pdf", await remote.printBook(works, "Puzzles")));
  const gone = deleted.value;
  return (
    <main class="leaf gallery">
      <header>
        <h1>My puzzles</h1>
        {drafts.value.length > 0 && (
          <button disabled={works.length === 0} onClick={print}>
            {works.length > 0 ? `Print a book of ${counted(works.length, "puzzle")}` : "Tick some to print a book"}
          </button>
        )}
      </header>
      <p class="help">
        {drafts.value.length > 0 ? (
          "They are stored in this browser only. Share makes a link or a file to keep."
        ) : (
          <>
            Whatever you set or play is kept here. Start from <a href="#genres">a genre</a>.
          </>
        )}
      </p>
      <TaskState task={printer} />
      <div role="status">
        {gone && (
          <p class="task">
            <span>“{gone.name}” is deleted.</span>
            <button onClick={() => restore(gone)}>Undo</button>
          </p>
        )}
      </div>
      <ul class="cards">
        {drafts.value.map((draft) => {
          const { id, work, isOwn, isSolved, updated, workingRules } = draft;
          const name = draft.name || "Untitled";
          return (
            <li key={id}>
              <a href={`#draft=${id}`} tabIndex={-1} aria-hidden="true">
                <Thumbnail key={updated} source={{ ...work, rules: workingRules ?? work.rules }} />
              </a>
              <div>
                <h2>
                  <a href={`#draft=${id}`}>{name}</a>
                </h2>
                <p>
                  {isOwn ? "Draft" : isSolved ? "✓ Solved" : "In play"} ·{" "}
                  {new Date(updated).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}
                </p>
                <div class="row">
                  <button
                    aria-label={`Copy ${name}`}
                    onClick={() => start({ ...work, title: `${name} (copy)` }, "set")}
                  >
                    Copy
                  </button>
                  <button aria-label={`Delete ${name}`} onClick={() => remove(draft)}>
                    Delete
                  </button>
                  <label class="check">
                    <input type="checkbox" aria-label={`Put ${name} in the book`} onChange={() => toggle(id)} /> Book
                  </label>
                </div>
              </div>
            </li>
          );
        })}
      </ul>
    </main>
  );
}
