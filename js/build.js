// Builds the package into wasm/ and dist/. It needs Rust with the target wasm32-unknown-unknown.
//
// With --quick the module is not optimised, and `full` is only a copy of `core`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { argv, chdir, env, execPath } from "node:process";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const isQuick = argv.includes("--quick");

chdir(fileURLToPath(new URL(".", import.meta.url)));
const built = resolve(env.CARGO_TARGET_DIR ?? "../target", "js");
const bindgen = ["--locked", "--manifest-path=bindgen/Cargo.toml", "--example=bindgen", `--target-dir=${built}/bindgen`];

async function run(program, ...parameters) {
  const [status] = await once(spawn(program, parameters, { stdio: "inherit" }), "exit");
  if (status !== 0) throw new Error(`${program} ${parameters[0]} failed`);
}

async function compile(...features) {
  const profile = isQuick
    ? ["--config=profile.dev.opt-level=0", "--config=profile.dev.incremental=false"]
    : ["--profile=wasm"];
  const places = [`--target=${TARGET}`, `--target-dir=${built}`];
  // The stack of a native program's main thread.
  const stack = `-Clink-arg=-zstack-size=${8 << 20}`;
  await run("cargo", "rustc", "--locked", ...places, ...profile, ...features, "--", stack);
}

async function bind(name) {
  const module = join(built, TARGET, isQuick ? "debug" : "wasm", "puz_js.wasm");
  await run("cargo", "run", ...bindgen, "--", module, "wasm", name);
}

for (const folder of ["dist", "wasm"]) rmSync(folder, { recursive: true, force: true });
await Promise.all([compile("--no-default-features"), run("cargo", "build", ...bindgen)]);
await bind("core");
if (isQuick) {
  for (const file of readdirSync("wasm")) copyFileSync(join("wasm", file), join("wasm", file.replace("core", "full")));
} else {
  await compile();
  await bind("full");
}
await run(execPath, "node_modules/typescript/bin/tsc");
