import type { Status } from "../public-types.js";
import type { Edit } from "../text/edits.js";

export type { Status };

/** What a rule found, at an offset in the file as it was read. */
export interface Finding {
  readonly rule: string;
  readonly status: Status;
  readonly offset: number;
  /** Like the source that it quotes, one character a byte. */
  readonly message: string;
  /** What a `fixed` finding changes. For one of a later pass, the ranges are only near their place. */
  readonly edits?: readonly Edit[];
  /** `message` with the line numbers of the written files, where they differ. */
  readonly writtenMessage?: string;
  /** For a `manual` finding: where the trail of its type ends. */
  readonly cause?: Cause;
  /** The sentence that `--trace` added to the message, for a report that shows the cause in its place. */
  readonly seen?: string;
}

/** One decision for a person. Findings with equal `path`, `line`, `column` and `reason` share it. */
export interface Cause {
  /** Relative to the working directory. All texts here hold one character a byte. */
  readonly path: string;
  readonly line: number;
  readonly column: number;
  /** The line's number once the edits are written. */
  readonly writtenLine: number;
  readonly sourceLine: string;
  /** What is missing, as a sentence. */
  readonly reason: string;
  /** What to change there, as a sentence. */
  readonly remedy: string;
}

/**
 * Work that is counted for the summary but not listed: `deferred` waits for a newer `--min-llvm`,
 * and `assumable` is a cast that `--assume-same-address-space` would drop.
 */
export type Hint = "deferred" | "assumable";

/** A finding before the engine has applied selection and suppression. Its edits land together or not at all. */
export interface Proposal extends Omit<Finding, "status"> {
  readonly status: Status | Hint;
  /** Whether its edits can give no rule more to do. A pass that has only such fixes is the last. */
  readonly isFinal?: boolean;
}
