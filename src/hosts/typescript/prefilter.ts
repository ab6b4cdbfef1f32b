import { OPCODES } from "../../ir/syntax/vocabulary.js";

/** Where a string, or a line of one, begins, perhaps after a hole for its indentation. */
const LINE_START = String.raw`(?:^|[}"'\`]|\\[nt])[ \t]*`;
/** The end of `%name`, of a hole or of a literal before ` = `. */
const RESULT = String.raw`(?:[%@][\w.$-]+|[}"'\`]) = `;
/** Up to four keywords, and then a type or the start of a hole. */
const TYPE = String.raw`(?:[a-z_]+ ){0,4}(?:(?:i\d+|ptr|void|half|bfloat|float|double|\w*fp\d+)\b|i?\$\{|[%[<{]|i?["'\`] *\+|["'\`]\s*$)`;

const STATEMENT = new RegExp(
  [
    String.raw`${LINE_START}de(?:fine|clare) [^@\n]{1,300}@`,
    `${LINE_START}(?:store|ret|(?:\\w*tail )?call|invoke) ${TYPE}`,
    `${RESULT}(?:[a-z_]+ ){0,6}(?:${[...OPCODES].join("|")}|type|global|constant) ${TYPE}`,
    String.raw`\bi\d+\*+[ ,)]|\baddrspace\(|\b(?:getelementptr|bitcast) |@llvm\.`,
  ].join("|"),
  "m",
);

/** Cheap beside a parse, and false for nearly every file that emits no IR. */
export function mayEmitIr(text: string): boolean {
  return STATEMENT.test(text);
}
