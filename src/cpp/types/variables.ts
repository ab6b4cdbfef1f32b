import { isInUnion, placeInFunction, writesOfVariable } from "../flow/members.js";
import { placeOf } from "../flow/places.js";
import { isUnchanged, reachingWrites } from "../flow/reaching.js";
import { isOpaque } from "../flow/spread.js";
import { mayCallWriter, spanBetween } from "../flow/writers.js";
import type { Write } from "../flow/writes.js";
import { isLlvmCall } from "../flow/writes.js";
import { kindOf, variableOf } from "../program/classes.js";
import { bodiesCalledBy, callersOf, parameterIndexOf, resultsOf } from "../program/functions.js";
import { unitOf } from "../program/unit.js";
import { declaredBy } from "../syntax/declarations.js";
import {
  type Call,
  callNamedBy,
  callOn,
  functionAround,
  isIdentifier,
  offsetsOfWord,
  quoted,
} from "../syntax/forms.js";
import { contains } from "../syntax/mask.js";
import { type Local, localOf, mentionsOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import type { Frame } from "./frames.js";
import { type Inquiry, identityOf, unknownAt } from "./inquiry.js";
import { carried, join, type LlvmType, NONE, recordOf, resting, unknown } from "./model.js";

const MAX_ALTERNATIVES = 16;

/** The frame in which a local lives, which for a lambda's capture is that of the function around it. */
export function homeFrame(local: Local, frame: Frame): Frame {
  let home = frame;
  while (home.parent && home.link?.kind === "callee" && !contains(home.link.callable, local.nameNode))
    home = home.parent;
  return home;
}

/**
 * Evaluates what a value may come from. Far from the site, the first source of which nothing is known
 * ends the search: no other can make up for it.
 */
function alternatives<T>(frame: Frame, sources: readonly T[], evaluate: (source: T) => LlvmType): LlvmType[] {
  const types: LlvmType[] = [];
  for (const source of sources) {
    const type = evaluate(source);
    types.push(type);
    if (frame.depth > 0 && isHopeless(type)) break;
  }
  return types;
}

/** An `Address` knows its element type, so it is not followed out of a function. */
function carriesOwnType({ program }: Inquiry, node: Node): boolean {
  return kindOf(program, node) === "address";
}

function isHopeless({ shape, maker, spellings }: LlvmType): boolean {
  if (maker || spellings.length > 0) return false;
  return shape.kind === "unknown" || (shape.kind === "either" && shape.options.some(isHopeless));
}

/** What a local, or one of its elements, holds at a read. */
export function readLocal(outer: Inquiry, local: Local, index: number | undefined, read: Node): LlvmType {
  const inquiry = { ...outer, frame: homeFrame(local, outer.frame) };
  const place = placeOf(inquiry.program, local, index);
  const name = `\`${local.name}${index === undefined ? "" : `[${index}]`}\``;
  const { writes, crossesIteration, isTruncated } = reachingWrites(place, read);
  if (isTruncated) {
    const reason = `${name} is assigned in too many places to follow`;
    return resting(unknownAt(inquiry, local.nameNode, reason), recordOf(functionAround(read) ?? read, true));
  }
  // Two reads that see the same writes see the same value.
  const identity = crossesIteration
    ? identityOf(inquiry, read)
    : `${place.key}@${writes.map(({ node }) => node.end)}${inquiry.frame.id}`;
  const types = writes.map((write) =>
    write.kind === "parameter"
      ? readParameter(inquiry, local)
      : crossesIteration && place.lasting.includes(write)
        ? writtenElsewhen(inquiry, write, read, name, identity)
        : writtenBy(inquiry, write, name, identity),
  );
  const type = join(
    types,
    { node: local.nameNode, reason: `${name} gets different types on different paths` },
    identity,
  );
  return crossesIteration ? carried(type) : type;
}

/** A write in a lambda, or to a static local, may belong to another call, with other variables. */
function writtenElsewhen(inquiry: Inquiry, write: Write, read: Node, name: string, identity: string): LlvmType {
  const { frame, mayLeave } = inquiry;
  const { target, value } = write;
  if (value && (!mayLeave || frame.follows((link) => link.kind === "writer" && link.target === target))) {
    return resting(unknown(target, `${name} is set too indirectly to follow`, identity), recordOf(write.node, true));
  }
  return writtenBy({ ...inquiry, frame: frame.enter({ kind: "writer", read, target }) }, write, name, identity);
}

function writtenBy(inquiry: Inquiry, write: Write, name: string, identity: string): LlvmType {
  const { kind, node, value, target, replaces } = write;
  if (kind === "blank") return NONE;
  if (value && value !== node) return inquiry.ask(value, inquiry.role, inquiry.frame);
  if (kind === "escape") return unknown(node, `${name} can change through a pointer or a reference to it`, identity);
  if (
    node.type === "update_expression" ||
    node.type === "for_range_loop" ||
    target.closest(({ field }) => field === "declarator")?.parent?.type === "for_range_loop"
  ) {
    return unknown(target, `${name} steps through values that may have any type`, identity);
  }
  if (replaces) return unknown(target, `the declaration of ${name} does not show its type`, identity);
  const open = unknown(node, `${quoted(node)} may change ${name}`, identity);
  const method = callOn(target);
  const added =
    /^(push|emplace)_back$/.test(method?.name ?? "") && !inquiry.isShallow && !inquiry.frame.parent ? method?.args : [];
  return resting(open, ...(added ?? []).map((each) => inquiry.ask(each, inquiry.role).trail));
}

function readParameter(inquiry: Inquiry, parameter: Local): LlvmType {
  const { program, frame, role } = inquiry;
  const callable = parameter.scope;
  const index = parameterIndexOf(callable, parameter);
  const argumentOf = (call: Call, at: Frame) => {
    const given = call.args[index] ?? parameter.value;
    return given
      ? inquiry.ask(given, role, at)
      : unknownAt(inquiry, call.node, `${quoted(call.node)} leaves out \`${parameter.name}\``);
  };
  if (frame.parent && frame.link?.kind === "callee") return argumentOf(frame.link.call, frame.parent);

  const name = declaredBy(callable)[0]?.name;
  const subject = `\`${parameter.name}\` is a parameter of ${name ? `\`${name}\`` : "a lambda"}`;
  const open = resting(
    unknownAt(inquiry, parameter.nameNode, `${subject}, whose callers may pass any type`),
    recordOf(parameter.nameNode),
  );
  if (!inquiry.mayLeave) return open;
  const { calls, isComplete } = callersOf(program, callable, name ?? "");
  const isRecursive = frame.follows((link) => link.kind === "caller" && link.callable === callable);
  if (calls.length === 0 || calls.length > MAX_ALTERNATIVES * 4 || isRecursive) return open;
  // Even where they prove nothing, the callers' casts are records that a person will want.
  if (!isComplete && (frame.depth > 0 || inquiry.isShallow)) return open;
  const types = alternatives(frame, calls, (call) => argumentOf(call, frame.enter({ kind: "caller", call, callable })));
  const gap = { node: parameter.nameNode, reason: `${subject}; its callers pass different types` };
  const type = join(types, gap, identityOf(inquiry, parameter.nameNode));
  return isComplete ? type : resting(open, type.trail);
}

/** What a name that is no local holds: a macro, a macro's parameter, a member or a global. */
export function readNonLocal(inquiry: Inquiry, read: Node): LlvmType {
  const { program, frame, role } = inquiry;
  const unit = unitOf(read);
  const name = quoted(read);
  const macro = unit.macroAt(read.start);
  const position = isIdentifier(read) ? (macro?.parameters?.indexOf(read.code) ?? -1) : -1;
  if (position >= 0) {
    const given = frame.link?.kind === "callee" && frame.link.call.args[position];
    if (given) return inquiry.ask(given, role, frame.parent);
    const open = unknownAt(inquiry, read, `${name} is a parameter of the macro \`${macro?.name}\``);
    const uses = macro && !frame.parent && !inquiry.isShallow ? offsetsOfWord(unit.masked.code, macro.name) : [];
    const passed = uses.flatMap((offset) =>
      unit.nodesAt(offset).flatMap((node) => callNamedBy(node)?.args[position] ?? []),
    );
    return resting(open, ...passed.map((argument) => inquiry.ask(argument, role).trail));
  }

  const place = macro ? undefined : placeInFunction(program, read);
  const nearby = place && reachingWrites(place, read);
  const identity = identityOf(inquiry, read);
  const variable = variableOf(program, read);
  const gap = { node: variable?.nameNode ?? read, reason: `${name} is given different types` };
  const own = join(nearby?.writes.map((write) => writtenBy(inquiry, write, name, identity)) ?? [], gap, identity);
  const isSettled =
    nearby &&
    !(variable && isInUnion(variable)) &&
    !nearby.reachesEntry &&
    !nearby.isTruncated &&
    !nearby.writes.some(({ node }) => mayCallWriter(program, read, spanBetween(node, read, nearby.crossesIteration))) &&
    hasSameObject(inquiry, read, nearby.writes);
  if (isSettled) return nearby.crossesIteration ? carried(own) : own;
  if (!variable) return resting(unknownAt(inquiry, read, `the declaration of ${name} is not in sight`), own.trail);

  const open = (reason: string) =>
    resting(unknown(variable.nameNode, `\`${variable.name}\` ${reason}`, identity), own.trail);
  const isRecursive = frame.follows((link) => link.kind === "writer" && variableOf(program, link.read) === variable);
  if (isRecursive || !inquiry.mayLeave || carriesOwnType(inquiry, read)) return open("is set too indirectly to follow");
  const writes = writesOfVariable(program, variable)?.filter(({ kind }) => kind !== "blank");
  if (!writes || writes.length > MAX_ALTERNATIVES) {
    return resting(
      open("is set in too many ways to follow"),
      ...(writes ?? []).map(({ node }) => recordOf(node, true)),
    );
  }
  const types = alternatives(frame, writes, (write) => {
    const writer = frame.enter({ kind: "writer", read, target: write.target });
    return writtenBy({ ...inquiry, frame: writer }, write, `\`${variable.name}\``, identity);
  });
  // Overwriting the whole object names none of its fields.
  const wholesale = nearby?.writes
    .filter(({ target }) => localOf(target))
    .map((write) => writtenBy(inquiry, write, name, identity));
  const type = join([...types, ...(wholesale ?? [])], gap, identity);
  return type.shape.kind === "none" ? open("is not assigned in any source in sight") : type;
}

