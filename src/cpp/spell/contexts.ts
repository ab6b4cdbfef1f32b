/** Finds a builder or a context to make a type with. */
import { CLANG_MEMBERS } from "../../llvm/clang.js";
import { type Project, query } from "../index/project.js";
import {
  type Body,
  calleeName,
  type Expr,
  isNamed,
  type Local,
  localsOf,
  outermost,
  receiverOf,
  subexpressions,
} from "../lower/tree.js";
import { ancestry, type CppType, declaredType, isMember, isRef, ownerAround } from "../resolve/classes.js";
import { isClangCodeGen } from "../resolve/dialect.js";
import { kindOf, rowOf, typeOf, typeOfLocal, variableOf } from "../resolve/meaning.js";
import type { Declaration } from "../syntax/declarations.js";
import type { SourceFile } from "../syntax/source-file.js";
import { type Position, seesDeclaration, seesLocal, seesSelf } from "./names.js";
import { asReceiver, compose, type Part, type Phrase, phraseOf } from "./phrases.js";
import { isParameterSetAt, isSetAt } from "./set-pointers.js";

/** `builder` is followed by a method's name: it ends in `.` or `->`, or is empty inside a builder's own method. */
export interface Maker {
  readonly builder?: Phrase;
  readonly context?: Phrase;
}

const access = (type: CppType): string => (type.pointers > 0 || type.container === "pointer" ? "->" : ".");

export const isConstMethod = ({ tokens, parameterList }: Body): boolean =>
  parameterList !== undefined && tokens[parameterList.last + 1]?.text === "const";

/** Whether a member is const wherever its object is. */
export function followsObject(project: Project, member: Declaration): boolean {
  const { pointers, isReference, container } = declaredType(project, member);
  const isApart = member.keywords.some((keyword) => keyword === "mutable" || keyword === "static");
  return isMember(project, member) && pointers === 0 && !isReference && !container && !isApart;
}

/** Whether an expression is, or points to, a const object. A const builder or context makes no type. */
function isReadOnly(project: Project, expr: Expr): boolean {
  if (expr.kind === "this") return isConstMethod(expr.body);
  if (typeOf(project, expr).constness % 2 === 1) return true;
  const member = isNamed(expr) ? variableOf(project, expr) : undefined;
  if (!member || !followsObject(project, member)) return false;
  return expr.kind === "member" ? isReadOnly(project, expr.object) : isConstMethod(expr.body);
}

/** The builder or the context that an expression itself makes something with. */
export function makerIn(project: Project, expr: Expr): Maker | undefined {
  for (const part of subexpressions(expr)) {
    const row = rowOf(project, part);
    if (part.kind === "call" && row?.owner === "builder" && isNamed(part.callee)) {
      const receiver = receiverOf(part);
      const object = receiver && phraseOf(project, receiver);
      if (!receiver && !isConstMethod(part.body))
        return { builder: compose([{ self: part.body, isExplicit: false }], undefined) };
      if (object && object.reads !== "ir" && part.callee.kind === "member" && !isReadOnly(project, receiver))
        return { builder: compose([asReceiver(object), part.callee.isArrow ? "->" : "."], undefined) };
    }
    const isGiven =
      part.parent?.kind === "call" && part.parent.callee !== part && rowOf(project, part.parent) !== undefined;
    const context =
      isGiven && kindOf(project, part) === "context" && typeOf(project, part).pointers === 0
        ? phraseOf(project, part)
        : undefined;
    if (context) return { context };
  }
  return undefined;
}

interface Candidate {
  readonly parts: readonly Part[];
  readonly type: CppType;
  /** Whether the function makes it itself, so that what it is given belongs to another. */
  readonly isOwn: boolean;
  /** Whether it is a part of the object of a const method. */
  readonly isFrozen?: boolean;
  /** Set for a member of the function's own object. */
  readonly member?: Declaration;
  readonly parameter?: Local;
}

export function fieldsOf(project: Project, owner: Declaration | undefined): Declaration[] {
  return owner
    ? ancestry(project, owner).classes.flatMap(({ members = [] }) => members.filter(({ kind }) => kind === "variable"))
    : [];
}

