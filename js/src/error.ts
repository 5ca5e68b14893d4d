import type { ErrorKind, Problem } from "./types.js";

/** Why rules could not be loaded, givens read, or a question answered. */
export class PuzError extends Error {
  override readonly name = "PuzError";
  /** Whose fault it is. */
  readonly kind: ErrorKind;
  /** Each thing that is wrong, with its ranges, labels and help. */
  readonly problems: Problem[];
  /** What the `puz` program would print: the message, the lines that it points at, and advice. */
  readonly report: string;

  /** It also revives what `toJSON` gave, as from a worker. */
  constructor(data: { kind: ErrorKind; message: string; problems?: Problem[]; report?: string }) {
    const { kind, message } = data;
    super(message);
    this.kind = kind;
    this.problems = data.problems ?? [{ severity: "error", message, labels: [], help: null }];
    this.report = data.report ?? `${message}\n`;
  }

  toJSON() {
    const { message, kind, problems, report } = this;
    return { status: "error" as const, message, kind, problems, report };
  }
}
