/** A carrier is evaluated wherever its pointer is copied, so also where that is null and nothing was ever asked of it. */

import { MAY_FAIL } from "../../../llvm/accessors.js";
import type { Project } from "../../index/project.js";
import { calleeName, type Expr, isNull } from "../../lower/tree.js";
import { rowOf } from "../../resolve/meaning.js";
import { type Node, nodeAt } from "../../solve/nodes.js";
import { sliceOf } from "../../solve/solver.js";
import { nullIn } from "../declarations.js";
import { asReceiver, compose, keyOf, type Phrase, phraseOf } from "../phrases.js";

export function mayBeNull(project: Project, expr: Expr): boolean {
  const givesNull = ({ expr: each }: Node) =>
    isNull(each) || MAY_FAIL.test(calleeName(each)) || rowOf(project, each)?.effect === "finds";
  const { nodes, gaps } = sliceOf(project, nodeAt(project, expr, []), { limit: 40, patience: 0 });
  // Looking up a key that a map lacks gives null.
  return gaps.length > 0 || [...nodes].some((node) => givesNull(node) || node.path.includes(".second"));
}

/** Whether a phrase follows a pointer that a copy of `value` does not follow. */
export function dereferences(project: Project, phrase: Phrase, value: Expr): boolean {
  const objectOf = ({ parts }: Phrase) => keyOf({ parts: parts.slice(0, -1) });
  const own = value.kind === "member" ? phraseOf(project, value) : undefined;
  if (own && objectOf(own) === objectOf(phrase)) return false;
  return phrase.reads !== "variables" || phrase.parts.some((part) => typeof part === "string" && /->|[[*]/.test(part));
}

/** A phrase that is evaluated only if a value is not null. */
export function unlessNull(project: Project, phrase: Phrase, value: Expr): Phrase | undefined {
  const isChoice = value.kind === "conditional" && isNull(value.whenFalse) && !mayBeNull(project, value.whenTrue);
  const test = phraseOf(project, isChoice ? value.condition : value);
  const nothing = nullIn(project, value.body.item.file);
  return test && compose([asReceiver(test), " ? ", phrase, ` : ${nothing}`], phrase.className, { isPostfix: false });
}
