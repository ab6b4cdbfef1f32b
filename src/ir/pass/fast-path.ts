/**
 * Most lines need nothing but `T*` respelled, for a `T` of a word or so. Those are read straight from
 * the text, which is several times quicker than lexing them. Any doubt leaves a line to the lexer.
 */
import type { Edit } from "../../text/edits.js";
import type { Range } from "../../text/ranges.js";
import type { IrFile } from "../file.js";
import type { Directive } from "../filecheck/directives.js";
import { changesGeps } from "../filecheck/stale.js";
import { mayHavePointerSuffix } from "../intrinsics/mangling.js";
import { elementTypeArgument } from "../intrinsics/table.js";
import { foldsCasts } from "../lit/run-lines.js";
import { opaqueSpelling } from "../syntax/types.js";
import { TYPED_ATTRIBUTES } from "../syntax/vocabulary.js";

/** In bytes. It is too short to pass the limit on nesting. */
const LONGEST_LINE = 1000;

const anyOf = (...patterns: string[]) => new RegExp(patterns.join("|"));

// What concerns any rule but the one that respells types.
const IN_ANY_LINE = String.raw`[";\x01]|(?:${[...TYPED_ATTRIBUTES].join("|")}|callbr|alias)\b`;
const CONSTANT = String.raw`(?:bitcast|getelementptr|inbounds)\s*\(`;
const NO_LEADING_TYPE = String.raw`(?:load|getelementptr)\b[^,]*(?:\*(?![*,])|ptr)`;
const UNUSUAL_BLOCK = String.raw`\{\{(?!\.\*\}\})|\[\[(?!\w+(?::%?\.[*+])?\]\])|:(?<!\[\[\w+:)`;
const DOUBTFUL_CHECK = String.raw`bitcast|\bto\b| \*|\*\s*(?:-?\d|getelementptr)|\*[%@]|[sS][cC][eE][vV]`;

const SPECIAL_CODE = anyOf(IN_ANY_LINE, CONSTANT, NO_LEADING_TYPE);
const SPECIAL_CHECK = anyOf(SPECIAL_CODE.source, UNUSUAL_BLOCK, DOUBTFUL_CHECK);

const SCALAR = String.raw`(?:i\d+|float|double|half|%[\w.$-]+)`;
const POINTEE = String.raw`(?:${SCALAR}|<(?:vscale x )?\d+ x ${SCALAR}>|\[\d+ x ${SCALAR}\])`;
const POINTER = new RegExp(String.raw`${POINTEE}(?: addrspace\((?:0|[1-9]\d*)\))? ?\*+(?![^ \t\r\n,)>\]%@])`, "y");
const QUALIFIER = " addrspace(";

const [TAB, SPACE, OPEN, CLOSE, GREATER, CLOSE_SQUARE] = Array.from("\t ()>]", (char) => char.charCodeAt(0));

const startsType = (before: number) => before === SPACE || before === OPEN || before === TAB;

/** Where a simple pointee that ends at `end` would start. */
function pointeeStart(line: string, end: number): number {
  const last = line.charCodeAt(end - 1);
  if (last === GREATER || last === CLOSE_SQUARE) return line.lastIndexOf(last === GREATER ? "<" : "[", end);
  let start = end;
  while (start > 0 && !startsType(line.charCodeAt(start - 1))) start--;
  return start;
}

function isInUsualBlock(line: string, star: number): boolean {
  if (line[star - 1] !== ".") return false;
  return (
    line.startsWith(":%.*]]", star - 3) || line.startsWith(":.*]]", star - 2) || line.startsWith("{{.*}}", star - 3)
  );
}

/** The edits of a line at `offset`, if it has stars and each ends a simple pointer or is in a usual block. */
function respellings(line: string, offset: number, hasBlocks: boolean): Edit[] | undefined {
  let edits: Edit[] | undefined;
  for (let star = line.indexOf("*"); star >= 0; star = line.indexOf("*", star + 1)) {
    if (hasBlocks && isInUsualBlock(line, star)) continue;
    const last = line.charCodeAt(star - 1) === SPACE ? star - 2 : star - 1;
    if (last < 0) return undefined;
    const isQualified = line.charCodeAt(last) === CLOSE;
    const end = isQualified ? line.lastIndexOf(QUALIFIER, star) : last + 1;
    const start = end > 0 ? pointeeStart(line, end) : -1;
    if (start < 0 || (start > 0 && !startsType(line.charCodeAt(start - 1)))) return undefined;
    POINTER.lastIndex = start;
    if (!POINTER.test(line) || POINTER.lastIndex <= star) return undefined;
    // A second star makes it a pointer in address space 0.
    const space = isQualified && POINTER.lastIndex === star + 1 ? line.slice(end + QUALIFIER.length, last) : "";
    const next = POINTER.lastIndex < line.length ? line[POINTER.lastIndex] : "";
    const text = opaqueSpelling(space === "0" ? "" : space) + (next === "%" || next === "@" ? " " : "");
    const edit = { start: offset + start, end: offset + POINTER.lastIndex, text };
    if (edits) edits.push(edit);
    else edits = [edit];
    star = POINTER.lastIndex - 1;
  }
  return edits;
}

const CALLED_NAME = /[\w.]+(?=\()/y;

function namesSpecialIntrinsic(line: string): boolean {
  const start = line.indexOf("llvm.");
  if (start < 0) return false;
  CALLED_NAME.lastIndex = start;
  if (!CALLED_NAME.test(line) || line.includes("llvm.", CALLED_NAME.lastIndex)) return true;
  const name = line.slice(start, CALLED_NAME.lastIndex);
  return mayHavePointerSuffix(name) || elementTypeArgument(name) !== undefined;
}

const runsCastFolder = ({ runs }: IrFile) => runs.some(foldsCasts);
const runsGepChanger = ({ runs }: IrFile) => changesGeps(runs);

function shortLine({ text }: IrFile, { start, end }: Range): string {
  return end - start > LONGEST_LINE ? "" : text.slice(start, end);
}

/** All that a statement needs, if it is plain. */
export function plainCodeEdits(file: IrFile, statement: Range): Edit[] | undefined {
  const line = shortLine(file, statement);
  if (SPECIAL_CODE.test(line) || (line.includes("bitcast") && file.fact(runsCastFolder))) return undefined;
  return namesSpecialIntrinsic(line) ? undefined : respellings(line, statement.start, false);
}

/** All that a check line needs, if it is plain. */
export function plainCheckEdits(file: IrFile, check: Directive): Edit[] | undefined {
  if (check.isLiteral || check.suffix === "NOT" || file.outputCheckedBy(check) !== "ir") return undefined;
  const line = shortLine(file, check);
  if (SPECIAL_CHECK.test(line) || (line.includes("getelementptr") && file.fact(runsGepChanger))) return undefined;
  return namesSpecialIntrinsic(line) ? undefined : respellings(line, check.start, true);
}
