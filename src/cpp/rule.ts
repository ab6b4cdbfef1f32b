import type { RuleInfo } from "../engine/rule.js";
import type { Glance } from "./glance.js";
import type { Outcome } from "./rewrite/outcome.js";
import type { Call } from "./syntax/forms.js";
import type { Node } from "./syntax/tree.js";
import type { Facts } from "./types/facts.js";

export interface CppRule extends RuleInfo {
  /** The names that bring the rule to a place: a word, or `Owner::word`. */
  readonly triggers: readonly string[];
  /** Whether its sites need a pointee, so that records in other files have to stay for them. */
  readonly needsTypes?: boolean;
  /** Whether edits elsewhere can give it something to say about a call that it has passed over. */
  readonly looksAgain?: boolean;
  /** Whether the text alone shows that the trigger at an offset is of no interest. */
  skips?(offset: number, text: Glance): boolean;
  /** Called where a trigger is the name of a call or a constructor. */
  visitCall?(call: Call, facts: Facts): Outcome | undefined;
  /** Called where a trigger is any other name. */
  visitName?(name: Node, facts: Facts): Outcome | undefined;
  /** Called for a string literal that begins with `llvm.`. */
  visitIntrinsicName?(literal: Node, facts: Facts): Outcome | undefined;
}
