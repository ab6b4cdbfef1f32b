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

/** A tree of the lists that have been asked for. The rules choose among a few constants, so it stays small. */
interface Unions {
  union?: RegExp;
  readonly longer: WeakMap<RegExp, Unions>;
}

const unions: Unions = { longer: new WeakMap() };

/** With the `g` flag. */
function unionOf(patterns: readonly RegExp[]): RegExp {
  let node = unions;
  for (const pattern of patterns) {
    const next = node.longer.get(pattern) ?? { longer: new WeakMap() };
    node.longer.set(pattern, next);
    node = next;
  }
  node.union ??= new RegExp(patterns.map(({ source }) => source).join("|") || "[]", "g");
  return node.union;
}

/** Matches whatever concerns a rule though no typed pointer is near. */
export function starlessPattern(rules: readonly IrRule[], text: string): RegExp {
  return unionOf(rules.flatMap((rule) => rule.withoutStar?.(text) ?? wordsOf(rule)));
}

/** Matches a line with a typed pointer that a rule has to see lexed, or that has one of the `obstacles`. */
export function specialLinePattern(
  rules: readonly IrRule[],
  file: IrFile,
  setting: "code" | "check",
  obstacles: RegExp,
): RegExp {
  return unionOf([obstacles, ...rules.flatMap((rule) => rule.besideStar?.(file, setting) ?? wordsOf(rule))]);
}
