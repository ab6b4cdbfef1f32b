/** The strings that C and C++ spell: literals that the compiler joins, and those that `<<` or `+` put together. */
import { lexemesOf, type Token, tokensOf } from "../text/c-lexer.js";
import type { Range } from "../text/ranges.js";
import { escapedPieces, type Piece } from "./embedded.js";

interface CppString {
  readonly pieces: readonly Piece[];
  /** Whether `<<` or `+` fills in a part of it. */
  readonly isBuilt: boolean;
}

/** What stands between two `<<` or `+`. A bracket stands for all that it holds. */
type Operand = Token[];

/** The expression that is being read inside one pair of brackets. */
interface Chain {
  operands: Operand[];
  /** Whether the first operand is the stream. */
  isPrinted: boolean;
}

/** After these, another expression starts. */
const SEPARATOR = /^(?:[;,?:]|[-+*/%&|^<>=!]?=|<<=|&&|\|\||return|else|case|throw)$/;
const STRING_CLASS = /^(?:string|string_view|Twine|StringRef)$/;
const FORMAT_CALL = /(?:printf|[fF]ormat\w*|fmt)\s*\([^;"]*$/;
const PLACEHOLDER = /%%|%[-+#\d.]*(?:ll?|z)?[sdiuxXc]|\{\d*\}/g;

/** In a format string a placeholder takes an argument, so it must be neither dropped nor repeated. */
function withPlaceholders(text: string, piece: Piece): Piece[] {
  if (piece.kind !== "text") return [piece];
  const pieces: Piece[] = [];
  let from = piece.start;
  for (const match of text.slice(piece.start, piece.end).matchAll(PLACEHOLDER)) {
    const start = piece.start + match.index;
    if (start > from) pieces.push({ kind: "text", start: from, end: start });
    from = start + match[0].length;
    const range = { start, end: from };
    pieces.push(
      match[0] === "%%" ? { ...range, kind: "escape", value: "%" } : { ...range, kind: "hole", isPure: false },
    );
  }
  return from < piece.end ? [...pieces, { kind: "text", start: from, end: piece.end }] : pieces;
}

function literalPieces(text: string, { start, end }: Range): Piece[] {
  return [...lexemesOf(text, start, end)].flatMap(({ kind, inside }): Piece[] =>
    kind === "raw-string" ? [{ kind: "text", ...inside }] : escapedPieces(text, inside),
  );
}

/** The pieces of each run of literals, with a hole for all else. Any hole may have an effect, or change a type. */
function piecesOf(text: string, operand: Operand): Piece[] {
  const [first] = operand;
  const last = operand.at(-1);
  if (!first || !last) return [];
  const range = { start: first.start, end: last.end };
  if (last.text === "endl") return [{ ...range, kind: "fixed", value: "\n" }];
  if (operand.length === 1 && first.kind === "character") {
    const [piece] = escapedPieces(text, { start: first.start + first.text.indexOf("'") + 1, end: first.end - 1 });
    return [{ ...range, kind: "fixed", value: piece?.kind === "escape" ? piece.value : first.text.slice(-2, -1) }];
  }
  if (!operand.some(({ kind }) => kind === "string")) return [{ ...range, kind: "hole", isPure: false }];
  // Between literals, a name is a macro. Before or after them it is a cast, a keyword or a suffix.
  const inner = operand.slice(
    operand.findIndex(({ kind }) => kind === "string"),
    operand.findLastIndex(({ kind }) => kind === "string") + 1,
  );
  return inner.flatMap((token): Piece[] =>
    token.kind === "string" ? literalPieces(text, token) : [{ ...token, kind: "hole", isPure: false }],
  );
}

function stringOf(text: string, { operands, isPrinted }: Chain): CppString[] {
  const literal = operands.flat().find(({ kind }) => kind === "string");
  if (!literal) return [];
  const isStream = isPrinted && !operands[0]?.includes(literal);
  const pieces = operands.slice(Number(isStream)).flatMap((operand) => piecesOf(text, operand));
  const isFormat = FORMAT_CALL.test(text.slice(Math.max(0, literal.start - 200), literal.start));
  const isBuilt = pieces.some(({ kind }) => kind === "hole");
  return [{ pieces: isFormat ? pieces.flatMap((piece) => withPlaceholders(text, piece)) : pieces, isBuilt }];
}

export function cppStringsIn(text: string, from = 0, to = text.length): CppString[] {
  const strings: CppString[] = [];
  const fresh = (): Chain => ({ operands: [[]], isPrinted: false });
  const outer: Chain[] = [];
  let chain = fresh();
  const finish = (next: Chain) => {
    strings.push(...stringOf(text, chain));
    chain = next;
  };
  for (const token of tokensOf(text, from, to)) {
    const operand = chain.operands.at(-1) as Operand;
    const symbol = token.kind === "punctuator" || token.kind === "word" ? token.text : "";
    if (token.kind === "comment") continue;
    if (token.kind === "directive") {
      // What follows may be another branch of the same expression.
      finish(fresh());
      strings.push(...cppStringsIn(text, token.start + 1, token.end));
    } else if (symbol === "<<" || symbol === "+") {
      chain.isPrinted ||= symbol === "<<" && chain.operands.length === 1;
      chain.operands.push([]);
    } else if (symbol === "{" || symbol === "}" || SEPARATOR.test(symbol)) finish(fresh());
    else if (symbol === "(" || symbol === "[") {
      outer.push(chain);
      chain = fresh();
    } else if (symbol === ")" || symbol === "]") {
      const around = outer.pop() ?? fresh();
      const caller = around.operands.at(-1) as Operand;
      // `std::string("…")` is its literal.
      const isLiteral = chain.operands.length === 1 && operand.every(({ kind }) => kind === "string");
      const isWrapped = isLiteral && text[token.start - 1] === '"' && STRING_CLASS.test(caller.at(-1)?.text ?? "");
      if (isWrapped) {
        caller.splice(0, caller.length, ...operand);
        chain = around;
      } else {
        caller.push(token);
        finish(around);
      }
    } else operand.push(token);
  }
  for (const unclosed of [...outer, fresh()]) finish(unclosed);
  return strings;
}
