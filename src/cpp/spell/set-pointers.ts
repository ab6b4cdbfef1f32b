/** Whether a pointer to a context, a builder or a module is sure to be set, so that new code may follow it. */
import type { Project } from "../index/project.js";
import { callOn, callTaking, type Expr, isNull, type Local, type Name } from "../lower/tree.js";
import { kindOf, rowOf, variableOf } from "../resolve/meaning.js";
import { blockAt, walkBack } from "../solve/legs.js";
import { keepsVariable } from "../solve/mod-ref.js";
import { storesIntoVariable } from "../solve/stores.js";
import type { Declaration } from "../syntax/declarations.js";

/** Each takes a search for its writes. */
const MAX_WITNESSES = 8;

const follows = ({ parent }: Name): boolean =>
  parent?.kind === "unary" ? parent.operator === "*" : parent?.kind === "member" && parent.isArrow;

const precede = (all: readonly Name[], { body, step }: Expr): boolean =>
  all.length > 0 &&
  walkBack(body, step, ({ from }, last) => all.some((each) => from <= each.step && each.step <= last));

/** A parameter is set where every path has followed it, if it is given to nothing that could change or free it. */
export function isParameterSetAt(project: Project, { mentions, callable }: Local, near: Expr): boolean {
  const isHarmless = (each: Name) => follows(each) || rowOf(project, callTaking(each))?.effect === "builds";
  return (
    near.callable === callable &&
    mentions.every((each) => each.callable === callable && isHarmless(each)) &&
    precede(mentions.filter(follows), near)
  );
}

/** The places at which a function follows a member of its own object. */
function dereferencesOf(project: Project, member: Declaration, { body, callable }: Expr): Name[] {
  return body.steps.filter(
    (each): each is Name =>
      each.kind === "name" &&
      each.name === member.name &&
      each.callable === callable &&
      follows(each) &&
      variableOf(project, each) === member,
  );
}

/** Whether every path to an expression has followed the member, or is about to. */
function isFollowedAt(project: Project, member: Declaration, expr: Expr): boolean {
  const { body, step } = expr;
  const all = dereferencesOf(project, member, expr);
  const next = all.find((each) => each.step > step && blockAt(body, each.step) === blockAt(body, step));
  return (
    precede(all, expr) ||
    (next !== undefined && keepsVariable(project, member, next, { body, from: step, to: next.step }))
  );
}

/** Whether only a constructor's initializer can make the member null. */
function staysSet(project: Project, member: Declaration, asked: Expr): boolean {
  return storesIntoVariable(project, member, [], asked).every(
    ({ at, value }) =>
      (at.kind === "assignment" && at.operator === "init") ||
      (value?.kind === "unary" && value.operator === "&") ||
      (value?.kind === "call" && value.form === "new"),
  );
}

/** Whether only code that follows a member gives another member of the same class a value. */
function vouchesFor(project: Project, read: Name, member: Declaration): boolean {
  const variable = variableOf(project, read);
  if (!variable || variable.item.scope.owner !== member.item.scope.owner) return false;
  const stores = storesIntoVariable(project, variable, [], read).filter(({ value }) => !isNull(value));
  return stores.length > 0 && stores.every(({ at, gap }) => !gap && isFollowedAt(project, member, at));
}

/** It is where the function follows it too, or has given LLVM a type that is only set by code that does. */
export function isSetAt(project: Project, member: Declaration, near: Expr): boolean {
  const { body, callable, step } = near;
  const isGiven = (each: Expr): each is Name =>
    each.kind === "name" &&
    !each.local &&
    each.callable === callable &&
    each.step < step &&
    kindOf(project, each) === "type" &&
    /^(?:get|getUnqual|getPointerTo)$/.test(rowOf(project, callOn(each) ?? callTaking(each))?.name ?? "");
  const isWitness = (read: Name) => precede([read], near) && vouchesFor(project, read, member);
  return (
    (isFollowedAt(project, member, near) || body.steps.filter(isGiven).slice(-MAX_WITNESSES).some(isWitness)) &&
    staysSet(project, member, near)
  );
}
