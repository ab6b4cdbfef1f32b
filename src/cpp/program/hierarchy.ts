import { API_OWNERS, FOREIGN_NAMESPACES, KINDS, type Kind, SMART_POINTERS } from "../llvm/classes.js";
import { type CppType, declaredBy, hasSpecifier } from "../syntax/declarations.js";
import { functionAround } from "../syntax/forms.js";
import type { Node } from "../syntax/tree.js";
import { isClangCodeGen, isShadowed } from "./dialect.js";
import { classNameOf, type Entity } from "./outline.js";
import type { Program } from "./program.js";
import { type Unit, unitOf } from "./unit.js";

/** A C++ type with its aliases and smart pointers seen through. */
export interface CppClass extends CppType {
  /** Absent for a class of which only the name is known. */
  readonly kind: Kind | undefined;
  /** Whether it is the project's own, which may still derive from one of LLVM's. */
  readonly isOwn?: boolean;
}

const BUILT_IN = /^(void|bool|char|int|unsigned|signed|long|short|float|double|size_t|u?int\d+_t)\b/;
const HANDLES = /^(LLVM\w+Ref|Use|Weak\w*VH)$/;
const MAX_DEPTH = 8;

export function resolveClass(program: Program, type: CppType, unit: Unit, depth = 0): CppClass {
  const { name, qualifier, pointers, isArray, isReference, isConst } = type;
  const isLlvms = /(^|::)llvm$/.test(qualifier);
  const [held] = type.arguments ?? [];
  const alias = isLlvms || HANDLES.test(name) ? undefined : program.aliasNamed(name, unit);
  const inner = SMART_POINTERS.has(name) && held ? { ...held, pointers: Math.max(1, held.pointers) } : alias;
  if (inner && depth < MAX_DEPTH) {
    const whole = {
      ...inner,
      pointers: inner.pointers + pointers,
      isArray,
      isReference: isReference || inner.isReference,
      isConst: inner.isConst || isConst,
    };
    return resolveClass(program, whole, unit, depth + 1);
  }
  const isForeign = qualifier.split("::").some((scope) => scope === "std" || FOREIGN_NAMESPACES.has(scope));
  const kind = KINDS.get(name);
  if (isArray || pointers > 1 || BUILT_IN.test(name)) return { ...type, kind: "other" };
  if (kind === "address" || name === "CGBuilderTy")
    return { ...type, kind: isClangCodeGen(program, unit) ? kind : "other" };
  if (kind && (isLlvms || (qualifier === "" && !isShadowed(program, name, unit)))) {
    // LLVM's values and types are never copied, so one that is held by value is somebody else's.
    const isCopied = (kind === "value" || kind === "type") && pointers === 0 && !isReference;
    return { ...type, kind: isCopied && !HANDLES.test(name) ? "other" : kind };
  }
  const definition = program.classNamed(name, unit);
  if (!definition || depth >= MAX_DEPTH) return { ...type, kind: kind || isForeign ? "other" : undefined };
  const bases = definition.bases.map((base) =>
    resolveClass(program, { ...base, pointers: 1 }, unitOf(definition.node), depth + 1),
  );
  const inherited = bases.find((base) => base.kind === "builder" || base.kind === "value" || base.kind === "type");
  const mayBeBuilder = bases.some((base) => base.kind === undefined && /Builder/.test(base.name));
  return { ...type, kind: inherited?.kind ?? (mayBeBuilder ? undefined : "other"), isOwn: true };
}

/** The name of the class whose method, or member's initializer, holds a node. */
export function ownerAround(node: Node): string | undefined {
  const body = functionAround(node);
  const scope = body && declaredBy(body)[0]?.qualifier.replace(/.*::/, "");
  if (scope) return scope === "llvm" || unitOf(node).namespaces().has(scope) ? undefined : scope;
  const specifier = node.closest(({ type }) => type === "field_declaration_list")?.parent;
  return specifier && classNameOf(specifier);
}

/** Whether a node lies in a static method. */
export function isStaticAt(program: Program, node: Node): boolean {
  const body = functionAround(node);
  const declared = body && declaredBy(body)[0];
  const namesakes = declared ? program.entitiesNamed(declared.name, unitOf(node)) : [];
  return namesakes.some((entity) => entity.owner === ownerAround(node) && hasSpecifier(entity, "static"));
}

/** The project's own declarations of a name in a class, or in the nearest base that has some. */
export function membersNamed(program: Program, owner: string, name: string, unit: Unit): readonly Entity[] {
  const candidates = program.entitiesNamed(name, unit).filter((entity) => entity.owner !== undefined);
  if (candidates.length === 0) return [];
  const owners = new Set([owner]);
  for (const each of owners) {
    const members = candidates.filter((entity) => entity.owner === each);
    if (members.length > 0) return members;
    for (const base of program.classNamed(each, unit)?.bases ?? []) owners.add(resolveClass(program, base, unit).name);
  }
  return [];
}

/** Whether a class that LLVM and Clang do not own declares a method. */
export function projectDeclaresMethod(program: Program, name: string, unit: Unit): boolean {
  return program
    .entitiesNamed(name, unit)
    .some(({ owner }) => owner !== undefined && !isApiOwner(program, owner, unit));
}

export function isApiOwner(program: Program, owner: string, unit: Unit): boolean {
  if (!API_OWNERS.has(owner)) return false;
  const enclosing = program.classNamed(owner, unit)?.enclosing;
  return enclosing === undefined ? unit.namespaces().has("llvm") : enclosing === "llvm" || enclosing === "CodeGen";
}
