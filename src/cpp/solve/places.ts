import { codeOf, type Expr, localOf, subexpressions } from "../lower/tree.js";

/** A text by which to compare two places in one body. It tells apart the locals that share a name. */
export const placeCodeOf = (expr: Expr): string =>
  codeOf(expr) + subexpressions(expr).flatMap((part) => localOf(part)?.at ?? []);
