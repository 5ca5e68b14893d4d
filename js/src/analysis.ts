import type * as Glue from "../wasm/core.js";
import { parse, stringifyOptions } from "./json.js";
import { Owner, call, handle, text } from "./module.js";
import { type Source, provider } from "./rules.js";
import type { Location, Problem } from "./types.js";

/** A cursor, counted as a `Location` is. One that is past the end of its line is at that end. */
export interface Position {
  line: number;
  column: number;
}

export interface Diagnostic extends Problem {
  /** What to underline, always in the text itself. */
  location: Location;
  /** The edit that its "did you mean" suggests. */
  fix: { location: Location; text: string } | null;
}

export interface Completions {
  /** The word that is being typed, which an item replaces. */
  location: Location;
  /** The likeliest first. Each `doc` is Markdown. */
  items: { label: string; kind: SymbolKind; detail: string; doc: string }[];
}

export type SymbolKind =
  | "keyword"
  | "file"
  | "given"
  | "unknown"
  | "constant"
  | "type"
  | "enum"
  | "member"
  | "function"
  | "parameter"
  | "local"
  | "field"
  | "rule";

export interface Hover {
  location: Location;
  /** Its declaration or its signature, as rules text. */
  code: string;
  type: string | null;
  doc: string;
}

export interface Signature {
  name: string;
  parameters: string[];
  result: string | null;
  /** The position of the parameter that the cursor is at. */
  active: number | null;
  doc: string;
}

/** What `puz lsp` knows of one text of rules, however unfinished that is. */
export class Analysis extends Owner {
  static of(rules: string, { name = "rules", files, ...limits }: Source = {}): Analysis {
    const study = (module: typeof Glue) => new module.Analysis(text(name), text(rules), stringifyOptions(limits));
    return new Analysis(call(study, provider(files)));
  }

  /** Every error, or else every warning. */
  diagnostics(): Diagnostic[] {
    return this.#ask((own) => own.diagnostics()) as Diagnostic[];
  }

  /** There is nothing in comments and plain text. */
  completions({ line, column }: Position): Completions | null {
    return this.#ask((own) => own.completions(line, column)) as Completions | null;
  }

  hover({ line, column }: Position): Hover | null {
    return this.#ask((own) => own.hover(line, column)) as Hover | null;
  }

  /** Of the innermost call around the cursor, which need not be closed. */
  signature({ line, column }: Position): Signature | null {
    return this.#ask((own) => own.signature(line, column)) as Signature | null;
  }

  #ask(question: (own: Glue.Analysis) => string): unknown {
    return parse(call(() => question(handle(this))));
  }
}
