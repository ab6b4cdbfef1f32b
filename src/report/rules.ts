import { NEWEST_LLVM, OLDEST_LLVM } from "../engine/options.js";
import type { RuleInfo } from "../engine/rule.js";
import { type Colour, paint, type Style, wrapped } from "./style.js";

/** One line a rule; a terminal gets the summaries wrapped. */
export function ruleList(rules: readonly RuleInfo[], style: Style): string {
  const width = Math.max(...rules.map(({ id }) => id.length)) + 2;
  const entryOf = ({ id, summary }: RuleInfo) => {
    const text = style.isTerminal ? wrapped(summary, Math.max(30, style.columns - width)) : summary;
    return `${paint(style, "bold", id.padEnd(width))}${text.replaceAll("\n", `\n${" ".repeat(width)}`)}\n`;
  };
  return rules.map(entryOf).join("");
}

/** `flags` are those that the rule's example needs. */
export function explanation({ id, summary, reason, minLlvm, example }: RuleInfo, flags: string, style: Style): string {
  const prose = (text: string) => wrapped(text, Math.min(style.columns, 100));
  const code = (title: string, colour: Colour, text: string) => {
    const lines = text.trimEnd().split("\n");
    return [paint(style, "bold", title), ...lines.map((line) => line && `  ${paint(style, colour, line)}`)].join("\n");
  };
  const waits = minLlvm > OLDEST_LLVM ? " Under an older one it waits for a later run." : "";
  const setting = [example.file, flags].filter(Boolean).join(", with ");
  const blocks = [
    `${paint(style, "bold", id)}\n${prose(summary)}`,
    prose(reason),
    prose(`LLVM versions: it runs with --min-llvm ${Math.max(minLlvm, OLDEST_LLVM)} to ${NEWEST_LLVM}.${waits}`),
    ...(example.after === undefined
      ? [code(`Reported, and not edited (${setting}):`, "yellow", example.before)]
      : [code(`Before (${setting}):`, "red", example.before), code("After:", "green", example.after)]),
  ];
  return `${blocks.join("\n\n")}\n`;
}
