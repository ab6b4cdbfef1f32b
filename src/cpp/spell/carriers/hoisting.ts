/** Gives an expression a local, so that it is evaluated once and can be named twice. */

import type { Project } from "../../index/project.js";
import { type Expr, outermost, subexpressions, tokenAt } from "../../lower/tree.js";
import { isConstType } from "../../resolve/classes.js";
import { classOf, typeOf } from "../../resolve/meaning.js";
import { actsByItself } from "../../solve/effects.js";
import { gapAt } from "../../solve/gaps.js";
import { during } from "../../solve/legs.js";
import { writtenAs } from "../../syntax/tokens.js";
import { declarationOf, mayDeclareBefore } from "../declarations.js";
import { keeps } from "../keeps.js";
import { type Api, freshName, isSnakeFile, isUsedIn, typeNameFor } from "../names.js";
import { compose, type Phrase, phraseOf, showsMembers } from "../phrases.js";
import { statementStarting } from "../placement.js";
import { quoted } from "../quoting.js";
import { CARRIERS, type Plan, Stuck } from "./plan.js";

type Hoisted = "type" | "pointer" | "callee";

const NAMES = {
  type: { upper: "ElemTy", lower: "elemTy", snake: "elem_type" },
  pointer: { upper: "Ptr", lower: "ptr", snake: "ptr" },
  callee: { upper: "Callee", lower: "callee", snake: "callee" },
} as const;

/** A type is named after the local that its statement declares, if that keeps its value. */
function nameFor(project: Project, { body, holder }: Expr, what: Hoisted, api: Api): string {
  const isSnake = isSnakeFile(project, body.item.file);
  const local = holder?.local;
  if (what === "type" && local?.name && local.mentions.every(({ parent }) => parent?.kind !== "assignment"))
    return typeNameFor(local.name, api, isSnake);
  const isLowerCase =
    api === "c" || [...body.locals.keys()].filter((name) => /^[a-z]/.test(name)).length * 2 > body.locals.size;
  if (!isLowerCase) return NAMES[what].upper;
  return api === "c" || isSnake ? NAMES[what].snake : NAMES[what].lower;
}

/** Evaluates an expression into a new local before its statement. */
export function hoist(plan: Plan, expr: Expr, what: Hoisted, rule: string = CARRIERS.local): Phrase {
  const { project } = plan;
  const { body } = expr;
  const blame = gapAt("out of reach", expr);
  const placement = statementStarting(expr);
  const written = writtenAs(tokenAt(body, expr.first), tokenAt(body, expr.last)).at(-1);
  const top = outermost(expr);
  const isAround = (part: Expr) => part.first <= expr.first && expr.last <= part.last;
  const isInside = (part: Expr) => expr.first <= part.first && part.last <= expr.last;
  const acts = subexpressions(expr).some((part) => actsByItself(project, part));
  const races = (part: Expr) =>
    !isAround(part) &&
    !isInside(part) &&
    actsByItself(project, part) &&
    (acts || !phraseOf(project, expr) || !keeps(project, phraseOf(project, expr) as Phrase, during(top)));
  const isFirst =
    placement && (placement.statement.kind !== "declaration" || placement.statement.declared[0]?.value === top);
  const isCopiedOnce =
    written &&
    !written.frame.expansion &&
    body.tokens.filter(
      ({ start, frame }) =>
        start === tokenAt(body, expr.first).start && frame.file === tokenAt(body, expr.first).frame.file,
    ).length === 1;
  const seesAll =
    placement &&
    subexpressions(expr).every(
      (part) => part.kind !== "name" || !part.local || part.local.at < placement.statement.first,
    );
  if (
    !isFirst ||
    isConstType(typeOf(project, expr)) ||
    // Only the call that takes an object knows what it converts to.
    (what === "type" && showsMembers(project, expr)) ||
    top.holder?.local?.isStatic ||
    !isCopiedOnce ||
    !seesAll ||
    !mayDeclareBefore(body, placement.statement) ||
    subexpressions(top).some(races) ||
    body.item.file.branches.cuts(written)
  ) {
    throw new Stuck({ ...blame, obstacle: "it cannot be given a local here without changing when it is evaluated" });
  }
  const { api } = plan.dialect;
  const wanted = nameFor(project, top, what, api);
  const name = freshName(project, wanted, body.item, `${what} ${written.start}`, (each) =>
    isUsedIn(project, body, each),
  );
  const known = typeOf(project, expr).pointers === 1 ? classOf(project, expr) : undefined;
  const general = what === "type" ? "Type" : "Value";
  const className = api === "c" ? general : (known ?? (what === "type" ? "auto" : general));
  const code = `${declarationOf(project, className, name, body.item, api)} = ${written.frame.file.text.slice(written.start, written.end)};`;
  plan.addStatement(
    rule,
    `hoist ${written.start}`,
    body,
    placement,
    code,
    `Kept ${quoted(expr)} in \`${name}\`, to name it twice.`,
    blame,
    -1,
  );
  const edit = { path: body.item.file.path, start: written.start, end: written.end, text: name, moves: true };
  plan.add(rule, "moved", { file: body.item.file, offset: written.start }, "", [edit], blame);
  return compose([{ before: placement.statement, body, text: name }], className === "auto" ? undefined : className);
}
