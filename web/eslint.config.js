import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

/** A folder of src/ imports only from those before it. */
const LAYERS = ["model", "tools", "store", "engine", "session", "editor", "ui"];

export default defineConfig(
  { ignores: ["dist", "test-results"] },
  js.configs.recommended,
  {
    files: ["src/offline.js"],
    languageOptions: { globals: { self: "readonly", caches: "readonly", fetch: "readonly" } },
  },
  {
    files: ["**/*.ts", "**/*.tsx"],
    extends: typescript.configs.strictTypeChecked,
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  LAYERS.slice(0, -1).map((layer, at) => ({
    files: [`src/${layer}/**`],
    rules: { "no-restricted-imports": ["error", { patterns: LAYERS.slice(at + 1).map((it) => `../**/${it}/*`) }] },
  })),
);
