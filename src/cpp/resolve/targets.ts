/** Decides whose function a call calls. */
import { CHECKED_CASTS, FOREIGN_NAMESPACES, isSubclass, kindOfClass } from "../../llvm/classes.js";
import { BUILDER_METHODS, effectByName, effectOnType, FUNCTIONS, VALUE_METHODS } from "../../llvm/functions.js";
import { HARMLESS_FUNCTIONS, IDENTITIES, type Method, methodOf, PURE_FUNCTIONS } from "../../llvm/library.js";
import type { LlvmFunction } from "../../llvm/model.js";
import type { Project } from "../index/project.js";
import { type Call, type Callable, type Expr, isPack, type Member, type Name } from "../lower/tree.js";
import { type Declaration, isDefinition } from "../syntax/declarations.js";
import { UNNAMED } from "../syntax/declarators.js";
import {
  ancestry,
  type CppType,
  classType,
  isMember,
  isNumber,
  isScalar,
  isValueOrType,
  membersNamed,
  ownerAround,
  pathOf,
  resolveType,
} from "./classes.js";
import { isClangCodeGen, usesLlvm } from "./dialect.js";
import { lookUp, qualifyingType } from "./names.js";
import { losesTo } from "./overloads.js";

export type Target =
  /** `isTabled` is false for a function of LLVM's of which only the name is known. */
  | { readonly is: "llvm"; readonly row: LlvmFunction; readonly isTabled: boolean }
  | { readonly is: "container"; readonly method: Method | undefined; readonly type: CppType }
  /** It gives its one argument: `cast<T>`, `std::move`, or a conversion to a number. */
  | { readonly is: "identity"; readonly type: CppType | undefined; readonly isChecked: boolean }
  /** The overloads that fit the arguments. */
  | { readonly is: "project"; readonly declarations: readonly Declaration[] }
  | { readonly is: "lambda"; readonly callable: Callable }
  | { readonly is: "construction"; readonly type: CppType }
  | { readonly is: "library"; readonly name: string }
  | { readonly is: "unknown"; readonly isIndirect: boolean };

/** How to learn the class of a part of the call. */
export interface Typing {
  typeOf(expr: Expr): CppType;
  /** What the `.` or `->` of a member access applies to. */
  objectOf(member: Member): CppType;
}

const UNKNOWN: Target = { is: "unknown", isIndirect: false };
const INDIRECT: Target = { is: "unknown", isIndirect: true };

const tabled = (row: LlvmFunction | undefined): Target | undefined => row && { is: "llvm", row, isTabled: true };
const rowsOf = (name: string): readonly LlvmFunction[] => FUNCTIONS.get(name) ?? [];

function untabled(name: string, owner: LlvmFunction["owner"], className?: string): Target {
  const isValue = owner === "builder" ? name.startsWith("Create") : owner === "c" && /^LLVM(?:Build|Const)/.test(name);
  const returns = isValue ? "Value" : /^Constant\w*::$/.test(owner) && name.startsWith("get") ? "Constant" : undefined;
  const effect = owner === "type" ? effectOnType(name, className) : effectByName(name);
  return { is: "llvm", row: { name, owner, effect, returns }, isTabled: false };
}

export function findTarget(project: Project, call: Call, typing: Typing): Target {
  const { callee } = call;
  if (callee.kind === "lambda") return { is: "lambda", callable: callee.inner };
  if (callee.kind === "member") return methodTarget(project, call, callee, typing);
  if (callee.kind !== "name") return INDIRECT;
  if (!callee.local) return functionTarget(project, call, callee, typing);
  const [{ value } = { value: undefined }, other] = callee.local.declarations;
  return value?.kind === "lambda" && !other && callee.local.type.name === "auto"
    ? { is: "lambda", callable: value.inner }
    : INDIRECT;
}

function methodTarget(project: Project, call: Call, callee: Member, typing: Typing): Target {
  const { name } = callee;
  const type = typing.objectOf(callee);
  const inClass = classTarget(project, call, name, type, typing);
  if (inClass) return inClass;
  const { file } = call.body.item;
  const clangs = isClangCodeGen(project, file)
    ? tabled(rowsOf(name).find(({ owner }) => owner === "clang"))
    : undefined;
  if (clangs) return clangs;
  if (type.declaration ? !ancestry(project, type.declaration).isOpen : isNumber(type)) return UNKNOWN;
  const changed = rowsOf(name).find(({ owner }) => owner === "any");
  if (type.isForeign && !changed) return { is: "library", name };
  return byNameAlone(project, call, name) ?? UNKNOWN;
}

