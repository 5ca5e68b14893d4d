export * from "./analysis.js";
export { PuzError } from "./error.js";
export { type InitOptions, init } from "./module.js";
export { Picture, spotAt } from "./picture.js";
export * from "./puzzle.js";
export type * as Results from "./results.js";
export { Rules, formatRules, genres, lint, words } from "./rules.js";
export type { Description, Input, InputOptions, Limits, Source } from "./rules.js";
export type * from "./types.js";
