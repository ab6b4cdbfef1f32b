/** Attributes that carry the pointee which the pointer no longer has. */

import { isSubclass } from "../../llvm/classes.js";
import { elementTypeArgument } from "../../llvm/intrinsics.js";
import { STRING_CONVERSIONS } from "../../llvm/library.js";
import { indentationAt } from "../../text/lines.js";
import {
  type Call,
  calleeName,
  callOn,
  type Expr,
  isNamed,
  type Local,
  localOf,
  numberIn,
  receiverOf,
  statementOf,
  subexpressions,
  subjectOf,
  tokenAt,
} from "../lower/tree.js";
import { accessOf } from "../resolve/accesses.js";
import { classOf, kindOf, rowOf, typeOfLocal } from "../resolve/meaning.js";
import { fixed, manual, type Outcome, type Site, unproven } from "../site.js";
import { originsOf } from "../solve/classes.js";
import { isPure } from "../solve/effects.js";
import { type Node, nodeAt } from "../solve/nodes.js";
import { itemAt, POINTEE } from "../solve/paths.js";
import { newlineNear, restOfLine } from "../spell/edits.js";
import { apiOf, askTyped, isGap, nameOf, pointeeOf } from "./asking.js";

/** What a string literal holds, adjacent ones joined. Escapes stay as they are written. */
export function stringIn(expr: Expr | undefined): string | undefined {
  if (expr?.kind !== "literal" || expr.sort !== "string") return undefined;
  return expr.body.tokens
    .slice(expr.first, expr.last + 1)
    .map(({ text }) => text.slice(text.indexOf('"') + 1, -1))
    .join("");
}

/** The strings that an expression may be, seen through locals and conversions. `undefined` stands for one that is computed. */
export function stringsIn(site: Site, expr: Expr): (string | undefined)[] {
  return originsOf(site.project, expr).flatMap((origin) => {
    const isConversion = origin.kind === "call" && STRING_CONVERSIONS.has(calleeName(origin));
    const inner = isConversion ? subjectOf(origin) : undefined;
    return inner ? stringsIn(site, inner) : stringIn(origin);
  });
}

/** A direct output is the call's result, and a clobber is nothing: neither takes an argument. */
function indirectOperands(constraints: string): number[] {
  const passed = constraints
    .split(",")
    .filter((each) => !/^[~!]/.test(each) && (!each.startsWith("=") || each.includes("*")));
  return passed.flatMap((each, position) => (each.includes("*") ? position : []));
}

/** The positions of a call's arguments that the verifier wants `elementtype` on; NaN if only the run can tell. */
export function elementTypePositions(site: Site, callee: Expr, isIdentifier: boolean): number[] {
  const { project } = site;
  const ofIntrinsic = (id: Expr) =>
    originsOf(project, id).flatMap((origin) =>
      origin.kind === "name" && origin.type.qualifier.at(-1) === "Intrinsic"
        ? (elementTypeArgument(`llvm.${origin.name.replaceAll("_", ".")}`) ?? [])
        : [],
    );
  const ofMaker = (maker: Expr): number[] => {
    const row = rowOf(project, maker);
    if (maker.kind !== "call" || !row) return [];
    if (row.returns === "InlineAsm") {
      const constraints = maker.args[row.name === "LLVMGetInlineAsm" ? 3 : 2];
      return constraints
        ? stringsIn(site, constraints).flatMap((text) => (text === undefined ? Number.NaN : indirectOperands(text)))
        : [];
    }
    if (row.name === "getCallee")
      return originsOf(project, receiverOf(maker) ?? maker).flatMap((each) => (each === maker ? [] : ofMaker(each)));
    if (/^get(?:Intrinsic|(?:OrInsert)?Declaration)$/.test(row.name))
      return maker.args.slice(0, 2).flatMap(ofIntrinsic);
    return maker.args
      .flatMap((each) => (kindOf(project, each) === "other" || each.kind === "name" ? stringsIn(site, each) : []))
      .flatMap((name) => (name?.startsWith("llvm.") ? (elementTypeArgument(name) ?? []) : []));
  };
  return [...new Set(isIdentifier ? ofIntrinsic(callee) : originsOf(project, callee).flatMap(ofMaker))];
}

function localReceiving({ holder, parent }: Expr): Local | undefined {
  return holder?.local ?? (parent?.kind === "assignment" ? localOf(parent.target) : undefined);
}

/** Whether the code after a call goes on to give it the attribute. */
export function getsElementType(call: Call): boolean {
  const { tokens } = call.body;
  const end = localReceiving(call)?.scopeEnd ?? (callOn(call) ? (statementOf(call)?.last ?? 0) : 0);
  return (
    tokens.slice(call.last, end + 1).some(({ text }) => text === "ElementType") ||
    tokens.slice(0, Math.max(end, call.last)).some(({ text }) => text === '"elementtype"')
  );
}

