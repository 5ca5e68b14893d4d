// What is open, and how the address of the page names it.

import { batch, signal } from "@preact/signals";
import type { Genre } from "puz-solver";
import { Failure, engines } from "../engine/engine.ts";
import { type Mode, type Puzzle, type Work, workOn } from "../model/work.ts";
import { fragmentOf, idOfLink, readLink } from "../store/link.ts";
import * as shelf from "../store/shelf.ts";
import { Coach } from "./coach.ts";
import type { History } from "./history.ts";
import { Judge } from "./judge.ts";
import { notices } from "./notices.ts";
import { Pen } from "./pen.ts";
import { Session } from "./session.ts";

export interface Bench {
  session: Session;
  judge: Judge;
  coach: Coach;
  pen: Pen;
}

export type Page =
  { kind: "home" | "bench"; bench?: Bench } | { kind: "shelf" } | { kind: "failure"; failure: Failure };

export const page = signal<Page>({ kind: "bench" });
export const genres = signal<Genre[]>([]);

let visits = 0;
/** By draft, so that undo outlasts a look at another page. */
const histories = new Map<string, History<Work>>();

/** A puzzle that an address names. It is fetched only if nothing is stored under its `id`. */
interface Destination {
  id: string;
  mode: Mode;
  fetch(): Promise<Puzzle>;
}

/** Opens what the address names. docs/workbench.md lists the addresses. */
export async function route(): Promise<void> {
  const visit = ++visits;
  if (location.hash === "#mine") {
    show({ kind: "shelf" });
    return;
  }
  const named = destinationOf(location.hash);
  const [kind, destination] = named
    ? ["bench" as const, named]
    : ["home" as const, exampleOf(document.body.dataset.welcome ?? "")];
  show({ kind });
  try {
    const { id, mode } = destination;
    const found = shelf.load(id) ?? {
      work: workOn(await destination.fetch()),
      name: "",
      isOwn: false,
      isSolved: false,
      mode,
    };
    if (visit === visits) show({ kind, bench: benchFor(id, found) });
  } catch (error) {
    if (visit === visits) show({ kind: "failure", failure: Failure.of(error) });
  }
}

function destinationOf(hash: string): Destination | undefined {
  const [fragment, query] = [fragmentOf(hash), new URLSearchParams(hash.slice(1))];
  const [draft, genre, blank] = ["draft", "genre", "new"].map((key) => query.get(key));
  const missing = "This draft is not stored in this browser. To pass a puzzle on, use Share.";
  if (fragment) return { id: idOfLink(fragment), mode: "play", fetch: () => readLink(fragment) };
  if (draft) return { id: draft, mode: "play", fetch: () => Promise.reject(new Error(missing)) };
  if (blank) return { id: shelf.newId(), mode: "set", fetch: () => engines.board.until().blank(blank) };
  return genre ? exampleOf(genre) : undefined;
}

function exampleOf(genre: string): Destination {
  return { id: `example-${genre}`, mode: "play", fetch: () => engines.board.until().example(genre) };
}

export function go(fragment: string): void {
  if (location.hash !== fragment) history.pushState(null, "", fragment || location.pathname + location.search);
  void route();
}

/** Opens a puzzle as a new draft of the person's own. */
export function start(puzzle: Puzzle & Partial<Work>, mode: Mode): void {
  const id = shelf.newId();
  visits++;
  history.pushState(null, "", `#draft=${id}`);
  show({ kind: "bench", bench: benchFor(id, { work: workOn(puzzle), name: "", isOwn: true, isSolved: false, mode }) });
}

export function currentBench(): Bench | undefined {
  const now = page.peek();
  return "bench" in now ? now.bench : undefined;
}

export async function loadGenres(): Promise<void> {
  if (genres.peek().length === 0) genres.value = await engines.library.until().catalogue();
}

function show(next: Page): void {
  currentBench()?.session.close();
  batch(() => ([page.value, notices.value] = [next, []]));
  scrollTo(0, 0);
}

function benchFor(id: string, draft: shelf.Draft): Bench {
  const session = new Session(id, draft, histories.get(id));
  session.onClose(() => histories.set(session.keeper.id.peek(), session.history));
  const coach = new Coach(session);
  const bench = { session, coach, judge: new Judge(session), pen: new Pen(session, coach.printed) };
  session.watch(
    () => session.keeper.id.value,
    (now) => {
      if (now === id) return;
      history.replaceState(null, "", `#draft=${now}`);
      page.value = { kind: "bench", bench };
    },
  );
  return bench;
}
