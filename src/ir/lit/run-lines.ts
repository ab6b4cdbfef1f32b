import type { Range } from "../../text/ranges.js";
import { lineEndAt } from "../syntax/lines.js";

/** One shell command of a lit test. */
export interface Run {
  /** The text after each `RUN:`; a command that is continued has several. */
  readonly lines: readonly Range[];
  readonly command: string;
}

export function readRuns(text: string): Run[] {
  const runs: Run[] = [];
  let lines: Range[] = [];
  const finish = () => {
    const command = lines.map(({ start, end }) => text.slice(start, end).replace(/\\\s*$/, "")).join(" ");
    runs.push({ lines, command });
    lines = [];
  };
  for (let at = text.indexOf("RUN:"); at >= 0; ) {
    const end = lineEndAt(text, at);
    if (/^(?:\xef\xbb\xbf)?$|[;#/*][ \t]*$|^[ \t]+$/.test(text.slice(text.lastIndexOf("\n", at) + 1, at))) {
      lines.push({ start: at + "RUN:".length, end });
      if (!text.slice(at, end).trimEnd().endsWith("\\")) finish();
    }
    at = text.indexOf("RUN:", end);
  }
  if (lines.length > 0) finish();
  return runs;
}

const PREFIX_FLAG = /-check-prefix(?:es)?[= ]\s*["']?([\w,-]+)/g;

/** The check prefixes that the FileCheck calls of a command use. */
export function prefixesOf({ command }: Run): string[] {
  const prefixes: string[] = [];
  for (const call of command.split(/FileCheck/i).slice(1)) {
    let match = PREFIX_FLAG.exec(call);
    if (!match) prefixes.push("CHECK");
    for (; match; match = PREFIX_FLAG.exec(call)) {
      for (const prefix of (match[1] as string).split(",")) if (prefix) prefixes.push(prefix);
    }
  }
  return prefixes;
}

/** Whether what the command prints is IR, or an analysis that quotes it. */
export function printsIr({ command }: Run): boolean {
  return /-emit-llvm(?!-only)|(?:^|[\s%])(?:opt|llvm-(?:dis|link|extract))\s|-stop-(?:after|before)|-run-pass/.test(
    command,
  );
}

/** Such a command prints assembly or machine IR, if with a module before it. */
export function runsBackend({ command }: Run): boolean {
  return /\bllc\s/.test(command);
}

/** Whether the command runs a pass that replaces every no-op cast and all-zero GEP with its operand. */
export function foldsCasts(run: Run): boolean {
  const pass = /(?<![\w-])-{0,2}(?:instcombine|instsimplify|early-cse(?:-memssa)?|gvn|newgvn|O[123sz])(?![\w-])/;
  return /\bopt\s/.test(run.command) && pass.test(run.command) && !runsBackend(run);
}

const PARSER_ONLY =
  /\bnot\s+(?:llvm-as\b|opt(?:\s+(?:-S|-o\s+\S+|--?disable-output|-verify|<|%s|2>&1))*\s*(?:[|>]|2>|$))/;
const PARSE_ERROR = /^(?!.*(?:<inline asm>|in function)).*(?:(?:\d|\]\]|\}\}): error:|: +(?:error: )?expected )/m;

/** Whether the test is about IR that LLVM must reject as it reads it. */
export function expectsParseError(text: string, runs: readonly Run[]): boolean {
  if (!runs.some(({ command }) => command.includes("not"))) return false;
  const readers = runs.filter(({ command }) => /\b(?:opt|llc|lli|llvm-as)\b/.test(command));
  if (readers.length === 0 || !readers.every(({ command }) => /(?:^|[\s|])not\s+(?!--crash)/.test(command)))
    return false;
  if (text.includes("does not verify as correct")) return false;
  return readers.some(({ command }) => PARSER_ONLY.test(command)) || PARSE_ERROR.test(text);
}
