import { type Signal, batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Values } from "puz-solver";
import { Failure, engines } from "../engine/engine.ts";
import { type Mode, type Puzzle, type View, type Work, isSame } from "../model/work.ts";
import type { Draft } from "../store/shelf.ts";
import { History } from "./history.ts";
import { Keeper } from "./keeper.ts";
import { tell } from "./notices.ts";

const NO_NOTES: Values = {};

/** One puzzle that is open: its work, which is saved as it changes, and its picture. */
export class Session {
  readonly history: History<Work>;
  readonly keeper: Keeper;
  readonly mode: Signal<Mode>;
  readonly isOwn: Signal<boolean>;
  readonly isSolved: Signal<boolean>;
  readonly view = signal<View>();
  /** Why the view could not be drawn, and so is an older one. */
  readonly failure = signal<Failure>();
  readonly isDrawing = signal(true);

  readonly work = computed(() => this.history.present.value);
  readonly isPlaying = computed(() => this.mode.value === "play");
  readonly title = computed(() => this.work.value.title || (this.view.value?.title ?? this.#name));
  readonly #rules = computed(() => this.work.value.rules);
  readonly #givens = computed(() => this.work.value.givens);
  readonly puzzle = computed((): Puzzle => ({ rules: this.#rules.value, givens: this.#givens.value }));
  /** The player's entries, while they are shown. */
  readonly notes = computed(() => (this.isPlaying.value ? this.work.value.notes : NO_NOTES));

  readonly #closing = new AbortController();
  readonly #name: string;
  #workingRules: string | undefined;
  #isStored: boolean;

  constructor(id: string, draft: Draft & { stamp?: string }, earlier?: History<Work>) {
    this.history = earlier && isSame(earlier.present.peek(), draft.work) ? earlier : new History(draft.work);
    this.keeper = new Keeper(id, draft.stamp);
    [this.mode, this.isOwn, this.isSolved] = [signal<Mode>(draft.mode), signal(draft.isOwn), signal(draft.isSolved)];
    [this.#name, this.#workingRules, this.#isStored] = [draft.name, draft.workingRules, draft.stamp !== undefined];
    if (draft.isOwn && !this.#isStored) this.#save();
    this.keeper.follow(({ work }) => {
      if (!isSame(work, this.work.peek())) this.history.push(work, this.keeper);
    }, this.#closing.signal);
    this.#keepDrawn();
  }

  /** A puzzle that came from elsewhere stays as it was, and a copy becomes the person's own. */
  change(work: Work, burst?: unknown): void {
    const before = this.work.peek();
    if (isSame(work, before)) return;
    batch(() => {
      if (
        !this.isOwn.peek() &&
        !isSame([work.title, work.rules, work.givens], [before.title, before.rules, before.givens])
      ) {
        this.isOwn.value = true;
        this.keeper.fork();
      }
      this.#step(() => this.history.push(work, burst));
    });
  }

  /** Goes on in a new draft, since undo does not outlast the page. */
  branch(work: Work): void {
    batch(() => {
      if (this.isOwn.peek() && !this.keeper.isUnsaved.peek() && !isSame(work, this.work.peek())) {
        this.keeper.fork();
        tell("This is a new draft. The one that you had is in My puzzles.");
      }
      this.change(work);
    });
  }

  undo(): void {
    this.#retrace(() => this.history.undo());
  }

  redo(): void {
    this.#retrace(() => this.history.redo());
  }

  setMode(mode: Mode): void {
    this.mode.value = mode;
    if (this.isOwn.peek()) this.#save();
  }

  setSolved(isSolved: boolean): void {
    if (isSolved === this.isSolved.peek()) return;
    this.isSolved.value = isSolved;
    // Another tab that follows this one finds out for itself.
    if (document.hasFocus()) this.#save();
  }

  /** An effect that ends with the session. Only what `read` uses runs it again. */
  watch<T>(read: () => T, react: (value: T) => void): void {
    const dispose = effect(() => {
      const value = read();
      untracked(() => react(value));
    });
    this.onClose(dispose);
  }

  onClose(listener: () => void): void {
    this.#closing.signal.addEventListener("abort", listener);
  }

  close(): void {
    this.#closing.abort();
  }

  /** It goes to the mode in which the step can be seen. */
  #retrace(move: () => void): void {
    const before = this.work.peek();
    batch(() => {
      this.#step(move);
      const { rules, givens, notes } = this.work.peek();
      if (rules !== before.rules) this.mode.value = "rules";
      else if (givens !== before.givens && this.isPlaying.peek()) this.mode.value = "set";
      else if (givens === before.givens && notes !== before.notes) this.mode.value = "play";
    });
  }

  #step(move: () => void): void {
    const before = this.work.peek();
    move();
    if (this.work.peek() === before) return;
    if (this.work.peek().givens !== before.givens) this.isSolved.value = false;
    this.#save();
  }

  #save(): void {
    const work = this.work.peek();
    const workingRules = this.#workingRules === work.rules ? undefined : this.#workingRules;
    const [name, isOwn, isSolved] = [this.title.peek(), this.isOwn.peek(), this.isSolved.peek()];
    this.keeper.save({ work, name, isOwn, isSolved, mode: isOwn ? this.mode.peek() : "play", workingRules });
    this.#isStored = true;
  }

  /** Edits that come faster than pictures are drawn together. */
  #keepDrawn(): void {
    let wanted: [Puzzle, Values] | undefined;
    let isBusy = false;
    const draw = async () => {
      isBusy = true;
      for (let next = wanted; next && !this.#closing.signal.aborted; next = wanted) {
        wanted = undefined;
        const drawn = engines.board.until(this.#closing.signal).view(...next, this.#workingRules);
        this.#show(await drawn.catch((error: unknown) => Failure.of(error)));
      }
      isBusy = this.isDrawing.value = false;
    };
    this.watch(
      (): [Puzzle, Values] => [this.puzzle.value, this.notes.value],
      (state) => {
        [wanted, this.isDrawing.value] = [state, true];
        if (!isBusy) void draw();
      },
    );
  }

  #show(outcome: View | Failure): void {
    if (this.#closing.signal.aborted) return;
    const name = this.title.peek();
    batch(() => {
      this.failure.value = outcome instanceof Failure ? outcome : undefined;
      if (!(outcome instanceof Failure)) [this.view.value, this.#workingRules] = [outcome, outcome.workingRules];
    });
    if (this.#isStored && name !== this.title.peek() && document.hasFocus()) this.#save();
  }
}
