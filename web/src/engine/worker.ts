// Runs the library. It answers one request at a time, and keeps nothing that could not be worked out again.

import { PuzError, init } from "puz-solver";
import type { Fault, Reply, Request } from "./protocol.ts";
import * as services from "./services/index.ts";

let loading: Promise<void> | undefined;

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  if ("module" in data) loading = init({ wasm: data.module, full: data.isFull });
  else void answer(data.service, data.parameters).then((reply) => postMessage(reply));
});

async function answer(service: keyof typeof services, parameters: unknown[]): Promise<Reply> {
  try {
    await loading;
    return { result: (services[service] as (...all: unknown[]) => unknown)(...parameters) };
  } catch (error) {
    return { fault: faultOf(error) };
  }
}

function faultOf(error: unknown): Fault {
  if (error instanceof PuzError) return { kind: error.kind, message: error.message, help: error.problems[0]?.help };
  return { kind: error instanceof RangeError ? "too_large" : "internal", message: String(error) };
}
