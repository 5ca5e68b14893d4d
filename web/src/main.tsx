import { render } from "preact";
import { fetchPrinter } from "./engine/engine.ts";
import { route } from "./session/desk.ts";
import { App } from "./ui/App.tsx";
import "./style/base.css";
import "./style/bench.css";
import "./style/board.css";
import "./style/pages.css";

/** Milliseconds before the module that prints is fetched, so that the first load does not wait for it. */
const LULL = 8000;

async function keepForOffline(): Promise<void> {
  await navigator.serviceWorker.register("./offline.js");
  await navigator.serviceWorker.ready;
  await new Promise((resolve) => setTimeout(resolve, LULL));
  await fetchPrinter();
}

addEventListener("hashchange", () => void route());
const opened = route();
render(<App />, document.body);
// Without a service worker, as over plain HTTP, the site only needs its connection.
if (import.meta.env.PROD) opened.then(keepForOffline).catch(() => undefined);
