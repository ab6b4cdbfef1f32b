import type { Proposal } from "../../engine/finding.js";
import type { Edit } from "../../text/edits.js";
import type { Node } from "../syntax/tree.js";
import type { Trail } from "../types/model.js";

/** What a rule says about one place. */
export interface Outcome {
  readonly status: Proposal["status"];
  readonly message: string;
  readonly edits?: readonly Edit[];
  /** Other edits to the same end, for when `edits` would drop the last use of something that cannot go. */
  readonly keepingUses?: readonly Edit[];
  /** Whether the code is right without the fix too. */
  readonly isOptional?: boolean;
  /** A statement that goes as a whole. */
  readonly removes?: Node;
  /** The records that must stay for as long as this place is not fixed. */
  readonly needs?: Trail;
  /** Whether the fix erases the place's own record of a type. */
  readonly erases?: boolean;
}

export function fixed(message: string, edits: readonly Edit[], more: Partial<Outcome> = {}): Outcome {
  return { status: "fixed", message, edits, ...more };
}

export function manual(message: string, needs?: Trail): Outcome {
  return { status: "manual", message, needs };
}

export function note(message: string, needs?: Trail): Outcome {
  return { status: "note", message, needs };
}

/** For an edit that a newer `--min-llvm` allows. */
export function deferred(needs?: Trail): Outcome {
  return { status: "deferred", message: "", needs };
}
