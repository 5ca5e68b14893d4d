// Errors, completion, hover and signatures, from the library's analysis.

import { type CompletionContext, autocompletion } from "@codemirror/autocomplete";
import { type Diagnostic, lintGutter, linter } from "@codemirror/lint";
import { StateEffect, StateField, type Text } from "@codemirror/state";
import { EditorView, type Tooltip, hoverTooltip, showTooltip } from "@codemirror/view";
import type { Location, Position, Signature } from "puz-solver";
import { engines } from "../engine/engine.ts";

const library = engines.library.until();

/** The library counts characters, and the editor halves of some. */
function positionOf(text: Text, offset: number): Position {
  const line = text.lineAt(offset);
  return { line: line.number, column: Array.from(line.text.slice(0, offset - line.from)).length + 1 };
}

function rangeOf(text: Text, at: Location): { from: number; to: number } {
  const offset = (number: number, column: number) => {
    if (number > text.lines) return text.length;
    const line = text.line(number);
    return (
      line.from +
      Array.from(line.text)
        .slice(0, column - 1)
        .join("").length
    );
  };
  return { from: offset(at.line, at.column), to: offset(at.end_line, at.end_column) };
}

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/** Markdown, of which only code is set apart. It is never read as HTML. */
function prose(markdown: string): HTMLElement {
  const blocks = markdown.split(/```\w*\n?/).map((block, at) => {
    const spans = block.split("`").map((span, position) => (position % 2 ? element("code", "", span) : span));
    return at % 2 ? element("pre", "", block.trimEnd()) : element("p", "", ...spans);
  });
  return element("div", "puz-doc", ...blocks.filter((block) => block.textContent.trim()));
}

async function diagnose({ state: { doc } }: EditorView): Promise<Diagnostic[]> {
  return (await library.diagnostics(doc.toString())).map(({ location, severity, message, help, fix }): Diagnostic => {
    const range = rangeOf(doc, location);
    const actions = fix && [
      {
        name: `Change to ${fix.text}`,
        apply(view: EditorView, from: number) {
          const [wrong, shift] = [rangeOf(doc, fix.location), from - range.from];
          view.dispatch({ changes: { from: wrong.from + shift, to: wrong.to + shift, insert: fix.text } });
        },
      },
    ];
    const text = help ? `${message}: ${help}` : message;
    return { ...range, severity: severity === "note" ? "info" : severity, message: text, actions: actions ?? [] };
  });
}

async function complete(context: CompletionContext) {
  const { doc } = context.state;
  if (!context.explicit && !context.matchBefore(/[\w.]|use /)) return null;
  const found = await library.completions(doc.toString(), positionOf(doc, context.pos));
  const options = found?.items.map(({ label, detail, doc: text }, rank) => ({
    label,
    detail: detail.length > 48 ? `${detail.slice(0, 47)}…` : detail,
    info: text ? () => prose(text) : undefined,
    boost: -Math.min(rank / 10, 99),
  }));
  return found && options ? { from: rangeOf(doc, found.location).from, options, validFor: /^[\w-]*$/ } : null;
}

async function hover({ state: { doc } }: EditorView, offset: number): Promise<Tooltip | null> {
  const found = await library.hover(doc.toString(), positionOf(doc, offset));
  if (!found) return null;
  const { from, to } = rangeOf(doc, found.location);
  const code = [found.code, found.type].filter(Boolean).join("\n");
  return { pos: from, end: to, create: () => ({ dom: prose(`\`\`\`\n${code}\`\`\`${found.doc}`) }) };
}

const setSignature = StateEffect.define<Tooltip | null>();
const signatureTip = StateField.define<Tooltip | null>({
  create: () => null,
  update: (tip, change) => change.effects.find((it) => it.is(setSignature))?.value ?? (change.selection ? null : tip),
  provide: (field) => showTooltip.from(field),
});

function signatureOf({ name, parameters, active }: Signature): HTMLElement {
  const parts = parameters.flatMap((it, at) => [at > 0 ? ", " : "", at === active ? element("b", "", it) : it]);
  return element("div", "puz-doc", element("pre", "", `${name}(`, ...parts, ")"));
}

const signatures = EditorView.updateListener.of(({ view, state, transactions }) => {
  if (!transactions.some((it) => it.isUserEvent("input.type"))) return;
  const pos = state.selection.main.head;
  void library.signature(state.doc.toString(), positionOf(state.doc, pos)).then((found) => {
    if (!found || view.state.doc !== state.doc || view.state.selection.main.head !== pos) return;
    view.dispatch({ effects: setSignature.of({ pos, above: true, create: () => ({ dom: signatureOf(found) }) }) });
  });
});

export const assistance = [
  linter(diagnose, { delay: 250 }),
  lintGutter(),
  autocompletion({ override: [complete], icons: false }),
  hoverTooltip(hover),
  signatureTip,
  signatures,
];
