// The TextMate grammar, run by the engine that VS Code uses.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { URL } from "node:url";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const at = (path) => new URL(path, import.meta.url);
const read = (path) => readFileSync(at(path), "utf8");

await oniguruma.loadWASM(readFileSync(at("../node_modules/vscode-oniguruma/release/onig.wasm")));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(read("../../../grammar/puz.tmLanguage.json")),
}).loadGrammar("source.puz");

function scope(line, word) {
  const start = line.indexOf(word);
  return grammar.tokenizeLine(line, textmate.INITIAL).tokens.find((token) => token.endIndex > start).scopes.at(-1);
}

test("every word that starts a statement in the parser's grammar is highlighted", () => {
  const words = read("../../../grammar/puz.pest").match(/^statement_word = [^}]*/m)[0].match(/(?<=")[a-z]+(?=")/g);
  assert.ok(words.includes("given"));
  for (const word of words) {
    const line = ["implied", "drop"].includes(word) ? `${word} rule` : `${word} x`;
    assert.match(scope(line, word), /^(keyword|storage)\./, word);
  }
});

test("a word is highlighted by its place", () => {
  for (const [line, word, expected] of [
    ["type = 3", "type", "source"],
    ["format = 3", "format", "source"],
    ["  board[c] == 1", "board", "source"],
    ["  example + 1 > 2", "example", "source"],
    ["board square", "square", "support.type"],
    ["use killer-sudoku", "sudoku", "entity.name.namespace"],
    ['format tatham "solo" {', "tatham", "entity.name.namespace"],
    ['drop rule "A # b" from queens', "from", "keyword.other"],
    ['drop rule "A # b" from queens', "#", "string.quoted.double"],
    ["def größe(a) = a", "ße", "entity.name.function"],
    ['rule "{c} is #1" { x } # why', "#1", "string.quoted.double"],
    ['rule "{c} is #1" { x } # why', "why", "comment.line.number-sign"],
    ['print "{len(a)}"', "len", "entity.name.function.call"],
    ["let a = b[r1c2]", "r1c2", "constant.other.cell"],
  ]) {
    assert.equal(scope(line, word), `${expected}.puz`, `${word} in ${line}`);
  }
});

test("no built-in file has an illegal token, or ends inside a string", () => {
  const files = readdirSync(at("../../../puzzles"), { recursive: true }).filter((name) => name.endsWith(".puz"));
  assert.ok(files.length > 50);
  for (const file of files) {
    let state = textmate.INITIAL;
    for (const line of read(`../../../puzzles/${file}`).split("\n")) {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      assert.ok(!tokens.some((token) => token.scopes.at(-1).startsWith("invalid")), `${file}: ${line}`);
      state = ruleStack;
    }
    assert.equal(state.depth, 1, file);
  }
});
