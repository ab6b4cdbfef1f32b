import { dominates } from "../flow/control.js";
import { placeOf } from "../flow/places.js";
import { reachingWrites } from "../flow/reaching.js";
import { classOf, classOfLocal, kindOf, variableOf } from "../program/classes.js";
import { isClangCodeGen } from "../program/dialect.js";
import { isStaticAt, ownerAround, resolveClass } from "../program/hierarchy.js";
import type { Program } from "../program/program.js";
import { isPure, isPureStep } from "../program/purity.js";
import { isMethodOf } from "../program/receivers.js";
import { unitOf } from "../program/unit.js";
import { declaredBy } from "../syntax/declarations.js";
import { asCall, type Call, callOn, functionAround, isPostfix, oneLine, textOf, wordsIn } from "../syntax/forms.js";
import { isCaptured, isUsableAt, type Local, localNamed, localOf, localsAt, mentionsOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";

/** How code at some place can reach a builder or a context. */
export interface Reach {
  /** What goes before a builder's method, such as `B.`; empty inside a builder's own methods. */
  readonly builder?: string;
  readonly context?: string;
  /** A longer way to a context, for where neither is in scope. */
  readonly fallback?: string;
}

/** The receiver and its `.` or `->`. */
export function prefixOf(receiver: Node, name: Node): string {
  return oneLine(receiver, receiver.start, name.start).replace(/\s+(?=$|\.$|->$)/g, "");
}

/** The builder or context that an expression itself uses, which is sure to be the right one. */
export function reachWithin(program: Program, expression: Node): Reach {
  let clangContext: string | undefined;
  for (const node of expression.descendants((each) => each.type !== "lambda_expression")) {
    const call = asCall(node);
    const receiver = call?.receiver;
    if (
      call &&
      receiver &&
      kindOf(program, receiver) === "builder" &&
      isPure(program, receiver) &&
      !classOf(program, receiver)?.isConst
    ) {
      return { builder: prefixOf(receiver, call.nameNode) };
    }
    const holder = classOf(program, node);
    if (/^CodeGen(Module|Function)$/.test(holder?.name ?? "") && holder?.pointers === 0 && node.type === "identifier") {
      clangContext ??= `${node.code}.getLLVMContext()`;
    }
    const isArgument = node.parent?.type === "argument_list";
    if (isArgument && kindOf(program, node) === "context" && isPure(program, node) && !node.code.startsWith("LLVM")) {
      const { pointers, name } = classOf(program, node) ?? {};
      if (pointers === 0 && name === "LLVMContext") return { context: textOf(node) };
    }
  }
  return { fallback: clangContext };
}

/** The builders and contexts that are in scope at a place, for a type that may come from outside the function. */
export function reachAt(program: Program, place: Node, isFromOutside = false): Reach {
  const unit = unitOf(place);
  const body = functionAround(place);
  if (!body || unit.macroAt(place.start)) return {};
  const selections = program.memo("builders and contexts", unit, () => new Map<Node, Local[]>());
  const isCandidate = (local: Local) => {
    const mayBe = local.type.name !== "auto" || /Builder|Context|Ctx/i.test(local.value?.code.slice(-40) ?? "");
    const { kind, isConst, name } = (mayBe && classOfLocal(program, local)) || {};
    return (kind === "builder" || kind === "context") && !isConst && !name?.endsWith("Ref");
  };
  const locals = localsAt(place, isCandidate, selections).filter((local) => isSafeToUse(program, local, place));
  const ofKind = (kind: string) => locals.filter((local) => classOfLocal(program, local)?.kind === kind);
  const isPointer = (local: Local) => classOfLocal(program, local)?.pointers === 1;
  const [context, ...otherContexts] = ofKind("context");
  // With two contexts at hand, only the pointee knows which one is its own.
  if (otherContexts.some((other) => !other.type.isReference || other.isParameter) && context) return {};
  // A context that the function makes for itself is not the one that its callers use.
  const isMadeHere =
    context && !context.isParameter && !context.type.isReference && !/getContext|^&/.test(context.value?.code ?? "");
  if (isMadeHere && isFromOutside) return {};
  const [builder] = ofKind("builder");
  return {
    builder: builder ? builder.name + (isPointer(builder) ? "->" : ".") : memberBuilderAt(program, place, body),
    context: context ? (isPointer(context) ? "*" : "") + context.name : memberContextAt(program, place, body),
  };
}

/** A pointer may be null, unless the code has already used it. */
function isSafeToUse(program: Program, local: Local, place: Node): boolean {
  if (classOfLocal(program, local)?.pointers === 0) return true;
  const { writes } = reachingWrites(placeOf(program, local), place);
  const isUse = (mention: Node) => callOn(mention) !== undefined || mention.parent?.type === "pointer_expression";
  const since = Math.max(...writes.map(({ node }) => node.end));
  return mentionsOf(local).some(
    (mention) => mention.start >= since && mention.start < place.start && isUse(mention) && dominates(mention, place),
  );
}

function isConstMethod(body: Node): boolean {
  const list = declaredBy(body)[0]?.parameterList;
  return !!list?.parent && /\bconst\b/.test(list.tree.code.slice(list.end, list.parent.end));
}

/** A member or global that this function already uses in a given way, and that the place can name. */
function usedNonLocal(
  program: Program,
  place: Node,
  body: Node,
  question: string,
  find: () => Node[],
): Node | undefined {
  const block = body.child("body");
  if (!block || place.start < block.start || !isCaptured("this", place)) return undefined;
  return program.memo(question, body, find).find((node) => {
    const root = node.type === "field_expression" ? node.child("argument") : node;
    const local = root && localOf(root);
    if (root && (local ? !isUsableAt(local, place) : localNamed(root.code, place))) return false;
    const isObject =
      (classOf(program, node)?.pointers ?? Number(node.tree.code[node.end] !== ".")) === 0 &&
      (!local || local.type.pointers === 0);
    return isObject || (node.start < place.start && dominates(node, place)) || sameStatement(node, place);
  });
}

function sameStatement(a: Node, b: Node): boolean {
  const statementOf = (node: Node) => node.closest(({ type }) => /_statement$|^declaration$/.test(type));
  return statementOf(a) === statementOf(b);
}

function memberBuilderAt(program: Program, place: Node, body: Node): string | undefined {
  const unit = unitOf(place);
  const owner = ownerAround(place);
  const isBuilder =
    owner && resolveClass(program, { name: owner, qualifier: "", pointers: 1 }, unit).kind === "builder";
  if (isBuilder)
    return isConstMethod(body) ||
      isStaticAt(program, place) ||
      !isCaptured("this", place) ||
      !place.closest(({ field }) => field === "body")
      ? undefined
      : "";
  const receiver = usedNonLocal(program, place, body, "member builders", () => {
    const found = new Map<string, Node[]>();
    for (const match of body.code.matchAll(
      /\b((?:\w+(?:\.|->))?\w+)(?:\.|->)(?:Create[A-Z]|getInt\d|SetInsertPoint)/g,
    )) {
      const uses = found.get(match[1] ?? "") ?? [];
      found.set(match[1] ?? "", uses);
      // An object needs no use to vouch for it, so a few are enough.
      if (uses.length >= (uses[0] && classOf(program, uses[0])?.pointers === 0 ? 1 : 200)) continue;
      const end = body.start + match.index + (match[1]?.length ?? 0);
      const node = body.at(end - 1);
      const whole = node.field === "field" ? node.parent : node;
      if (whole?.start === body.start + match.index && !localOf(whole)) uses.push(whole);
    }
    return [...found.values()].flat().filter((node) => {
      const call = callOn(node);
      const kind = kindOf(program, node);
      return (
        call &&
        (kind === "builder" ||
          (!kind &&
            isMethodOf(program, call, "builder") &&
            /^(Create(Load|Store|BitCast|Call|\w*GEP|PointerCast)|getInt|SetInsert)/.test(call.name)))
      );
    });
  });
  const call = receiver && callOn(receiver);
  if (call && receiver) return prefixOf(receiver, call.nameNode);
  const isCodeGenFunction =
    owner === "CodeGenFunction" && isClangCodeGen(program, unit) && !isConstMethod(body) && !isStaticAt(program, place);
  return isCodeGenFunction &&
    isCaptured("this", place) &&
    !localNamed("Builder", place) &&
    declaredBy(body)[0]?.name !== owner
    ? "Builder."
    : undefined;
}

function memberContextAt(program: Program, place: Node, body: Node): string | undefined {
  const node = usedNonLocal(program, place, body, "member contexts", () =>
    [...wordsIn(body)]
      .filter(([word]) => /context|ctx|^C$/i.test(word) && !word.startsWith("get"))
      .flatMap(([, offsets]) => offsets.slice(0, 50).map((offset) => body.at(offset)))
      .filter(
        (each) =>
          each.type === "identifier" && variableOf(program, each) && classOf(program, each)?.name === "LLVMContext",
      )
      .filter((each) => classOf(program, each)?.pointers === 0 || each.parent?.type === "pointer_expression"),
  );
  return node && (classOf(program, node)?.pointers === 0 ? "" : "*") + node.code;
}

/** The shortest prefix of an expression that can be asked for its context, such that the rest may be dropped. */
export function contextSource(program: Program, expression: Node, keepsUses: boolean): Node {
  const isDroppable = (call: Call) =>
    isPureStep(program, call) && call.args.every((argument) => !keepsUses && isPure(program, argument));
  let source = expression;
  for (let call = asCall(source); call?.receiver && isDroppable(call); call = asCall(call.receiver)) {
    const kind = kindOf(program, call.receiver);
    const isAskable = kind === "type" || kind === "value" || kind === "module" || kind === "builder";
    if (
      isAskable &&
      !classOf(program, call.receiver)?.isOwn &&
      isPostfix(call.receiver) &&
      classOf(program, call.receiver)?.name !== "Use"
    )
      source = call.receiver;
    else if (/^(getPointerTo|getPointerElementType)$/.test(call.name)) source = call.receiver;
  }
  return source;
}
