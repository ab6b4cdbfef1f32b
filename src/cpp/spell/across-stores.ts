/** Moves a phrase from the write of a member or a global to a read of it. */
import { obtain } from "../../text/groups.js";
import { type Project, table } from "../index/project.js";
import { type Assignment, assignmentTo, type Expr, isNamed, isNull } from "../lower/tree.js";
import { areNamesakes, isMember } from "../resolve/classes.js";
import { targetOf, variableOf } from "../resolve/meaning.js";
import { isUsedWhole } from "../solve/interim.js";
import { blockAt, during } from "../solve/legs.js";
import { storesByList } from "../solve/objects.js";
import { placeCodeOf } from "../solve/places.js";
import { storesIntoVariable } from "../solve/stores.js";
import type { Declaration } from "../syntax/declarations.js";
import { keeps } from "./keeps.js";
import { compose, keyOf, type Phrase, phraseOf } from "./phrases.js";

const objectCode = (expr: Expr): string =>
  expr.kind === "member" && expr.object.kind !== "this" ? placeCodeOf(expr.object) : "";

/** Whether every path from a write of one variable writes another, of the same object, before anything can read that. */
function isFollowedBy(project: Project, write: Assignment, other: Declaration): boolean {
  const { body, callable } = write;
  const names = (expr: Expr) => isNamed(expr) && expr.name === other.name;
  const pending = new Set([blockAt(body, write.step)]);
  for (const block of pending) {
    const from = block.from <= write.step && write.step <= block.to ? write.step + 1 : block.from;
    const next = body.steps
      .filter(({ step }) => step >= from && step <= block.to)
      .find((expr) => {
        if (expr.kind === "assignment")
          return (
            names(expr.target) ||
            (expr.target.kind === "name" && objectCode(write.target).split(" ").includes(expr.target.name))
          );
        if (names(expr)) return !assignmentTo(expr);
        return (
          expr.kind === "unknown" ||
          isUsedWhole(project, expr) ||
          (expr.kind === "call" && !/^(?:llvm|library|container|identity)$/.test(targetOf(project, expr).is))
        );
      });
    if (next) {
      if (next.kind !== "assignment" || !names(next.target) || objectCode(next.target) !== objectCode(write.target))
        return false;
    } else if (block.from <= callable.exit && callable.exit <= block.to) return false;
    else for (const successor of block.successors) pending.add(successor);
  }
  return true;
}

const pairs = table<Declaration, Map<Declaration, boolean>>();

/** Whether a member that holds a type never changes without the one that is made from it. */
function travelsWith(project: Project, type: Declaration, variable: Declaration, asked: Expr): boolean {
  return obtain(
    obtain(pairs(project), type, () => new Map<Declaration, boolean>()),
    variable,
    () => {
      const isInitial = ({ operator, value }: Assignment) =>
        operator === "init" && (isNull(value) || !value.body.item.defines);
      const stores = [
        ...storesIntoVariable(project, type, [], asked),
        ...storesByList(project, type, [], asked).filter(({ value }) => !isNull(value)),
      ];
      return stores.every(
        ({ at, isExact }) =>
          at.kind === "assignment" && isExact && (isInitial(at) || isFollowedBy(project, at, variable)),
      );
    },
  );
}

/** From a write `X.m = f(X.n)` to a read of `Y.m`, which gives `Y.n`. */
export function acrossStore(
  project: Project,
  phrase: Phrase,
  read: Expr,
  variable: Declaration,
  write: Expr | undefined,
): Phrase | undefined {
  const last = phrase.parts.at(-1);
  if (
    write?.kind !== "assignment" ||
    !isNamed(write.target) ||
    !isNamed(read) ||
    typeof last !== "object" ||
    !("declaration" in last)
  )
    return undefined;
  const { declaration } = last;
  const [written, target, here] = [
    variableOf(project, write.target),
    phraseOf(project, write.target),
    phraseOf(project, read),
  ];
  if (
    !written ||
    !target ||
    !here ||
    declaration.kind !== "variable" ||
    last.text !== declaration.name ||
    !areNamesakes(project, written, variable)
  )
    return undefined;
  const isSameObject = isMember(project, variable)
    ? declaration.item.scope.owner === variable.item.scope.owner &&
      declaration.keywords.includes("static") === variable.keywords.includes("static") &&
      keyOf({ parts: phrase.parts.slice(0, -1) }) === keyOf({ parts: target.parts.slice(0, -1) })
    : phrase.parts.length === 1;
  if (
    !isSameObject ||
    !keeps(project, phrase, during(write)) ||
    !travelsWith(project, declaration, variable, last.mention)
  )
    return undefined;
  const prefix = isMember(project, variable) ? here.parts.slice(0, -1) : [];
  return compose([...prefix, { ...last, isQualified: read.kind === "member" }], phrase.className, {
    reads: here.reads,
  });
}
