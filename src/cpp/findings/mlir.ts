/** The typed pointers of MLIR's LLVM dialect. Nothing is edited there, so their spelling is evidence enough. */
import { type Token, tokensOf } from "../../text/c-lexer.js";
import { query } from "../index/project.js";
import type { SourceFile } from "../syntax/source-file.js";
import { closerOf } from "../syntax/tokens.js";

export type MlirUse = "construction" | "query";

const CLASS = "LLVMPointerType";
const LIKE_A_CONTEXT = /(?:context|ctx)_?(?:\(\))?$/i;

/** The text of the first argument after a parenthesis. */
function firstArgument(tokens: readonly Token[], open: number): string {
  let end = open + 1;
  while (tokens[end] && !/^[,)]$/.test(tokens[end]?.text ?? ""))
    end = /^[([{]$/.test(tokens[end]?.text ?? "") ? Math.max(closerOf(tokens, end), end) + 1 : end + 1;
  return tokens
    .slice(open + 1, end)
    .map(({ text }) => text)
    .join("");
}

/** The variable that is declared with the class at a token, or as `auto` with a cast to it. */
function variableAt(tokens: readonly Token[], at: number): string | undefined {
  const next = tokens[at + 1 + Number(tokens[at + 1]?.text === "&")];
  if (next?.kind === "word") return next.text;
  const start = tokens.findLastIndex(({ text }, index) => index < at && /^(?:[;{}]|auto)$/.test(text));
  return tokens[start]?.text === "auto" && tokens[start + 2]?.text === "=" ? tokens[start + 1]?.text : undefined;
}

/** By the offset of the name that is called. */
export const mlirUsesIn = query((_, { text }: SourceFile): ReadonlyMap<number, MlirUse> => {
  const tokens = tokensOf(text).filter(({ kind }) => kind !== "comment");
  const textAt = (index: number) => tokens[index]?.text ?? "";
  const uses = new Map<number, MlirUse>();
  const addQueryAfter = (index: number) => {
    if (textAt(index + 1) === "." && textAt(index + 2) === "getElementType")
      uses.set(tokens[index + 2]?.start ?? 0, "query");
  };
  let variables = new Set<string | undefined>();
  let depth = 0;
  tokens.forEach(({ text: word, start }, at) => {
    depth += Number(word === "{") - Number(word === "}");
    // A function ends at a brace in the first column, also inside a namespace.
    if (word === "}" && (depth === 0 || text[start - 1] === "\n")) variables = new Set();
    if (variables.has(word)) addQueryAfter(at);
    if (word !== CLASS) return;
    if (textAt(at + 1) === "::") {
      const isTyped = textAt(at + 2) === "get" && !LIKE_A_CONTEXT.test(firstArgument(tokens, at + 3));
      if (isTyped) uses.set(start, "construction");
    } else if (textAt(at + 1) === ">" && textAt(at + 2) === "(") {
      const close = closerOf(tokens, at + 2);
      addQueryAfter(close);
      if (textAt(close + 1) !== ".") variables.add(variableAt(tokens, at));
    } else if (textAt(at + 1) !== "(") variables.add(variableAt(tokens, at));
  });
  return uses;
});
