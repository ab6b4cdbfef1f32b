/** The C++ class of an expression, the variable that it names, and the function that it calls. */
import { CLANG_MEMBERS, CLANG_TYPES } from "../../llvm/clang.js";
import { TEXT_CLASSES } from "../../llvm/library.js";
import type { LlvmFunction } from "../../llvm/model.js";
import { type Project, query } from "../index/project.js";
import {
  type Call,
  calleeName,
  type Expr,
  isNamed,
  isNull,
  type Local,
  type Member,
  type Name,
  receiverOf,
} from "../lower/tree.js";
import type { Declaration } from "../syntax/declarations.js";
import {
  type CppType,
  classType,
  declaredType,
  elementOf,
  isNumber,
  isSingle,
  isValueOrType,
  llvmType,
  membersNamed,
  operatorsOf,
  ownerAround,
  pointerTo,
  resolveType,
  UNKNOWN_TYPE,
} from "./classes.js";
import { isClangCodeGen } from "./dialect.js";
import { lookUp } from "./names.js";
import { findTarget, type Target } from "./targets.js";

const NUMBER: CppType = { ...UNKNOWN_TYPE, name: "int", isForeign: true };
const BOOLEAN: CppType = { ...NUMBER, name: "bool" };
const TEXT = llvmType("StringRef");

export const targetOf = query<Call, Target>(
  (project, call) =>
    findTarget(project, call, {
      typeOf: (expr) => typeOf(project, expr),
      objectOf: (member) => objectOf(project, member),
    }),
  { is: "unknown", isIndirect: true },
);

/** The row of the function of LLVM's that an expression calls. */
export function rowOf(project: Project, expr: Expr | undefined): LlvmFunction | undefined {
  const target = expr?.kind === "call" ? targetOf(project, expr) : undefined;
  return target?.is === "llvm" ? target.row : undefined;
}

/** What the `.` or `->` of a member access applies to. */
export function objectOf(project: Project, { object, isArrow, type: { within }, body }: Member): CppType {
  // `object.Base::name` is looked up in the base.
  if (within) return resolveType(project, within, body.item);
  let type = typeOf(project, object);
  for (let hops = 0; isArrow && type.pointers === 0 && type.declaration && hops < 4; hops++) {
    const [arrow] = membersNamed(project, type.declaration, "operator->");
    if (arrow) type = declaredType(project, arrow);
  }
  if (!isArrow || (type.pointers === 0 && type.kind)) return type.pointers > 0 && !type.kind ? UNKNOWN_TYPE : type;
  const target = elementOf(type);
  // What is still a pointer after one step has no members.
  return target.pointers > 0 && !target.kind ? UNKNOWN_TYPE : target;
}

/** The functions, members and globals that a name may mean. */
export function declarationsMeantBy(project: Project, expr: Name | Member): Declaration[] {
  if (expr.kind === "name") return expr.local ? [] : lookUp(project, expr);
  const owner = objectOf(project, expr).declaration;
  return owner ? membersNamed(project, owner, expr.name) : [];
}

/** The member or global that an expression names. */
export const variableOf = query<Name | Member, Declaration | undefined>(
  (project, expr) => declarationsMeantBy(project, expr).find(({ kind }) => kind === "variable"),
  undefined,
);

export const typeOfLocal = query<Local, CppType>((project, { type, callable, position, declarations: [declared] }) => {
  if (type.name !== "auto") {
    const resolved = resolveType(project, type, callable.body.item);
    // A parameter is a pointer also where an alias makes it an array.
    return position !== undefined && !resolved.isReference ? { ...resolved, isArray: false } : resolved;
  }
  if (!declared?.value)
    return { ...UNKNOWN_TYPE, isReference: type.isReference, constness: (type.constness >> type.pointers) & 1 };
  const value = typeOf(project, declared.value);
  const whole = declared.each ? elementOf(value) : value;
  const part =
    declared.binding === undefined
      ? whole
      : (whole.container === "pair" && whole.args[declared.binding]) || UNKNOWN_TYPE;
  const own = type.isReference ? part.constness : part.constness & ~(1 << part.pointers);
  const constness = own | (type.constness << (type.pointers > 0 ? 0 : part.pointers));
  return { ...part, constness, isReference: type.isReference, isArray: type.isReference && part.isArray };
}, UNKNOWN_TYPE);

