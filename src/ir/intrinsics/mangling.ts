/** The type suffixes of overloaded intrinsics, such as `.p0i8` and `.v2p1s_struct.nodes`. */

import { checkNesting } from "../../engine/limits.js";
import type { Edit } from "../../text/edits.js";
import type { Token } from "../syntax/lexer.js";
import { itemsIn, type Span, tokenAt } from "../syntax/tokens.js";
import { addressSpaceOf, pointeeEnd } from "../syntax/types.js";

/** In a name from a check line, these stand for each character of a block that is, or is not, a wildcard. */
export const WILDCARD_MASK = "~";
export const BLOCK_MASK = "#";

const SCALARS: Readonly<Record<string, string>> = {
  void: "isVoid",
  half: "f16",
  bfloat: "bf16",
  float: "f32",
  double: "f64",
  x86_fp80: "f80",
  fp128: "f128",
  ppc_fp128: "ppcf128",
  x86_mmx: "x86mmx",
  x86_amx: "x86amx",
  metadata: "Metadata",
};

const COUNT = String.raw`(?:\d+|#+|~+)`;
const SCALAR = new RegExp(String.raw`${Object.values(SCALARS).join("|")}|(?:i|b?f)(?:\d+|#+|(?=~|$))`, "y");
const WRAPPER = new RegExp(`(?:nxv|v|a|p)${COUNT}`, "y");
const OUTER_POINTER = new RegExp(`(?:(?:nxv|v|a)${COUNT})*p${COUNT}`, "y");
const NEXT_SUFFIX = /$|[~#]|\.(?:$|[~#]|(?:nxv|[vapif]|bf)[\d#~]|\d+$|sl?_)/y;

/** Without this, a name stays as it is, and no other becomes it. */
export function mayHavePointerSuffix(name: string): boolean {
  return /p[\d#~]/.test(name);
}

function endOf(pattern: RegExp, name: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(name) ? pattern.lastIndex : -1;
}

/** The end of the mangled type that starts at `start`, or -1. */
function mangledTypeEnd(name: string, start: number, depth: number): number {
  checkNesting(depth);
  let at = start;
  for (let next = endOf(WRAPPER, name, at); next >= 0; next = endOf(WRAPPER, name, at)) at = next;
  const scalar = endOf(SCALAR, name, at);
  if (scalar >= 0) return scalar;
  if (name.startsWith("s_", at)) return structNameEnd(name, at + 2, depth > 0);
  const closer = name.startsWith("sl_", at) ? "s" : name.startsWith("f_", at) ? "f" : "";
  if (!closer) return -1;
  for (at = name.indexOf("_", at) + 1; at >= 0; at = mangledTypeEnd(name, at, depth + 1)) {
    if (name.startsWith("vararg", at)) at += "vararg".length;
    if (name[at] === closer && !/^(?:[_\d]|l_)/.test(name.slice(at + 1, at + 3))) return at + 1;
    // LLVM 3 closed neither.
    if (at === name.length || name[at] === ".") return at;
  }
  return -1;
}

/** A struct's name may hold dots and `s`, so it ends at the first `s` after which the rest makes sense. */
function structNameEnd(name: string, start: number, isNested: boolean): number {
  for (let s = name.indexOf("s", start); s >= 0; s = name.indexOf("s", s + 1)) {
    if (!isNested && endOf(NEXT_SUFFIX, name, s + 1) >= 0) return s + 1;
    if (isNested && /^(?:[fs]+(?:$|\.)|vararg|(?:nxv|[vapif])\d|sl?_)/.test(name.slice(s + 1, s + 12))) return s + 1;
  }
  return -1;
}

function endsSuffix(name: string, offset: number): boolean {
  return offset === name.length || `.${WILDCARD_MASK}${BLOCK_MASK}`.includes(name[offset] as string);
}

/** LLVM reads no suffix of an intrinsic that it knows, so people get away with misspelt ones. Those end where the next starts. */
function pointeeSuffixEnd(name: string, start: number): number {
  const end = mangledTypeEnd(name, start, 0);
  if (end >= 0 && endsSuffix(name, end)) return end;
  if (!/^[a-z][^~#]*$/i.test(name.slice(start))) return -1;
  let next = start;
  while (endOf(NEXT_SUFFIX, name, next) < 0) next++;
  return next;
}

/**
 * The edits that make the suffixes of a name opaque. `spellings` maps the typed manglings of a call's types
 * to their opaque ones. A suffix that is none of them changes only if `isKnown`.
 */
export function remangle(name: string, spellings: ReadonlyMap<string, string>, isKnown: boolean): Edit[] {
  const edits: Edit[] = [];
  const longestFirst = [...spellings].sort(([a], [b]) => b.length - a.length);
  for (let start = name.indexOf(".") + 1; start > 0; start = name.indexOf(".", start) + 1) {
    const spelled = longestFirst.find(
      ([typed]) => name.startsWith(typed, start) && endsSuffix(name, start + typed.length),
    );
    if (spelled) {
      edits.push({ start, end: start + spelled[0].length, text: spelled[1] });
      start += spelled[0].length;
      continue;
    }
    const pointee = isKnown ? endOf(OUTER_POINTER, name, start) : -1;
    const end = pointee < 0 ? -1 : pointeeSuffixEnd(name, pointee);
    if (end < 0) continue;
    edits.push({ start: pointee, end, text: "" });
    start = end;
  }
  return edits;
}

/** How a type is mangled: with `typed` pointers, with `opaque` ones, or as LLVM 4 did, with bare struct names. */
type Scheme = "typed" | "opaque" | "bare";

/** The mangling of a well-formed type. */
export function mangle(tokens: readonly Token[], type: Span, scheme: Scheme, depth = 0): string {
  checkNesting(depth);
  const inner = (span: Span) => mangle(tokens, span, scheme, depth + 1);
  const { first } = type;
  let { last } = type;
  let pointers = "";
  for (; last > first && tokenAt(tokens, last).text === "*"; last = pointeeEnd(tokens, last)) {
    pointers += `p${addressSpaceOf(tokens, last - 1) || 0}`;
    if (scheme === "opaque") return pointers;
  }
  const { text, kind, partner } = tokenAt(tokens, last);
  if (text === "ptr" || tokenAt(tokens, partner - 1).text === "addrspace")
    return `${pointers}p${addressSpaceOf(tokens, last) || 0}`;
  if (kind === "local") {
    const name = /^%\d+$/.test(text) ? "" : text.slice(1).replaceAll('"', "");
    return pointers + (scheme === "bare" ? name : `s_${name}s`);
  }
  if (partner < first || partner > last) return pointers + (Object.hasOwn(SCALARS, text) ? SCALARS[text] : text);
  const members = () => itemsIn(tokens, partner).map(inner).join("").replace("...", "vararg");
  if (text === ")") return `${pointers}f_${inner({ first, last: partner - 1 })}${members()}f`;
  if (text === "}") return `${pointers}sl_${members()}s`;
  const head = tokenAt(tokens, partner + 1).text;
  if (head === "{") return pointers + inner({ first: partner + 1, last: last - 1 });
  const count = head === "vscale" ? partner + 3 : partner + 1;
  const wrapper = text === "]" ? "a" : head === "vscale" ? "nxv" : "v";
  return pointers + wrapper + tokenAt(tokens, count).text + inner({ first: count + 2, last: last - 1 });
}
