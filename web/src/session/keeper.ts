import { type Signal, signal } from "@preact/signals";
import * as shelf from "../store/shelf.ts";
import { tell } from "./notices.ts";

/** Keeps one draft on the shelf, and never writes over what it has not seen. */
export class Keeper {
  readonly id: Signal<string>;
  readonly isUnsaved = signal(false);
  #stamp: string | undefined;
  #latest: shelf.Draft | undefined;

  constructor(id: string, stamp: string | undefined) {
    [this.id, this.#stamp] = [signal(id), stamp];
  }

  /** From now on it is a new draft, and the old one stays as it is. */
  fork(): void {
    [this.id.value, this.#stamp] = [shelf.newId(), undefined];
  }

  save(draft: shelf.Draft): void {
    this.#latest = draft;
    try {
      if (shelf.isTaken(this.id.peek(), this.#stamp)) {
        this.fork();
        tell("This puzzle was also changed in another tab, so yours is now a copy of its own.");
      }
      this.#stamp = shelf.save(this.id.peek(), draft, this.#stamp);
      this.isUnsaved.value = false;
    } catch {
      this.isUnsaved.value = true;
    }
  }

  /** Passes on what another tab makes of the draft. If both changed it at once, both are kept. */
  follow(adopt: (draft: shelf.Draft) => void, signal: AbortSignal): void {
    shelf.watch((theirs) => {
      if (theirs?.id !== this.id.peek()) return;
      if (this.#latest && (theirs.parent !== this.#stamp || this.isUnsaved.peek())) {
        this.save(this.#latest);
        return;
      }
      [this.#stamp, this.#latest] = [theirs.stamp, undefined];
      adopt(theirs);
    }, signal);
  }
}
