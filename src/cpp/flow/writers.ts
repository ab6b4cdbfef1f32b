import { lastAtOrBefore } from "../../text/ranges.js";
import { variableOf } from "../program/classes.js";
import type { Entity } from "../program/outline.js";
import { outlineOf, type Program } from "../program/program.js";
import { type Unit, unitOf } from "../program/unit.js";
import { declaredBy, hasSpecifier } from "../syntax/declarations.js";
import { type Call, callableAround, callNamedBy, functionAround, offsetsOfWord, wordsIn } from "../syntax/forms.js";
import type { Range } from "../syntax/mask.js";
import { localOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import { hasBetween, loopsAround } from "./control.js";
import { isFixed, placeInFunction, writesOfVariable } from "./members.js";
import { isUnchanged } from "./reaching.js";
import { isLlvmCall } from "./writes.js";

const MAX_FUNCTIONS = 40;

/** Whether a member or global has the same value at `to` as at `from`, which lie in the function of `access`. */
export function isMemberUnchanged(
  program: Program,
  access: Node,
  from: Node,
  to: Node,
  crossesIteration: boolean,
): boolean {
  const place = placeInFunction(program, access);
  if (place && !isUnchanged(place, from, to, crossesIteration)) return false;
  return !mayCallWriter(program, access, spanBetween(from, to, crossesIteration));
}

/** A stretch of one function. */
export interface Span extends Range {
  readonly body: Node | undefined;
}

/** The code that may run between two nodes of a function. */
export function spanBetween(from: Node, to: Node, crossesIteration: boolean): Span {
  const ends = [from, to];
  const loops = ends
    .flatMap(loopsAround)
    .filter((loop) => crossesIteration || ends.some(({ start }) => start < loop.start || start > loop.end));
  return {
    body: functionAround(from),
    start: Math.min(from.end, to.start, ...loops.map(({ start }) => start)),
    end: Math.max(from.end, to.start, ...loops.map(({ end }) => end)),
  };
}

/** Whether a call in a span may lead to a function that writes a member or global. */
export function mayCallWriter(program: Program, access: Node, { body, start, end }: Span): boolean {
  const variable = variableOf(program, access);
  if (!body || !variable || !hasBetween(foreignCallsIn(program, body), start, end) || isFixed(program, variable))
    return false;
  const names = namesLeadingToWrite(program, variable);
  // A callback may be any function.
  const isIndirect = ({ nameNode }: Call) =>
    localOf(nameNode) !== undefined ||
    variableOf(program, nameNode.field === "field" ? (nameNode.parent as Node) : nameNode) !== undefined;
  if (names?.size && foreignCallsWithin(program, { body, start, end }).some(isIndirect)) return true;
  return (
    !names ||
    [...names].some((name) => hasBetween(wordsIn(body).get(name), Math.max(start, body.child("body")?.start ?? 0), end))
  );
}

/** Whether a span writes a member or global, by itself or through a call. */
export function mayWrite(program: Program, access: Node, span: Span): boolean {
  const variable = variableOf(program, access);
  const writes = variable && writesOfVariable(program, variable);
  const isInside = (node: Node) => node.file === span.body?.file && span.start <= node.start && node.start <= span.end;
  return !writes || writes.some(({ node }) => isInside(node)) || mayCallWriter(program, access, span);
}

export function foreignCallsWithin(program: Program, { body, start, end }: Span): Call[] {
  const offsets = body ? foreignCallsIn(program, body) : [];
  const within = offsets.slice(lastAtOrBefore(offsets, start - 1) + 1, lastAtOrBefore(offsets, end - 1) + 1);
  return within.flatMap((offset) => (body && callNamedBy(body.at(offset))) ?? []);
}

/** Where a function calls anything but LLVM. */
function foreignCallsIn(program: Program, body: Node): number[] {
  return program.memo("foreign calls", body, () =>
    Array.from(body.code.matchAll(/\b(?!(?:if|for|while|switch|return)\b)\w+(?=\s*\()/g)).flatMap(
      ({ index, 0: name }) => {
        const offset = body.start + index;
        if (program.entitiesNamed(name, unitOf(body)).length > 0) return offset;
        const call = /^(Create|LLVM|get|is)/.test(name) ? undefined : callNamedBy(body.at(offset));
        return call && !isLlvmCall(program, call) ? offset : [];
      },
    ),
  );
}

/** The names of the functions from which a write can be reached; undefined if any call may get there. */
function namesLeadingToWrite(program: Program, variable: Entity): ReadonlySet<string> | undefined {
  return program.memo("names leading to a write", variable.nameNode.key, () => {
    const writes = writesOfVariable(program, variable);
    // A lambda can be stored, and run by any call.
    if (!writes || writes.some(({ kind, node }) => kind === "escape" || callableAround(node) !== functionAround(node)))
      return undefined;
    const functions = new Set(writes.flatMap(({ node }) => functionAround(node) ?? []));
    const names = new Set<string>();
    for (const body of functions) {
      const name = declaredBy(body)[0]?.name;
      if (!name || names.size > MAX_FUNCTIONS) return undefined;
      // A constructor writes another object's members.
      if (name === variable.owner || names.has(name)) continue;
      names.add(name);
      const namesakes = program.entitiesNamed(name, unitOf(body));
      if (namesakes.some((entity) => hasSpecifier(entity, "(?:virtual|override)"))) return undefined;
      const users = new Set([
        unitOf(body),
        ...namesakes.flatMap(({ nameNode }) => program.usersOf(unitOf(nameNode), name)),
      ]);
      for (const unit of users) {
        for (const offset of offsetsOfWord(unit.masked.code, name)) {
          const isCalled = /^\s*[(<]/.test(unit.masked.code.slice(offset + name.length, offset + name.length + 40));
          if (!isCalled || unit.macroAt(offset)) return undefined;
          const caller = definitionAt(program, unit, offset);
          if (caller) functions.add(caller);
        }
      }
    }
    return names;
  });
}

/** The function around an offset, found without parsing its body. */
function definitionAt(program: Program, unit: Unit, offset: number): Node | undefined {
  const tree = outlineOf(unit, program) && unit.trees().find(({ code }) => code[offset] !== " ");
  const node = tree?.root.at(offset, ({ type }) => type !== "function_definition");
  return node?.type === "function_definition" ? node : undefined;
}
