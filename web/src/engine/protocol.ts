// The messages between the page and a worker.

import type { ErrorKind, Progress } from "puz-solver";
import type * as services from "./services/index.ts";

export type Services = typeof services;
export type Service = keyof Services;

export type Request = { module: WebAssembly.Module; isFull: boolean } | { service: Service; parameters: unknown[] };

export interface Fault {
  kind: ErrorKind;
  message: string;
  help?: string | null;
}

export type Reply = { result: unknown } | { fault: Fault };

/** Any number of these may come before a reply. */
export interface News {
  progress: Progress;
}
