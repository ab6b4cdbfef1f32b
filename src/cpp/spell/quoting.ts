/** Code as its author wrote it, for a message or to repeat it. */
import { tokensOf } from "../../text/c-lexer.js";
import { type Expr, tokenAt } from "../lower/tree.js";
import type { SourceFile } from "../syntax/source-file.js";
import { writtenAs } from "../syntax/tokens.js";

/** Source text on one line, without its comments. */
export function flattened({ text }: SourceFile, start: number, end: number): string {
  const tokens = tokensOf(text, start, end).filter(({ kind }) => kind !== "comment");
  return tokens
    .map((token, index) => {
      const previous = tokens[index - 1];
      const gap = previous ? text.slice(previous.end, token.start) : "";
      const isBreak =
        /[\r\n/]/.test(gap) && (/^(?:\(|\.|->)$/.test(previous?.text ?? "") || /^(?:\)|\.|->|,)$/.test(token.text));
      return (gap === "" || isBreak ? "" : " ") + token.text;
    })
    .join("");
}

/** An expression as its author wrote it, for a message. */
export function textOf({ body, first, last }: Expr): string {
  const [written] = writtenAs(tokenAt(body, first), tokenAt(body, last)).filter(({ frame }) => frame.file.path !== "");
  return written
    ? flattened(written.frame.file, written.start, written.end)
    : body.tokens
        .slice(first, last + 1)
        .map(({ text }) => text)
        .join(" ");
}

export function quoted(expr: Expr): string {
  const text = textOf(expr);
  return `\`${text.length > 60 ? `${text.slice(0, 57)}...` : text}\``;
}
