import { type Language, languageOf, type Source } from "./source.js";

export const KEYWORD = "opaquify-ignore";

/** One `opaquify-ignore…` comment. */
export interface Directive {
  readonly offset: number;
  /** What follows the keyword, such as `-next-line`. */
  readonly suffix: string;
  /** Empty means all. */
  readonly rules: readonly string[];
  readonly lineStart: number;
  /** Past the line's end. */
  readonly lineEnd: number;
}

const SLASHES = String.raw`//[/!]?|/\*[*!]?|^\s*\*`;
const opener = (pattern: string) => new RegExp(String.raw`(?:${pattern})[ \t]*$`);
// A semicolon opens a comment in the IR that a string literal holds.
const C_LIKE = opener(`${SLASHES}|;`);
const OPENERS: Readonly<Record<Language, RegExp>> = {
  cpp: C_LIKE,
  "frontend-test": C_LIKE,
  typescript: C_LIKE,
  tablegen: opener(SLASHES),
  rust: opener(SLASHES),
  python: opener("#"),
  ir: opener(";"),
  mir: opener("[;#]"),
};

const LOOK_BEHIND = 400;
const TAIL = /([\w-]*)[ \t]*[:([]?[ \t]*((?:[a-z][a-z0-9]*(?:-[a-z0-9]+)+[ \t,]*)*)/y;

function endsInString(code: string): boolean {
  return code.replace(/\\.|'"'/g, "").split('"').length % 2 === 0;
}

function opensComment(before: string, language: Language): boolean {
  const match = OPENERS[language].exec(before);
  if (!match) return false;
  const holdsIr = OPENERS[language] === C_LIKE && match[0].startsWith(";");
  return holdsIr || !endsInString(before.slice(0, match.index));
}

/** The comments that start with the keyword. Every rule id has a hyphen, so other words after it are prose. */
export function directivesIn({ path, text, language = languageOf(path) ?? "cpp" }: Source): Directive[] {
  const directives: Directive[] = [];
  let lineStart = 0;
  let lineEnd = 0;
  for (let offset = text.indexOf(KEYWORD); offset >= 0; offset = text.indexOf(KEYWORD, offset + 1)) {
    if (offset >= lineEnd) {
      lineStart = text.lastIndexOf("\n", offset) + 1;
      lineEnd = text.indexOf("\n", offset) + 1 || text.length + 1;
    }
    if (!opensComment(text.slice(Math.max(lineStart, offset - LOOK_BEHIND), offset), language)) continue;
    TAIL.lastIndex = offset + KEYWORD.length;
    const [, suffix = "", list = ""] = TAIL.exec(text) ?? [];
    directives.push({ offset, suffix, rules: list.match(/[\w-]+/g) ?? [], lineStart, lineEnd });
  }
  return directives;
}
