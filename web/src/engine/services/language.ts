// What the editor asks of the rules.

import { Analysis, type Position, formatRules } from "puz-solver";
import { remembered } from "./loading.ts";

const analysisOf = remembered((text) => Analysis.of(text));

export const diagnostics = (text: string) => analysisOf(text).diagnostics();
export const completions = (text: string, at: Position) => analysisOf(text).completions(at);
export const hover = (text: string, at: Position) => analysisOf(text).hover(at);
export const signature = (text: string, at: Position) => analysisOf(text).signature(at);
export const format = (text: string) => formatRules(text);
