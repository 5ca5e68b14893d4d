import { batch, signal } from "@preact/signals";
import type { Difficulty, Values } from "puz-solver";
import { type Remote, engines } from "../engine/engine.ts";
import type { Clash, Forced, Spare, Verdict, Wish } from "../engine/services/setting.ts";
import { type Drawing, type Puzzle, isBare, isSame } from "../model/work.ts";
import type { Session } from "./session.ts";
import { Task } from "./task.ts";

/** Milliseconds. An edit that follows another so soon waits as long for the next. */
const BURST = 150;
/** Seconds spent on showing that each of the rules in a clash is needed. */
const CLASH_TIME = 5;

export interface Findings {
  verdict?: Verdict;
  forced?: Forced;
  pair?: Drawing;
  clash?: Clash;
  spare?: Spare;
  grade?: { difficulty: Difficulty; score: number };
}

/** What a setter is told. All of it is forgotten at the instant of an edit. */
export class Judge {
  readonly findings = signal<Findings>({});
  readonly verdict = new Task(engines.judge);
  readonly search = new Task(engines.search);
  readonly showsAnswer = signal(true);
  readonly #session: Session;
  #generated: Values | undefined;

  constructor(session: Session) {
    this.#session = session;
    // A player who only looks at the rules must not be shown the answer.
    if (session.isPlaying.peek() && !session.isOwn.peek())
      session.watch(
        () => session.isOwn.value,
        (isOwn) => (this.showsAnswer.value = isOwn),
      );
    let previous = -Infinity;
    session.watch(
      () => (session.isPlaying.value ? undefined : session.puzzle.value),
      (puzzle) => {
        const delay = performance.now() - previous < BURST ? BURST : 0;
        previous = performance.now();
        batch(() => {
          this.#forget();
          if (puzzle) this.verdict.run("Solving", (remote) => this.#judge(remote, puzzle), { delay });
        });
      },
    );
    session.onClose(() => this.#forget());
  }

  compare(): void {
    this.#toggle("pair", "Finding two solutions", (remote, puzzle) => remote.twoSolutions(puzzle));
  }

  findSpare(): void {
    this.#toggle("spare", "Trying each clue", (remote, puzzle) => remote.spare(puzzle));
  }

  grade(): void {
    this.#toggle("grade", "Grading", (remote, puzzle) => remote.grade(puzzle));
  }

  generate(wish: Wish): void {
    const session = this.#session;
    this.search.run("Generating", async (remote) => {
      const { givens } = await remote.generate(session.puzzle.peek(), wish);
      const [work, view] = [session.work.peek(), session.view.peek()];
      const made = { ...work, givens, notes: {}, looseWalls: {} };
      // Asking again and again should not fill the shelf.
      const isUntouched = work.givens === this.#generated && isSame(work.notes, {});
      if (wish.keepsClues || isUntouched || (view && isBare(work, view))) session.change(made);
      else session.branch(made);
      this.#generated = wish.keepsClues ? undefined : givens;
    });
  }

  async #judge(remote: Remote, puzzle: Puzzle): Promise<void> {
    const verdict = await remote.verdict(puzzle);
    this.findings.value = { ...this.findings.peek(), verdict };
    if (this.search.running.peek()) return;
    if (verdict.status === "several") this.#toggle("forced", "Finding what is forced", (it) => it.forced(puzzle));
    if (verdict.status === "none") this.#toggle("clash", "Finding the clash", (it) => it.clash(puzzle, CLASH_TIME));
  }

  #toggle<K extends keyof Findings>(
    key: K,
    label: string,
    find: (remote: Remote, puzzle: Puzzle) => Promise<Findings[K]>,
  ): void {
    const note = (found: Findings[K]) => (this.findings.value = { ...this.findings.peek(), [key]: found });
    if (this.findings.peek()[key]) note(undefined);
    else this.search.run(label, async (remote) => note(await find(remote, this.#session.puzzle.peek())));
  }

  #forget(): void {
    this.findings.value = {};
    this.verdict.cancel();
    this.search.cancel();
  }
}
