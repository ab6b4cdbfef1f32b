import { append } from "../text/groups.js";
import type { Range } from "../text/ranges.js";
import { type Directive, readDirective } from "./filecheck/directives.js";
import { expectsParseError, prefixesOf, printsIr, type Run, readRuns, runsBackend } from "./lit/run-lines.js";
import { EVERYWHERE, triggersAt } from "./pass/triggers.js";
import type { IrDocument, Region, Triggers } from "./syntax/document.js";
import { lex, type Token } from "./syntax/lexer.js";
import { lineEndAt, lineStartAt } from "./syntax/lines.js";
import { type Output, pointerTest } from "./syntax/look-alikes.js";
import { hasIrHead, isForeignWord, startsLikeIr } from "./syntax/looks-like-ir.js";
import { Statement, type StatementParts } from "./syntax/statement.js";

/** The type that LLVM 2 printed after an instruction: `; <i32*> [#uses=1]`. */
export const TYPE_ANNOTATION = /^ ?<.*>(?::\d+)?(?: \[#uses=\d+\])?\s*$/;

/** A document, and what rules need to know about the whole of it. */
export class IrFile {
  readonly text: string;
  readonly runs: readonly Run[];
  private readonly cache = new Map<unknown, unknown>();
  /** The end of a commented-out line whose statement goes on. */
  private openComment: number | undefined;

  constructor(readonly document: IrDocument) {
    this.text = document.text;
    this.runs = readRuns(this.text);
  }

  /** Works a fact out once, when it is first asked for. */
  fact<T>(compute: (file: IrFile) => T): T {
    const known = this.cache.get(compute);
    if (known !== undefined || this.cache.has(compute)) return known as T;
    const value = compute(this);
    this.cache.set(compute, value);
    return value;
  }

  get expectsParseError(): boolean {
    return this.fact(isParseErrorTest);
  }

  /** The regions in which the pattern, which has the `g` flag, matches. */
  regionsMatching(pattern: RegExp): Iterable<Region> {
    return this.document.regions(triggersAt(Array.from(this.text.matchAll(pattern), (match) => match.index)));
  }

  /** Every check line, in order. */
  get directives(): readonly Directive[] {
    return this.fact(allDirectives);
  }

  directivesAt(triggers: Triggers): Directive[] {
    const directives: Directive[] = [];
    for (const region of this.document.regions(triggers)) {
      const directive = region.kind === "comment" && this.directiveIn(region);
      if (directive) directives.push(directive);
    }
    return directives;
  }

  directiveIn(comment: Range): Directive | undefined {
    return readDirective(this.text, comment, this.fact(runsByPrefix));
  }

  /** The IR that a region holds, if it holds any. */
  statementIn(region: Region): Statement | undefined {
    return region.kind === "code" ? this.code(region) : this.comment(region, this.directiveIn(region));
  }

  comment(region: Range, directive: Directive | undefined): Statement | undefined {
    return directive ? this.check(directive) : this.commentedOut(region);
  }

  code(range: Range): Statement {
    const { text } = this;
    const comments: Range[] = [];
    return withForeignTypes({ text, setting: "code", tokens: lex(text, range, "code", comments), comments });
  }

  check(directive: Directive): Statement {
    const { text } = this;
    const tokens = lex(text, directive, directive.isLiteral ? "code" : "check");
    const isPointer = pointerTest(tokens, this.outputCheckedBy(directive));
    return withForeignTypes({ text, setting: "check", tokens, directive, isPointer });
  }

  outputCheckedBy({ prefix }: Directive): Output {
    return this.fact(outputsByPrefix).get(prefix) ?? this.fact(likeliestOutput);
  }

  runsWith(prefix: string): readonly Run[] {
    return this.fact(runsByPrefix).get(prefix) ?? [];
  }

  /** Whether the lines with this prefix check a module. With no `RUN` line to say, they are taken to. */
  printsModule(prefix: string): boolean {
    const others = this.fact(prefixesOfOtherOutput);
    return this.fact(runsByPrefix).has(prefix) ? !others.has(prefix) : others.size === 0;
  }

  outputOf(run: Run): Output {
    // A command that starts with FileCheck reads what an earlier one wrote.
    const readsFile = /^\s*(?:cat [^|]*\|\s*)?FileCheck/.test(run.command);
    if (readsFile ? this.fact(anyRunPrintsIr) : printsIr(run)) return "ir";
    return this.document.isFrontendTest ? "source" : "other";
  }

  private commentedOut(comment: Range): Statement | undefined {
    if (this.document.isFrontendTest) return undefined;
    const { text } = this;
    const body = text.slice(comment.start, comment.end);
    const margin = /^[;#\s]*(?:[A-Z]\w*:)?/.exec(body)?.[0].length ?? 0;
    const tokens = lex(text, { start: comment.start + margin, end: comment.end }, "code");
    const lineStart = lineStartAt(text, comment.start);
    const isAnnotation =
      TYPE_ANNOTATION.test(body) && (body.includes("[#uses=") || /= /.test(text.slice(lineStart, comment.start)));
    const goesOn = this.openComment === lineStart - 1 && !tokens.some((_, i) => isForeignWord(tokens, i));
    if (!isAnnotation && !goesOn && !startsLikeIr(tokens)) return undefined;
    if (/^[,([]$/.test(tokens.at(-1)?.text ?? "")) this.openComment = lineEndAt(text, comment.start);
    return new Statement({ text, setting: "commented", tokens, isPointer: pointerTest(tokens, "ir") });
  }
}

/** A fork of LLVM may have primitive types of its own. Where a star is left over, unknown words are read as such. */
function withForeignTypes(parts: StatementParts): Statement {
  const statement = new Statement(parts);
  if (statement.strayStars.length === 0 || !hasIrHead(parts.tokens)) return statement;
  const isName = (index: number) => isForeignWord(parts.tokens, index) && /\d/.test(statement.at(index).text);
  // A spread, or `map`, would give V8 a second shape of token or list, and slow all that reads them.
  const renamed: Token[] = [];
  for (const [i, { kind, text, start, end, partner }] of parts.tokens.entries())
    renamed.push({ kind: isName(i) ? "local" : kind, text, start, end, partner });
  return new Statement({ ...parts, tokens: renamed });
}

function runsByPrefix({ runs }: IrFile): ReadonlyMap<string, Run[]> {
  const readers = new Map<string, Run[]>();
  for (const run of runs) for (const prefix of prefixesOf(run)) append(readers, prefix, run);
  return readers;
}

function outputsByPrefix(file: IrFile): ReadonlyMap<string, Output> {
  const outputs = new Map<string, Output>();
  for (const run of file.runs) {
    const output = file.outputOf(run);
    for (const prefix of prefixesOf(run)) if (outputs.get(prefix) !== "ir") outputs.set(prefix, output);
  }
  return outputs;
}

function anyRunPrintsIr({ runs }: IrFile): boolean {
  return runs.some(printsIr);
}

function prefixesOfOtherOutput(file: IrFile): ReadonlySet<string> {
  const others = file.runs.filter((run) => file.outputOf(run) !== "ir" || runsBackend(run));
  return new Set(others.flatMap(prefixesOf));
}

function isParseErrorTest({ text, runs }: IrFile): boolean {
  return expectsParseError(text, runs);
}

/** For a prefix that no `RUN` line names. */
function likeliestOutput(file: IrFile): Output {
  const outputs = file.runs.map((run) => file.outputOf(run));
  return outputs.length > 0 && outputs.every((output) => output === outputs[0]) ? (outputs[0] as Output) : "other";
}

function allDirectives(file: IrFile): Directive[] {
  return file.directivesAt(EVERYWHERE);
}
