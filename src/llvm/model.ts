/** The vocabulary in which the table of functions says what a call does. */
import type { Kind } from "./classes.js";
import { words } from "./words.js";

/**
 * One step from a value or a type to something that it determines. `#2` is an aggregate's element at that index and
 * `#` any element; `(2)` is a function's parameter. `contained` is what `LLVMGetElementType` gives.
 */
export type Selector = "type" | "pointee" | "contained" | "space" | "result" | "number" | `#${string}` | `(${string})`;

/** An argument by position, the receiver, or the first argument that is a type. */
export type Operand = number | "receiver" | "first type";

/** What some selectors lead to from an operand. With `indexedBy`, an argument's value completes the last selector. */
export interface Reference {
  readonly is: "reference";
  readonly operand: Operand;
  readonly path: readonly Selector[];
  readonly indexedBy?: number;
}

/** `layout` is whatever the data layout says. An absent argument means 0, or with `orLayout` the layout's. */
export type Space = "layout" | "zero" | "unknown" | (Reference & { readonly orLayout?: boolean });

export type TypeRule =
  | Reference
  | { readonly is: "scalar"; readonly name: string }
  | { readonly is: "integer"; readonly bits: number }
  | { readonly is: "pointer"; readonly to: TypeRule; readonly space: Space }
  | { readonly is: "array" | "vector"; readonly of: TypeRule; readonly length?: number }
  | { readonly is: "struct"; readonly isNamed: boolean }
  /** The result and the parameters are the arguments from `from` on: a list, or one by one. */
  | { readonly is: "function"; readonly from: number }
  /** What a load, a GEP or a call gives, as its signature says. */
  | { readonly is: "accessed" }
  /** The pointee of a pointer type that never had one. */
  | { readonly is: "opaque" }
  /** Only the IR knows. */
  | { readonly is: "unknown" };

/**
 * - `constructs` reads only its operands and a context, and always gives the same.
 * - `reads` asks a value, which may be changed or erased.
 * - `finds` has no effect, but its answer moves as IR is built.
 * - `builds` adds to the IR, and leaves the types and operands of what exists.
 * - `changes` may do anything to the IR.
 */
export type Effect = "constructs" | "reads" | "finds" | "builds" | "changes";

/** A call that gained an element type. */
export interface Signature {
  readonly family: "load" | "gep" | "call" | "difference";
  /** The position of the type, which is that of the pointer in the form without one. */
  readonly at: number;
  /** The fewest arguments of the form with a type, and the most of the form without. */
  readonly typedFrom: number;
  readonly typelessTo: number;
  /** How a GEP is given its indices: a list, an array and its length, so many numbers, or a field's number. */
  readonly indices?: "list" | "array" | 1 | 2 | "field";
  /** The first release that has the form with a type. */
  readonly since?: number;
  /** The C API's form with a type has another name. */
  readonly successor?: string;
  /** The position after the pointer at which an `unsigned` has to become this class. */
  readonly alignment?: { readonly after: number; readonly wrapper: string };
}

/** A helper whose parameters changed: how to know the old form, and what to write. */
export interface ChangedSignature {
  readonly oldCounts?: readonly number[];
  /** The position at which the old form has a value and the new one a type. */
  readonly valueAt?: number;
  /** The first release without the old form. */
  readonly since: number;
  /** The position of the pointer whose pointee the new form takes, and the edit that is all there is to do. */
  readonly pointer?: number;
  readonly repair?: "type before" | "type after list" | "callee" | "drop first";
  readonly advice: string;
}

/** Why the migration cares about a function. Trigger words are the names of the functions with a role. */
export type Role =
  | "pointer getter"
  | "pointer constructor"
  | "bitcast"
  | "bit or pointer cast"
  /** A cast of numbers, or by any opcode, that is a bitcast when it is given two pointers. */
  | "general cast"
  | "byte pointer cast"
  | "pointer cast"
  | "element cast"
  | "pointee query"
  | "element query"
  | "mode query"
  | "mode switch"
  | "folded constant"
  | "alias"
  | "address";

export interface LlvmFunction {
  readonly name: string;
  /**
   * A method of the classes of a kind; `c` for the C API; `free`; `clang` for Clang CodeGen's, whatever the receiver;
   * `any` for a method of some other class; or the class whose static function or constructor it is.
   */
  readonly owner: Kind | "c" | "free" | "clang" | "any" | `${string}::`;
  readonly effect: Effect;
  /** The C++ class of the result, or for the C API the class that it is known to have. */
  readonly returns?: string;
  /** For a value, its type. For a type or a number, what it is. */
  readonly type?: TypeRule;
  /** The argument whose number a constant holds. */
  readonly number?: number;
  /** The position of a cast's operand, or of the address that a store or an atomic uses. */
  readonly operand?: number;
  readonly address?: number;
  /** The position of a second operand that has the type of the result, and so may be its only record. */
  readonly twin?: number;
  readonly role?: Role;
  readonly signature?: Signature;
  readonly changed?: ChangedSignature;
  /** What a question about the pointer mode answers once pointers are opaque. */
  readonly answer?: boolean;
  /** Whether it changes a value's type or pointee in place. */
  readonly retypes?: boolean;
  /** Whether Clang's builder has an overload for an `Address`. */
  readonly takesAddress?: boolean;
}

export const at = (operand: Operand, ...path: Selector[]): Reference => ({ is: "reference", operand, path });
export const scalar = (name: string): TypeRule => ({ is: "scalar", name });
export const pointerTo = (to: TypeRule, space: Space): TypeRule => ({ is: "pointer", to, space });
export const UNKNOWN: TypeRule = { is: "unknown" };
export const OPAQUE: TypeRule = { is: "opaque" };
export const ACCESSED: TypeRule = { is: "accessed" };

type Details = Omit<LlvmFunction, "name" | "owner" | "effect">;

/** One row for each of some names. */
export function rows(
  owner: LlvmFunction["owner"],
  effect: Effect,
  names: string,
  details: Details = {},
): LlvmFunction[] {
  return words(names).map((name) => ({ name, owner, effect, ...details }));
}
