// What a first visit downloads.

import { readFileSync, readdirSync } from "node:fs";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { expect, isQuickBuild, test } from "../tests/visitor.ts";

test("size", async ({ visitor, context }) => {
  expect(isQuickBuild).toBe(false);
  const requested = new Set<string>();
  context.on("request", (request) => requested.add(request.url().split("/").at(-1) ?? ""));
  await visitor.open("./");
  await visitor.sees("playing");
  await expect(visitor.page.locator(".cards svg").first()).toBeVisible();

  const assets = readdirSync("dist/assets").filter((name) => !name.startsWith("full_bg"));
  const sizes = ["index.html", "icon.svg", "offline.js", ...assets.map((name) => `assets/${name}`)].map((path) => {
    const bytes = readFileSync(`dist/${path}`);
    const brotli = brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_LGWIN]: 24 } }).length;
    const isFirst = !path.startsWith("assets/") || requested.has(path.slice("assets/".length));
    return { isFirst, brotli, gzip: gzipSync(bytes, { level: 9 }).length, plain: bytes.length };
  });
  const report = (what: string, files: typeof sizes) => {
    const total = (key: "brotli" | "gzip" | "plain") => (files.reduce((sum, it) => sum + it[key], 0) / 1e6).toFixed(2);
    console.log(`${what}: ${total("brotli")} MB with Brotli, ${total("gzip")} with gzip, ${total("plain")} plain`);
  };
  report(
    "The first screen",
    sizes.filter((it) => it.isFirst),
  );
  report("With the editor of rules", sizes);
});
