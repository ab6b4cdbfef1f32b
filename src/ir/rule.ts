import { OPAQUE_BY_DEFAULT, type Options } from "../engine/options.js";
import type { RuleInfo } from "../engine/rule.js";
import type { Edit } from "../text/edits.js";
import type { IrFile } from "./file.js";
import type { Statement } from "./syntax/statement.js";
import type { Pointer } from "./syntax/types.js";

/** A rule's hold on a pointer type: it `isTaken` by that rule's edit, or else waits for a run that makes the edit. */
export interface Claim {
  readonly rule: string;
  readonly isTaken: boolean;
}

/** How a rule speaks. What it says about one line becomes one finding of each status. */
export interface Reporter {
  fix(offset: number, message: string, edits: readonly Edit[]): void;
  /** Like `fix`, for an edit that leaves nothing to a later pass. */
  settle(message: string, edit: Edit): void;
  manual(offset: number, message: string): void;
  note(offset: number, message: string): void;
  /** `manual` in a module, which LLVM would reject, and a `note` in a comment or a check. */
  leave(statement: Statement, offset: number, message: string): void;
  /** Whether this rule's edit there will be made. */
  accepts(offset: number): boolean;
  /** Says that the rule's edit at `offset` needs the pointee, which therefore stays unless that edit is made. */
  reads(pointer: Pointer, offset: number): void;
  /** Like `reads`, for an edit that respells the pointer itself. */
  takes(pointer: Pointer, offset: number): void;
  /** Why the pointer is not for the rule that respells types, if it is not. */
  claimOn(pointer: Pointer): Claim | undefined;
}

/** Stands for the name of any intrinsic. */
export const INTRINSIC = "llvm.";
/** Stands for a string with a star, as the constraints of inline assembly with an indirect operand are. */
export const CONSTRAINTS = '"*"';

export interface Visitor {
  /** Sees each token that is one of the rule's `words`. */
  word?(statement: Statement, index: number): void;
  /** Sees each statement that holds a trigger, after all its words. */
  statement?(statement: Statement): void;
  /** Stands in for both on a line that `fast-path.ts` reads without lexing, and gets the respellings of its pointers. */
  plainLine?(edits: readonly Edit[]): void;
  finish?(): void;
}

export interface IrRule extends RuleInfo {
  /** Keywords, `INTRINSIC` or `CONSTRAINTS`. Each statement that has one is lexed, unless the next two say less. */
  readonly words?: Iterable<string>;
  /** Of the statements with no typed pointer, only those that match concern the rule. The patterns are constants. */
  withoutStar?(text: string): readonly RegExp[];
  /** The same for the statements with one. */
  besideStar?(file: IrFile, setting: "code" | "check"): readonly RegExp[];
  /** Such a rule runs after those that read pointees, and is the only kind that edits a test of a parse error. */
  readonly respells?: boolean;
  /** Whether a file with no typed pointer can still concern the rule. */
  wants?(text: string, options: Options): boolean;
  visit(file: IrFile, report: Reporter, options: Options): Visitor;
}

export function defineIrRule(rule: Omit<IrRule, "minLlvm">): IrRule {
  return { ...rule, minLlvm: OPAQUE_BY_DEFAULT };
}
