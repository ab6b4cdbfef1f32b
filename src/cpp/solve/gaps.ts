/** Why a set of producers is not complete, or a type cannot be written. A gap is data; spell/causes.ts makes its sentence. */
import { type Expr, placeOf } from "../lower/tree.js";
import type { Shortfall } from "../resolve/call-graph.js";
import type { Place } from "../syntax/source-file.js";

export type GapKind =
  /** Not all callers of a function are known. */
  | "parameter"
  /** Not all writers of a member or a global are known. */
  | "variable"
  | "no writer"
  | "undeclared"
  /** A variable is mentioned in a way that may write it. */
  | "escape"
  /** What a call gives is not known. */
  | "call"
  /** Only the IR knows the type. */
  | "ir"
  | "opaque"
  | "index"
  | "retyped"
  | "expression"
  | "limit"
  /** The producers are known, but no one expression names their type at the site. */
  | "results differ"
  | "callers differ"
  | "writers differ"
  | "out of reach"
  /** The program's test of a class may come out differently without a cast. */
  | "test";

export interface Gap {
  readonly kind: GapKind;
  readonly at: Place;
  /** The expression at which the trail ends. */
  readonly expr: Expr;
  /** The name of the parameter, variable or function, where that is not the expression's own. */
  readonly name?: string;
  /** The function that a parameter belongs to. */
  readonly owner?: string;
  readonly shortfall?: Shortfall;
  /** Why the type cannot be carried past this place, as a clause. */
  readonly obstacle?: string;
}

export function gapAt(kind: GapKind, expr: Expr, details: Partial<Gap> = {}): Gap {
  const { at = placeOf(expr), name, owner, shortfall, obstacle } = details;
  return { kind, expr, at, name, owner, shortfall, obstacle };
}
