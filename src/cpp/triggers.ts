import type { CppRule } from "./rule.js";
import type { Range } from "./syntax/mask.js";

/** A trigger in the text. For `Owner::word`, the offset is that of the word. */
export interface Hit {
  readonly offset: number;
  readonly rules: readonly CppRule[];
}

const INTRINSIC_NAME = /"llvm\.[\w.]*\.(?:nx)?(?:v\d+)?p\d+[a-z]/;

/** Finds the places that rules care about without parsing. */
export class Triggers {
  private readonly rulesByName = new Map<string, CppRule[]>();
  private readonly names: RegExp;
  private readonly stringRules: readonly CppRule[];

  private narrowed: Triggers | undefined;

  constructor(private readonly rules: readonly CppRule[]) {
    for (const rule of rules) {
      for (const name of new Set(rule.triggers))
        this.rulesByName.set(name, [...(this.rulesByName.get(name) ?? []), rule]);
    }
    // Most mentions of a class are not calls of its constructor.
    const patternOf = (name: string) => {
      if (name.endsWith("Address")) return `${name}(?=\\s*(?:\\w+\\s*)?[({])`;
      if (name === "PtrTy") return String.raw`PtrTy(?<=\bget\w*\s*##\s*\w+\s*##\s*PtrTy)`;
      return name === "LoadInst" ? "LoadInst(?=\\s*\\()" : name.replace("::", "\\s*::\\s*");
    };
    this.names = new RegExp(`\\b(?:${[...this.rulesByName.keys()].map(patternOf).join("|")})\\b`, "g");
    this.stringRules = rules.filter((rule) => rule.visitIntrinsicName);
  }

  /** The triggers of the rules whose sites depend on records. */
  get needingTypes(): Triggers {
    this.narrowed ??= new Triggers(this.rules.filter((rule) => rule.needsTypes));
    return this.narrowed;
  }

  has(name: string): boolean {
    return this.rulesByName.has(name);
  }

  occurIn(text: string): boolean {
    return text.search(this.names) >= 0 || (text.includes('"llvm.') && INTRINSIC_NAME.test(text));
  }

  /** `code` is the text without its comments and the insides of its literals. */
  hitsIn(text: string, code: string, { start, end }: Range): Hit[] {
    const hits = Array.from(code.slice(start, end).matchAll(this.names), ({ index, 0: found }) => ({
      offset: start + index + found.search(/\w+$/),
      rules: this.rulesByName.get(found.replace(/\s/g, "")) ?? [],
    }));
    for (const { index } of text.slice(start, end).matchAll(new RegExp(INTRINSIC_NAME, "g"))) {
      if (code[start + index] === '"') hits.push({ offset: start + index, rules: [...this.stringRules] });
    }
    return hits.sort((a, b) => a.offset - b.offset);
  }
}
