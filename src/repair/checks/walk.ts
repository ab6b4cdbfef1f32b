/** Takes the checks of one call of FileCheck in order, and makes each match what its line has become. */
import type { Observation, Position } from "../lit/filecheck.js";
import type { Alignment } from "../output/alignment.js";
import { changesBetween } from "../output/changes.js";
import type { Line } from "../output/line.js";
import type { Check } from "./checks.js";
import { type Atom, atomsOf, type MatchedAtom, Matcher, patternFor } from "./pattern.js";
import { Projection } from "./projection.js";
import { Variables } from "./variables.js";

export function repairChecks(checks: readonly Check[], typed: Observation, alignment: Alignment): void {
  const walk = new Walk(typed, alignment);
  for (const check of checks.filter(({ original }) => typed.prefixes.includes(original.prefix))) {
    if (check.original.suffix === "NOT") walk.visitNot(check);
    else walk.visit(check);
  }
}

class Walk {
  private readonly typedVariables = new Map<string, string>();
  private readonly variables = new Variables();
  /** In the opaque output: where the last match ended, and where the current group of `-DAG`s starts. */
  private cursor: Position = { line: 0, column: 0 };
  /** FileCheck looks for the labels first, each from the one before. */
  private label: Position = this.cursor;
  private group: { start: Position; taken: Set<number> } | undefined;
  /** Whether a deleted check could skip lines, so that the next one has to. */
  private maySkip = false;
  private followsNot = false;
  private followsDeleted = false;

  constructor(
    private readonly typed: Observation,
    private readonly alignment: Alignment,
  ) {}

  visit(check: Check): void {
    const { original } = check;
    const positions = this.typed.matches.get(original.line) ?? [];
    const [position] = positions;
    if (!position) return;
    const before = this.alignment.typed.at(position.line);
    const lookup = (name: string) => this.typedVariables.get(name);
    const atoms = atomsOf(original.pattern, original.isLiteral);
    const matched = new Matcher(atoms, lookup, this.typed).find(before.text, position.column);
    for (const { kind, name = "" } of atoms) if (kind === "definition") this.typedVariables.delete(name);
    for (const { kind, name = "", start, end } of matched ?? [])
      if (kind === "definition") this.typedVariables.set(name, before.text.slice(start, end));

    const fates = positions.map(({ line }) => this.alignment.fateOf(line));
    const goesWithLine = check.suffix === "SAME" ? this.followsDeleted : isOfNoOp(check, position, before);
    this.followsDeleted = check.isDeleted || (goesWithLine && fates.every(({ kind }) => kind === "gone"));
    if (this.followsDeleted) {
      this.drop(check, matched ?? [], before);
      return;
    }
    if (this.maySkip && check.suffix === "NEXT") check.suffix = "";
    if (check.suffix === "DAG") this.group ??= { start: this.cursor, taken: new Set() };
    else this.group = undefined;
    const kept = fates.flatMap((fate) => (fate.kind === "kept" ? fate.line : []));
    const isFollowed = kept[0] !== undefined && matched && this.follow(check, matched, before, kept[0]);
    if (!isFollowed) this.search(check);
    if (kept.length > 1) this.cursor = { line: kept.at(-1) as number, column: Infinity };
    if (check.suffix === "LABEL") this.label = this.cursor;
    this.maySkip = false;
    this.followsNot = false;
  }

  private matcherFor(pattern: string, { original }: Check): Matcher {
    return new Matcher(atomsOf(pattern, original.isLiteral), this.variables.lookup, this.typed);
  }

  /** A negative check is never weakened. It only follows a value whose variable has gone. */
  visitNot(check: Check): void {
    const renamed = (atom: Atom) => (atom.kind === "use" ? this.variables.successorOf(atom) : undefined) ?? atom.source;
    check.pattern = atomsOf(check.pattern, check.original.isLiteral).map(renamed).join("");
    this.followsNot = true;
    this.group = undefined;
  }

  private drop(check: Check, atoms: readonly MatchedAtom[], line: Line): void {
    check.isDeleted = true;
    this.maySkip ||= !/^(?:NEXT|SAME|EMPTY)$/.test(check.original.suffix);
    const { copyOf, defines } = line;
    const operand =
      copyOf && atoms.filter(({ start, end }) => start >= copyOf.start && end <= copyOf.end && start < end);
    for (const atom of atoms) {
      const isResult = atom.end === defines[0]?.end && operand?.length;
      if (atom.kind === "definition") this.variables.lose(atom, isResult ? operand : undefined);
    }
  }

  /** For a check whose line has no counterpart, or that cannot be followed: it stays, and is looked for. */
  private search(check: Check): void {
    const { opaque } = this.alignment;
    const matcher = this.matcherFor(check.pattern, check);
    const { line: first, column } = this.group?.start ?? this.cursor;
    const last = /^(?:NEXT|SAME|EMPTY)$/.test(check.suffix) ? first + 1 : opaque.texts.length - 1;
    for (const { kind, name = "" } of atomsOf(check.pattern)) if (kind === "definition") this.variables.forget(name);
    for (let line = /^(?:NEXT|EMPTY)$/.test(check.suffix) ? last : first; line <= last; line++) {
      const matched = matcher.find(opaque.texts[line] ?? "", line === first ? column : 0);
      if (!matched) continue;
      this.advance(matched, line);
      break;
    }
  }

