/** Finds the calls that need or take an element type, by their names alone. */
import type { Token } from "../text/c-lexer.js";
import { type Arguments, argumentsAt, spelled } from "./arguments.js";
import { CALLS, type Call } from "./calls.js";
import { type CodeToken, type Run, runsOf } from "./code.js";

export interface SourceSite {
  readonly name: string;
  readonly call: Call;
  readonly run: Run;
  /** The index in the run of the function's name. */
  readonly index: number;
  readonly token: CodeToken;
  /** The offset of the name with its qualifiers and any `new`. */
  readonly start: number;
  /** Absent where the function is named but not called, as in an argument of a macro. */
  readonly arguments?: Arguments;
  /** The statement up to the call. */
  readonly lead: string;
}

// Of `Owner::Create`, the owner is the rarer word.
const TRIGGERS = new RegExp([...CALLS.keys()].map((name) => name.replace(/^new |::.*/, "")).join("|"));
const BEFORE_AN_EXPRESSION = /^(?:return|else|do|throw|new|co_return|co_yield|co_await)$/;
const AFTER_PARAMETERS = /^(?:\{|const|override|final|noexcept)$/;
const STATEMENT_EDGE = /^[;{}]$/;
const LONGEST_LEAD = 24;

/** The table's name for the word at an index, and the index at which its qualifiers start. */
function nameAt(tokens: readonly Token[], index: number): { name: string; start: number } {
  const textAt = (at: number) => tokens[at]?.text ?? "";
  let start = index;
  while (textAt(start - 1) === "::") {
    const isQualifier = tokens[start - 2]?.kind === "word" && !BEFORE_AN_EXPRESSION.test(textAt(start - 2));
    start -= isQualifier ? 2 : 1;
  }
  const word = textAt(index);
  const qualified = start < index - 1 ? `${textAt(index - 2)}::${word}` : word;
  return { name: textAt(start - 1) === "new" ? `new ${word}` : CALLS.has(qualified) ? qualified : word, start };
}

/** Whether a result type comes before the name, or a body after the brackets. */
function isDeclaration(tokens: readonly Token[], start: number, given: Arguments | undefined): boolean {
  if (/^(?:\.|->)$/.test(tokens[start - 1]?.text ?? "")) return false;
  let before = start - 1;
  while (tokens[before]?.kind === "directive" || /^[*&]$/.test(tokens[before]?.text ?? "")) before--;
  const { kind, text = "" } = tokens[before] ?? {};
  if (kind === "word" ? !BEFORE_AN_EXPRESSION.test(text) : text === ">") return true;
  return given !== undefined && AFTER_PARAMETERS.test(tokens[given.end + 1]?.text ?? "");
}

function leadOf(tokens: readonly Token[], index: number): string {
  const near = tokens.slice(Math.max(0, index - LONGEST_LEAD), index);
  return spelled(
    near.slice(1 + near.findLastIndex(({ kind, text }) => kind === "directive" || STATEMENT_EDGE.test(text))),
  );
}

function siteAt(run: Run, index: number): SourceSite | undefined {
  const { tokens } = run;
  const { name, start } = nameAt(tokens, index);
  const call = CALLS.get(name);
  // A macro that stands in for one of the C API's functions is probed where it is used.
  if (!call || CALLS.get(run.macro?.name ?? "")?.api === "c") return undefined;
  const isCalled = tokens[index + 1]?.text === "(";
  const given = isCalled ? argumentsAt(tokens, index + 1) : undefined;
  if (isDeclaration(tokens, start, given)) return undefined;
  if (given) {
    const operand = given.list[call.position];
    if (!operand || (operand.tokens.length === 0 && given.branches === 1)) return undefined;
    if (operand.tokens[0]?.kind === "string") return undefined;
  } else if (!isCalled && call.api === "c++") {
    // A bare word may be anything. These two ways to pass a method on are the ones that can end in a call.
    const isAddress = start < index && tokens[start - 1]?.text === "&";
    const isMacroArgument =
      /^[(,]$/.test(tokens[start - 1]?.text ?? "") && /^[,)]$/.test(tokens[index + 1]?.text ?? "");
    if (!isAddress && !isMacroArgument) return undefined;
  }
  const first = tokens[name.startsWith("new ") ? start - 1 : start] as Token;
  const token = tokens[index] as CodeToken;
  return { name, call, run, index, token, start: first.start, arguments: given, lead: leadOf(tokens, index) };
}

/** In the order of the text. */
export function sitesIn(path: string, text: string): SourceSite[] {
  if (!TRIGGERS.test(text)) return [];
  return runsOf(text)
    .flatMap((run) => run.tokens.flatMap(({ kind }, index) => (kind === "word" && siteAt(run, index)) || []))
    .filter(({ call }) => call.api === "c" || !path.endsWith(".c"))
    .sort((a, b) => a.token.start - b.token.start);
}