/** A method of a class that is known. */
function classTarget(project: Project, call: Call, name: string, type: CppType, typing: Typing): Target | undefined {
  const own = type.declaration ? membersNamed(project, type.declaration, name) : [];
  if (own.some(({ kind }) => kind === "variable")) return INDIRECT;
  const declarations = fitting(project, own, call, typing);
  const clangs = own[0]?.scope.includes("CodeGen") && tabled(rowsOf(name).find(({ owner }) => owner === "clang"));
  if (clangs) return clangs;
  // A subclass of LLVM's may bring in the overloads of its base.
  if (declarations.length > 0 || (own.length > 0 && !type.kind))
    return { is: "project", declarations: declarations.length > 0 ? declarations : own };
  if (type.container) return { is: "container", method: methodOf(type.container, name), type };
  if (!type.kind || (type.declaration && ancestry(project, type.declaration).isOpen && rowsOf(name).length === 0))
    return undefined;
  const row = rowsOf(name).find(({ owner }) => owner === type.kind || owner === "any") ?? staticRow(name, type.llvm);
  return tabled(row) ?? untabled(name, type.kind, type.llvm);
}

function staticRow(name: string, className: string | undefined): LlvmFunction | undefined {
  const candidates = rowsOf(name).filter(
    ({ owner }) => owner.endsWith("::") && isSubclass(className, owner.slice(0, -2)),
  );
  return candidates.find(({ owner }) => owner === `${className}::`) ?? candidates[0];
}

/** A receiver out of sight is LLVM's if the file uses LLVM, the name is LLVM's, and no class in sight has it too. */
function byNameAlone(project: Project, call: Call, name: string): Target | undefined {
  const { file } = call.body.item;
  const rows = rowsOf(name).filter(({ owner }) => !/^(?:c|free|clang|address|callee)$|::$/.test(owner));
  const isKnown = (rows.length > 0 && name !== "get") || BUILDER_METHODS.test(name) || VALUE_METHODS.has(name);
  if (!isKnown || !usesLlvm(project, file)) return undefined;
  const isOwn = ({ kind, item }: Declaration) =>
    kind === "function" && item.scope.owner !== undefined && !kindOfClass(item.scope.owner.name);
  if (project.declarationsSeenFrom(file, name).some(isOwn)) return undefined;
  // Where classes of several kinds have the name, only what they agree on is known.
  const [row, other] = rows;
  if (row && other && other.returns === row.returns)
    return tabled({ name, owner: "any", effect: "reads", returns: row.returns });
  return (!other && tabled(row)) || untabled(name, BUILDER_METHODS.test(name) ? "builder" : "any");
}

function constructionTarget(call: Call, type: CppType): Target {
  if (call.form === "call" && call.args.length === 1 && (isNumber(type) || type.pointers > 0))
    return { is: "identity", type, isChecked: false };
  if (!type.llvm || type.declaration) return { is: "construction", type };
  const row = rowsOf(type.llvm).find(({ owner }) => owner === `${type.llvm}::`);
  const effect = type.kind === "value" || type.kind === "module" ? "builds" : "constructs";
  return (
    tabled(row) ?? {
      is: "llvm",
      row: { name: type.llvm, owner: `${type.llvm}::`, effect, returns: type.llvm },
      isTabled: false,
    }
  );
}

function functionTarget(project: Project, call: Call, callee: Name, typing: Typing): Target {
  const { name, type: written } = callee;
  const { item } = call.body;
  const asType = () => resolveType(project, written, item);
  if (call.form !== "call") return constructionTarget(call, asType());
  const qualifier = written.qualifier.at(-1);
  const isGlobal = qualifier === undefined || qualifier === "llvm" || qualifier === "std";
  if (isGlobal && CHECKED_CASTS.has(name) && written.args[0] && call.args.length === 1) {
    return { is: "identity", type: resolveType(project, written.args[0], item), isChecked: true };
  }
  const owner = qualifier === undefined ? ownerAround(project, item) : undefined;
  const qualifying = qualifyingType(project, callee);
  const self = qualifying ?? (owner && classType(project, owner));
  const isOwnMember =
    self?.declaration && name !== self.name && membersNamed(project, self.declaration, name).length > 0;
  const isInherited =
    self?.kind &&
    (qualifying ||
      rowsOf(name).some((row) => row.owner === self.kind) ||
      (self.kind === "builder" && /^(?:Create|[GS]etInsert)/.test(name)));
  if (self && (isOwnMember || isInherited)) {
    const row = qualifying && !self.declaration ? staticRow(name, self.llvm) : undefined;
    const target =
      tabled(row) ??
      (qualifying && !self.declaration && self.kind !== "builder"
        ? untabled(name, `${self.llvm}::`)
        : classTarget(project, call, name, self, typing));
    if (target) return target;
  }
  const found = withThoseOfArguments(project, call, lookUp(project, callee), typing);
  const row = rowsOf(name).find((each) => isFreeRow(project, each, callee));
  const isRedefined = found.some((each) => isDefinition(each) && each.scope.at(-1) !== "llvm");
  if (row && !isRedefined) return { is: "llvm", row, isTabled: true };
  if (/^LLVM[A-Z][a-zA-Z0-9]+$/.test(name) && found.length === 0) return untabled(name, "c");
  if (found.some(({ kind }) => kind === "variable")) return INDIRECT;
  const declarations = fitting(project, found, call, typing);
  if (found.length > 0) return { is: "project", declarations: declarations.length > 0 ? declarations : found };
  if (isGlobal && IDENTITIES.has(name) && call.args.length === 1)
    return { is: "identity", type: undefined, isChecked: false };
  if (isGlobal && (PURE_FUNCTIONS.has(name) || HARMLESS_FUNCTIONS.has(name))) return { is: "library", name };
  const type = asType();
  if (type.declaration || type.kind || type.container || isNumber(type)) return constructionTarget(call, type);
  // A method of a class that is out of sight, or a macro's body, may call those of a base.
  const mayInherit =
    qualifier === undefined &&
    (owner ? ancestry(project, owner).isOpen : pathOf(item).length > item.scope.path.length || call.body.isFragment);
  return (mayInherit && byNameAlone(project, call, name)) || UNKNOWN;
}

