/** Builds a pointer type from a context instead of a pointee. */
import type { FileEdit } from "../../engine/changes.js";
import type { Range } from "../../text/ranges.js";
import type { Project } from "../index/project.js";
import {
  type Call,
  callTaking,
  type Expr,
  isNamed,
  isNull,
  localOf,
  numberIn,
  receiverOf,
  subexpressions,
} from "../lower/tree.js";
import { kindOf, rowOf, typeOf } from "../resolve/meaning.js";
import { fixed, type Outcome, type Site } from "../site.js";
import { originsOf } from "../solve/classes.js";
import { actsByItself, isPure } from "../solve/effects.js";
import { during } from "../solve/legs.js";
import { definitionsOf } from "../solve/reaching.js";
import { type Maker, makerAt, makerIn } from "../spell/contexts.js";
import { keeps } from "../spell/keeps.js";
import { mayBeBare, positionOf } from "../spell/names.js";
import { asReceiver, compose, isPostfix, type Phrase, phraseOf } from "../spell/phrases.js";
import { print } from "../spell/print.js";
import { nameOf } from "./asking.js";
import { lastUseIn, strandsList } from "./last-uses.js";

/** `PointerType`, with `llvm::` if the call has it. */
export function pointerTypeName(site: Site, { callee }: Call): string {
  const qualifier = callee.kind === "name" ? callee.type.qualifier : [];
  if (qualifier.includes("llvm")) return "llvm::PointerType";
  return qualifier.length > 0 && mayBeBare(site.project, "PointerType", site.body.item)
    ? "PointerType"
    : nameOf(site, "PointerType");
}

export function madeOpaque(call: Call, edits: readonly FileEdit[], breaksIn?: number): Outcome {
  return fixed("Built the pointer type without its pointee.", edits, { erases: [call], breaksIn });
}

/** The context with which the same function made the type that a variable holds. */
function originalContextOf(project: Project, pointee: Expr): Phrase | undefined {
  if (pointee.kind !== "name") return undefined;
  const isSetHere = (each: Expr) =>
    each.kind === "assignment" && each.target.kind === "name" && each.target.name === pointee.name;
  if (!pointee.local && !pointee.body.steps.some(isSetHere)) return undefined;
  const origins = originsOf(project, pointee, [], pointee.local ? 0 : 4);
  const [origin, rival] = pointee.local ? origins : origins.filter((each) => !isNull(each));
  if (!origin || rival || origin.body !== pointee.body || origin.step >= pointee.step) return undefined;
  const context = makerIn(project, origin)?.context;
  return context && keeps(project, context, { body: origin.body, from: origin.step, to: pointee.step })
    ? context
    : undefined;
}

/** For a local that holds `T->getPointerElementType()`, and so has to go: the context of `T`. */
function pointerContextOf(project: Project, pointee: Expr): Phrase | undefined {
  const local = localOf(pointee);
  const [only, other] = local && pointee.kind === "name" ? definitionsOf(project, pointee, local, []) : [];
  const query = other || local?.isStatic || local?.type.isReference ? undefined : only?.declared?.value;
  const asked = query?.kind === "call" && rowOf(project, query)?.role === "pointee query" && receiverOf(query);
  const pointer = asked && localOf(asked) && typeOf(project, asked).pointers === 1 && phraseOf(project, asked);
  return only && pointer && keeps(project, pointer, only.leg)
    ? compose([pointer, "->getContext()"], "LLVMContext")
    : undefined;
}

/** The builder or the context to use in place of a pointee, if that may be dropped. */
function makerFor(
  { project, editor }: Site,
  call: Call,
  pointee: Expr,
): { builder?: string; context?: string } | undefined {
  if (!isPure(project, pointee) || lastUseIn(project, [pointee]) || strandsList(project, pointee)) return undefined;
  const position = positionOf(call, "cpp", call.open);
  const printed = (maker: Maker | undefined) => {
    const [builder, context] = [maker?.builder, maker?.context].map(
      (phrase) => phrase && print(project, phrase, position),
    );
    return (builder ?? context) === undefined ? undefined : { builder, context };
  };
  const inside = printed(makerIn(project, pointee));
  // What is in reach differs from one expansion of a macro to the next.
  if (inside || editor.frame.expansion) return inside;
  const original = printed({ context: originalContextOf(project, pointee) });
  if (original) return original;
  const asked = subexpressions(pointee).some((part) => kindOf(project, part) === "module");
  const near = asked ? undefined : (printed(makerAt(project, position)) ?? printed(builderTaking(project, call)));
  return near ?? printed({ context: pointerContextOf(project, pointee) });
}

/** The builder that a type is given to, which cannot be null there even if it is a pointer. */
function builderTaking(project: Project, type: Call): Maker | undefined {
  const taker = callTaking(type);
  if (!taker || rowOf(project, taker)?.owner !== "builder" || taker.callee.kind !== "member") return undefined;
  const object = phraseOf(project, taker.callee.object);
  return object && object.reads !== "ir" && keeps(project, object, during(taker))
    ? { builder: compose([asReceiver(object), taker.callee.isArrow ? "->" : "."], undefined) }
    : undefined;
}