/** The context that a file uses throughout: a global, where it names no other and asks for none. */
const globalContextOf = query((project, file: SourceFile): Declaration | undefined => {
  const declared = (text: string) =>
    [...text.matchAll(/\bLLVMContext(?:Ref)?\b[\s&*>]*(\w*)/g)].map(([, name]) => name);
  const ownNames = declared(file.text.replace(/#\s*include.*/g, ""));
  const mentioned = new Set(file.text.match(/\b\w*(?:[cC]ontext|[cC]tx)\b/g));
  const globals = [...mentioned]
    .flatMap((name) => project.declarationsSeenFrom(file, name))
    .filter((each) => each.kind === "variable" && !isMember(project, each))
    .filter((each) => declaredType(project, each).kind === "context");
  const names = new Set([...ownNames, ...globals.map(({ name }) => name)]);
  return names.size === 1 && !/\bLLVMContextCreate\b/.test(file.text) ? globals[0] : undefined;
});

function candidatesAt(project: Project, position: Position): Candidate[][] {
  const { body, near, api } = position;
  const isMaker = ({ kind, isArray }: CppType) =>
    !isArray && (kind === "builder" || kind === "context" || kind === "module");
  const locals = localsOf(body).filter(
    (local: Local) => (api === "c" || isMaker(typeOfLocal(project, local))) && seesLocal(position, local),
  );
  const field = (declaration: Declaration, isQualified: boolean): Part => ({
    declaration,
    text: declaration.name,
    mention: near,
    isQualified,
  });
  const direct = locals.map((local) => {
    const type = typeOfLocal(project, local);
    const { value } = local.declarations[0] ?? {};
    const isBorrowed = type.kind === "builder" ? value !== undefined : /^(?:LLVMGet\w+|wrap)$/.test(calleeName(value));
    return {
      parts: [{ local }],
      type,
      parameter: local.position === undefined ? undefined : local,
      isOwn: local.position === undefined && !type.isReference && !isBorrowed,
    };
  });
  const top = outermost(near);
  // While the members are being initialized, some are not yet.
  const isUsable = seesSelf(project, position) && !(top.kind === "assignment" && top.operator === "init");
  const members = fieldsOf(project, isUsable ? ownerAround(project, body.item) : undefined)
    .filter((each) => isMaker(declaredType(project, each)) && seesDeclaration(project, position, each, false))
    .map((each) => ({
      parts: [{ self: body, isExplicit: false }, field(each, false)],
      type: declaredType(project, each),
      isOwn: false,
      isFrozen: isConstMethod(body) && followsObject(project, each),
      member: each,
    }));
  // In C the context is a field of what holds the builder that is being used.
  const holder =
    api === "c" && subexpressions(top).find((each) => each.kind === "member" && kindOf(project, each) === "builder");
  const prefix = holder && holder.kind === "member" && phraseOf(project, holder);
  const fields = prefix
    ? fieldsOf(project, typeOf(project, holder.object).declaration).map((each) => ({
        parts: [...prefix.parts.slice(0, -1), field(each, true)],
        type: declaredType(project, each),
        isOwn: false,
      }))
    : [];
  const groups: Candidate[][] = [direct, members, fields].map((group) => group.filter(({ type }) => isMaker(type)));
  // While globals are being initialized, some are not yet.
  const global = groups.flat().length === 0 && body.item.defines && globalContextOf(project, body.item.file);
  return global && seesDeclaration(project, position, global, false)
    ? [[{ parts: [field(global, false)], type: declaredType(project, global), isOwn: false }]]
    : groups;
}

/**
 * The builder or the one context that is in reach. A pointer to either has to be shown to be set, and of two contexts,
 * or two builders that were made elsewhere, neither is sure to be the right one.
 */
export function makerAt(project: Project, position: Position): Maker | undefined {
  const { body, api } = position;
  const groups = candidatesAt(project, position);
  const contexts = groups.flat().filter(({ type }) => type.kind === "context");
  if (contexts.length > 1 && groups.some((group) => group.filter(({ type }) => type.kind === "context").length > 1))
    return undefined;
  const isGiven = ({ type }: Candidate) => type.kind === "builder" && type.isReference;
  if (groups.some((group) => group.filter(isGiven).length > 1)) return undefined;
  // A module gives its context even if it is const, and so does a handle of the C API.
  const canMake = ({ type, isFrozen }: Candidate) =>
    type.kind === "module" || isRef(type) || !(isFrozen || type.constness % 2 === 1);
  for (const group of groups.map((each) => each.filter(canMake))) {
    const usable = (kind: string) =>
      group.filter(({ type, isOwn }) => type.kind === kind && type.pointers === 0 && !isOwn);
    const [[builder], [context], [module, other]] = [usable("builder"), usable("context"), usable("module")];
    if (builder && api === "cpp" && !isRef(builder.type))
      return { builder: compose([...builder.parts, access(builder.type)], undefined) };
    const isSameApi = ({ type }: Candidate) => isRef(type) === (api === "c");
    if (context && isSameApi(context)) return { context: compose(context.parts, "LLVMContext") };
    if (module && !other && isSameApi(module))
      return {
        context: compose(
          api === "c" ? ["LLVMGetModuleContext(", ...module.parts, ")"] : [...module.parts, ".getContext()"],
          "LLVMContext",
        ),
      };
  }
  const pointerTo = (kind: string) => {
    const [only, other] = groups.flat().filter(({ type }) => type.kind === kind);
    const isPointer = api === "cpp" && !other && only?.type.pointers === 1 && !isRef(only.type);
    if (!isPointer || !canMake(only)) return undefined;
    const { member, parameter } = only;
    const isSet = parameter
      ? isParameterSetAt(project, parameter, position.near)
      : member && kind !== "module" && isSetAt(project, member, position.near);
    return isSet ? only.parts : undefined;
  };
  const builder = pointerTo("builder");
  if (builder) return { builder: compose([...builder, "->"], undefined) };
  const context = pointerTo("context");
  if (context) return { context: compose(["*", ...context], "LLVMContext") };
  const module = pointerTo("module");
  if (module) return { context: compose([...module, "->getContext()"], "LLVMContext") };
  const owner = ownerAround(project, body.item);
  if (
    owner &&
    ancestry(project, owner).foreign.some(({ kind }) => kind === "builder") &&
    seesSelf(project, position) &&
    !isConstMethod(body)
  )
    return { builder: compose([{ self: body, isExplicit: false }], undefined) };
  const isEmitter =
    body.item.defines?.scope.at(-1) === "CodeGenFunction" &&
    !owner &&
    isClangCodeGen(project, body.item.file) &&
    seesSelf(project, position);
  const [name] = [...CLANG_MEMBERS].find(([, className]) => className === "CGBuilderTy") ?? [];
  return isEmitter && body.tokens.some(({ text }) => text === name)
    ? { builder: compose([`${name}.`], undefined) }
    : undefined;
}
