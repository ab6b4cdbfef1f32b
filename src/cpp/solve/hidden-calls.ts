/** The ways in which code of the project's runs without a call that names it. */

import { DEFAULT_INSERTER } from "../../llvm/classes.js";
import { CALLBACKS, COPIERS } from "../../llvm/library.js";
import { type Project, query } from "../index/project.js";
import {
  type Call,
  calleeName,
  callOf,
  type Declared,
  type Expr,
  type Local,
  partsOf,
  receiverOf,
  tokenAt,
} from "../lower/tree.js";
import { parametersFor } from "../resolve/call-graph.js";
import {
  ancestry,
  type CppType,
  classType,
  declaredType,
  elementOf,
  isRef,
  operatorsOf,
  ownerAround,
} from "../resolve/classes.js";
import { typeOf, typeOfLocal } from "../resolve/meaning.js";
import { lookUp } from "../resolve/names.js";
import type { Declaration } from "../syntax/declarations.js";
import { typesFilledBy } from "./lists.js";

const destructs: (project: Project, declaration: Declaration) => boolean = query<Declaration, boolean>(
  (project, declaration) => {
    const { classes, isOpen } = ancestry(project, declaration);
    const runs = (member: Declaration) =>
      member.kind === "variable"
        ? ownsCode(project, declaredType(project, member), false)
        : member.name.startsWith("~");
    return isOpen || classes.some(({ members }) => members?.some(runs));
  },
  true,
);

const constructs: (project: Project, declaration: Declaration) => boolean = query<Declaration, boolean>(
  (project, declaration) => {
    const computes = ({ kind }: Expr) => !/^(?:name|literal|list|assignment)$/.test(kind);
    const isInitializedByCode = (member: Declaration) =>
      member.kind === "variable" &&
      !member.keywords.includes("static") &&
      (ownsCode(project, declaredType(project, member), true) ||
        (member.hasInitializer && project.bodiesOf(member.item).some(({ steps }) => steps.some(computes))));
    return ancestry(project, declaration).classes.some(({ name, members }) =>
      members?.some((member) => member.name === name || isInitializedByCode(member)),
    );
  },
  true,
);

/** A module or a context takes its values and types with it. */
const ownsIr = (type: CppType): boolean => (type.kind === "module" || type.kind === "context") && !isRef(type);

/** Whether making or destroying an object of a type may run code of the project's, or free IR. */
export function runsCode(project: Project, type: CppType, includesConstructors: boolean): boolean {
  if (type.pointers > 0 || type.isReference) return false;
  if (type.kind || (type.isForeign && !type.container)) return ownsIr(type);
  if (type.container) return type.args.some((each) => ownsCode(project, each, includesConstructors));
  if (!type.declaration) return true;
  return destructs(project, type.declaration) || (includesConstructors && constructs(project, type.declaration));
}

/** The same for an element or a member. A class that is out of sight is no class of the project's. */
export const ownsCode = (project: Project, type: CppType, includesConstructors: boolean): boolean =>
  (type.declaration ?? type.container ?? type.kind) !== undefined && runsCode(project, type, includesConstructors);

/** Whether an argument has to be converted by a constructor of the project's. */
const isConstructed = (project: Project, argument: Expr, wanted: CppType): boolean =>
  typeOf(project, argument).isForeign === true &&
  wanted.declaration !== undefined &&
  runsCode(project, { ...wanted, isReference: false }, true);

export const isConstructedFrom = (project: Project, call: Call, argument: Expr): boolean =>
  parametersFor(project, call, argument).some((type) => isConstructed(project, argument, type));

/** Whether a braced list may call a constructor of the project's. */
export const listConstructs = (project: Project, list: Expr): boolean =>
  !list.body.item.file.isC &&
  typesFilledBy(project, list)?.some((type) => ownsCode(project, { ...type, isReference: false }, true)) === true;

/** Whether declaring a local may call a constructor that no expression shows, as `Guard G;` and `Guard G = T;` do. */
export function declarationConstructs(project: Project, { local, value }: Declared): boolean {
  if (local.position !== undefined || local.type.name === "auto" || local.callable.body.item.file.isC) return false;
  const type = typeOfLocal(project, local);
  const element = type.isArray ? elementOf(type) : type;
  return value && value.kind !== "list" ? isConstructed(project, value, type) : runsCode(project, element, true);
}

/** Whether a call that changes a container may construct or destroy an element. A copy counts as neither. */
export function makesOrEnds(project: Project, call: Call, { args }: CppType): boolean {
  return COPIERS.has(calleeName(call))
    ? call.args.some((each) => args.some((type) => isConstructed(project, each, type)))
    : args.some((type) => ownsCode(project, type, true));
}

/** Whether a local has the attribute that gives it a destructor in C. */
export function hasCleanup({ callable: { body }, at, declarations }: Local): boolean {
  // An attribute in front is no part of its statement.
  let index = Math.max(at, declarations[0]?.last ?? 0);
  for (; index >= at || (index >= 0 && !/^[;{}]$/.test(tokenAt(body, index).text)); index--)
    if (/^_*cleanup_*$/.test(tokenAt(body, index).text) && body.tokens[index + 1]?.text === "(") return true;
  return false;
}

/** Whether an argument is code that the callee may run, or is made of some, as by `&` or `std::bind`. */
export const isCallback: (project: Project, expr: Expr) => boolean = query<Expr, boolean>((project, expr) => {
  const type = typeOf(project, expr);
  if (expr.kind === "lambda" || CALLBACKS.has(type.name) || operatorsOf(project, type, "()").length > 0) return true;
  if (type.isForeign || type.declaration) return false;
  if (expr.kind !== "name") return partsOf(expr).some((part) => !callOf(part) && isCallback(project, part));
  return expr.local
    ? expr.local.declarations.some(({ value }) => value && isCallback(project, value))
    : lookUp(project, expr).some(({ kind }) => kind === "function");
}, false);

/** Whether a builder hands each new instruction to code of the project's. */
export function hasOwnInserter(project: Project, call: Call): boolean {
  const receiver = receiverOf(call);
  const owner = receiver ? undefined : ownerAround(project, call.body.item);
  const builder = receiver ? typeOf(project, receiver) : owner && classType(project, owner);
  const [, inserter] = (builder?.container ? builder.args[0] : builder)?.args ?? [];
  return inserter !== undefined && inserter.name !== DEFAULT_INSERTER;
}