/** Clang's members that cache a type are known by their names, whether or not their header is in sight. */
export function clangTypeNamed(project: Project, expr: Expr) {
  const isCandidate = isNamed(expr) && CLANG_TYPES.has(expr.name) && !(expr.kind === "name" && expr.local);
  if (!isCandidate || !isClangCodeGen(project, expr.body.item.file)) return undefined;
  const owner = variableOf(project, expr)?.scope.at(-1);
  return owner === undefined || owner === "CodeGenTypeCache" ? CLANG_TYPES.get(expr.name) : undefined;
}

function typeOfNamed(project: Project, expr: Name | Member): CppType {
  if (expr.kind === "name" && expr.local) return typeOfLocal(project, expr.local);
  const cached = clangTypeNamed(project, expr);
  if (cached) return llvmType(cached.returns);
  const variable = variableOf(project, expr);
  if (variable) return declaredType(project, variable);
  const pair = expr.kind === "member" ? objectOf(project, expr) : undefined;
  if (pair?.container === "pair") return pair.args[["first", "second"].indexOf(expr.name)] ?? UNKNOWN_TYPE;
  const clangs = CLANG_MEMBERS.get(expr.name);
  return clangs && isClangCodeGen(project, expr.body.item.file) ? llvmType(clangs) : UNKNOWN_TYPE;
}

function agreed(types: readonly CppType[]): CppType {
  const [first = UNKNOWN_TYPE] = types;
  if (types.every(({ name, pointers }) => name === first.name && pointers === first.pointers)) return first;
  const areAlike = types.every(({ kind, pointers }) => kind === first.kind && pointers === 1);
  return areAlike && isValueOrType(first) ? llvmType(first.kind === "value" ? "Value" : "Type") : UNKNOWN_TYPE;
}

function typeOfLlvmCall(
  project: Project,
  call: Call,
  { returns, owner, takesAddress, signature }: LlvmFunction,
): CppType {
  if (returns === undefined) return /^(?:is|has)/.test(calleeName(call)) ? BOOLEAN : UNKNOWN_TYPE;
  if (returns === "unsigned") return { ...NUMBER, name: returns };
  const type = llvmType(returns);
  if (owner === "c")
    return {
      ...llvmType({ value: "LLVMValueRef", type: "LLVMTypeRef" }[type.kind as string] ?? "LLVMContextRef"),
      pointers: 0,
    };
  const [operand] = call.args;
  if (!takesAddress || signature?.family === "load" || !operand || !isClangCodeGen(project, call.body.item.file))
    return type;
  const { kind } = typeOf(project, operand);
  if (kind) return kind === "address" ? llvmType("Address") : type;
  // The first argument may be an `Address`, unless there are as many as the form with a type has, and none is.
  const isTyped =
    signature &&
    call.args.length >= signature.typedFrom &&
    !call.args.some((each) => typeOf(project, each).kind === "address");
  return isTyped ? type : UNKNOWN_TYPE;
}

function typeOfCall(project: Project, call: Call): CppType {
  const target = targetOf(project, call);
  switch (target.is) {
    case "llvm":
      return typeOfLlvmCall(project, call, target.row);
    case "identity": {
      const operand = typeOf(project, call.args[0] as Expr);
      if (!target.type) return /wrap/.test(calleeName(call)) ? UNKNOWN_TYPE : operand;
      const isObject =
        operand.pointers === 0 &&
        operand.kind === target.type.kind &&
        operand.kind !== undefined &&
        operand.llvm !== "Use";
      return target.isChecked && !isObject ? pointerTo(target.type) : target.type;
    }
    case "project":
      return agreed(
        target.declarations.map((each) =>
          each.keywords.includes("template") && !declaredType(project, each).kind
            ? UNKNOWN_TYPE
            : declaredType(project, each),
        ),
      );
    case "lambda": {
      const { returnType, returns } = target.callable;
      return returnType.name === "auto"
        ? agreed(returns.map((each) => typeOf(project, each)))
        : resolveType(project, returnType, call.body.item);
    }
    case "construction":
      return call.form === "new" ? pointerTo(target.type) : target.type;
    case "container": {
      const element = elementOf(target.type);
      if (target.method === "iterator") return pointerTo(element);
      if (target.method === "asks") return NUMBER;
      if (target.method !== "element" && target.method !== "copy") return UNKNOWN_TYPE;
      return target.type.container === "map" ? (element.args[1] ?? UNKNOWN_TYPE) : element;
    }
    default: {
      const name = calleeName(call);
      const [made] = isNamed(call.callee) && /^make_(?:unique|shared)$/.test(name) ? call.callee.type.args : [];
      if (made) return pointerTo(resolveType(project, made, call.body.item));
      return /^(?:c_str|str|to_string)$/.test(name) && (receiverOf(call) || name === "to_string") ? TEXT : UNKNOWN_TYPE;
    }
  }
}

