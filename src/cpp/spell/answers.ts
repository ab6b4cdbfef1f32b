/** The text to write for a type at a site, with the changes elsewhere that it needs; or the gap that stands in the way. */

import type { Change } from "../../engine/changes.js";
import { isSubclass } from "../../llvm/classes.js";
import type { Project } from "../index/project.js";
import { type Call, callOn, callTaking, type Expr, localOf } from "../lower/tree.js";
import { accessOf } from "../resolve/accesses.js";
import { rowOf } from "../resolve/meaning.js";
import { castReaching, shapeOf } from "../solve/classes.js";
import { type Gap, gapAt } from "../solve/gaps.js";
import { testedClassesOf } from "../solve/guards.js";
import { alongside, during } from "../solve/legs.js";
import { further, type Node } from "../solve/nodes.js";
import { expansionOf, numberOf, sliceOf } from "../solve/solver.js";
import { askableClassesOf, askWithCast, candidatesFor, needsStruct } from "./candidates.js";
import { Attempt } from "./carriers/attempt.js";
import { hoist } from "./carriers/hoisting.js";
import { addMacroParameter } from "./carriers/macros.js";
import { CARRIERS, type Permissions, Stuck } from "./carriers/plan.js";
import { phraseOfConstant } from "./constants.js";
import { Unwritable } from "./edits.js";
import { helperFor } from "./helper.js";
import { keeps } from "./keeps.js";
import type { Position } from "./names.js";
import { accessorsAt } from "./own-phrases.js";
import { compose, type Phrase, phraseOf } from "./phrases.js";
import { print } from "./print.js";
import { sharedCauseOf } from "./shared-causes.js";

export interface Spelling {
  readonly text: string;
  readonly className: string | undefined;
  readonly isPostfix: boolean;
  readonly requires: readonly Change[];
}

/** `opaque` is the better spelling of a pointer type, but erases its pointee. Without `typed`, `obstacle` says why that cannot be kept. */
export type Answer =
  | {
      readonly typed: Spelling | undefined;
      readonly opaque: Spelling | undefined;
      readonly obstacle?: Gap;
      readonly gap?: undefined;
    }
  | { readonly gap: Gap };

export interface Request {
  readonly node: Node;
  /** The call that the text is written in, or in place of. */
  readonly call: Call;
  readonly position: Position;
  readonly rule: string;
  readonly permissions: Permissions;
  readonly mayBeOpaque: boolean;
  /** Asks for one name in all expansions of a macro: a new argument of it, or a variable beside the pointer. */
  readonly wantsCarrier: false | "argument" | "variable";
}

/** The node of the pointer value that a question is about, if it only goes through `getType()` and the like to get there. */
function pointerOf(project: Project, root: Node): Node {
  const [edge, other] = expansionOf(project, root).edges;
  return root.path[0] !== "type" && edge?.via === "part" && !other ? pointerOf(project, edge.to) : root;
}

/** Whether other sites ask for the pointee of the same local. */
function isAskedAgain(project: Project, pointer: Expr): boolean {
  const asks = (mention: Expr) => {
    const call = callTaking(mention);
    const access = call && accessOf(project, call);
    const type = callOn(mention) ?? call;
    return access
      ? access.form === "typeless" && access.pointer === mention
      : type !== undefined && rowOf(project, callOn(type))?.role === "pointee query";
  };
  return (localOf(pointer)?.mentions.filter(asks).length ?? 0) > 1;
}

/** It takes no more of them than it has to, since later ones cost more. */
function firstThat(phrases: Iterable<Phrase>, fits: (phrase: Phrase) => boolean): Phrase | undefined {
  for (const phrase of phrases) if (fits(phrase)) return phrase;
  return undefined;
}

