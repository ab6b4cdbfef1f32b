import type { Range } from "./mask.js";

/** The text before a brace that opens a class, a namespace or another scope of declarations. */
export const SCOPE_HEAD = /\b(?:class|struct|union|enum|namespace)\b(?:[^()=]|<[^<>]*>)*$|\bextern\s*" *"\s*$/;

/**
 * Cuts a scope into its declarations by punctuation alone, so that each can be parsed when it is needed.
 * Where a cut is in doubt there is none. `blocks` maps an opening brace to its closing one.
 */
export function splitItems(code: string, { start, end }: Range, blocks: ReadonlyMap<number, number>): Range[] {
  const items: Range[] = [];
  let from = start;
  let depth = 0;
  const cut = (to: number) => {
    while (from < to && code.charCodeAt(from) <= 0x20) from++;
    if (from < to) items.push({ start: from, end: to });
    from = to;
    depth = 0;
  };
  const punctuation = /[;{}()]/g;
  const continuation = /\s*(?:[;,{).]|catch\b)/y;
  punctuation.lastIndex = start;
  while (punctuation.test(code) && punctuation.lastIndex <= end) {
    const at = punctuation.lastIndex - 1;
    const close = code[at] === "{" ? blocks.get(at) : undefined;
    if (close !== undefined) {
      continuation.lastIndex = punctuation.lastIndex = close + 1;
      const head = code.slice(from, at);
      const isType = !/\b(?:namespace|extern)\b[^()]*$/.test(head) && SCOPE_HEAD.test(head);
      if (depth === 0 && !isType && !continuation.test(code)) cut(close + 1);
    } else if (code[at] === ";") cut(at + 1);
    else depth += code[at] === "(" || code[at] === "{" ? 1 : -1;
  }
  cut(end);
  return items;
}
