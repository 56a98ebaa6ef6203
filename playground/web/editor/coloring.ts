// Colors code without CodeMirror, for an embed's preview and the editor's tooltips.

import { create } from "../dom";
import type { SourceFile } from "../protocol";
import { ispcRules, isSlang, type Rules, slangRules, tokenColors } from "./rules";

const colors: Record<string, string> = tokenColors;

export function colorTokens({ name, text }: SourceFile): HTMLElement[] {
  const rules: Rules = [
    [/^\/\*[\s\S]*?(?:\*\/|$)/, "comment"],
    ...(isSlang(name) ? slangRules : ispcRules),
    [/^\s+|^./su, null],
  ];
  const spans: HTMLElement[] = [];
  for (let rest = text; rest !== "";) {
    const [pattern, style] = rules.find(([pattern]) => pattern.test(rest)) ?? [];
    const token = pattern?.exec(rest)?.[0] || rest;
    const span = create("span", {}, token);
    span.style.color = colors[style ?? ""] ?? "";
    spans.push(span);
    rest = rest.slice(token.length);
  }
  return spans;
}
