import { isKnownIntrinsic } from "../../llvm/intrinsics.js";
import type { Edit } from "../../text/edits.js";
import type { Range } from "../../text/ranges.js";
import { isWildcard } from "../filecheck/patterns.js";
import type { Statement } from "../syntax/statement.js";
import { continuesName, itemsIn, type Span } from "../syntax/tokens.js";
import { typeEnd, typeStart } from "../syntax/types.js";
import { TOP_LEVEL_KEYWORDS } from "../syntax/vocabulary.js";
import { BLOCK_MASK, mangle, mayHavePointerSuffix, remangle, WILDCARD_MASK } from "./mangling.js";

/** A place where an intrinsic is named. The range is the name's, without `@` and quotes. */
export interface IntrinsicUse extends Range {
  /** With the blocks of a check line masked. */
  readonly name: string;
  /** The `(` that follows the name, or -1. */
  readonly open: number;
  readonly first: number;
}

export function intrinsicUseAt(statement: Statement, first: number): IntrinsicUse | undefined {
  const { tokens } = statement;
  const { kind, text, start } = statement.at(first);
  if (kind === "pattern") {
    // In a regex the dots match themselves, among other things.
    const { 0: name = "", index = 0 } = /llvm\.[\w.]+/.exec(text) ?? {};
    return { name, start: start + index, end: start + index + name.length, first, open: -1 };
  }
  if (kind !== "global" && (kind !== "word" || statement.setting !== "check")) return undefined;
  const margin = kind === "word" ? 0 : text[1] === '"' ? 2 : 1;
  let last = first;
  while (continuesName(tokens, last + 1) && !statement.pointerAt(last + 1)) last++;
  let name = margin === 2 ? text.slice(2).replace(/"$/, "") : text.slice(margin);
  for (const part of margin === 2 ? [] : tokens.slice(first + 1, last + 1)) {
    const mask = isWildcard(part.text) ? WILDCARD_MASK : BLOCK_MASK;
    name += part.kind === "pattern" ? mask.repeat(part.text.length) : part.text;
  }
  const open = statement.at(last + 1).text === "(" ? last + 1 : -1;
  return { name, start: start + margin, end: start + margin + name.length, first, open };
}

/** The result and argument types of a call or declaration. */
function typesOfCall({ tokens }: Statement, { first, open }: IntrinsicUse): Span[] {
  const before = tokens[first - 1];
  // A call may spell the whole function type.
  const isFunctionType = before?.text === ")" && tokens[before.partner - 1]?.text !== "addrspace";
  const last = isFunctionType ? before.partner - 1 : first - 1;
  const items = open < 0 ? [] : itemsIn(tokens, open);
  const types = items.map((item) => ({ first: item.first, last: typeEnd(tokens, item.first) }));
  return [{ first: typeStart(tokens, last), last }, ...types].filter((type) => type.first >= 0 && type.last >= 0);
}

/** The declaration that this use is the name of, if it is one. A module in a string may be all on one line. */
export function declarationAround(statement: Statement, { first, open }: IntrinsicUse): Range | undefined {
  let keyword = typeStart(statement.tokens, first - 1) - 1;
  for (; keyword >= 0 && statement.at(keyword).text !== "declare"; keyword--) {
    const { text, partner } = statement.at(keyword);
    if (text === ")" && partner >= 0) keyword = partner;
    else if (/^(?:call|invoke|define|[^\w!].*)$/.test(text)) return undefined;
  }
  if (keyword < 0 || open < 0) return undefined;
  let last = statement.at(open).partner < 0 ? statement.tokens.length - 1 : statement.at(open).partner;
  const startsEntity = (index: number) =>
    TOP_LEVEL_KEYWORDS.has(statement.at(index).text) ||
    (statement.at(index + 1).text === "=" && statement.at(index).kind !== "string");
  while (last + 1 < statement.tokens.length && !startsEntity(last + 1)) last++;
  return { start: statement.at(keyword).start, end: statement.at(last).end };
}

/** Whether the types of the call have a say in its new name. */
export function needsSignature({ name }: IntrinsicUse): boolean {
  return (
    !isKnownIntrinsic(name) ||
    /(?:[\d.]sl?|\df)_|p\d+(?!(?:nxv|[vapif])\d)[a-zA-Z]|p\d+(?:[vap]\d+)+[^\difp]/.test(name)
  );
}

/** The edits of the name, at offsets in it. */
export function renaming(statement: Statement, use: IntrinsicUse): Edit[] {
  if (!mayHavePointerSuffix(use.name)) return [];
  const spellings = new Map<string, string>();
  const { tokens } = statement;
  const types = needsSignature(use) ? typesOfCall(statement, use) : [];
  // An intrinsic with several results is overloaded on the members of its struct.
  const members = types.flatMap(({ first }) => (statement.at(first).text === "{" ? itemsIn(tokens, first) : []));
  for (const type of [...types, ...members]) {
    const typed = mangle(tokens, type, "typed");
    const opaque = mangle(tokens, type, "opaque");
    if (typed === opaque) continue;
    const bare = mangle(tokens, type, "bare");
    for (const spelling of bare === opaque ? [typed] : [typed, bare]) spellings.set(spelling, opaque);
  }
  return remangle(use.name, spellings, isKnownIntrinsic(use.name));
}

/** Equal for two declarations that have the same type once pointers are opaque. */
export function signatureOf(statement: Statement, use: IntrinsicUse): string {
  const isVariadic = statement.at(statement.at(use.open).partner - 1).text === "...";
  return (
    typesOfCall(statement, use).map((type) => mangle(statement.tokens, type, "opaque")) + (isVariadic ? "..." : "")
  );
}
