import type { Edit } from "../text/edits.js";
import type { Proposal } from "./finding.js";
import type { Options } from "./options.js";
import type { Language, Source } from "./source.js";

export interface AnalysisContext {
  readonly options: Options;
  /**
   * Whether an edit that this rule proposes there will be made. The engine filters proposals
   * itself; this is for an edit that is right only together with another.
   */
  accepts(rule: string, source: Source, offset: number): boolean;
}

/** Runs one family of rules over a text. It is pure, and returns quickly when the text holds no trigger. */
export interface Analyser {
  readonly languages: readonly Language[];
  analyse(source: Source, context: AnalysisContext): readonly Proposal[];
  /** The offset in `before` of an edit that broke the syntax of `after`, if one did. */
  findBreakage?(before: Source, after: Source, edits: readonly Edit[]): number | undefined;
}