function typeOfOperator(project: Project, expr: Extract<Expr, { kind: "unary" | "binary" | "index" }>): CppType {
  if (expr.kind === "binary") {
    if (expr.operator === ",") return typeOf(project, expr.right);
    if (/^(?:[<>]=?|[=!]=|&&|\|\|)$/.test(expr.operator)) return BOOLEAN;
    const [left, right] = [typeOf(project, expr.left), typeOf(project, expr.right)];
    if (left.pointers > 0) return right.pointers > 0 ? NUMBER : { ...left, isArray: false };
    if (isNumber(left) && isNumber(right)) return NUMBER;
    return [left, right].some(({ name }) => TEXT_CLASSES.has(name)) ? TEXT : UNKNOWN_TYPE;
  }
  const operand = typeOf(project, expr.kind === "index" ? expr.object : expr.operand);
  const operator = expr.kind === "index" ? "[]" : expr.operator;
  if (operator === "&") return operand.name === "" ? UNKNOWN_TYPE : pointerTo(operand);
  if (operator !== "*" && operator !== "[]") return operator === "!" ? BOOLEAN : operand;
  const overloads = operatorsOf(project, operand, operator);
  if (overloads.length > 0) return agreed(overloads.map((each) => declaredType(project, each)));
  const element = elementOf(operand);
  return operand.container === "map" && operand.pointers === 0 ? (element.args[1] ?? UNKNOWN_TYPE) : element;
}

export const typeOf: (project: Project, expr: Expr) => CppType = query<Expr, CppType>((project, expr) => {
  switch (expr.kind) {
    case "name":
    case "member":
      return typeOfNamed(project, expr);
    case "call":
      return typeOfCall(project, expr);
    case "unary":
    case "binary":
    case "index":
      return typeOfOperator(project, expr);
    case "this": {
      const owner = ownerAround(project, expr.body.item);
      return owner ? pointerTo(classType(project, owner)) : UNKNOWN_TYPE;
    }
    case "assignment":
      return typeOf(project, expr.target);
    case "conditional":
      return agreed(
        [expr.whenTrue, expr.whenFalse]
          .filter((arm) => !isNull(arm) || (arm.kind === "literal" && isNull(expr.whenTrue) === isNull(expr.whenFalse)))
          .map((arm) => typeOf(project, arm)),
      );
    case "cast":
    case "list":
      return expr.type ? resolveType(project, expr.type, expr.body.item) : UNKNOWN_TYPE;
    case "literal":
      if (expr.sort === "string") return TEXT;
      if (expr.sort === "null") return UNKNOWN_TYPE;
      return /^(?:true|false)$/.test(expr.body.tokens[expr.first]?.text ?? "") ? BOOLEAN : NUMBER;
    default:
      return UNKNOWN_TYPE;
  }
}, UNKNOWN_TYPE);

/** The kind of LLVM object that an expression is or points to. An array or a container of them is of none. */
export function kindOf(project: Project, expr: Expr | undefined): CppType["kind"] {
  const type = expr && typeOf(project, expr);
  return type && isSingle(type) ? type.kind : undefined;
}

export function classOf(project: Project, expr: Expr | undefined): string | undefined {
  return expr && kindOf(project, expr) && typeOf(project, expr).llvm;
}
