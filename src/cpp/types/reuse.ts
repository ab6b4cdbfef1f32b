import { loopsAround } from "../flow/control.js";
import { isMutatedBetween, mayBeDisturbed, readsSteadyMembers } from "../flow/getters.js";
import { isFixed, writesOfVariable } from "../flow/members.js";
import { asElement, placeOf } from "../flow/places.js";
import { isUnchanged } from "../flow/reaching.js";
import { isMemberUnchanged, mayWrite, type Span, spanBetween } from "../flow/writers.js";
import { isLlvmCall, type Write } from "../flow/writes.js";
import { ELEMENT_QUERIES, MOVING_ACCESSORS, POINTEE_QUERIES, PURE_FUNCTIONS } from "../llvm/functions.js";
import { calleesOf, clangMemberName, classOf, classOfLocal, kindOf, variableOf } from "../program/classes.js";
import { isClangCodeGen } from "../program/dialect.js";
import { bodiesCalledBy, parameterIndexOf } from "../program/functions.js";
import { isStaticAt, ownerAround } from "../program/hierarchy.js";
import type { Entity } from "../program/outline.js";
import type { Program } from "../program/program.js";
import { isPure } from "../program/purity.js";
import { unitOf } from "../program/unit.js";
import { declaredBy, parameterListOf, parametersIn } from "../syntax/declarations.js";
import {
  asCall,
  type Call,
  compact,
  functionAround,
  isIdentifier,
  isNull,
  isPostfix,
  oneLine,
  operatorOf,
  textOf,
} from "../syntax/forms.js";
import { contains } from "../syntax/mask.js";
import { isCaptured, isUsableAt, type Local, localNamed, localOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import type { Frame } from "./frames.js";
import { homeFrame } from "./variables.js";

const MAX_LENGTH = 400;

/** The place at which code from elsewhere is to be used again. */
export interface Destination {
  readonly program: Program;
  readonly site: Node;
  readonly crossesIteration: boolean;
}

/** An expression as text that means the same at the destination; undefined if there is none. */
export function reuse(destination: Destination, node: Node, frame: Frame): string | undefined {
  if (node.end - node.start > MAX_LENGTH || node.file.branches.cutting(node).length > 0) return undefined;
  return isPure(destination.program, node) ? translate(destination, node, frame) : undefined;
}

function translate(destination: Destination, node: Node, frame: Frame): string | undefined {
  const local = localOf(node);
  if (local) return translateLocal(destination, local, node, frame);
  if (node.type === "this") return hasSameThis(destination, node, frame) ? "this" : undefined;
  const call = asCall(node);
  if (call && !isRepeatable(destination, call, frame)) return undefined;
  if (frame.parent && !isPortable(destination, node)) return undefined;
  if (
    node.type === "pointer_expression" &&
    classOf(destination.program, node)?.pointers !== 0 &&
    operatorOf(node) === "*" &&
    !contains(destination.site, node)
  )
    return undefined;
  const isCallee = node.field === "function";
  if (!isCallee && (isIdentifier(node) || node.type === "field_expression" || node.type === "qualified_identifier")) {
    const sibling = siblingOfWritten(destination, node, frame);
    if (sibling) return sibling;
    if (!isSteady(destination, node, frame)) return undefined;
  }
  if (node.type === "subscript_expression") {
    const element = asElement(node);
    const place = element && placeOf(destination.program, element.local, element.index);
    const isOwn = contains(destination.site, node) && !frame.parent;
    if (!isOwn && (!place || frame.parent || !isUnchanged(place, node, destination.site, destination.crossesIteration)))
      return undefined;
  }
  if (node.type === "qualified_identifier" || node.type === "type_descriptor" || node.type === "template_function") {
    return node.file === destination.site.file || node.code.startsWith("llvm::") ? textOf(node) : undefined;
  }
  let text = "";
  let position = node.start;
  for (const child of node.children) {
    const inner = translate(destination, child, frame);
    if (inner === undefined) return undefined;
    text +=
      oneLine(node, position, child.start)
        .replace(/^([(.]|->) $/, "$1")
        .replace(/^ (?=[).]|->)/, "") + inner;
    position = child.end;
  }
  return text + oneLine(node, position, node.end);
}

/** Whether one step of an expression from another function means the same outside it. */
function isPortable({ program, site }: Destination, node: Node): boolean {
  if (node.type === "sizeof_expression") return false;
  if (node.type === "template_function" || node.type === "type_descriptor") {
    return node.closest(({ type }) => type === "template_declaration") === undefined;
  }
  if (!isIdentifier(node)) return true;
  const namespace = site
    .closest((each) => each.type === "namespace_definition" && !!each.child("name"))
    ?.child("name")
    ?.code.replace(/.*::/s, "");
  const isInScope = ({ owner, enclosing }: Entity) =>
    owner !== undefined || enclosing === "" || enclosing === namespace;
  return program.entitiesNamed(node.code, unitOf(node)).every(isInScope);
}

function translateLocal(destination: Destination, local: Local, node: Node, outer: Frame): string | undefined {
  const { program, site, crossesIteration } = destination;
  const { link, parent } = homeFrame(local, outer);
  const place = placeOf(program, local);
  if (!link || !parent) {
    // What a reference to a pointer holds can change under another name.
    const isAlias =
      local.type.isReference &&
      classOfLocal(program, local)?.pointers === 1 &&
      !local.isParameter &&
      local.declaration.type === "declaration";
    const isSame =
      contains(site, node) || (!isAlias && isUsableAt(local, site) && isUnchanged(place, node, site, crossesIteration));
    return isSame && node.file === site.file ? local.name : undefined;
  }
  if (link.kind === "callee") {
    const given =
      local.isParameter &&
      place.writes.length + place.lasting.length === 1 &&
      link.call.args[parameterIndexOf(local.scope, local)];
    // A number may be converted on its way in.
    const isConverted = given && /^(bool|char|short|float|double|u?int(8|16)_t)$/.test(local.type.name);
    return given && !isConverted ? asOperand(given, reuse(destination, given, parent)) : undefined;
  }
  if (link.kind !== "caller" || !isUnchanged(place, node, link.call.node, crossesIteration)) return undefined;
  // The caller may hand the same variable over as another argument.
  const parameters = parametersIn(parameterListOf(link.callable));
  const parameter = parameters[link.call.args.findIndex((argument) => localOf(argument) === local)];
  const name = parameter && declaredBy(parameter)[0]?.nameNode;
  const received = name && localOf(name);
  if (!received || placeOf(program, received).writes.length > 1) return undefined;
  return translateLocal(destination, received, link.callable.child("body") ?? received.nameNode, parent);
}

function asOperand(node: Node, text: string | undefined): string | undefined {
  return text === undefined || isPostfix(node) || node.type.endsWith("_literal") ? text : `(${text})`;
}

/** Whether code in a frame runs on the object that the destination's `this` is. */
function hasSameThis({ program, site }: Destination, node: Node, frame: Frame): boolean {
  const isImplicit = (object: Node | undefined) => !object || object.type === "this";
  const leaves = frame.follows((link) =>
    link.kind === "writer"
      ? !isImplicit(link.read.child("argument")) || !isImplicit(link.target.child("argument"))
      : !isImplicit(link.call.receiver),
  );
  if (leaves || !isCaptured("this", site)) return false;
  return !frame.parent || (ownerAround(node) === ownerAround(site) && !isStaticAt(program, site));
}

function isRepeatable(destination: Destination, call: Call, frame: Frame): boolean {
  const { program, site } = destination;
  const { name, receiver, node, qualifier } = call;
  if (POINTEE_QUERIES.has(name)) return false;
  if (ELEMENT_QUERIES.has(name)) {
    const subject = receiver && classOf(program, receiver);
    const mayBePointer =
      !receiver ||
      name === "getContainedType" ||
      /^(Pointer)?Type$/.test(subject?.name ?? "") ||
      /PointerType|getType\(/.test(receiver.code);
    if (mayBePointer) return false;
  }
  if (contains(site, node) && !frame.parent) return true;
  if (MOVING_ACCESSORS.has(name)) return false;
  const callees = calleesOf(program, call);
  const kind = kindOf(program, receiver);
  const isListed = PURE_FUNCTIONS.has(name) || /^get(Context|LLVMContext|Types|DataLayout|Module|Type)$/.test(name);
  const isLlvms =
    callees.length === 0 && (receiver ? kind !== undefined && kind !== "other" : isLlvmCall(program, call));
  const isFree =
    qualifier !== "" ||
    /^(LLVM|cast|dyn_cast|wrap|unwrap)/.test(name) ||
    (callees.some(({ owner }) => !owner) && node.file === site.file);
  if (!receiver && !isFree && !hasSameThis(destination, node, frame)) return false;
  if (isLlvms || (isListed && isClangCodeGen(program, unitOf(node))))
    return frame.parent !== undefined || !isMutatedBetween(call, site);
  // What the project's own getter answered at some other time is anybody's guess.
  if (frame.follows((link) => link.kind !== "callee")) return false;
  let from = node;
  for (let { link, parent } = frame; link?.kind === "callee" && parent; { link, parent } = parent)
    from = link.call.node;
  const span = spanBetween(from, site, destination.crossesIteration);
  return bodiesCalledBy(program, call)
    ? readsSteadyMembers(program, call, span)
    : !mayBeDisturbed(program, frame.parent ? undefined : call, span);
}

/** Whether a member, a global or a constant means the same at the destination. */
function isSteady(destination: Destination, node: Node, frame: Frame): boolean {
  const { program, site, crossesIteration } = destination;
  if (contains(site, node) && !frame.parent) return true;
  const unit = unitOf(site);
  if (
    isIdentifier(node) &&
    (localNamed(node.code, site) || unitOf(node).macroAt(node.start)?.parameters?.includes(node.code))
  )
    return false;
  const variable = variableOf(program, node);
  const isOnThis =
    node.type !== "field_expression" &&
    (variable ? variable.owner !== undefined : node.type !== "qualified_identifier");
  const isConstant =
    !variable &&
    (node.type === "qualified_identifier" ||
      !!program.enumeratorNamed(node.code, unit) ||
      program.macrosNamed(node.code, unit).length > 0);
  if (isConstant) return true;
  if (isOnThis && !unit.isC && !hasSameThis(destination, node, frame)) return false;
  if (clangMemberName(program, node)) return true;
  if (!frame.parent) return isMemberUnchanged(program, node, node, site, crossesIteration);
  const isVisible = variable && program.entitiesNamed(variable.name, unit).includes(variable);
  const isAccessible = variable?.isPublic || variable?.owner === ownerAround(site);
  return (
    !!variable &&
    !!isVisible &&
    isAccessible &&
    ((isFixed(program, variable) && !isSetLater(program, variable, node)) ||
      isSetBefore(program, node, frame) ||
      isKeptOnTheWay(destination, node, frame))
  );
}

/** A constructor may go on to change a member that it has read. */
function isSetLater(program: Program, variable: Entity, access: Node): boolean {
  const body = functionAround(access);
  const isLater = ({ node }: Write) =>
    functionAround(node) === body && (node.end > access.start || loopsAround(node).length > 0);
  return writesOfVariable(program, variable)?.some(isLater) === true;
}

/** Whether nothing writes a member on the way through calls and returns from a read to the destination. */
function isKeptOnTheWay({ program, site, crossesIteration }: Destination, access: Node, frame: Frame): boolean {
  const spans: Span[] = [];
  let from = access;
  for (let { link, parent } = frame; link && parent; { link, parent } = parent) {
    if (link.kind === "writer") return false;
    const body = functionAround(from);
    spans.push(
      link.kind === "caller"
        ? spanBetween(from, link.call.node, crossesIteration)
        : { body, start: link.callable.start, end: link.callable.end },
    );
    from = link.kind === "caller" ? (parameterListOf(link.callable) ?? link.callable) : link.call.node;
  }
  return [...spans, spanBetween(from, site, crossesIteration)].every((span) => !mayWrite(program, access, span));
}

/** Whether a member is written once, earlier in the function of a writer frame, so that the two are set together. */
function isSetBefore(program: Program, access: Node, { link, parent }: Frame): boolean {
  const variable = variableOf(program, access);
  const writes = variable && writesOfVariable(program, variable);
  const [only, ...others] = writes?.filter(({ kind, value }) => kind !== "blank" && !(value && isNull(value))) ?? [];
  if (link?.kind !== "writer" || only?.kind !== "assign" || others.length > 0) return false;
  if (parent?.follows(({ kind }) => kind === "writer") || only.node.file !== access.file) return false;
  const isTogether = functionAround(only.node) === functionAround(access) && only.node.end <= access.start;
  // Were the later write conditional, a second run of the function could set one and not the other.
  const statementOf = (node: Node) => node.closest(({ type }) => type === "expression_statement");
  return isTogether && statementOf(only.node)?.parent === statementOf(link.target)?.parent;
}

/** After `a->ptr = pointerTo(a->type)`, a reader of `b->ptr` can say `b->type`. */
function siblingOfWritten(destination: Destination, node: Node, frame: Frame): string | undefined {
  const { link, parent } = frame;
  const object = node.child("argument");
  if (link?.kind !== "writer" || !parent || !object) return undefined;
  const [written, reader] = [link.target.child("argument"), link.read.child("argument")];
  if (!written || !reader || compact(written) !== compact(object)) return undefined;
  if (!variableOf(destination.program, node)?.isPublic || !isSetBefore(destination.program, node, frame))
    return undefined;
  const text = reuse(destination, reader, parent);
  return (
    text &&
    `${text}${oneLine(link.read, reader.end, link.read.child("field")?.start ?? reader.end).trim()}${node.child("field")?.code}`
  );
}
