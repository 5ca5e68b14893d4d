// Installs what the site needs, and builds ../js, the solver as WebAssembly, unless that is up to date.

import { execSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const SOURCES = ["../src", "../puzzles", "../grammar", "../js/src", "../js/rust"];

/** @param {string} path */
const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @param {string} folder */
const lastChange = (folder) =>
  Math.max(...readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => changed(join(folder, path))));

/** @param {string} cwd */
function install(cwd) {
  const isStale = changed(join(cwd, "node_modules/.package-lock.json")) < changed(join(cwd, "package-lock.json"));
  if (isStale) execSync("npm ci", { cwd, stdio: "inherit" });
}

const [core, full] = ["../js/wasm/core_bg.wasm", "../js/wasm/full_bg.wasm"];
// A quick build, whose two modules are alike, is too slow and too large to publish.
const isUsable = existsSync(full) && statSync(core).size !== statSync(full).size;
if (!isUsable || changed("../js/dist/index.js") < Math.max(...SOURCES.map(lastChange))) {
  install("../js");
  execSync("npm run build", { cwd: "../js", stdio: "inherit" });
}
install(".");