export function answer(project: Project, request: Request): Answer {
  const { node, call, position } = request;
  const access = accessOf(project, call);
  const permissions = { ...request.permissions, isStruct: needsStruct(access) && access?.pointer === node.expr };
  const spelled = (
    phrase: Phrase | undefined,
    requires: Iterable<Change> = [],
    isChecked = false,
  ): Spelling | undefined => {
    const text =
      phrase && (isChecked || [during(call), ...alongside(call)].every((leg) => keeps(project, phrase, leg)))
        ? print(project, phrase, position)
        : undefined;
    return phrase && text !== undefined
      ? { text, className: phrase.className, isPostfix: phrase.isPostfix, requires: [...requires] }
      : undefined;
  };
  let stuck: Gap | undefined;
  const attempt = (work: (attempt: Attempt) => Phrase | undefined, namesOnce = false): Spelling | undefined => {
    const trial = new Attempt(project, permissions, namesOnce);
    try {
      return spelled(work(trial), trial.changes.values(), true);
    } catch (error) {
      if (!(error instanceof Stuck || error instanceof Unwritable)) throw error;
      stuck = error instanceof Stuck ? error.gap : gapAt("out of reach", node.expr, { obstacle: error.message });
      return undefined;
    }
  };
  const fits = (phrase: Phrase) => spelled(phrase) !== undefined;
  const pointer = pointerOf(project, node);
  if (request.wantsCarrier) {
    const accessor = accessorsAt(project, node, permissions).find(fits);
    const isBeside = (phrase: Phrase) =>
      phrase.parts.some((part) => typeof part === "object" && "beside" in part) && fits(phrase);
    const asArgument = (trial: Attempt) => {
      const own = answer(project, { ...request, wantsCarrier: false, mayBeOpaque: false });
      if (own.gap || !own.typed) return undefined;
      const { text, className, isPostfix, requires } = own.typed;
      for (const change of requires) trial.changes.set(change.id, change);
      const name = addMacroParameter(trial, position, pointer.expr, text);
      return name === undefined ? undefined : compose([name], className, { isPostfix });
    };
    const typed = attempt(
      (trial) => accessor ?? (request.wantsCarrier === "argument" ? asArgument(trial) : trial.provide(node, isBeside)),
    );
    if (typed) return { typed, opaque: undefined };
  }
  const best = firstThat(candidatesFor(project, node, permissions), fits);
  const isNamed = best?.parts.every((part) =>
    typeof part === "string" ? /^(?:\.|->)$/.test(part) : !("constant" in part) && !("llvm" in part),
  );
  const space =
    request.mayBeOpaque && !isNamed && !(best && permissions.api === "c") && shapeOf(project, node) === "pointer"
      ? numberOf(project, further(project, node, "space"))
      : undefined;
  const opaque = space === undefined ? undefined : spelled(phraseOfConstant({ is: "pointer", to: undefined, space }));
  if (opaque) {
    const typed = spelled(best) ?? attempt((trial) => trial.provide(node, fits));
    return { typed, opaque, obstacle: typed ? undefined : diagnose(project, node, pointer, stuck) };
  }
  const once =
    best?.isLong && isAskedAgain(project, pointer.expr)
      ? attempt((trial) => trial.provide(node, fits), true)
      : undefined;
  const isLocalOnly = once?.requires.every(({ rule }) => rule === CARRIERS.local);
  const typed =
    (isLocalOnly ? once : undefined) ??
    spelled(best) ??
    askValue(project, request, pointer, attempt) ??
    attempt((trial) => trial.provide(node, fits));
  return typed ? { typed, opaque: undefined } : { gap: diagnose(project, node, pointer, stuck) };
}

/** Asks a value that may not be repeated, or that may be of several classes. */
function askValue(
  project: Project,
  { position, permissions, rule }: Request,
  pointer: Node,
  attempt: (work: (attempt: Attempt) => Phrase | undefined) => Spelling | undefined,
): Spelling | undefined {
  const classes = askableClassesOf(project, pointer);
  const { expr } = pointer;
  if (!classes) return undefined;
  const isMixed =
    classes.includes("AllocaInst") &&
    classes.every((name) => name === "AllocaInst" || isSubclass(name, "GlobalValue")) &&
    classes.length > 1;
  const helper = isMixed ? helperFor(project, position.body, permissions.api, rule) : undefined;
  if (helper?.change && permissions.objectionTo(rule, { file: position.body.item.file, offset: helper.change.offset }))
    return undefined;
  return attempt((trial) => {
    const isCallee = classes.every((name) => name === "Function");
    const subject =
      phraseOf(project, expr) ??
      (callTaking(expr) && accessOf(project, callTaking(expr) as Call)
        ? hoist(trial, expr, isCallee ? "callee" : "pointer")
        : undefined);
    if (!subject || !helper) return subject && askWithCast(project, subject, expr, classes, permissions);
    if (helper.change) trial.changes.set(helper.change.id, helper.change);
    return compose([`${helper.name}(`, subject, ")"], "Type");
  });
}

/** The place where a person has to decide: where the proof stops, or else where the type could not be carried past. */
function diagnose(project: Project, node: Node, pointer: Node, stuck: Gap | undefined): Gap {
  const cast = testedClassesOf(project, pointer.expr) && castReaching(project, pointer.expr);
  if (cast) return gapAt("test", cast);
  const isDecision =
    stuck && (stuck.obstacle !== undefined || (stuck.kind === "results differ" && stuck.expr.body === node.expr.body));
  const [gap] = isDecision ? [] : sliceOf(project, node, { patience: 0 }).gaps;
  const found = gap ?? stuck ?? gapAt("no writer", node.expr);
  return found.obstacle === undefined ? (sharedCauseOf(project, node, found) ?? found) : found;
}
