import type { RuleInfo } from "../../engine/rule.js";
import type { BindingsCall } from "./bindings.js";
import type { Fragment } from "./fragments.js";

/** Each visitor returns the message of a note, if one is due. */
export interface TypeScriptRule extends RuleInfo {
  visitCall?(call: BindingsCall): string | undefined;
  visitFragment?(fragment: Fragment): string | undefined;
}