/** The shortest prefix of a pointee that knows its context, and drops no side effect. */
function contextSourceIn(site: Site, pointee: Expr): Expr {
  const { project } = site;
  const row = rowOf(project, pointee);
  const inner = pointee.kind === "call" && row ? receiverOf(pointee) : undefined;
  const knows =
    inner &&
    /^(?:value|type|module|builder)$/.test(kindOf(project, inner) ?? "") &&
    typeOf(project, inner).llvm !== "Use";
  const mayDrop =
    pointee.kind === "call" &&
    !actsByItself(project, pointee) &&
    pointee.args.every((each) => isPure(project, each)) &&
    !lastUseIn(project, pointee.args);
  return knows && mayDrop ? contextSourceIn(site, inner) : pointee;
}

function askContext(site: Site, outer: Range, pointee: Expr, before: string, after: string): FileEdit[] {
  const { editor } = site;
  const found = editor.frame.expansion ? pointee : contextSourceIn(site, pointee);
  const isAddress = found.kind === "unary" && found.operator === "&";
  const source = isAddress ? found.operand : found;
  const isObject = isAddress || (source !== pointee && source.parent?.kind === "member" && !source.parent.isArrow);
  const [open, close] = isPostfix(source) ? ["", ""] : ["(", ")"];
  const inner = editor.rangeOf(source, true);
  const edits = editor.rewrap(outer, inner, before + open, `${close}${isObject ? "." : "->"}getContext()${after}`);
  // Another site may be giving such a call a local, which needs no asking. Touching the call makes this edit wait for that.
  const isKept = !editor.frame.expansion && !isPure(site.project, source);
  return isKept ? [...edits, editor.splice(inner.end - 1, inner.end - 1, "")] : edits;
}

/** Rewrites `pointee->getPointerTo(space)`. */
export function opaquePointerTo(site: Site, call: Call, pointee: Expr): FileEdit[] {
  const { editor } = site;
  const [written] = call.args;
  const { builder, context } = makerFor(site, call, pointee) ?? {};
  const { start, end } = editor.rangeOf(call);
  if (builder !== undefined) return [editor.splice(start, editor.startOf(call.open), `${builder}getPtrTy`)];
  const space = written && numberIn(written) !== 0 ? editor.rangeOf(written, true) : undefined;
  const head = { start, end: space ? space.start : end };
  const opening = `${pointerTypeName(site, call)}::${space ? "get" : "getUnqual"}(`;
  const closing = space ? `,${editor.breakBefore(space.start) || " "}` : ")";
  if (context) return [editor.splice(head.start, head.end, opening + context + closing)];
  const isObject = call.callee.kind === "member" && !call.callee.isArrow;
  return isObject
    ? editor.rewrap(head, editor.rangeOf(pointee, true), opening, `.getContext()${closing}`)
    : askContext(site, head, pointee, opening, closing);
}

/** Rewrites `PointerType::get(pointee, space)` and `getUnqual(pointee)`. What may be a context can only be dropped. */
export function opaqueFactoryCall(site: Site, call: Call, pointee: Expr, isType: boolean): FileEdit[] | undefined {
  const { editor } = site;
  const { builder, context } = makerFor(site, call, pointee) ?? {};
  const renaming =
    isNamed(call.callee) && call.callee.name === "getWithSamePointeeType" ? [editor.rename(call.callee.at, "get")] : [];
  if (context) return [...renaming, editor.replace(pointee, context)];
  if (builder === undefined)
    return isType ? [...renaming, ...askContext(site, editor.rangeOf(pointee, true), pointee, "", "")] : undefined;
  const [, space] = call.args;
  if (!space || numberIn(space) === 0) return [editor.replace(call, `${builder}getPtrTy()`)];
  const kept = editor.rangeOf(space, true);
  return editor.rewrap(editor.rangeOf(call), kept, `${builder}getPtrTy(${editor.breakBefore(kept.start)}`, ")");
}

/** A form of a typed getter that keeps its pointee, and that every release has. */
export function keepingPointee(site: Site, call: Call, isBuilders: boolean): FileEdit[] {
  const { editor } = site;
  const { callee, args } = call;
  const name = isNamed(callee) ? callee.name : "";
  const renaming = editor.rename((callee as Extract<Expr, { at: number }>).at, name.replace("PtrTy", "Ty"));
  const own = isBuilders ? 0 : name === "getIntNPtrTy" ? 2 : 1;
  const [last, space] = [args[own - 1], args[own]];
  const from = last ? editor.rangeOf(last, true).end : editor.endOf(call.open);
  return [renaming, editor.splice(from, space ? editor.rangeOf(space, true).start : from, ")->getPointerTo(")];
}