/** Whether `a->b` still means the object that was written through. */
function hasSameObject({ program }: Inquiry, read: Node, writes: readonly Write[]): boolean {
  const object = read.child("argument");
  if (!object || object.type === "this") return true;
  const local = localOf(object);
  return !!local && writes.every(({ target }) => isUnchanged(placeOf(program, local), target, read, true));
}

/** What a call of the project's own function, lambda or macro returns. */
export function readResult(inquiry: Inquiry, call: Call): LlvmType {
  const { program, frame, role } = inquiry;
  const name = `\`${call.name || "a call"}\``;
  const bodies =
    inquiry.mayLeave && !isOpaque(program, call.name, call.node) && !carriesOwnType(inquiry, call.node)
      ? bodiesCalledBy(program, call)
      : undefined;
  const isRecursive = frame.follows((link) => link.kind === "callee" && bodies?.includes(link.callable) === true);
  const open = unknownAt(inquiry, call.node, `the type of what ${name} returns is not known`);
  // What a call is given is the best lead that a person has.
  const given = () =>
    call.args.flatMap((each) => {
      const kind = kindOf(program, each);
      const isLead =
        kind === "type" || (kind === "value" && role.kind === "value" && !frame.parent && !isLlvmCall(program, call));
      return isLead ? inquiry.ask(each, { ...role, kind }).trail : [];
    });
  if (!bodies || isRecursive) return inquiry.isShallow ? open : resting(open, ...given());
  const types = bodies.flatMap((callable) => {
    const results = resultsOf(callable);
    if (!results || results.length === 0 || results.length > MAX_ALTERNATIVES) return open;
    return alternatives(frame, results, (result) =>
      inquiry.ask(result, role, frame.enter({ kind: "callee", call, callable })),
    );
  });
  return join(
    types,
    { node: bodies[0] ?? call.node, reason: `${name} returns different types` },
    identityOf(inquiry, call.node),
  );
}

/** An element at some index of a container: its type is open, but what was put in is a lead. */
export function readContainer(inquiry: Inquiry, read: Node, container: Node): LlvmType {
  const open = unknownAt(inquiry, read, `${quoted(read)} comes out of a container`);
  const local = inquiry.isShallow || inquiry.frame.parent ? undefined : localOf(container);
  return local ? resting(open, ...storedIn(local).map((value) => inquiry.ask(value, inquiry.role).trail)) : open;
}

function storedIn(container: Local): Node[] {
  const mentions = mentionsOf(container);
  return mentions.length > MAX_ALTERNATIVES
    ? []
    : mentions.flatMap((mention) => {
        const element =
          mention.parent?.type === "subscript_expression" && mention.parent.field === "left"
            ? mention.parent
            : undefined;
        const method = callOn(mention);
        return /^(push|emplace)_back$/.test(method?.name ?? "")
          ? (method?.args ?? [])
          : (element?.parent?.child("right") ?? []);
      });
}
