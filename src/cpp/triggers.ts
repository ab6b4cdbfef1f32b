/** Finds the places that rules care about, without parsing. */
import { append, obtain } from "../text/groups.js";
import type { CppRule } from "./site.js";

/** For `Owner::word`, the offset is that of the word. */
export interface Hit {
  readonly offset: number;
  readonly word: string;
  readonly rules: readonly CppRule[];
}

/** A quick test, by the last word of the classes that own triggers. */
const MAY_NAME_OWNER = /(?:Type|Inst|Expr|Attribute)\b/;

export class Triggers {
  private readonly rulesByName = new Map<string, CppRule[]>();
  private readonly stringRules: readonly CppRule[];
  private readonly pattern: RegExp;
  private readonly aliasing: RegExp;
  private readonly qualified: RegExp;

  constructor(rules: readonly CppRule[]) {
    for (const rule of rules) for (const name of new Set(rule.triggers)) append(this.rulesByName, name, rule);
    const names = [...this.rulesByName.keys()];
    const [owned, plain] = [names.filter((name) => name.includes("::")), names.filter((name) => !name.includes("::"))];
    const parts = (index: number) => [...new Set(owned.map((name) => name.split("::")[index]))].join("|");
    this.pattern = new RegExp(
      `\\b(?:${[...plain, ...owned.map((name) => name.replace("::", "\\s*::\\s*"))].join("|")})\\b`,
      "g",
    );
    this.aliasing = new RegExp(
      `(?:#[ \\t]*define[ \\t]+|using\\s+)(\\w+)[ \\t=]+(?:llvm::)?(${parts(0)})[ \\t]*[;\\r\\n]|typedef\\s+(?:llvm::)?(${parts(0)})\\s+(\\w+)\\s*;`,
      "g",
    );
    this.qualified = new RegExp(`\\b(\\w+)\\s*::\\s*(${parts(1)})\\b`, "g");
    this.stringRules = rules.filter(({ strings }) => strings);
  }

  /** The owners of triggers, by the other names that macros and aliases give them. */
  private aliasesIn(text: string): Map<string | undefined, string | undefined> {
    const matches = MAY_NAME_OWNER.test(text) ? text.matchAll(this.aliasing) : [];
    return new Map(Array.from(matches, (match) => [match[1] ?? match[4], match[2] ?? match[3]]));
  }

  /** In order. Some may be in comments. */
  hitsIn(text: string): Hit[] {
    const allowed = new Map<CppRule, boolean>();
    const isAllowed = (rule: CppRule) => obtain(allowed, rule, () => rule.requires?.test(text) ?? true);
    const hits: Hit[] = [];
    const add = (index: number, found: string, name: string) => {
      const rules = this.rulesByName.get(name)?.filter(isAllowed) ?? [];
      const word = /\w+$/.exec(found)?.[0] ?? found;
      if (rules.length > 0) hits.push({ offset: index + found.length - word.length, word, rules });
    };
    for (const { index, 0: found } of text.matchAll(this.pattern)) add(index, found, found.replace(/\s/g, ""));
    const aliases = this.aliasesIn(text);
    for (const { index, 0: found, 1: alias, 2: word } of aliases.size > 0 ? text.matchAll(this.qualified) : []) {
      const owner = aliases.get(alias);
      if (owner && owner !== alias) add(index, found, `${owner}::${word}`);
    }
    for (const rule of text.includes('"') ? this.stringRules : []) {
      for (const { index } of text.matchAll(new RegExp(rule.strings as RegExp, "g")))
        hits.push({ offset: index, word: "", rules: [rule] });
    }
    return hits.sort((a, b) => a.offset - b.offset);
  }
}
