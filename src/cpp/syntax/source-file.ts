/** A file with its directives read: what it includes and defines, and which of its branches are live. */
import { NEWEST_LLVM, type Options } from "../../engine/options.js";
import { Scanner, type Token, tokensOf } from "../../text/c-lexer.js";
import { append } from "../../text/groups.js";
import { countLeading, type Range } from "../../text/ranges.js";
import { type Branch, Branches, type Conditional } from "./branches.js";
import { conditionHolds } from "./conditions.js";

export interface Macro extends Range {
  readonly name: string;
  readonly file: SourceFile;
  /** Absent for an object-like macro. The last one of a variadic macro takes the rest. */
  readonly parameters: readonly string[] | undefined;
  readonly isVariadic: boolean;
  readonly body: readonly Token[];
  /** Where an `#undef` in its own file ends it. */
  undefinedAt: number;
}

/** A byte in a file. */
export interface Place {
  readonly file: SourceFile;
  readonly offset: number;
}

export type GuardOptions = Pick<Options, "minLlvm" | "define">;

export class SourceFile {
  readonly branches: Branches;
  readonly includes: string[] = [];
  readonly macros = new Map<string, Macro[]>();
  /** In order. */
  readonly definitions: Macro[] = [];
  /** In C nothing is passed by reference. A header may be either language, and is read as C++. */
  readonly isC: boolean;

  constructor(
    readonly path: string,
    readonly text: string,
    readonly options: GuardOptions,
  ) {
    this.isC = path.endsWith(".c");
    // One release past the newest stands for all that are to come.
    const { minLlvm } = options;
    this.branches = new Branches(Array.from({ length: NEWEST_LLVM + 2 - minLlvm }, (_, index) => minLlvm + index));
    new DirectiveReader(this).read();
  }

  /** The definition that an offset is in. */
  macroAt(offset: number): Macro | undefined {
    const { definitions } = this;
    const macro =
      definitions[countLeading(definitions.length, (index) => (definitions[index] as Macro).start <= offset) - 1];
    return macro && offset < macro.end ? macro : undefined;
  }
}

const CONDITION_PREFIXES: Readonly<Record<string, string>> = { def: "defined ", ndef: "!defined " };
const DEPTHS = new Map(Object.entries({ "{": 1, "(": 1, "}": -1, ")": -1 }));

interface Open {
  readonly conditional: Conditional;
  readonly depth: number;
  readonly previous: string;
  /** The last character and the depth at the end of the latest live branch. */
  after: { readonly previous: string; readonly depth: number };
}

class DirectiveReader {
  private readonly open: Open[] = [];
  private branch: Branch | undefined;
  private depth = 0;
  private previous = ";";
  /** The conditionals that have a directive right before the next token. */
  private adjoining: Conditional[] = [];

  constructor(private readonly file: SourceFile) {}

  read(): void {
    const { text } = this.file;
    const scanner = new Scanner(text);
    const lastHash = text.lastIndexOf("#");
    for (let kind = scanner.next(); kind; kind = scanner.next()) {
      if (scanner.start > lastHash && this.open.length + this.adjoining.length === 0) break;
      if (kind === "directive") this.directive(scanner.start, scanner.end);
      else if (kind !== "comment" && this.branch?.releases.length !== 0) this.token(scanner.start, scanner.end);
    }
  }

  private token(start: number, end: number): void {
    const { text } = this.file;
    if (this.adjoining.length > 0) {
      if (text.slice(start, end) === "else") for (const conditional of this.adjoining) conditional.isWhole = false;
      this.adjoining = [];
    }
    this.previous = text[end - 1] as string;
    if (end - start > 1) return;
    this.depth += DEPTHS.get(this.previous) ?? 0;
    const innermost = this.open.at(-1);
    if (innermost && this.depth < innermost.depth) innermost.conditional.isWhole = false;
  }

