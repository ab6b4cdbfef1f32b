/** Matches a FileCheck pattern against one line, to learn which part of it matched what. FileCheck has the last word. */
import { captureOf, patternEnd } from "../../ir/filecheck/patterns.js";
import type { Range } from "../../text/ranges.js";

/** A character, a run of white space, or a block. */
export interface Atom {
  readonly kind: "literal" | "regex" | "definition" | "use";
  readonly source: string;
  /** Of a variable. */
  readonly name?: string;
  readonly regex?: string;
  /** Whether it matched a name after the sigil, as in `%[[X:.*]]`. */
  readonly isBare?: boolean;
}

/** With the part of the line that it matched. */
export interface MatchedAtom extends Atom, Range {}

/** How a call of FileCheck reads patterns. */
export interface Dialect {
  readonly isStrictAboutSpace: boolean;
  readonly ignoresCase: boolean;
}

/** The text of a variable: null if it has none, and undefined if it is not known, as for one from `-D`. */
export type Lookup = (name: string) => string | null | undefined;

const NUMBER = "-?(?:0x)?[0-9a-fA-F]+";

function blockAtom(source: string): Atom {
  if (source[0] === "{") return { kind: "regex", source, regex: source.slice(2, -2) };
  const capture = captureOf(source);
  if (!capture || capture.name[0] === "#") return { kind: "regex", source, regex: NUMBER };
  return { kind: capture.regex === undefined ? "use" : "definition", source, ...capture };
}

export function atomsOf(pattern: string, isLiteral = false): Atom[] {
  const atoms: Atom[] = [];
  for (let at = 0; at < pattern.length; ) {
    const end = isLiteral ? -1 : patternEnd(pattern, at, pattern.length);
    const source = end > 0 ? pattern.slice(at, end) : (/^(?:[ \t]+|.)/s.exec(pattern.slice(at))?.[0] as string);
    atoms.push(end > 0 ? blockAtom(source) : { kind: "literal", source });
    at += source.length;
  }
  return atoms;
}

export function sourceOf(atoms: readonly Atom[]): string {
  return atoms.map(({ source }) => source).join("");
}

/** A pattern that matches the text and nothing else. */
export function patternFor(text: string): string {
  return text.replace(/\[(?=\[)|\{(?=\{)/g, (bracket) => `{{\\${bracket}}}`);
}

const CLASSES: Readonly<Record<string, string>> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  blank: " \\t",
  digit: "0-9",
  lower: "a-z",
  space: "\\s",
  upper: "A-Z",
  xdigit: "0-9a-fA-F",
  punct: "!-/:-@\\[-`{-~",
  graph: "!-~",
  print: " -~",
};

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/-]/g, "\\$&");

/** In a POSIX regex a backslash is itself inside brackets, and outside them only quotes the next character. */
function fromPosix(regex: string): string {
  return regex.replace(
    /\\(.)|\[(\^?)(\]?(?:\[:\w+:\]|[^\]])*)\]|\(/g,
    (_, quoted?: string, negation = "", set?: string) => {
      if (quoted) return escaped(quoted);
      if (set === undefined) return "(?:";
      return `[${negation}${set.replace(/\[:(\w+):\]|[\\[\]]/g, (part, name?: string) => (name ? (CLASSES[name] ?? "") : `\\${part}`))}]`;
    },
  );
}

export class Matcher {
  private readonly regex: RegExp | undefined;

  constructor(
    private readonly atoms: readonly Atom[],
    lookup: Lookup,
    { isStrictAboutSpace, ignoresCase }: Dialect,
  ) {
    const groups = new Map<string | undefined, number>();
    const spaced = (text: string) => (isStrictAboutSpace ? text : text.replace(/[ \t]+/g, " "));
    const parts = atoms.map(({ kind, source, name, regex }, index) => {
      if (kind === "literal") return escaped(spaced(source));
      if (kind === "definition") groups.set(name, index + 1);
      if (kind !== "use") return fromPosix(spaced(regex as string));
      if (groups.has(name)) return `\\${groups.get(name)}`;
      const text = lookup(name as string);
      return text === null ? "[]" : text === undefined ? ".+?" : escaped(text);
    });
    try {
      this.regex = new RegExp(parts.map((part) => `(${part})`).join(""), ignoresCase ? "dgi" : "dg");
    } catch {
      // JavaScript rejects a few regexes that POSIX allows. Such a check is not edited.
    }
  }

  /** The first match at or after the column. */
  find(line: string, column = 0): MatchedAtom[] | undefined {
    if (!this.regex) return undefined;
    this.regex.lastIndex = column;
    const indices = this.regex.exec(line)?.indices;
    if (!indices) return undefined;
    return this.atoms.map((atom, i) => {
      const [start, end] = indices[i + 1] ?? [0, 0];
      return { ...atom, start, end, isBare: line[start - 1] === "%" || line[start - 1] === "@" };
    });
  }
}
