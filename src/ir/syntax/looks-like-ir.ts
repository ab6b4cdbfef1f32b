/** Tells IR from what shares its comments and strings: prose, C, assembly and arithmetic. */
import { lex, type Token, type TokenKind } from "./lexer.js";
import { continuesName, nameEnd, tokenAt } from "./tokens.js";
import { typeEnd, typeStart } from "./types.js";
import { COMMON_TYPE_WORDS, isKeyword, isTypeWord, OPCODES } from "./vocabulary.js";

/** In tokens, up to the name of the function. */
const LONGEST_HEADER = 100;
const GLOBAL_KINDS = new Set(["global", "constant", "alias", "ifunc"]);

export function isForeignWord(tokens: readonly Token[], index: number): boolean {
  const { kind, text } = tokenAt(tokens, index);
  return kind === "word" && !isKeyword(text) && !continuesName(tokens, index) && !continuesName(tokens, index + 1);
}

/** Whether the tokens begin as an instruction, a function or a global does. */
export function startsLikeIr(tokens: readonly Token[]): boolean {
  const head = tokenAt(tokens, 0);
  const equals = nameEnd(tokens, 0) + 1;
  if (head.kind !== "word" && tokenAt(tokens, equals).text === "=") {
    const next = tokenAt(tokens, equals + 1);
    if (head.kind === "metadata") return next.kind === "metadata" || next.text === "distinct";
    if (head.kind !== "global" && (OPCODES.has(next.text) || next.text === "type")) return true;
    return head.kind !== "local" && tokens.some(({ text }) => GLOBAL_KINDS.has(text));
  }
  if (head.text === "define" || head.text === "declare") {
    const name = tokens.findIndex(({ kind }) => kind === "global");
    const isHeader = typeStart(tokens, name - 1) > 0 && tokenAt(tokens, nameEnd(tokens, name) + 1).text === "(";
    return isHeader && !tokens.some((_, i) => i < name && isForeignWord(tokens, i));
  }
  if (!OPCODES.has(head.text) || tokens.some((_, i) => isForeignWord(tokens, i))) return false;
  const hasOperand = tokens.some(({ kind, text }) => isName(kind) || text === "null" || text === "undef");
  const hasType = tokens.some((token) => isStructName(token) || (token.kind === "word" && isTypeWord(token.text)));
  // Assembly has `call` and `add` too, but no types.
  return hasOperand && (hasType || IR_ONLY_OPCODES.test(head.text));
}

/** Whether the tokens begin as IR does, whatever follows. */
export function hasIrHead(tokens: readonly Token[]): boolean {
  const { kind, text } = tokenAt(tokens, 0);
  if (kind === "word")
    return (
      IR_ONLY_OPCODES.test(text) || (/^(?:ret|call|tail)$/.test(text) && tokens.some(({ kind }) => kind === "global"))
    );
  return startsLikeIr(tokens);
}

/** Whether a function is defined anywhere in the tokens. */
export function definesFunction(tokens: readonly Token[]): boolean {
  return tokens.some(({ text }, i) => text === "define" && startsLikeIr(tokens.slice(i, i + LONGEST_HEADER)));
}

/** Whether the tokens are a pointer type with its value, such as `i8* @name`. */
function isTypedValue(tokens: readonly Token[]): boolean {
  const last = tokenAt(tokens, 0).kind === "pattern" ? -1 : typeEnd(tokens, 0);
  const { kind, text } = tokenAt(tokens, last + 1);
  const hasValue = kind === "global" || text === "blockaddress" || text === "getelementptr" || text === "bitcast";
  return tokenAt(tokens, last).text === "*" && hasValue && !tokens.some((_, i) => isForeignWord(tokens, i));
}

export function isIrLine(line: string): boolean {
  const tokens = lex(line, { start: 0, end: line.length }, "code");
  return startsLikeIr(tokens) || isTypedValue(tokens);
}

export function isName(kind: TokenKind): boolean {
  return kind === "local" || kind === "global" || kind === "pattern";
}

function isStructName({ kind, text }: Token): boolean {
  return kind === "local" && /^%(?:"|(?:struct|class|union|opencl)\.)/.test(text);
}

/** Whether nothing but IR spells the token. */
export function isOnlyIr(token: Token): boolean {
  if (token.kind !== "word") return isStructName(token);
  const { text } = token;
  return text === "addrspace" || text === "x" || (isTypeWord(text) && !COMMON_TYPE_WORDS.has(text));
}

export const IR_ONLY_OPCODES =
  /^(?:define|declare|alloca|load|store|getelementptr|bitcast|addrspacecast|ptrtoint|inttoptr|phi|icmp|invoke|cmpxchg|atomicrmw|va_arg)$/;

export function mentionsIr(tokens: readonly Token[]): boolean {
  return tokens.some(
    (token, i) =>
      isOnlyIr(token) ||
      IR_ONLY_OPCODES.test(token.text) ||
      (token.kind === "global" && tokenAt(tokens, i - 1).end !== token.start),
  );
}
