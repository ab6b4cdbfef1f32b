/** What a rule is given at one place, and what it gives back. */
import type { Change, FileEdit } from "../engine/changes.js";
import type { Proposal } from "../engine/finding.js";
import type { Options } from "../engine/options.js";
import type { RuleInfo } from "../engine/rule.js";
import type { Project } from "./index/project.js";
import type { Body, Call, Expr, Member, Name } from "./lower/tree.js";
import type { Gap } from "./solve/gaps.js";
import type { Node } from "./solve/nodes.js";
import { explain, locate } from "./spell/causes.js";
import type { Editor } from "./spell/edits.js";
import type { Place } from "./syntax/source-file.js";

export interface Site {
  readonly project: Project;
  readonly options: Options;
  readonly rule: string;
  readonly body: Body;
  /** Edits the text in which the trigger is written. */
  readonly editor: Editor;
  /** Set on a later visit, after the expansions of a macro disagreed. */
  readonly wantsCarrier: false | "argument" | "variable";
  /** Why a rule may not edit a place, as a clause. */
  objectionTo(rule: string, place: Place): string | undefined;
}

export interface Fix {
  readonly message: string;
  readonly edits: readonly FileEdit[];
  readonly requires?: readonly Change[];
}

export interface Outcome extends Partial<Fix> {
  readonly status: Proposal["status"];
  readonly message: string;
  /** Where to report it, if not at the trigger. */
  readonly at?: Place;
  /** The questions whose records must stay for as long as this place is not fixed. */
  readonly needs?: readonly Node[];
  /** The call whose record of a type the fix takes out, in each reading of it, and what to do if that has to stay. */
  readonly erases?: readonly Expr[];
  readonly fallback?: Fix;
  readonly ifKept?: Outcome;
  /** Whether the fix leaves a site behind. */
  readonly staysOpen?: boolean;
  /** Whether the code is right without the fix too. */
  readonly isOptional?: boolean;
  /** The oldest release that it holds for, in place of the rule's own, and the first on which the old code fails. */
  readonly since?: number;
  readonly breaksIn?: number;
  readonly gap?: Gap;
}

/** What this run's edits have done to a body. */
export interface History {
  /** The places at which text was replaced, each with the range of its new text and the words that went. */
  readonly edits: readonly { readonly start: number; readonly end: number; readonly words: ReadonlySet<string> }[];
}

type Result = Outcome | readonly Outcome[] | undefined;

export interface CppRule extends RuleInfo {
  /** The names that bring the rule to a place: a word, or `Owner::word`. */
  readonly triggers?: readonly string[];
  /** Text that a file must hold for the rule to have anything to say there. It shows absence, and nothing else. */
  readonly requires?: RegExp;
  /** The string literals that bring the rule to a place. */
  readonly strings?: RegExp;
  /** Whether its findings also show, as notes, under a `--min-llvm` older than its own. */
  readonly showsEarly?: boolean;
  /** Whether its sites need no record, so that they need not be looked for in files that are not being migrated. */
  readonly isOptional?: boolean;
  /** Called where a trigger is the name of a call or a constructor. */
  visitCall?(call: Call, site: Site): Result;
  /** Called where a trigger is any other name, or a template argument of the call that is given. */
  visitName?(name: Name | Member, site: Site): Result;
  visitString?(literal: Expr, site: Site): Result;
  /** Called at every trigger, in comments too, with nothing lowered: for names that are in no expression. */
  visitWord?(place: Place, word: string, project: Project): Outcome | undefined;
  /** Called for each function that an edit has changed. */
  cleanUp?(history: History, site: Site): Result;
}

export const fixed = (message: string, edits: readonly FileEdit[], more: Partial<Outcome> = {}): Outcome => ({
  status: "fixed",
  message,
  edits,
  ...more,
});

export const manual = (message: string, needs?: readonly Node[]): Outcome => ({ status: "manual", message, needs });

export const note = (message: string, needs?: readonly Node[]): Outcome => ({ status: "note", message, needs });

/** The finding for a type that is not proven: what to write, and where the trail ended. */
export function unproven(advice: string, gap: Gap, needs: readonly Node[]): Outcome {
  return { ...manual(`${advice}: ${explain(gap).reason} (${locate(gap.at)}).`, needs), gap };
}