  private directive(start: number, end: number): void {
    const { file } = this;
    const [head, ...rest] = tokensOf(file.text, start + 1, end).filter(({ kind }) => kind !== "comment");
    const name = head?.text ?? "";
    const [first] = rest;
    if (/^if(?:n?def)?$/.test(name)) {
      const skipping = this.branch?.releases ?? file.branches.releases;
      const isWhole = ";{}:".includes(this.previous);
      const conditional = { start, end: file.text.length, branches: [], skipping, conditions: "", isWhole };
      file.branches.conditionals.push(conditional);
      const { depth, previous } = this;
      this.open.push({ conditional, depth, previous, after: { depth, previous } });
      this.enter(conditional, this.branch, name, rest, end);
    } else if (/^(?:else|elif(?:n?def)?|endif)$/.test(name)) this.leave(name, rest, { start, end });
    else if (!first || this.branch?.releases.length === 0) return;
    else if (name === "define") this.define(first, rest.slice(1), { start, end });
    else if (name === "include" || name === "import")
      file.includes.push(file.text.slice(first.start + 1, (rest.at(-1) as Token).end - 1));
    else if (name === "undef") {
      for (const macro of file.macros.get(first.text) ?? []) {
        if (file.branches.accompanies(start, macro.start)) macro.undefinedAt = Math.min(macro.undefinedAt, start);
      }
    }
  }

  private enter(
    conditional: Conditional,
    parent: Branch | undefined,
    name: string,
    rest: Token[],
    start: number,
  ): void {
    const { file } = this;
    const prefix = CONDITION_PREFIXES[name.replace(/^(?:el)?if/, "")] ?? "";
    const written = file.text.slice(rest[0]?.start ?? start, rest.at(-1)?.end ?? start).replace(/\/\*.*?\*\//gs, " ");
    const condition = name === "else" || this.isIncludeGuard(name, written, start) ? "1" : prefix + written;
    const { define } = file.options;
    const definedAs = (word: string) => (Object.hasOwn(define, word) ? define[word] : this.numberDefinedAs(word));
    const holds = conditional.skipping.map((release) => conditionHolds(condition, release, definedAs));
    const releases = conditional.skipping.filter((_, index) => holds[index] !== false);
    conditional.skipping = conditional.skipping.filter((_, index) => holds[index] !== true);
    conditional.conditions += `${condition}\n`;
    this.branch = { start, end: file.text.length, conditional, parent, releases };
    conditional.branches.push(this.branch);
    file.branches.switchTo(start, this.branch);
    this.adjoining.push(conditional);
  }

  private isIncludeGuard(name: string, macro: string, from: number): boolean {
    if (name !== "ifndef" || this.file.branches.conditionals.length > 1) return false;
    return (
      /^\s*#\s*define\s+(\w+)(?:[ \t]+1)?[ \t]*(?:\/[/*]|[\r\n])/.exec(this.file.text.slice(from, from + 300))?.[1] ===
      macro
    );
  }

  /** A release that the file names, as in `#define MY_LLVM_11_0 110000`. */
  private numberDefinedAs(name: string): string | undefined {
    const [macro, other] = /LLVM\w*\d/.test(name) ? (this.file.macros.get(name) ?? []) : [];
    const [token, more] = macro?.body ?? [];
    const isSure = macro && !other && !more && this.file.branches.accompanies(macro.start, -1);
    return isSure && token?.kind === "number" ? token.text : undefined;
  }

  private leave(name: string, rest: Token[], directive: Range): void {
    const { branch } = this;
    const open = this.open.at(-1);
    if (!branch || !open) return;
    const { conditional } = open;
    branch.end = directive.start;
    conditional.end = directive.end;
    if (branch.releases.length > 0) {
      if (this.depth !== open.depth || !";{}:".includes(this.previous)) conditional.isWhole = false;
      open.after = { depth: this.depth, previous: this.previous };
    }
    const resumed = name === "endif" ? open.after : open;
    this.depth = resumed.depth;
    this.previous = resumed.previous;
    if (name !== "endif") {
      this.enter(conditional, branch.parent, name, rest, directive.end);
      return;
    }
    this.open.pop();
    this.branch = branch.parent;
    this.file.branches.switchTo(directive.end, this.branch);
    this.adjoining.push(conditional);
  }

  private define(name: Token, rest: Token[], range: Range): void {
    const close = rest[0]?.text === "(" && rest[0].start === name.end ? rest.findIndex(({ text }) => text === ")") : -1;
    const list = rest.slice(1, Math.max(close, 0));
    const isVariadic = list.at(-1)?.text === "...";
    const parameters = list.filter(({ kind }) => kind === "word").map(({ text }) => text);
    if (isVariadic && list.at(-2)?.kind !== "word") parameters.push("__VA_ARGS__");
    const macro: Macro = {
      ...range,
      name: name.text,
      file: this.file,
      parameters: close < 0 ? undefined : parameters,
      isVariadic,
      body: rest.slice(close + 1),
      undefinedAt: Infinity,
    };
    append(this.file.macros, macro.name, macro);
    this.file.definitions.push(macro);
  }
}
