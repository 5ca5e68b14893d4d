// Every built-in genre, with its picture and its rules.

import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { Genre } from "puz-solver";
import { engines } from "../engine/engine.ts";
import { currentBench, genres, loadGenres, page, start } from "../session/desk.ts";
import { Task } from "../session/task.ts";
import { Thumbnail } from "./Figure.tsx";
import { Dialog, TaskState, Words, counted, humane } from "./parts.tsx";

/** What a genre of one's own starts as. */
const STARTER = `## Shade some cells, no two side by side. A clue counts the shaded cells that touch it.
puzzle "My genre"

board square
given clues[board]: clue(0..8)
find shaded[board]: shading

rule "No two shaded cells are side by side" { never_adjacent(shaded) }
rule "The {n} at {c} counts the shaded cells around it" for c, n in clues {
  not shaded[c] and count(king_moves(shaded, c)) == n
}
`;

export function Gallery() {
  const [query, family, isCombining] = [useSignal(""), useSignal(""), useSignal(false)];
  const task = useMemo(() => new Task(engines.board), []);
  useEffect(() => task.run("Loading the genres", loadGenres), []);
  // On a phone the gallery is below the first puzzle.
  useEffect(() => {
    if (location.hash === "#genres") document.querySelector(".gallery")?.scrollIntoView();
  }, [page.value, genres.value, currentBench()?.session.view.value === undefined]);
  const families = [...new Set(genres.value.map((genre) => genre.family))].sort();
  const found = search(genres.value, query.value).filter((genre) => !family.value || genre.family === family.value);
  return (
    <section class="gallery" aria-labelledby="genres">
      <header>
        <h2 id="genres">Genres</h2>
        <div class="row">
          <button onClick={() => (isCombining.value = true)}>Combine two</button>
          <button onClick={() => start({ rules: STARTER, givens: { height: 6, width: 6 } }, "rules")}>
            Write your own
          </button>
        </div>
      </header>
      <div class="row search">
        <input
          type="search"
          aria-label="Search the genres"
          placeholder="Search names and rules, or paste a link"
          onInput={({ currentTarget }) => (query.value = currentTarget.value)}
        />
        <select aria-label="Family" onChange={({ currentTarget }) => (family.value = currentTarget.value)}>
          <option value="">All families</option>
          {families.map((it) => (
            <option key={it} value={it}>
              {humane(it)}
            </option>
          ))}
        </select>
      </div>
      <TaskState task={task} />
      <p class="help" role="status">
        {genres.value.length > 0 &&
          (found.length > 0 ? counted(found.length, "genre") : "No genre matches. You can write your own.")}
      </p>
      <ul class="cards">
        {found.map(({ name, title, description }) => (
          <li key={name} data-genre={name}>
            <a href={`#genre=${name}`} tabIndex={-1} aria-hidden="true">
              <Thumbnail source={name} />
            </a>
            <div>
              <h3>{title}</h3>
              <p title={description}>
                <Words text={description} />
              </p>
              <div class="row">
                <a class="button" href={`#genre=${name}`} aria-label={`Play ${title}`}>
                  Play
                </a>
                <a class="button" href={`#new=${name}`} aria-label={`Set a new ${title}`}>
                  Set a new one
                </a>
              </div>
            </div>
          </li>
        ))}
      </ul>
      {isCombining.value && <HybridDialog onClose={() => (isCombining.value = false)} />}
    </section>
  );
}

/** Those that go by it come before those whose rules mention it. */
function search(all: Genre[], query: string): Genre[] {
  const plain = (text: string) =>
    text
      .normalize("NFD")
      .toLowerCase()
      .replace(/[^a-z0-9]/g, "");
  const [whole, words] = [plain(query), query.split(/\s+/).map(plain)];
  const rank = (genre: Genre) => {
    const names = [genre.name, genre.title, ...genre.other_names].map(plain);
    const text = plain([...names, genre.family, genre.description].join());
    return [
      names.includes(whole),
      names.some((it) => it.includes(whole)),
      words.every((it) => text.includes(it)),
    ].indexOf(true);
  };
  return all.filter((genre) => rank(genre) >= 0).sort((a, b) => rank(a) - rank(b));
}

function HybridDialog({ onClose }: { onClose: () => void }) {
  const [names, sharesAnswer] = [useSignal<[string, string]>(["", ""]), useSignal(true)];
  const task = useMemo(() => new Task(engines.board), []);
  const combine = () =>
    task.run("Combining", async (remote) => start(await remote.hybrid(names.value, sharesAnswer.value), "rules"));
  return (
    <Dialog title="Combine two genres" onClose={onClose}>
      <p class="help">They share one board, and you get the tools of both. Then change the rules as you like.</p>
      <div class="parents">
        {names.value.map((name, at) => (
          <label key={at}>
            {at === 0 ? "First genre" : "Second genre"}
            <select
              onChange={({ currentTarget }) =>
                (names.value = names.value.with(at, currentTarget.value) as [string, string])
              }
            >
              <option value="">Choose…</option>
              {genres.value.map((it) => (
                <option key={it.name} value={it.name}>
                  {it.title}
                </option>
              ))}
            </select>
            {name ? <Thumbnail key={name} source={name} /> : <div class="thumbnail paper" />}
          </label>
        ))}
      </div>
      <div class="row">
        <button class="primary" disabled={names.value.includes("") || new Set(names.value).size < 2} onClick={combine}>
          Combine
        </button>
        <label class="check">
          <input
            type="checkbox"
            checked={sharesAnswer.value}
            onChange={({ currentTarget }) => (sharesAnswer.value = currentTarget.checked)}
          />
          One answer serves both, where they ask for the same kind
        </label>
      </div>
      <TaskState task={task} />
    </Dialog>
  );
}
