// The page's side of the workers. One that is stuck, or that has run out of memory, is ended and replaced.

import type { ErrorKind, Progress } from "puz-solver";
import coreUrl from "puz-solver/core.wasm?url";
import fullUrl from "puz-solver/full.wasm?url";
import type { Fault, News, Reply, Request, Service, Services } from "./protocol.ts";

/** Milliseconds that an unwanted job may go on, since that is often sooner than a new worker starts. */
const GRACE = 100;

export class Failure extends Error {
  readonly kind: ErrorKind;
  readonly help: string | undefined;

  constructor({ kind, message, help }: Fault) {
    super(message);
    [this.kind, this.help] = [kind, help ?? undefined];
  }

  static of(error: unknown): Failure {
    if (error instanceof Failure) return error;
    return new Failure({ kind: "usage", message: error instanceof Error ? error.message : String(error) });
  }
}

/** The services, as calls that return promises. */
export type Remote = { [K in Service]: (...parameters: Parameters<Services[K]>) => Promise<ReturnType<Services[K]>> };

type Listener = (progress: Progress) => void;

export class Engine {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  readonly #url: string;
  /** Seconds for one job. */
  readonly #patience: number | undefined;

  constructor(url: string, patience?: number) {
    [this.#url, this.#patience] = [url, patience];
  }

  /** Jobs run in turn. Once the signal is raised they are dropped, and their promises are rejected. */
  until(signal?: AbortSignal, listener?: Listener): Remote {
    const call = (service: Service, parameters: unknown[]) => {
      const job = this.#queue.then(() => this.#run({ service, parameters }, signal, listener));
      this.#queue = job.catch(() => undefined);
      return job;
    };
    return new Proxy({} as Remote, {
      get:
        (_, service: Service) =>
        (...all: unknown[]) =>
          call(service, all),
    });
  }

  async #run(request: Request, signal?: AbortSignal, listener?: Listener): Promise<unknown> {
    const module = await compiled(this.#url);
    signal?.throwIfAborted();
    const worker = (this.#worker ??= started(module, this.#url === fullUrl));
    const [over, timers] = [new AbortController(), [] as number[]];
    const reply = await new Promise<Reply>((resolve) => {
      const fail = (kind: ErrorKind, message: string) => () => resolve({ fault: { kind, message } });
      const giveUp = (delay: number) =>
        timers.push(window.setTimeout(fail("stopped", "The rules take too long to run"), delay));
      const options = { signal: over.signal };
      const hear = ({ data }: MessageEvent<Reply | News>) =>
        "progress" in data ? listener?.(data.progress) : resolve(data);
      worker.addEventListener("message", hear, options);
      worker.addEventListener("error", fail("internal", "The solver could not be started, or has crashed"), options);
      signal?.addEventListener("abort", () => giveUp(GRACE), options);
      if (this.#patience) giveUp(1000 * this.#patience);
      worker.postMessage(request);
    });
    over.abort();
    timers.forEach(clearTimeout);
    if ("fault" in reply && ["stopped", "too_large", "internal"].includes(reply.fault.kind)) {
      worker.terminate();
      this.#worker = undefined;
    }
    signal?.throwIfAborted();
    if ("fault" in reply) throw new Failure(reply.fault);
    return reply.result;
  }
}

/** Each has a worker of its own, which is started when it is first needed, so that none waits for another. */
export const engines = {
  /** Draws the board. */
  board: new Engine(coreUrl, 15),
  /** The verdict, and whether a player is done. */
  judge: new Engine(coreUrl),
  /** What may take long: forced entries, clashes, hints and new puzzles. */
  search: new Engine(coreUrl),
  /** The gallery, the language, and opening files. */
  library: new Engine(coreUrl, 30),
  /** PNG, PDF and spreadsheets, which need the larger module. */
  printer: new Engine(fullUrl),
};

/** Fetches the larger module ahead of its use, for the service worker to keep. */
export async function fetchPrinter(): Promise<void> {
  await (await fetch(fullUrl, { priority: "low" })).blob();
}

const modules = new Map<string, Promise<WebAssembly.Module>>();

function compiled(url: string): Promise<WebAssembly.Module> {
  const load = async () => {
    try {
      const response = await fetch(url);
      // Not every static host knows the type.
      const isTyped = response.headers.get("content-type") === "application/wasm";
      return await (isTyped
        ? WebAssembly.compileStreaming(response)
        : WebAssembly.compile(await response.arrayBuffer()));
    } catch {
      modules.delete(url);
      throw new Failure({
        kind: "usage",
        message: "Part of the solver could not be loaded",
        help: "check the connection, and try again",
      });
    }
  };
  const module = modules.get(url) ?? load();
  modules.set(url, module);
  return module;
}

function started(module: WebAssembly.Module, isFull: boolean): Worker {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.postMessage({ module, isFull } satisfies Request);
  return worker;
}
