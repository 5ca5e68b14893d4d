import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { execPath } from "node:process";
import { test } from "node:test";

test("the examples in the README run, one after another", () => {
  const cwd = new URL("..", import.meta.url);
  const blocks = readFileSync(new URL("README.md", cwd), "utf8").matchAll(/```js\r?\n(.*?)```/gs);
  const input = [...blocks].map((block) => block[1]).join("");
  const printed = execFileSync(execPath, ["--input-type=module"], { cwd, input, encoding: "utf8" });
  assert.match(printed, /^unique \[ 1, 2, 3, 4 \]\n.*akari\/5\/5\/.*\[ 4, null, null, null \]/s);
});
