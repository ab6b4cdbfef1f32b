/** What a round keeps of an outcome until it has heard them all. */
import type { Claim } from "../engine/changes.js";
import type { Entry } from "./draft.js";
import type { Outcome } from "./site.js";
import type { Explanation } from "./spell/causes.js";
import { explain } from "./spell/causes.js";
import type { Place } from "./syntax/source-file.js";
import type { Trails } from "./trails.js";
import type { Visit } from "./visits.js";

/** A gap in words. */
export interface Cause extends Explanation {
  readonly at: Place;
  /** Why the checkout is incomplete, if that is all that is missing. */
  readonly incomplete: string | undefined;
}

export interface Saying {
  readonly message: string;
  readonly cause: Cause | undefined;
}

/** Only its trails refer to lowered code. */
export interface Proposed extends Claim, Saying, Omit<Visit, "outcome"> {
  /** Absent if it is not to be reported. */
  readonly status: Entry["status"] | undefined;
  readonly ifKept: Saying | undefined;
  readonly trails: Trails;
}

export function sayingOf({ message, gap }: Outcome): Saying {
  const incomplete = gap?.shortfall?.why === "checkout" ? gap.shortfall.reason : undefined;
  return { message, cause: gap && { ...explain(gap), at: gap.at, incomplete } };
}
