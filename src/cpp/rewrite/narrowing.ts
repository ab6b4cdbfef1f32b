/** What else has to change when an expression gets a more derived C++ class. */
import type { FileEdit } from "../../engine/changes.js";
import { CHECKED_CASTS } from "../../llvm/classes.js";
import { DEDUCING } from "../../llvm/library.js";
import { type Call, calleeName, type Expr, isNull, tokenAt } from "../lower/tree.js";
import { resolveType } from "../resolve/classes.js";
import { classOf, rowOf, targetOf, typeOf, typeOfLocal } from "../resolve/meaning.js";
import type { Site } from "../site.js";
import { nameOf } from "./asking.js";

/** Whether a pointer, a reference or a view is bound to a variable itself, so that no other can take its place. */
export function isReferredTo(site: Site, mention: Expr): boolean {
  const { project } = site;
  const { parent, holder } = mention;
  if (parent?.kind === "unary") return parent.operator === "&";
  if (parent?.kind === "conditional") return parent.condition !== mention && isReferredTo(site, parent);
  const taker = parent ? typeOf(project, parent) : holder?.local && typeOfLocal(project, holder.local);
  return taker?.container === "view" || holder?.local?.type.isReference === true;
}

function mayNarrow({ project }: Site, expr: Expr): boolean {
  const role = rowOf(project, expr)?.role;
  return role !== undefined && role !== "pointer constructor";
}

/** `narrow` may be unknown. Undefined where the code around the expression depends on its class, `base`. */
export function narrowing(site: Site, expr: Expr, base: string, narrow: string | undefined): FileEdit[] | undefined {
  const { project } = site;
  const { parent, holder } = expr;
  if (expr.kind === "name" && isReferredTo(site, expr)) return undefined;
  if (narrow === base) return [];
  if (!parent) {
    if (holder?.role === "return") return expr.callable.returnType.name === "auto" ? undefined : [];
    if (holder?.local?.type.name === "auto") return retyping(site, expr, base);
    // The body of a macro that is read by itself may be used in any way.
    return expr.body.isFragment && holder?.role !== "initializer" ? undefined : [];
  }
  switch (parent.kind) {
    case "conditional": {
      if (parent.condition === expr) return [];
      const other = parent.whenTrue === expr ? parent.whenFalse : parent.whenTrue;
      const mayNarrowToo = mayNarrow(site, other);
      if (classOf(project, other) === base && !mayNarrowToo) return [];
      return isNull(other) || (narrow !== undefined && classOf(project, other) === narrow && !mayNarrowToo)
        ? narrowing(site, parent, base, narrow)
        : undefined;
    }
    case "list": {
      const { local, role } = parent.holder ?? {};
      const isDeduced =
        role === "range" ||
        (local &&
          local.type.args.length === 0 &&
          !local.type.isArray &&
          /^(?:auto|array|vector|pair|tuple|optional|SmallVector)$/.test(local.type.name));
      const call = parent.parent?.kind === "call" ? parent.parent : undefined;
      // A list of constants also fits the overloads that take an `ArrayRef<Constant *>`.
      const isAmbiguous = call && rowOf(project, call)?.owner === "ConstantExpr::";
      return isDeduced || isAmbiguous || DEDUCING.has(calleeName(call)) ? undefined : [];
    }
    case "call":
      return isIndifferent(site, parent, expr, base) ? [] : undefined;
    case "member":
      return base === "Type" || (narrow !== undefined && /^(?:getContext|getName|setName)$/.test(parent.name))
        ? []
        : undefined;
    case "binary": {
      const other = parent.left === expr ? parent.right : parent.left;
      const name = mayNarrow(site, other) ? undefined : typeOf(project, other).llvm;
      return isNull(other) ||
        /^(?:&&|\|\|)$/.test(parent.operator) ||
        name === base ||
        (name !== undefined && name === narrow)
        ? []
        : undefined;
    }
    case "cast":
      return undefined;
    default:
      return [];
  }
}

function isIndifferent({ project }: Site, call: Call, argument: Expr, base: string): boolean {
  const name = calleeName(call);
  // A downcast from a sibling class does not compile.
  if (CHECKED_CASTS.has(name) || name.startsWith("isa") || DEDUCING.has(name)) return false;
  const target = targetOf(project, call);
  const position = call.args.indexOf(argument);
  if (target.is === "lambda") return target.callable.parameters[position]?.type.name !== "auto";
  if (target.is === "identity") return false;
  // Whatever the standard library has is a template, unless its arguments are spelled out.
  const { callee } = call;
  if (callee.kind === "name" && callee.type.qualifier[0] === "std" && callee.type.args.length === 0) return false;
  const constructors =
    target.is === "construction"
      ? target.type.declaration?.members?.filter(({ name }) => name === target.type.name)
      : undefined;
  const overloads = target.is === "project" ? target.declarations : (constructors ?? []);
  const wanted = overloads.flatMap(({ parameters = [], item }) =>
    parameters[position] ? resolveType(project, parameters[position].type, item).llvm : [],
  );
  const isDeduced =
    overloads.some(({ keywords }) => keywords.includes("template")) && wanted.some((each) => each !== base);
  return !isDeduced && (new Set(wanted).size < 2 || wanted.every((each) => each === base || each === undefined));
}

/** A variable that was `auto` gets the class that it had. */
function retyping(site: Site, value: Expr, base: string): FileEdit[] | undefined {
  const { local, statement } = value.holder ?? {};
  const declared = local?.declarations.find((each) => each.value === value);
  const isAlone = statement?.kind === "declaration" && statement.declared.length === 1;
  if (
    !local ||
    !declared ||
    !isAlone ||
    local.type.isReference ||
    (local.type.constness === 1 && local.type.pointers === 0)
  )
    return undefined;
  const { editor } = site;
  if (tokenAt(value.body, declared.specifiers.first).frame !== editor.frame) return undefined;
  const name = nameOf(site, base);
  return [
    local.type.pointers > 0
      ? editor.replace(declared.specifiers, name)
      : editor.splice(editor.startOf(declared.specifiers.first), editor.startOf(local.at), `${name} *`),
  ];
}
