// The rules, in CodeMirror. It is loaded only when they are shown.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import type { Session } from "../session/session.ts";
import { assistance } from "./assistance.ts";
import { syntax } from "./syntax.ts";

const fromSession = Annotation.define<true>();

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)", color: "var(--ink)", background: "var(--card)" },
  "&.cm-focused": { outline: "2px solid var(--accent)" },
  ".cm-scroller, code, pre": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--ink)", padding: "10px 0" },
  ".cm-gutters": { color: "var(--muted)", background: "var(--card)", border: "none" },
  ".cm-activeLine": { background: "var(--wash)" },
  ".cm-tooltip, .cm-panels": { color: "var(--ink)", background: "var(--card)", border: "1px solid var(--line)" },
  ".cm-tooltip": { maxWidth: "min(34rem, 88vw)", borderRadius: "4px", boxShadow: "var(--shadow)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { color: "var(--page)", background: "var(--accent)" },
  ".cm-completionDetail": { opacity: "0.8" },
  // CodeMirror's own marks are inline images, which the content security policy refuses.
  ".cm-lintRange.cm-lintRange": {
    backgroundImage: "none",
    textDecoration: "underline wavy var(--warn)",
    textDecorationSkipInk: "none",
  },
  ".cm-lintRange.cm-lintRange-error": { textDecorationColor: "var(--bad)" },
  ".cm-lint-marker.cm-lint-marker": { content: "normal", color: "var(--warn)", fontWeight: "700", textAlign: "center" },
  ".cm-lint-marker::before": { content: '"!"' },
  ".cm-lint-marker.cm-lint-marker-error::before": { content: '"×"', color: "var(--bad)" },
  ".puz-doc": { maxHeight: "18rem", padding: "2px 10px", overflow: "auto", font: "0.95rem/1.4 var(--sans)" },
  ".puz-doc p, .puz-doc pre": { margin: "6px 0" },
  ".puz-doc pre, .puz-doc code": { fontSize: "0.8rem", whiteSpace: "pre-wrap" },
});

/** Undoing is the session's, so that it covers rules and clues alike. Returns what takes the editor down. */
export function mount(host: HTMLElement, session: Session): () => void {
  // In a shadow root its styles are constructed, which the content security policy allows.
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  const view = new EditorView({
    root,
    parent: root,
    doc: session.work.peek().rules,
    extensions: [
      [lineNumbers(), highlightActiveLine(), EditorView.lineWrapping, theme],
      [syntax, bracketMatching(), closeBrackets(), indentUnit.of("  "), assistance],
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Rules" }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (!docChanged || transactions.some((it) => it.annotation(fromSession))) return;
        session.change({ ...session.work.peek(), rules: state.doc.toString() }, host);
      }),
    ],
  });
  const unsubscribe = session.puzzle.subscribe(({ rules }) => replaceText(view, rules.replace(/\r\n?/g, "\n")));
  return () => {
    unsubscribe();
    view.destroy();
  };
}

/** Changes only the part that differs, and puts the cursor there. */
function replaceText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  let [from, kept] = [0, 0];
  while (from < old.length && old[from] === text[from]) from++;
  while (from + kept < Math.min(old.length, text.length) && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  const changes = { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
  view.dispatch({
    changes,
    selection: { anchor: text.length - kept },
    scrollIntoView: true,
    annotations: fromSession.of(true),
  });
}
