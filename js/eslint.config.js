import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "wasm"] },
  js.configs.recommended,
  { languageOptions: { globals: { URL: "readonly", structuredClone: "readonly" } } },
  {
    files: ["src/**"],
    extends: typescript.configs.strictTypeChecked,
    languageOptions: { parserOptions: { projectService: true } },
  },
);
