import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { env } from "node:process";
import { defineConfig } from "@playwright/test";

const onPath = (env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));

/** The browser in `CHROMIUM`, or else the system's, or else Playwright's own. */
const launchOptions = {
  executablePath: env.CHROMIUM ?? onPath.find((path) => existsSync(path)),
  args: ["--disable-gpu"],
};

const port = Number(env.PORT ?? 4174);
/** Under a path, as a static host may have it. */
const base = "/some/path/";

export default defineConfig({
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "bench", testDir: "bench", testMatch: "*.bench.ts", timeout: 0 },
  ],
  fullyParallel: true,
  workers: 2,
  // Far more than is needed, so that a busy machine fails nothing.
  timeout: 300_000,
  expect: { timeout: 40_000 },
  reporter: "dot",
  use: {
    baseURL: `http://localhost:${port}${base}`,
    viewport: { width: 1280, height: 800 },
    serviceWorkers: "block",
    actionTimeout: 40_000,
    launchOptions,
  },
  webServer: { command: `vite preview --port ${port} --strictPort --base ${base}`, port },
});
