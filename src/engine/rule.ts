import type { Options } from "./options.js";

/** What every rule says about itself. Help, documentation and the example tests are made from it. */
export interface RuleInfo {
  /** Equals the name of the rule's file. */
  readonly id: string;
  /** One sentence: what the rule does. */
  readonly summary: string;
  /** Why the code has to change, with the LLVM releases concerned. */
  readonly reason: string;
  /** Under an older `--min-llvm`, the rule's findings wait for a later run. */
  readonly minLlvm: number;
  readonly example: RuleExample;
}

interface RuleExample {
  /** A file name, which decides the language. */
  readonly file: string;
  readonly before: string;
  /** Absent for a rule that only reports. */
  readonly after?: string;
  readonly options?: Partial<Options>;
  /** For a rule that runs other programs, the flags that name them. */
  readonly toolFlags?: string;
}
