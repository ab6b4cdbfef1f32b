/** Reads the types and the names in a declaration from its tokens. */
import { wordSet } from "../../llvm/words.js";
import type { Token } from "../../text/c-lexer.js";
import { angleCloserOf, closerOf, looksLikeMacro, nestingOf } from "./tokens.js";

/** A type as it is written. */
export interface TypeName {
  readonly name: string;
  readonly qualifier: readonly string[];
  readonly args: readonly TypeName[];
  /** For `vector<T>::iterator`: the container. */
  readonly within?: TypeName;
  /** An array counts as one more. */
  readonly pointers: number;
  readonly isArray?: boolean;
  readonly isReference?: boolean;
  /** For each level from the named type outwards, a bit that says whether it is `const`. */
  readonly constness: number;
}

export interface Specifiers {
  readonly type: TypeName;
  /** Such as `static` and `virtual`. */
  readonly keywords: readonly string[];
  /** The first and the last token of the type's name. */
  readonly first: number;
  readonly last: number;
  readonly next: number;
}

export interface Declarator {
  readonly type: TypeName;
  /** Empty if it declares no name. */
  readonly name: string;
  readonly qualifier: readonly string[];
  readonly nameAt: number;
  /** The token of an array's length, if that is one token. */
  readonly length?: string;
  readonly next: number;
}

export interface Parameter extends Declarator {
  readonly first: number;
  readonly end: number;
  readonly hasDefault: boolean;
  readonly isPack: boolean;
}

const KEYWORDS = wordSet(`static extern inline virtual explicit friend typedef constexpr mutable register thread_local
  volatile typename struct class union enum __inline __inline__ __restrict __restrict__ restrict __extension__`);
export const TYPE_OPERATORS = wordSet("decltype typeof __typeof __typeof__");
const ATTRIBUTES = wordSet("__attribute__ __declspec alignas _Alignas");
const NO_TYPES = wordSet(`return new delete throw goto else case default if for while do switch break continue sizeof
  this nullptr true false operator using namespace not and or co_return co_await co_yield try catch asm`);

const NONE: readonly never[] = [];

/** All types are made by these two functions, and so have one layout. */
export function named(name: string, within?: TypeName, args: readonly TypeName[] = NONE): TypeName {
  const qualifier = within ? within.qualifier.concat(within.name) : NONE;
  return { name, qualifier, args, within, pointers: 0, isArray: undefined, isReference: undefined, constness: 0 };
}

function declared(
  base: TypeName,
  pointers: number,
  constness: number,
  isReference?: boolean,
  isArray?: boolean,
): TypeName {
  const { name, qualifier, args, within } = base;
  const isSame =
    pointers === base.pointers &&
    constness === base.constness &&
    isReference === base.isReference &&
    isArray === base.isArray;
  return isSame ? base : { name, qualifier, args, within, pointers, isArray, isReference, constness };
}

export const UNNAMED = named("");
const BUILT_IN = new Map(
  Array.from(wordSet("void bool char short int long signed unsigned float double auto wchar_t"), (name) => [
    name,
    named(name),
  ]),
);

/** Past the attributes at an index. */
export function skipAttributes(tokens: readonly Token[], from: number): number {
  const text = tokens[from]?.text ?? "";
  if (text === "[" && tokens[from + 1]?.text === "[") return skipAttributes(tokens, closerOf(tokens, from) + 1);
  return ATTRIBUTES.has(text) ? skipAttributes(tokens, closerOf(tokens, from + 1) + 1) : from;
}

/** A name with its qualifiers and template arguments. */
export function readName(tokens: readonly Token[], from: number, end: number) {
  let type: TypeName | undefined;
  let nameAt = from;
  let index = tokens[from]?.text === "::" ? from + 1 : from;
  for (;;) {
    if (tokens[index]?.text === "template") index++;
    const token = tokens[index];
    if (index >= end || token?.kind !== "word" || NO_TYPES.has(token.text)) break;
    nameAt = index++;
    const close = tokens[index]?.text === "<" ? angleCloserOf(tokens, index, end) : -1;
    const args = close < 0 ? UNNAMED.args : readParameters(tokens, index, close).map((each) => each.type);
    type = named(token.text, type, args);
    if (close >= 0) index = close + 1;
    const following = tokens[index + 1];
    if (tokens[index]?.text !== "::" || following?.kind !== "word" || following.text === "operator") break;
    index++;
  }
  return type && { type, nameAt, next: index };
}

