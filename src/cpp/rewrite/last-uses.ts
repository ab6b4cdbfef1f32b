/** Keeps an edit from leaving a variable or a function unused where no clean-up can take that out. */
import type { Project } from "../index/project.js";
import { offsetsOfWord } from "../index/words.js";
import { callOf, callOn, callTaking, type Expr, localOf, outermost, subexpressions } from "../lower/tree.js";
import { isInternal } from "../resolve/classes.js";
import { rowOf, targetOf, typeOfLocal } from "../resolve/meaning.js";

/** Whether an expression is part of a pointee or of a cast's destination, which may be dropped. */
function mayBeDropped(project: Project, expr: Expr): boolean {
  const call = callOn(expr) ?? callTaking(expr);
  const row = rowOf(project, call);
  const isPointee =
    row?.role === "pointer constructor" &&
    row.owner !== "c" &&
    (callOn(expr) !== undefined || (call?.args[0] === expr && row.name !== "getPointerTo"));
  const isDestination = row?.operand !== undefined && call?.args[row.operand] !== expr;
  return isPointee || isDestination || (expr.parent !== undefined && mayBeDropped(project, expr.parent));
}

/** The name of a loop's variable, or of a file's own function, whose last use may be in one of some expressions. */
export function lastUseIn(project: Project, dropped: readonly (Expr | undefined)[]): string | undefined {
  for (const part of dropped.flatMap((each) => (each ? subexpressions(each) : []))) {
    if (part.kind !== "name") continue;
    const { local, name, body } = part;
    const [declared] = local?.declarations ?? [];
    const isStuck =
      declared &&
      local?.position === undefined &&
      (declared.each || declared.binding !== undefined || !declared.statement);
    if (isStuck && local?.mentions.every((mention) => mayBeDropped(project, mention))) return name;
    const call = callOf(part);
    const target = call && targetOf(project, call);
    const declarations = target?.is === "project" ? target.declarations : [];
    if (
      declarations.length === 0 ||
      !declarations.every(
        (each) => isInternal(project, each) && !each.keywords.includes("inline") && !each.item.scope.owner,
      )
    )
      continue;
    const { file } = body.item;
    const mentions = [...new Set(offsetsOfWord(file.text, name).flatMap((offset) => project.itemsAt(file, offset)))]
      .flatMap((item) => project.bodiesOf(item))
      .flatMap(({ steps }) => steps.filter((each) => each.kind === "name" && each.name === name));
    if (mentions.every((mention) => mayBeDropped(project, mention))) return name;
  }
  return undefined;
}

/** Whether a local is read only here, and made from a list that would go on being filled for nothing. */
export function strandsList(project: Project, read: Expr): boolean {
  const local = localOf(read);
  const value = local?.mentions.length === 1 ? local.declarations[0]?.value : undefined;
  const isStranded = (part: Expr) => {
    const list = localOf(part);
    const others = list?.mentions.filter((mention) => outermost(mention) !== value) ?? [];
    return (
      list !== undefined &&
      list.position === undefined &&
      typeOfLocal(project, list).container === "sequence" &&
      others.length > 0 &&
      others.every((mention) => callOn(mention)?.holder?.role === "statement")
    );
  };
  return value !== undefined && subexpressions(value).some(isStranded);
}
