/** Whether a local can be read under another name, so that writing it may change what a call or a pointer gives. */
import { type Project, query } from "../index/project.js";
import { type Call, calleeName, type Expr, type Local } from "../lower/tree.js";
import { parametersFor } from "../resolve/call-graph.js";
import { type CppType, isScalar } from "../resolve/classes.js";
import { targetOf, typeOf, typeOfLocal } from "../resolve/meaning.js";
import { typesTaking } from "../resolve/operators.js";
import { typesFilledBy } from "./lists.js";
import { wrapsReference } from "./references.js";

/** Whether what is made from a number or a pointer has a copy of it, and no reference, not even a `const` one. */
function copies(type: CppType): boolean {
  if (type.isReference) return false;
  if (isScalar(type) || type.pointers > 0 || type.name === "") return true;
  return type.container !== undefined && type.container !== "view" && !wrapsReference(type) && type.args.every(copies);
}

function isCopiedBy(project: Project, call: Call, argument: Expr): boolean {
  const target = targetOf(project, call);
  switch (target.is) {
    case "llvm":
    case "library":
      return true;
    case "identity":
      return !/^(?:move|forward|makeArrayRef)$/.test(calleeName(call)) || isCopied(project, call);
    case "container":
    case "construction":
      return copies({ ...target.type, isReference: false });
    case "project":
      return parametersFor(project, call, argument).every(copies);
    case "lambda": {
      const parameter = target.callable.parameters[call.args.indexOf(argument)];
      return parameter !== undefined && copies(typeOfLocal(project, parameter));
    }
    default:
      return call.body.item.file.isC;
  }
}

function isCopied(project: Project, expr: Expr): boolean {
  const { parent, holder } = expr;
  if (!parent) return !holder?.local || copies(typeOfLocal(project, holder.local));
  if (!typesTaking(project, expr).every(copies)) return false;
  switch (parent.kind) {
    case "unary":
      return parent.operator !== "&";
    case "conditional":
      return parent.condition === expr || isCopied(project, parent);
    case "assignment":
      return parent.target === expr || copies(typeOf(project, parent.target));
    case "cast":
      return copies(typeOf(project, parent));
    case "list":
      return expr.body.item.file.isC || typesFilledBy(project, parent)?.every(copies) === true;
    case "call":
      return parent.callee === expr || isCopiedBy(project, parent, expr);
    default:
      return true;
  }
}

export const isWatched = query(
  (project, { name, callable, mentions }: Local): boolean =>
    mentions.some((mention) => mention.callable !== callable || !isCopied(project, mention)) ||
    callable.body.unknowns.some(({ words }) => words.has(name)),
);