/** What stands before the first declarator. Of two names in a row, one is a macro that decorates the other. */
export function readSpecifiers(tokens: readonly Token[], from: number, end: number): Specifiers | undefined {
  let keywords: readonly string[] = NONE;
  let type: TypeName | undefined;
  let first = from;
  let last = from;
  let constness = 0;
  let index = from;
  for (; index < end; index++) {
    index = skipAttributes(tokens, index);
    if (index >= tokens.length) break;
    const { text, kind } = tokens[index] as Token;
    if (text === "const") constness = 1;
    else if (KEYWORDS.has(text) || (kind === "string" && keywords.includes("extern"))) keywords = keywords.concat(text);
    else if (BUILT_IN.has(text)) {
      if (!BUILT_IN.has(type?.name ?? "")) {
        type = BUILT_IN.get(text);
        first = index;
      }
      last = index;
    } else if (!type && TYPE_OPERATORS.has(text)) {
      [type, first] = [named("decltype"), index];
      last = index = closerOf(tokens, index + 1, end);
    } else {
      const name = readName(tokens, index, end);
      if (!name) break;
      const after = name.next < end ? tokens[name.next] : undefined;
      const isBeforeName = after?.kind === "word" || after?.text === "*" || after?.text === "&";
      const replaces = type && isBeforeName && looksLikeMacro(type.name) && after?.text !== "operator";
      if (type && !replaces && !(isBeforeName && looksLikeMacro(name.type.name))) break;
      if (!type || replaces) {
        type = name.type;
        first = index;
        last = name.next - 1;
      }
      index = name.next - 1;
    }
  }
  return type && { type: constness ? declared(type, 0, constness) : type, keywords, first, last, next: index };
}