  private follow(check: Check, typedMatch: readonly MatchedAtom[], before: Line, line: number): boolean {
    const { opaque } = this.alignment;
    const after = opaque.at(line);
    this.variables.owner = opaque.owners[line] ?? "";
    if (check.suffix === "NEXT") this.bridge(check, line);
    const column = line === this.cursor.line && !this.group ? this.cursor.column : 0;
    let matched = this.matcherFor(check.pattern, check).find(after.text, column);
    if (!matched) {
      const pattern = new Projection(after, this.variables, this.typed).of(typedMatch, changesBetween(before, after));
      matched = pattern ? this.matcherFor(pattern, check).find(after.text, column) : undefined;
      if (!matched) return false;
      check.pattern = pattern;
    }
    if (/^(?:|DAG|LABEL)$/.test(check.suffix)) matched = this.tighten(check, matched, line);
    for (const atom of typedMatch) {
      const isKept = matched.some(({ kind, name }) => kind === "definition" && name === atom.name);
      if (atom.kind === "definition" && !isKept) this.variables.lose(atom);
    }
    this.advance(matched, line);
    return true;
  }

  private advance(matched: readonly MatchedAtom[], line: number): void {
    const { opaque } = this.alignment;
    this.variables.owner = opaque.owners[line] ?? "";
    this.variables.bind(matched, opaque.at(line));
    this.group?.taken.add(line);
    if (!this.group || line >= this.cursor.line) this.cursor = { line, column: matched.at(-1)?.end ?? 0 };
  }

  /** A no-op that only the opaque output has gets a check, so that a chain of `-NEXT`s is not broken. */
  private bridge(check: Check, target: number): void {
    const { opaque } = this.alignment;
    const between = Array.from(
      { length: Math.max(0, target - this.cursor.line - 1) },
      (_, i) => this.cursor.line + 1 + i,
    );
    if (between.length === 0 || !between.every((line) => opaque.isIncidental(line))) return;
    const spelled = (line: number) => this.spell(opaque.at(line), 0, opaque.at(line).text.length).trim();
    check.preceding = between.map((line) => ({ suffix: "NEXT", pattern: spelled(line) }));
  }

  /** A pattern for a part of a line, with each value by its variable if it has one. */
  private spell(line: Line, start: number, end: number): string {
    let pattern = "";
    let from = start;
    for (const anchor of line.anchors) {
      const use = anchor.name && anchor.start >= start && anchor.end <= end && this.variables.useOf(anchor);
      if (!use) continue;
      pattern += patternFor(line.text.slice(from, anchor.start)) + use;
      from = anchor.end;
    }
    return pattern + patternFor(line.text.slice(from, end));
  }

  /** The lines before its own that the pattern would match. */
  private rivalsOf(pattern: string, check: Check, target: number): number[] {
    const { texts } = this.alignment.opaque;
    const matcher = this.matcherFor(pattern, check);
    const { line: first, column } = check.suffix === "LABEL" ? this.label : (this.group?.start ?? this.cursor);
    const rivals: number[] = [];
    for (let line = first; line < target; line++) {
      if (!this.group?.taken.has(line) && matcher.find(texts[line] ?? "", line === first ? column : 0))
        rivals.push(line);
    }
    return rivals;
  }

  /** Makes a check that would now match an earlier line say more of its own, or else pass over those lines. */
  private tighten(check: Check, matched: MatchedAtom[], target: number): MatchedAtom[] {
    const { alignment } = this;
    const rivals = this.rivalsOf(check.pattern, check, target);
    if (rivals.length === 0 || !rivals.some((line) => isOwedToPointers(check, line, alignment))) return matched;
    const line = alignment.opaque.at(target);
    const [start, end] = [matched[0]?.start ?? 0, matched.at(-1)?.end ?? 0];
    const ends = line.words.map((word) => word.end).filter((offset) => offset > end);
    const starts = line.words.map((word) => word.start).filter((offset) => offset < start);
    const additions = [
      ...ends.map((offset) => ({ before: "", after: this.spell(line, end, offset) })),
      ...starts.toReversed().map((offset) => ({ before: this.spell(line, offset, start), after: "" })),
    ];
    // A label may use no variable, and a number is no name to rely on.
    const unfit = check.suffix === "LABEL" ? /[%!#]\d|\[\[/ : /[%!#]\d/;
    // A word of the line is a firmer mark than the name of a value.
    const longer = additions
      .filter(({ before, after }) => !/^[,)=]/.test(before) && !/[,(=]$/.test(after) && !unfit.test(before + after))
      .sort((a, b) => Number((a.before + a.after).includes("%")) - Number((b.before + b.after).includes("%")))
      .map(({ before, after }) => before + check.pattern + after);
    for (const pattern of longer) {
      const tighter = this.matcherFor(pattern, check).find(line.text);
      if (!tighter || this.rivalsOf(pattern, check, target).length > 0) continue;
      check.pattern = pattern;
      return tighter;
    }
    // A new check after a `-NOT` would cut short the lines that it covers.
    if (this.followsNot || check.suffix === "LABEL") return matched;
    const passing = atomsOf(check.pattern).map(({ kind, regex, source }) =>
      kind === "definition" ? `{{${regex}}}` : source,
    );
    check.preceding = rivals.map(() => ({ suffix: check.suffix, pattern: passing.join("") }));
    return matched;
  }
}

/** Whether the check matches this other line through the migration, and not since lines have changed places. */
export function isOwedToPointers({ original, pattern }: Check, line: number, alignment: Alignment): boolean {
  const origin = alignment.originOf(line);
  if (origin === undefined) return pattern !== original.pattern || alignment.opaque.isIncidental(line);
  return pattern !== original.pattern || alignment.typed.texts[origin] !== alignment.opaque.texts[line];
}

/**
 * Whether a check is about the no-op or the type definition that it matched. One such as `<4 x i32>` only happened to
 * find its first match there, and still has something to test.
 */
export function isOfNoOp({ original }: Check, { column }: Position, { words: [, , opcode] }: Line): boolean {
  return column < (opcode?.end ?? Infinity) || /\bto\b/.test(original.pattern);
}
