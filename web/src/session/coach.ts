import { batch, signal } from "@preact/signals";
import { engines } from "../engine/engine.ts";
import type { Advice, Standing } from "../engine/services/playing.ts";
import type { Session } from "./session.ts";
import { Task } from "./task.ts";

/** Seconds. Nobody asked for this work, and the rules may be a stranger's. */
const UNASKED = { patience: 20 };

/** What a player is told. */
export class Coach {
  /** The entries that the clues state. */
  readonly printed = signal(new Set<string>());
  readonly standing = signal<Standing>();
  readonly showsBroken = signal(false);
  readonly advice = signal<Advice>();
  /** How much of a step is told: where to look, which rule to use, or all of it. */
  readonly level = signal<1 | 2 | 3>(1);

  readonly reading = new Task(engines.judge);
  readonly watching = new Task(engines.judge);
  readonly search = new Task(engines.search);
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
    const played = () => (session.isPlaying.value ? session.puzzle.value : undefined);
    session.watch(played, (puzzle) => {
      this.printed.value = new Set();
      if (!puzzle) {
        this.reading.cancel();
        return;
      }
      this.reading.run(
        "Reading the rules",
        async (it) => (this.printed.value = new Set(await it.printedEntries(puzzle))),
        UNASKED,
      );
    });
    session.watch(
      () => [played(), session.notes.value] as const,
      () => {
        this.advice.value = undefined;
        this.search.cancel();
      },
    );
    session.watch(
      () => [played(), session.notes.value, this.showsBroken.value, this.reading.failure.value] as const,
      ([puzzle, notes, showsBroken, failure]) => {
        this.standing.value = undefined;
        if (!puzzle || failure) {
          this.watching.cancel();
          return;
        }
        this.watching.run(
          "Checking",
          async (remote) => {
            this.standing.value = await remote.standing(puzzle, notes, showsBroken);
            session.setSolved(this.standing.peek()?.isSolved ?? false);
          },
          UNASKED,
        );
      },
    );
    session.onClose(() => [this.reading, this.watching, this.search].forEach((task) => task.cancel()));
  }

  /** Each call tells more, and the last writes the step in. */
  hint(): void {
    const [advice, level, work] = [this.advice.peek(), this.level.peek(), this.#session.work.peek()];
    if (advice?.kind !== "step") this.#ask("Looking for a step", "hint");
    else if (level < 3) this.level.value = level === 1 ? 2 : 3;
    else this.#session.change({ ...work, notes: { ...work.notes, ...advice.entries } });
  }

  check(): void {
    this.#ask("Checking your entries", "mistakes");
  }

  restart(): void {
    const { work, view } = this.#session;
    const isGiven = (name: string) => view.peek()?.fields.some((it) => it.name === name && it.role !== "find");
    const looseWalls = Object.fromEntries(Object.entries(work.peek().looseWalls).filter(([name]) => isGiven(name)));
    this.#session.change({ ...work.peek(), notes: {}, looseWalls });
  }

  #ask(label: string, service: "hint" | "mistakes"): void {
    this.advice.value = undefined;
    this.search.run(label, async (remote) => {
      const advice = await remote[service](this.#session.puzzle.peek(), this.#session.notes.peek());
      batch(() => ([this.advice.value, this.level.value] = [advice, 1]));
    });
  }
}