/** The stars, the name and the brackets of one declarator. It stops at a function's parameters or an initializer. */
export function readDeclarator(tokens: readonly Token[], from: number, end: number, base: TypeName): Declarator {
  let { pointers, constness, isReference } = base;
  let index = from;
  for (; index < end; index++) {
    const { text } = tokens[index] as Token;
    if (text === "*") pointers++;
    else if (text === "&" || text === "&&") isReference = true;
    else if (text === "const") constness |= 1 << pointers;
    else if (text !== "..." && !KEYWORDS.has(text)) break;
  }
  if (tokens[index]?.text === "(" && /^[*&]$/.test(tokens[index + 1]?.text ?? "")) {
    const close = closerOf(tokens, index, end);
    if (/^[([]$/.test(tokens[close + 1]?.text ?? "")) {
      // A pointer to a function or an array is of no type that the analysis follows.
      const inner = readDeclarator(tokens, index + 1, close, UNNAMED);
      return { ...inner, next: closerOf(tokens, close + 1, end) + 1 };
    }
  }
  const name = readName(tokens, index, end);
  let next = name?.next ?? index;
  let isArray = base.isArray;
  let length: string | undefined;
  while (next < end && tokens[next]?.text === "[" && tokens[next + 1]?.text !== "[") {
    const close = closerOf(tokens, next, end);
    if (!isArray && close === next + 2) length = tokens[next + 1]?.text;
    [isArray, pointers, next] = [true, pointers + 1, close + 1];
  }
  return {
    type: declared(base, pointers, constness, isReference, isArray),
    name: name?.type.name ?? "",
    qualifier: name?.type.qualifier ?? UNNAMED.qualifier,
    nameAt: name?.nameAt ?? index,
    length,
    next: skipAttributes(tokens, next),
  };
}

/** The index of the next comma that is outside brackets and template arguments, or `end`. */
export function commaAfter(tokens: readonly Token[], from: number, end: number): number {
  for (let index = from; index < end; index++) {
    const { text } = tokens[index] as Token;
    if (text.length > 1) continue;
    if (text === ",") return index;
    if (nestingOf(tokens[index] as Token) > 0) index = closerOf(tokens, index, end);
    else if (text === "<" && tokens[index - 1]?.kind === "word")
      index = Math.max(index, angleCloserOf(tokens, index, end));
  }
  return end;
}

/** The parameters, or the template arguments, between two brackets. */
export function readParameters(tokens: readonly Token[], open: number, close: number): Parameter[] {
  const parameters: Parameter[] = [];
  if (close === open + 2 && tokens[open + 1]?.text === "void") return parameters;
  for (let first = open + 1; first < close; ) {
    const end = commaAfter(tokens, first, close);
    const specifiers = readSpecifiers(tokens, first, end);
    const declarator = readDeclarator(tokens, specifiers?.next ?? first, end, specifiers?.type ?? UNNAMED);
    const { name, qualifier, nameAt, next, type: written } = declarator;
    // A parameter that is written as an array is a pointer.
    const type = written.isArray ? declared(written, written.pointers, written.constness) : written;
    const hasDefault = next < end && tokens[next]?.text === "=";
    const isPack = tokens[nameAt - 1]?.text === "..." || tokens[end - 1]?.text === "...";
    parameters.push({ type, name, qualifier, nameAt, next, first, end, hasDefault, isPack });
    first = end + 1;
  }
  return parameters;
}

/** The type that some tokens spell, as in a cast. */
export function readType(tokens: readonly Token[], from: number, end: number): TypeName {
  const specifiers = readSpecifiers(tokens, from, end);
  return specifiers ? readDeclarator(tokens, specifiers.next, end, specifiers.type).type : UNNAMED;
}

/** Whether the parentheses after a name hold a value, as in `Type Name(1)` and `Type Name("text")`, and no parameters. */
export const opensValue = (tokens: readonly Token[], open: number): boolean =>
  /^[\d"'*]/.test(tokens[open + 1]?.text ?? "");

export interface FunctionHead extends Pick<Declarator, "type" | "name" | "qualifier" | "nameAt"> {
  readonly keywords: readonly string[];
  readonly open: number;
  readonly close: number;
}

/** Past `template <...>`, as often as it stands at an index. */
export function skipTemplateHeads(tokens: readonly Token[], from: number): number {
  if (tokens[from]?.text !== "template" || tokens[from + 1]?.text !== "<") return from;
  return skipTemplateHeads(tokens, Math.max(from + 1, angleCloserOf(tokens, from + 1)) + 1);
}

/** The names of the parameters in the template heads that some tokens begin with. */
export function templateParametersIn(tokens: readonly Token[]): string[] {
  return tokens
    .slice(0, skipTemplateHeads(tokens, 0))
    .flatMap(({ kind, text }, index) => (kind === "word" && /^[,>=]$/.test(tokens[index + 1]?.text ?? "") ? text : []));
}

/** Reads up to the end of a function's parameters. A constructor, a destructor and a conversion have no type. */
export function readFunctionHead(tokens: readonly Token[], from: number, end: number): FunctionHead | undefined {
  let open = from;
  for (; open < end; open++) {
    open = skipAttributes(tokens, open);
    const text = tokens[open]?.text;
    if (text === "operator") {
      for (open += 2; open < end && tokens[open]?.text !== "("; ) open++;
      break;
    }
    if (text === "decltype") open = closerOf(tokens, open + 1, end);
    else if (text === "<") open = Math.max(open, angleCloserOf(tokens, open, end));
    else if (text === "(" || text === "=" || text === "{" || text === "[") break;
  }
  if (open >= end || tokens[open]?.text !== "(") return undefined;
  const close = closerOf(tokens, open, end);
  let special = -1;
  for (let index = open - 1; index >= from; index--)
    if (tokens[index]?.text === "operator" || tokens[index]?.text === "~") special = index;
  const specifiers = readSpecifiers(tokens, from, special < 0 ? open : special);
  const keywords = specifiers?.keywords ?? tokens.slice(from, open).map(({ text }) => text);
  const declarator =
    specifiers && readDeclarator(tokens, specifiers.next, special < 0 ? open : special, specifiers.type);
  if (special >= 0) {
    const name = tokens
      .slice(special, open)
      .map(({ text }) => text)
      .join("");
    const owner = declarator?.name ? declarator : tokens[special - 1]?.text === "::" ? specifiers?.type : undefined;
    const qualifier = owner ? [...owner.qualifier, owner.name] : [];
    const type = declarator && owner !== specifiers?.type ? declarator.type : UNNAMED;
    return { type, name, qualifier, nameAt: special, keywords, open, close };
  }
  if (!specifiers || !declarator) return undefined;
  if (declarator.name) {
    const { type, name, qualifier, nameAt, next } = declarator;
    return next === open ? { type, name, qualifier, nameAt, keywords, open, close } : undefined;
  }
  if (specifiers.next !== open || BUILT_IN.has(specifiers.type.name) || tokens[close + 1]?.text === "(")
    return undefined;
  const { name, qualifier } = specifiers.type;
  return { type: UNNAMED, name, qualifier, nameAt: specifiers.last, keywords, open, close };
}
