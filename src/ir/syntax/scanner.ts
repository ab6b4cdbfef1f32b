import type { Range } from "../../text/ranges.js";
import type { Region, Triggers } from "./document.js";
import { lineEndAt } from "./lines.js";
import { OPCODES, TOP_LEVEL_KEYWORDS } from "./vocabulary.js";

/** In bytes. */
const WORTH_SKIPPING = 1024;

/** In regions. */
const BATCH = 256;

const NEWLINE = 1;
const SEMICOLON = 2;
const QUOTE = 3;
const OPEN = 4;
const CLOSE = 5;
const CLASSES = new Uint8Array(256);
for (const [chars, charClass] of [
  ["\n", NEWLINE],
  [";", SEMICOLON],
  ['"', QUOTE],
  ["([{<", OPEN],
  [")]}>", CLOSE],
] as const) {
  for (const char of chars) CLASSES[char.charCodeAt(0)] = charClass;
}

/** A test that never reads itself as IR may write its directives with another marker, or with none. */
const BARE_DIRECTIVE = /\/\/|# |(?:RUN|REQUIRES|XFAIL|CHECK[\w-]*): /y;
const ORDINARY = String.raw`[^\n;"()[\]{}<>]*`;
/** Text whose brackets all close again, and hold no others. The bound keeps the regex's stack small. */
const BALANCED = new RegExp(String.raw`${ORDINARY}(?:[(<[]${ORDINARY}[)>\]]${ORDINARY}){0,32}`, "y");
const DEFINE = /[ \t]*define\b/y;
const DECLARE = /[ \t]*declare\b/y;
const FUNCTION = /[ \t]*de(?:fine|clare)\b/y;
const REST_IS_BLANK = /[ \t\r]*(?:[;\n]|$|[\w.]+:)/y;
const CONTINUATION = /[*(,]|addrspace\b|to\s/y;
const FIRST_WORD = /[a-z][\w.]*:?|#\d/y;

function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

/**
 * Finds the statements and comments of modules that hold a trigger, without lexing. A statement is a
 * line, or several while a bracket is open or an operand is still to come.
 */
export function* scanModules(text: string, modules: readonly Range[], triggers: Triggers): Generator<Region> {
  for (const module of modules) {
    triggers.take(module.start);
    for (let start = module.start; start < module.end && triggers.next < module.end; ) {
      const regions: Region[] = [];
      start = scanBatch(text, start, module.end, triggers, regions);
      for (let i = 0; i < regions.length; i++) yield regions[i] as Region;
    }
  }
}

/** Adds the next regions, and returns where the statement after them starts. */
function scanBatch(text: string, from: number, limit: number, triggers: Triggers, regions: Region[]): number {
  let approached = -1;
  let start = from;
  while (start < limit && triggers.next < limit && regions.length < BATCH) {
    // A function starts afresh, so what lies before the next trigger's function need not be read.
    if (approached !== triggers.next && triggers.next - start > WORTH_SKIPPING) {
      approached = triggers.next;
      start += text.slice(start, approached).lastIndexOf("\ndefine ") + 1;
    }
    start = scanStatement(text, start, limit, triggers, regions);
  }
  return start;
}

/** Adds the regions of one statement, and returns where the next starts. */
function scanStatement(text: string, start: number, limit: number, triggers: Triggers, regions: Region[]): number {
  const firstChar = text[start] as string;
  if (
    firstChar === ";" ||
    (firstChar !== " " && "/#RXC".includes(firstChar) && matchesAt(BARE_DIRECTIVE, text, start))
  ) {
    const end = Math.min(lineEndAt(text, start), limit);
    if (triggers.take(end)) regions.push({ kind: "comment", start: start + Number(firstChar === ";"), end });
    return end + 1;
  }
  const before = regions.length;
  let depth = 0;
  let isHit = false;
  let end = limit;
  // Most lines are passed in one step.
  let i = matchesAt(BALANCED, text, start) && BALANCED.lastIndex <= limit ? BALANCED.lastIndex : start;
  for (; i < limit; i++) {
    const charClass = CLASSES[text.charCodeAt(i)];
    if (!charClass) continue;
    if (charClass === OPEN) {
      if (depth > 0 || !opensBody(text, start, i)) depth++;
    } else if (charClass === CLOSE) {
      if (depth > 0) depth--;
    } else if (charClass === QUOTE) {
      const close = text.indexOf('"', i + 1);
      if (close >= 0 && close < limit) i = close;
    } else {
      const codeEnd = i;
      if (triggers.take(i)) isHit = true;
      if (charClass === SEMICOLON) {
        i = Math.min(lineEndAt(text, i), limit);
        if (triggers.take(i)) regions.push({ kind: "comment", start: codeEnd + 1, end: i });
      }
      // A bracket that is never closed costs no more than its function.
      const goesOn = depth > 0 ? !matchesAt(FUNCTION, text, i + 1) : continues(text, start, codeEnd, i + 1);
      if (goesOn && i < limit - 1) continue;
      end = codeEnd;
      break;
    }
  }
  if (triggers.take(end)) isHit = true;
  if (isHit && end > start) {
    // A statement comes before the comments in it.
    if (regions.length === before) regions.push({ kind: "code", start, end });
    else regions.splice(before, 0, { kind: "code", start, end });
  }
  return i + 1;
}

function opensBody(text: string, start: number, brace: number): boolean {
  if (text[brace] !== "{" || !matchesAt(REST_IS_BLANK, text, brace + 1)) return false;
  if (matchesAt(DEFINE, text, start)) return true;
  // The header may have begun on an earlier line; a type or a constant never starts with these words.
  return /^\s*(?:$|personality|prefix|prologue|gc|section|comdat|align|no|#|!dbg)/.test(text.slice(start, brace));
}

function continues(text: string, start: number, end: number, nextLine: number): boolean {
  let last = end - 1;
  while (last >= start && text.charCodeAt(last) <= 32) last--;
  if (last < start) return false;
  if (text[last] === "," || text[last] === "=") return true;
  let first = nextLine;
  while (text[first] === " " || text[first] === "\t") first++;
  const char = text[first];
  if (char === "%" || char === ";" || char === "\n" || char === "!") return false;
  return matchesAt(CONTINUATION, text, first) || (matchesAt(DECLARE, text, start) && isDeclarationTail(text, first));
}

/** Attributes may follow a declaration on lines of their own. */
function isDeclarationTail(text: string, offset: number): boolean {
  FIRST_WORD.lastIndex = offset;
  const word = FIRST_WORD.exec(text)?.[0];
  return word !== undefined && !word.endsWith(":") && !OPCODES.has(word) && !TOP_LEVEL_KEYWORDS.has(word);
}
