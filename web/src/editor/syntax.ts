// Colouring. It only looks at words; the library's analysis knows what they mean.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const STATEMENT =
  /^(puzzle|use|board|given|find|assert|implied|drop|rule|technique|maximize|minimize|def|enum|type|output|draw|generate|example|format|puzzlink)\b/;
const KEYWORD = /^(for|if|then|else|in|is|let|aux|print|rule|not|and|or|implies|iff|div|mod|as)\b/;

const language = StreamLanguage.define({
  startState: () => ({ isInText: false }),
  token(stream, state) {
    if (state.isInText || stream.match('"""')) {
      state.isInText = !stream.match(/^.*?"""/);
      if (state.isInText) stream.skipToEnd();
      return "string";
    }
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^"(\\.|\{[^}]*\}|[^"])*"?/)) return "string";
    if ((stream.sol() && stream.match(STATEMENT)) || stream.match(KEYWORD)) return "keyword";
    if (stream.match(/^(\d+|r\d+c\d+(l\d+)?|true|false|blank)\b/)) return "number";
    if (!stream.match(/^\w+/)) stream.next();
    return null;
  },
  languageData: { commentTokens: { line: "#" } },
});

export const syntax = [
  language,
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, color: "var(--accent)", fontWeight: "600" },
      { tag: tags.string, color: "var(--good)" },
      { tag: tags.number, color: "var(--warn)" },
      { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
    ]),
  ),
];