/** An unqualified call also finds the functions in the namespaces of its arguments' classes. */
function withThoseOfArguments(project: Project, call: Call, found: Declaration[], typing: Typing): Declaration[] {
  const { callee, args, body } = call;
  if (callee.kind !== "name" || callee.type.qualifier.length > 0 || body.item.file.isC) return found;
  if (found.some((each) => each.kind !== "function" || isMember(project, each))) return found;
  const others = project
    .declarationsSeenFrom(body.item.file, callee.name)
    .filter((each) => each.kind === "function" && !found.includes(each) && !isMember(project, each));
  const isAssociated = ({ scope }: Declaration) =>
    scope.length > 0 && args.some((each) => typing.typeOf(each).declaration?.scope.join().startsWith(scope.join()));
  return [...found, ...others.filter(isAssociated)];
}

function isFreeRow(project: Project, { owner }: LlvmFunction, callee: Name): boolean {
  const { item } = callee.body;
  const qualifier = callee.type.qualifier.at(-1);
  if (owner === "clang") return isClangCodeGen(project, item.file);
  if (owner === "c" || owner === "free") return qualifier === undefined || qualifier === "llvm";
  if (owner === "any") return usesLlvm(project, item.file);
  if (owner !== `${qualifier}::` || !callee.type.within) return false;
  if (qualifier === "Intrinsic") return true;
  // Clang's and MLIR's classes of these names have no such functions; Sandbox IR's do.
  const isShadowed = [...project.outline(item.file).namespaces].some(
    (each) => FOREIGN_NAMESPACES.has(each) && each !== "clang" && each !== "mlir",
  );
  const type = resolveType(project, { ...UNNAMED, name: qualifier ?? "" }, item);
  return (
    !isShadowed && type.isForeign === true && callee.type.qualifier.length === 1 && isClangCodeGen(project, item.file)
  );
}

/** The overloads that can take a call's arguments. One is ruled out only by their number, or by a kind that is known. */
function fitting(project: Project, overloads: readonly Declaration[], { args }: Call, typing: Typing): Declaration[] {
  const isExpanded = args.some(isPack);
  const functions = overloads.filter(({ kind }) => kind === "function");
  const counted = functions.filter(({ parameters = [] }) => {
    // A definition does not repeat the default arguments of its declaration.
    const twins = functions.filter((each) => each.parameters?.length === parameters.length);
    const isOptional = (index: number) =>
      twins.some((each) => each.parameters?.[index]?.hasDefault || each.parameters?.[index]?.isPack);
    return (
      isExpanded ||
      ((args.length <= parameters.length || parameters.at(-1)?.isPack) &&
        parameters.every((_, index) => index < args.length || isOptional(index)))
    );
  });
  if (isExpanded || (counted.length < 2 && !counted[0]?.item.scope.owner?.bases?.length)) return counted;
  const viable = counted.filter((declaration) =>
    args.every((argument, index) => {
      const parameter = declaration.parameters?.[index];
      if (!parameter || parameter.isPack) return true;
      const [wanted, given] = [resolveType(project, parameter.type, declaration.item), typing.typeOf(argument)];
      const isPointer = (type: CppType) => isScalar(type) && isValueOrType(type);
      if (!isPointer(wanted)) return !(isPointer(given) && isNumber(wanted) && wanted.name !== "bool");
      if (isPointer(given)) return given.kind === wanted.kind;
      return !(
        (isNumber(given) && argument.kind !== "literal") ||
        (given.declaration && !given.kind && given.pointers > 0)
      );
    }),
  );
  const given = viable.length > 1 ? args.map((each) => typing.typeOf(each)) : [];
  return viable.filter((each) => !viable.some((rival) => rival !== each && losesTo(project, each, rival, given)));
}
