/** Turns what the rules declare into the two tests that spare most text its lexing. */
import type { IrFile } from "../file.js";
import { CONSTRAINTS, INTRINSIC, type IrRule } from "../rule.js";

const SPELLINGS = new Map([
  [INTRINSIC, /llvm\./],
  [CONSTRAINTS, /"[^"\n]*\*/],
]);

const patternsOfWords = new WeakMap<IrRule, RegExp[]>();

/** What stands in for a prefilter that a rule does not have. */
function wordsOf(rule: IrRule): RegExp[] {
  const known = patternsOfWords.get(rule);
  if (known) return known;
  const patterns = Array.from(rule.words ?? [], (word) => SPELLINGS.get(word) ?? new RegExp(String.raw`${word}\b`));
  patternsOfWords.set(rule, patterns);
  return patterns;
}

/** A list of patterns, as a node in the tree of all that have been asked for. The rules choose among a few constants. */
class Union {
  private regex: RegExp | undefined;
  private readonly longer = new WeakMap<RegExp, Union>();

  constructor(private readonly sources: readonly string[]) {}

  with(patterns: readonly RegExp[]): Union {
    let union: Union = this;
    for (const pattern of patterns) {
      if (!union.longer.has(pattern)) union.longer.set(pattern, new Union([...union.sources, pattern.source]));
      union = union.longer.get(pattern) as Union;
    }
    return union;
  }

  /** With the `g` flag. */
  get pattern(): RegExp {
    this.regex ??= new RegExp(this.sources.join("|") || "[]", "g");
    return this.regex;
  }
}

const EMPTY = new Union([]);

/** Matches whatever concerns a rule though no typed pointer is near. */
export function starlessPattern(rules: readonly IrRule[], text: string): RegExp {
  return rules.reduce((union, rule) => union.with(rule.withoutStar?.(text) ?? wordsOf(rule)), EMPTY).pattern;
}

/** Matches a line with a typed pointer that a rule has to see lexed, or that has one of the `obstacles`. */
export function specialLinePattern(
  rules: readonly IrRule[],
  file: IrFile,
  setting: "code" | "check",
  obstacles: RegExp,
): RegExp {
  const add = (union: Union, rule: IrRule) => union.with(rule.besideStar?.(file, setting) ?? wordsOf(rule));
  return rules.reduce(add, EMPTY.with([obstacles])).pattern;
}
