/**
 * Most lines need nothing but `T*` respelled, for a `T` of a word or so. Those are read straight from
 * the text, which is several times quicker than lexing them. Any doubt leaves a line to the lexer.
 */
import type { Edit } from "../../text/edits.js";
import type { Range } from "../../text/ranges.js";
import type { IrFile } from "../file.js";
import type { Directive } from "../filecheck/directives.js";
import type { IrRule } from "../rule.js";
import { HOLE_MARK } from "../syntax/lexer.js";
import { opaqueSpelling } from "../syntax/types.js";
import { specialLinePattern } from "./prefilter.js";

/** In bytes. It is too short to pass the limit on nesting. */
const LONGEST_LINE = 1000;

/** Strings, comments and holes. */
const OBSTACLES_IN_CODE = new RegExp(`[";${HOLE_MARK}]`);
const UNUSUAL_BLOCK = /\{\{(?!\.\*\}\})|\[\[(?!\w+(?::%?\.[*+])?\]\])|:(?<!\[\[\w+:)/;
const LOOK_ALIKE = / \*|\*\s*-?\d|\*[%@]/;
const OBSTACLES_IN_CHECK = new RegExp(`${OBSTACLES_IN_CODE.source}|${UNUSUAL_BLOCK.source}|${LOOK_ALIKE.source}`);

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

export class FastPath {
  private specialCode: RegExp | undefined;
  private specialCheck: RegExp | undefined;

  constructor(
    private readonly file: IrFile,
    private readonly rules: readonly IrRule[],
  ) {}

  /** All that a statement needs, if it is plain. */
  codeEdits(statement: Range): Edit[] | undefined {
    this.specialCode ??= specialLinePattern(this.rules, this.file, "code", OBSTACLES_IN_CODE);
    return this.editsOf(statement, this.specialCode, false);
  }

  /** All that a check line needs, if it is plain. A negative one never is. */
  checkEdits(check: Directive): Edit[] | undefined {
    if (check.isLiteral || check.suffix === "NOT" || this.file.outputCheckedBy(check) !== "ir") return undefined;
    this.specialCheck ??= specialLinePattern(this.rules, this.file, "check", OBSTACLES_IN_CHECK);
    return this.editsOf(check, this.specialCheck, true);
  }

  private editsOf({ start, end }: Range, special: RegExp, hasBlocks: boolean): Edit[] | undefined {
    if (end - start > LONGEST_LINE) return undefined;
    const line = this.file.text.slice(start, end);
    special.lastIndex = 0;
    return special.test(line) ? undefined : respellings(line, start, hasBlocks);
  }
}
