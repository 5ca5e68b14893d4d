import { batch, signal } from "@preact/signals";
import type { Progress } from "puz-solver";
import { type Engine, Failure, type Remote } from "../engine/engine.ts";

/** One job at a time. A new one takes the place of the old, whose answer is then never heard. */
export class Task {
  readonly running = signal<{ label: string; since: number }>();
  readonly progress = signal<Progress>();
  readonly failure = signal<Failure>();
  /** The job that the person has stopped. */
  readonly resume = signal<() => void>();
  #current: { control: AbortController; again: () => void } | undefined;
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** It starts after `delay` milliseconds, and is given up after `patience` seconds. */
  run(label: string, job: (remote: Remote) => Promise<unknown>, { delay = 0, patience = 0 } = {}): void {
    const control = new AbortController();
    batch(() => {
      this.cancel();
      this.running.value = { label, since: performance.now() };
    });
    this.#current = { control, again: () => this.run(label, job) };
    const end = (failure?: Failure) => {
      if (control.signal.aborted) return;
      batch(() => {
        this.cancel();
        this.failure.value = failure;
      });
    };
    const hear = (progress: Progress) => {
      if (!control.signal.aborted) this.progress.value = progress;
    };
    const start = () => {
      if (control.signal.aborted) return;
      job(this.#engine.until(control.signal, hear)).then(
        () => end(),
        (error: unknown) => end(Failure.of(error)),
      );
    };
    if (delay > 0) setTimeout(start, delay);
    else start();
    if (patience > 0)
      setTimeout(
        () => end(new Failure({ kind: "stopped", message: "The rules take too long to run" })),
        1000 * patience,
      );
  }

  cancel(): void {
    this.#current?.control.abort();
    this.#current = undefined;
    batch(() => {
      this.running.value = this.progress.value = this.failure.value = this.resume.value = undefined;
    });
  }

  stop(): void {
    const again = this.#current?.again;
    batch(() => {
      this.cancel();
      this.resume.value = again;
    });
  }
}
