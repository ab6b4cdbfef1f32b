/** A cheap first look, to spare the solver: it would search the checkout for each member and parameter that it meets. */
import { CHECKED_CASTS } from "../../llvm/classes.js";
import { assignmentTo, calleeName, type Expr, localOf } from "../lower/tree.js";

/** An expression, and whatever its own function ever assigns to the locals that it names. */
export function assignedTo(expr: Expr): Expr[] {
  const values = new Set([expr]);
  for (const each of values) {
    const { declarations = [], mentions = [] } = localOf(each) ?? {};
    for (const { value } of declarations) if (value) values.add(value);
    for (const { value } of mentions.flatMap((mention) => assignmentTo(mention) ?? [])) values.add(value);
    if (each.kind === "call" && each.args[0] && CHECKED_CASTS.has(calleeName(each))) values.add(each.args[0]);
  }
  return [...values];
}
