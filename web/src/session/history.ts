import { computed, signal } from "@preact/signals";

const MOST_STEPS = 1000;
/** Milliseconds after which more of the same typing is a step of its own. */
const PAUSE = 1500;

/** A value that remembers what it was. */
export class History<T> {
  readonly #state;
  #latest: { burst: unknown; time: number } | undefined;

  readonly present = computed(() => this.#state.value.present);
  readonly canUndo = computed(() => this.#state.value.past.length > 0);
  readonly canRedo = computed(() => this.#state.value.future.length > 0);

  constructor(present: T) {
    this.#state = signal({ past: [] as T[], present, future: [] as T[] });
  }

  /** Changes that follow closely with the same `burst` are one step. */
  push(next: T, burst?: unknown): void {
    const [{ past, present }, time] = [this.#state.peek(), Date.now()];
    const isMore = burst !== undefined && this.#latest?.burst === burst && time - this.#latest.time < PAUSE;
    this.#latest = { burst, time };
    this.#state.value = { past: isMore ? past : [...past.slice(-MOST_STEPS), present], present: next, future: [] };
  }

  undo(): void {
    const { past, present, future } = this.#state.peek();
    this.#go(past.slice(0, -1), past.at(-1), [present, ...future]);
  }

  redo(): void {
    const { past, present, future } = this.#state.peek();
    this.#go([...past, present], future[0], future.slice(1));
  }

  #go(past: T[], present: T | undefined, future: T[]): void {
    this.#latest = undefined;
    if (present !== undefined) this.#state.value = { past, present, future };
  }
}
