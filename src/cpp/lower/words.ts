/** Reduces the tokens of an expression to the words that its shape depends on. */
import { wordSet } from "../../llvm/words.js";
import type { ExpressionParser, Shape } from "../syntax/parser.js";
import { angleCloserOf, type CodeToken, closerOf, findOutside } from "../syntax/tokens.js";
import type { Body } from "./tree.js";

export const UNEVALUATED = wordSet("sizeof alignof _Alignof __alignof__ offsetof noexcept typeid");

const C_KEYWORDS =
  "void bool char short int long signed unsigned float double const volatile struct union enum true false";
const CPP_KEYWORDS = `${C_KEYWORDS} new delete this template typename not and or`;

type Sort = "keyword" | "unevaluated" | "not understood";

const sorted = (words: Iterable<string>, sort: Sort) => Array.from(words, (word) => [word, sort] as const);
const SORTS_IN_C = new Map([...sorted(wordSet(C_KEYWORDS), "keyword"), ...sorted(UNEVALUATED, "unevaluated")]);
const SORTS_IN_CPP = new Map([
  ...SORTS_IN_C,
  ...sorted(wordSet(CPP_KEYWORDS), "keyword"),
  ...sorted(wordSet("throw operator co_await co_yield co_return"), "not understood"),
]);
const NAME = "a";
const ONE_NAME: Shape = { type: "identifier", first: 0, last: 0, children: [] };
/** Before parentheses these are called like functions. */
const CONVERSIONS = wordSet("bool char short int long signed unsigned float double");

/** The shape of some tokens. Word `n` of it stands for the tokens from `starts[n]` up to `starts[n + 1]`. */
export interface Parse {
  readonly shape: Shape;
  readonly starts: readonly number[];
}

/** The last token of a lambda that begins at a bracket, or the bracket if it is an index or a designator. */
function lambdaEnd(tokens: readonly CodeToken[], open: number, end: number, previous: string): number {
  if (/^[a0)\]]$|^"|^(?:delete|this)$/.test(previous)) return open;
  const after = closerOf(tokens, open, end) + 1;
  const brace = /^[=.[]$/.test(tokens[after]?.text ?? "=") ? end : findOutside(tokens, after, end, "{");
  return brace < end ? closerOf(tokens, brace, end) : open;
}

/**
 * A lambda, a block in parentheses, an unevaluated operand and an unexpanded macro are one word each. Few shapes are left
 * once the arguments of calls are taken out, so that is tried first; their reader then parses each by itself.
 */
export function parse(
  parser: ExpressionParser,
  body: Body,
  from: number,
  end: number,
  keepsArguments = false,
): Parse | undefined {
  const { tokens } = body;
  const sorts = body.item.file.isC ? SORTS_IN_C : SORTS_IN_CPP;
  const only = end === from + 1 ? tokens[from] : undefined;
  if (only?.kind === "word" && !sorts.has(only.text) && !only.hides) return { shape: ONE_NAME, starts: [from, end] };
  const words: string[] = [];
  const starts: number[] = [];
  let isEmptied = false;
  let previous = "";
  let templateEnd = -1;
  for (let first = from; first < end; first++) {
    const { kind, text, hides } = tokens[first] as CodeToken;
    const sort = kind === "word" ? sorts.get(text) : undefined;
    if (sort === "not understood") return undefined;
    const following = first + 1 < tokens.length ? (tokens[first + 1] as CodeToken).text : "";
    let word = text;
    let last = first;
    if (kind === "word") {
      if ((hides || sort === "unevaluated") && following === "(") last = closerOf(tokens, first + 1, end);
      else if (sort === "keyword" ? following === "(" && CONVERSIONS.has(text) && !keepsArguments : text !== "sizeof")
        word = NAME;
    } else if (kind !== "punctuator") word = kind === "string" ? '""' : "0";
    // The grammar would take `a < b && c >= d` for an assignment to a template.
    else if (text === ">=" && previous !== ">") word = "<=";
    else if (text === "[") last = lambdaEnd(tokens, first, end, previous);
    else if (text === "<" && previous === NAME && first > templateEnd) templateEnd = angleCloserOf(tokens, first, end);
    else if (text === "(") {
      const isCall = previous === NAME ? first > templateEnd : first === templateEnd + 1 && first > from;
      if (following === "{" && previous !== NAME && previous !== ">" && previous !== "]")
        last = closerOf(tokens, first, end);
      else if (isCall && !keepsArguments) {
        words.push(word);
        starts.push(first);
        word = ")";
        first = last = closerOf(tokens, first, end);
        isEmptied = true;
      }
    }
    if (last >= end) return undefined;
    previous = last > first ? NAME : word;
    words.push(previous);
    starts.push(first);
    first = last;
  }
  starts.push(end);
  if (words.length === 0) return undefined;
  const { shape, emptiesAreCalls } = parser.readingOf(words);
  // Parentheses that turn out to hold no arguments, as in a type, are parsed with all that is in them.
  if (isEmptied && !emptiesAreCalls) return parse(parser, body, from, end, true);
  return shape && { shape, starts };
}
