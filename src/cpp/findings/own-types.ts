/** Recognises a pointer's own type where its pointee belongs. */

import { ARGUMENT_AT, TYPE_GETTERS } from "../../llvm/accessors.js";
import type { Project } from "../index/project.js";
import {
  type Call,
  calleeName,
  callTaking,
  codeOf,
  type Expr,
  localOf,
  numberIn,
  receiverOf,
  subjectOf,
} from "../lower/tree.js";
import type { Access } from "../resolve/accesses.js";
import { rowOf } from "../resolve/meaning.js";
import { parameterPointee } from "../rewrite/attributes.js";
import { usesOf } from "../rewrite/casts.js";
import type { Site } from "../site.js";
import { originsOf, shapeOf } from "../solve/classes.js";
import { nodeAt } from "../solve/nodes.js";
import { POINTEE } from "../solve/paths.js";
import { indicesAt, sliceOf } from "../solve/solver.js";
import { assignedTo } from "./assigned.js";
import { typedPointersIn } from "./typed-pointers.js";

const localOrigins = (project: Project, expr: Expr): Expr[] => originsOf(project, expr, [], 0);

function mayBeSame(one: Expr, other: Expr): boolean {
  const codes = assignedTo(one).map(codeOf);
  return assignedTo(other).some((each) => codes.includes(codeOf(each)));
}

/** Whether two expressions of one function have their values from the same places. */
function areSame(project: Project, one: Expr, other: Expr): boolean {
  const sources = (expr: Expr) => {
    const origins = localOrigins(project, expr);
    const { nodes } = sliceOf(project, nodeAt(project, expr, []), { limit: 0 });
    // The path tells the elements of one list apart.
    return [...nodes].flatMap(({ expr: each, path }) => {
      if (!origins.includes(each)) return [];
      const isMade = each.kind === "call" && !/^(?:reads|constructs)$/.test(rowOf(project, each)?.effect ?? "");
      return `${localOf(each)?.at ?? (isMade ? each.open : codeOf(each))} ${path}`;
    });
  };
  if (!mayBeSame(one, other)) return false;
  const [some, others] = [sources(one), sources(other)];
  return some.length > 0 && some.length === others.length && some.every((each) => others.includes(each));
}

/** The value that a type is asked of. */
function ownerOfType(project: Project, type: Expr): Expr | undefined {
  const asksType = (expr: Expr) => TYPE_GETTERS.has(calleeName(expr));
  const [origin, other] = assignedTo(type).some(asksType) ? localOrigins(project, type) : [];
  const isAsked = origin?.kind === "call" && !other && asksType(origin);
  return isAsked ? subjectOf(origin) : undefined;
}

/** Whether a type is asked of a pointer, or is the typed pointer type that it was cast to. */
export function isOwnType(project: Project, type: Expr, pointer: Expr): boolean {
  const owner = ownerOfType(project, type);
  if (owner) return areSame(project, owner, pointer);
  const isCastTo = (each: Expr) =>
    each.kind === "call" &&
    rowOf(project, each)?.operand !== undefined &&
    each.args.some((one) => mayBeSame(one, type));
  const [cast, other] = assignedTo(pointer).some(isCastTo) ? localOrigins(project, pointer) : [];
  const position = other ? undefined : rowOf(project, cast)?.operand;
  const destination = cast?.kind === "call" && position !== undefined ? cast.args[position + 1] : undefined;
  return destination !== undefined && areSame(project, destination, type) && typedPointersIn(project, type).length > 0;
}

/** `ptr` is a fair type to read where other pointers may lie: in an aggregate, or at an offset that a GEP gives. */
export function holdsPointers(project: Project, pointer: Expr): boolean | undefined {
  const shape = shapeOf(project, nodeAt(project, pointer, POINTEE));
  if (shape === "pointer") return true;
  const isOffset = originsOf(project, pointer).some((each) => rowOf(project, each)?.signature?.family === "gep");
  return !isOffset && (shape === "scalar" || shape === "integer") ? false : undefined;
}

/** Whether an access goes into its type, which a pointer type does not allow. */
export const looksInside = (project: Project, access: Access): boolean =>
  access.signature.family === "call" ||
  (access.signature.family === "gep" &&
    (indicesAt(project, access, nodeAt(project, access.call, []))?.length ?? 0) > 1);

/** Whether a value is the argument on which a call puts an attribute. */
function isAttributed(site: Site, value: Expr, adding: Call): boolean {
  const { project } = site;
  const [origin, other] = localOrigins(project, value);
  const name = other ? "" : calleeName(origin);
  if (origin?.kind !== "call" || !ARGUMENT_AT.has(name)) {
    const given = parameterPointee(site, adding)?.expr;
    return given !== undefined && areSame(project, value, given);
  }
  const [[holder, position], [receiver, index]] = [operandsOf(origin), operandsOf(adding)];
  if (!holder || !position || !receiver || !index || !areSame(project, holder, receiver)) return false;
  if (receiverOf(adding)) return codeOf(index) === codeOf(position);
  // The C API counts the parameters from 1.
  return codeOf(index) === `${codeOf(position)}+ 1 ` || numberIn(index) === (numberIn(position) ?? Number.NaN) + 1;
}

const operandsOf = (call: Call): readonly (Expr | undefined)[] =>
  receiverOf(call) ? [receiverOf(call), ...call.args] : call.args;

/** The argument that a type attribute is put on, if the attribute is given that argument's own type. */
export function pointerTypedAsItself(site: Site, attribute: Call): Expr | undefined {
  const [, , type] = attribute.args;
  const owner = type && ownerOfType(site.project, type);
  const addings = usesOf(site, attribute).flatMap((use) => callTaking(use) ?? []);
  return owner && addings.some((adding) => isAttributed(site, owner, adding)) ? owner : undefined;
}