/** The question for what an argument of a call points to. */
function argumentPointee(site: Site, list: Expr | undefined, position: number): Node | undefined {
  const { project } = site;
  if (!list) return undefined;
  if (kindOf(project, list) === "value") return position === 0 ? pointeeOf(site, list) : undefined;
  const item = list.kind === "list" ? list.items[position] : undefined;
  return item
    ? pointeeOf(site, item)
    : nodeAt(project, list, [itemAt(Number.isNaN(position) ? undefined : position), "type", "pointee"]);
}

/** Adds `elementtype` to some arguments of a call, in statements after it. */
export function addElementTypes(site: Site, call: Call, list: Expr | undefined, positions: readonly number[]): Outcome {
  const { project, editor, body } = site;
  const needs = positions.flatMap((position) => argumentPointee(site, list, position) ?? []);
  const isC = apiOf(site, call) === "c";
  const how = isC
    ? 'LLVMAddCallSiteAttribute with LLVMCreateTypeAttribute(Context, the kind "elementtype", T)'
    : `addParamAttr(${positions[0] || 0}, Attribute::get(Context, Attribute::ElementType, T))`;
  if (positions.some(Number.isNaN)) {
    return {
      ...manual(
        `If a constraint is indirect, as \`*m\` is, its argument needs an elementtype attribute: ${how}, where T is its pointee.`,
        needs,
      ),
      status: isC ? "manual" : "note",
    };
  }
  const advice = `Argument ${positions.join(" and ")} needs an elementtype attribute: ${how}, where T is`;
  if (needs.length < positions.length) return manual(`${advice} its pointee.`, needs);
  const answers = needs.map((node) => askTyped(site, node, call));
  const gap = answers.find(isGap);
  if (gap) return unproven(`${advice} its pointee`, gap, needs);
  const spellings = answers.flatMap((each) => (isGap(each) ? [] : each));
  const local = localReceiving(call);
  const statement =
    call.holder?.local || (call.parent?.holder?.role === "statement" && local) ? statementOf(call) : undefined;
  const { text } = editor.file;
  const end =
    statement?.parent?.kind === "block" &&
    tokenAt(body, statement.last).frame === editor.frame &&
    !editor.frame.expansion
      ? restOfLine(text, editor.endOf(statement.last))
      : undefined;
  const isReassigned = local && spellings.some((each) => new RegExp(`\\b${local.name}\\b`).test(each.text));
  if (!local || !statement || end === undefined || isReassigned || isC)
    return manual(`${advice} \`${spellings.map((each) => each.text).join("` and `")}\`.`, needs);
  const name = (word: string) => nameOf(site, word);
  const target = isSubclass(typeOfLocal(project, local).llvm, "CallBase")
    ? local.name
    : `${name("cast")}<${name(calleeName(call) === "CreateInvoke" ? "InvokeInst" : "CallInst")}>(${local.name})`;
  const line = newlineNear(text, end) + indentationAt(text, editor.startOf(statement.first));
  const added = positions.map(
    (position, index) =>
      `${line}${target}->addParamAttr(${position}, ${name("Attribute")}::get(${local.name}->getContext(), ${name("Attribute")}::ElementType, ${spellings[index]?.text}));`,
  );
  return fixed("Added the elementtype attribute.", [editor.splice(end, end, added.join(""))], {
    needs,
    requires: spellings.flatMap(({ requires }) => requires),
    breaksIn: 15,
  });
}

/** The question for what the parameter points to that a call such as `addParamAttr` puts an attribute on. */
export function parameterPointee(site: Site, call: Call): Node | undefined {
  const { project } = site;
  const receiver = receiverOf(call);
  const className = classOf(project, receiver);
  if (!receiver || !isPure(project, receiver)) return undefined;
  if (calleeName(call) === "addAttr") return className === "Argument" ? pointeeOf(site, receiver) : undefined;
  const position = calleeName(call) === "addParamAttr" ? numberIn(call.args[0]) : undefined;
  if (position === undefined) return undefined;
  if (className === "Function") return nodeAt(project, receiver, ["type", "pointee", `(${position})`, "pointee"]);
  const [maker, other] = isSubclass(className, "CallBase") ? originsOf(project, receiver, [], 0) : [];
  const access = maker?.kind === "call" && !other ? accessOf(project, maker) : undefined;
  const node =
    access && argumentPointee(site, access.rest[calleeName(access.call) === "CreateInvoke" ? 2 : 0], position);
  // The argument is asked where the attribute is added, so it has to be the same there.
  const isSame =
    node &&
    subexpressions(node.expr).every((part) =>
      isNamed(part)
        ? localOf(part)?.mentions.every(({ parent }) => parent?.kind !== "assignment")
        : part.kind === "list",
    );
  return isSame ? node : undefined;
}

/** The questions for every value and type in a function, for a site whose subject is not known. */
export function everyPointeeIn({ project, body }: Site): Node[] {
  return body.steps.flatMap((expr) => {
    const role = rowOf(project, expr)?.role;
    return role === undefined ? [] : nodeAt(project, expr, kindOf(project, expr) === "type" ? ["pointee"] : POINTEE);
  });
}
