// All that a worker can be asked. Each takes and gives plain data.

export * from "./board.ts";
export * from "./catalogue.ts";
export * from "./exporting.ts";
export * from "./language.ts";
export * from "./opening.ts";
export * from "./playing.ts";
export * from "./setting.ts";
