import {
  CHECKED_CASTS,
  CLANG_MEMBERS,
  CLANG_POINTERS,
  CLANG_SCALARS,
  KINDS,
  type Kind,
  LANGUAGE_CASTS,
  MAPS,
  SEQUENCES,
} from "../llvm/classes.js";
import { ADDRESS_OVERLOADS, CLANG_RESULT_CLASSES, RESULT_CLASSES, SCALARS } from "../llvm/functions.js";
import { acceptsArguments, type CppType, writtenType } from "../syntax/declarations.js";
import { asCall, type Call, isIdentifier, isString, nameOf, operatorOf, withoutParentheses } from "../syntax/forms.js";
import { type Local, localOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import { isClangCodeGen } from "./dialect.js";
import { type CppClass, isApiOwner, membersNamed, ownerAround, resolveClass } from "./hierarchy.js";
import type { Entity } from "./outline.js";
import type { Program } from "./program.js";
import { unitOf } from "./unit.js";

const MAX_DEPTH = 200;
let depth = 0;

function known(name: string): CppClass {
  const kind = KINDS.get(name) ?? "other";
  const isPointer =
    (kind === "value" || kind === "type" || kind === "module") && !name.startsWith("LLVM") && name !== "Use";
  return { name, qualifier: "llvm", pointers: Number(isPointer), kind };
}

/** The static C++ class of an expression, where the text shows it. */
export function classOf(program: Program, node: Node): CppClass | undefined {
  if (depth > MAX_DEPTH) return undefined;
  depth++;
  try {
    return program.memo("class", node, () => deduce(program, withoutParentheses(node)));
  } finally {
    depth--;
  }
}

export function kindOf(program: Program, node: Node | undefined): Kind | undefined {
  return node && classOf(program, node)?.kind;
}

export function classOfLocal(program: Program, local: Local): CppClass | undefined {
  return program.memo("class of a local", local, () => deduceLocal(program, local));
}

function deduceLocal(program: Program, local: Local): CppClass | undefined {
  const { type, value, declaration } = local;
  if (type.name !== "auto") return resolveClass(program, type, unitOf(declaration));
  const range = declaration.type === "for_range_loop" ? declaration.child("right") : undefined;
  if (range && asCall(range)?.name === "args" && type.isReference) return { ...known("Argument"), pointers: 0 };
  if (range) return local.declarator.code.includes("[") ? undefined : elementOf(program, range);
  const deduced = value && !local.isParameter ? classOf(program, value) : undefined;
  return deduced && type.isConst ? { ...deduced, isConst: true } : deduced;
}

/** The member or global variable that a name or a field access means. */
export function variableOf(program: Program, node: Node): Entity | undefined {
  const isVariable = ({ parameterList }: Entity) => !parameterList;
  if (node.type === "field_expression") {
    const [object, field] = [node.child("argument"), node.child("field")];
    const owner = object && classOf(program, object)?.name;
    return owner && field ? membersNamed(program, owner, field.code, unitOf(node)).find(isVariable) : undefined;
  }
  if (node.type !== "qualified_identifier" && (!isIdentifier(node) || localOf(node))) return undefined;
  const { node: name, qualifier } = nameOf(node);
  return entitiesMeant(program, name.code, qualifier, node).find(isVariable);
}

function entitiesMeant(program: Program, name: string, qualifier: string, place: Node): readonly Entity[] {
  const unit = unitOf(place);
  const scope = qualifier.replace(/.*::/, "");
  const owner = scope || ownerAround(place);
  const members = owner ? membersNamed(program, owner, name, unit) : [];
  if (members.length > 0 || scope === "std" || KINDS.has(scope)) return members;
  return program
    .entitiesNamed(name, unit)
    .filter((entity) => entity.owner === undefined && (!scope || entity.enclosing === scope));
}

/** The project's own functions that a call may mean. */
export function calleesOf(program: Program, call: Call): readonly Entity[] {
  return program.memo("callees", call.node, () => {
    const { name, receiver, qualifier, node, args } = call;
    if (localOf(call.nameNode)) return [];
    const owner = receiver && classOf(program, receiver);
    const named = receiver
      ? owner &&
        (owner.isOwn || owner.kind === "other" || !owner.kind) &&
        membersNamed(program, owner.name, name, unitOf(node))
      : entitiesMeant(program, name, qualifier, node);
    return (named || []).filter(
      (entity) =>
        entity.parameterList &&
        acceptsArguments(entity.parameterList, args.length) &&
        !(entity.owner && isApiOwner(program, entity.owner, unitOf(entity.nameNode))),
    );
  });
}

function deduce(program: Program, node: Node): CppClass | undefined {
  const unit = unitOf(node);
  const call = asCall(node);
  if (call) return resultOf(program, call);
  if (isString(node) || node.type === "raw_string_literal") return known("string");
  const [first, second, third] = node.children;
  switch (node.type) {
    case "true":
    case "false":
      return known("bool");
    case "number_literal":
    case "sizeof_expression":
    case "unary_expression":
      return known("int");
    case "initializer_list":
      return known("initializer_list");
    case "binary_expression":
      return [first, second].some((side) => side && isString(side)) ? known("Twine") : known("int");
    case "this": {
      const name = ownerAround(node);
      return name ? resolveClass(program, { name, qualifier: "", pointers: 1 }, unit) : undefined;
    }
    case "cast_expression":
      return first && resolveClass(program, writtenType(first), unit);
    case "assignment_expression":
      return first && classOf(program, first);
    case "subscript_expression":
      return first && elementOf(program, first);
    case "pointer_expression": {
      const operand = first && classOf(program, first);
      if (!operand || operand.isArray) return undefined;
      const pointers = operand.pointers + (operatorOf(node) === "&" ? 1 : -1);
      return pointers < 0 ? undefined : resolveClass(program, { ...operand, pointers, isReference: true }, unit);
    }
    case "conditional_expression": {
      const [a, b] = [second, third].map((arm) => arm && classOf(program, arm));
      if (a?.name === b?.name) return a;
      const kind = a?.kind ?? b?.kind;
      return kind === "value" ? known("Value") : kind === "type" ? known("Type") : undefined;
    }
    default:
      return classOfName(program, node);
  }
}

function classOfName(program: Program, node: Node): CppClass | undefined {
  const local = localOf(node);
  if (local) return classOfLocal(program, local);
  const cached = clangMemberName(program, node) ?? "";
  if (CLANG_POINTERS.has(cached)) return known("PointerType");
  if (CLANG_SCALARS.has(cached)) return known("Type");
  const variable = variableOf(program, node);
  if (variable) {
    return variable.type.name === "auto" ? undefined : resolveClass(program, variable.type, unitOf(variable.nameNode));
  }
  const member = CLANG_MEMBERS.get(cached);
  return member ? known(member) : undefined;
}

/** The name of a member of one of Clang CodeGen's central classes, whose headers may be missing. */
export function clangMemberName(program: Program, node: Node): string | undefined {
  if (!isClangCodeGen(program, unitOf(node))) return undefined;
  const name =
    node.type === "field_expression" ? node.child("field")?.code : isIdentifier(node) && !localOf(node) && node.code;
  if (!name || !(CLANG_POINTERS.has(name) || CLANG_SCALARS.has(name) || CLANG_MEMBERS.has(name))) return undefined;
  const variable = variableOf(program, node);
  return variable && !/^CodeGen/.test(variable.owner ?? "") ? undefined : name;
}

function elementOf(program: Program, container: Node): CppClass | undefined {
  const whole = classOf(program, container);
  if (!whole) return undefined;
  let element: CppType | undefined;
  if (whole.isArray) element = { ...whole, isArray: false };
  else if (whole.pointers > 0) element = { ...whole, pointers: whole.pointers - 1 };
  else if (SEQUENCES.has(whole.name)) element = whole.arguments?.[0];
  else if (MAPS.has(whole.name) && container.parent?.type === "subscript_expression") element = whole.arguments?.[1];
  return element && resolveClass(program, element, unitOf(container));
}

function resultOf(program: Program, call: Call): CppClass | undefined {
  const { name, qualifier, receiver, templateArgument, node, args } = call;
  const unit = unitOf(node);
  if (node.type === "new_expression") return resolveClass(program, { name, qualifier, pointers: 1 }, unit);
  if (templateArgument && (CHECKED_CASTS.has(name) || LANGUAGE_CASTS.has(name) || name === "unwrap")) {
    const type = writtenType(templateArgument);
    const pointers = LANGUAGE_CASTS.has(name)
      ? type.pointers
      : Math.min(1, (args[0] && classOf(program, args[0])?.pointers) ?? 1);
    return resolveClass(program, { ...type, pointers, isReference: true }, unit);
  }
  if (!receiver && (name === "wrap" || name === "unwrap")) {
    const base = { value: "Value", type: "Type" }[kindOf(program, args[0]) as string];
    return base ? known(name === "wrap" ? `LLVM${base}Ref` : base) : undefined;
  }
  if (/^LLVM[A-Z][a-z]/.test(name) && !receiver) return resultOfCApi(name);

  const [callee, ...overloads] = calleesOf(program, call).map((each) =>
    resolveClass(program, each.type, unitOf(each.nameNode)),
  );
  if (callee && callee.name !== "") {
    return callee.name !== "auto" && overloads.every((other) => other.name === callee.name) ? callee : undefined;
  }
  if (receiver) return resultOfMethod(program, call, classOf(program, receiver));
  if (qualifier) {
    const scope = { name: qualifier.replace(/.*::/, ""), qualifier: qualifier.replace(/(::)?\w+$/, ""), pointers: 1 };
    const owner = resolveClass(program, scope, unit);
    const isFactory = /^(get|getUnqual|create|Create|CreateInBounds)$/.test(name);
    if ((owner.kind === "value" || owner.kind === "type") && isFactory) {
      return known(owner.name.startsWith("Constant") ? "Constant" : owner.name);
    }
    if (owner.name === "ConstantExpr") return known("Constant");
    if (owner.kind === "address") return owner;
  }
  if (KINDS.has(name)) return resolveClass(program, { name, qualifier, pointers: 0 }, unit);
  return resultOfMethod(program, call, undefined);
}

function resultOfCApi(name: string): CppClass | undefined {
  if (/Context$/.test(name) && !name.endsWith("InContext")) return known("LLVMContextRef");
  if (/Type(InContext|Of|AtIndex)?$|^LLVMStructCreateNamed$/.test(name)) return known("LLVMTypeRef");
  return /^LLVM(Build|Const|Add(Function|Global)|Get(Param$|Named(Function|Global)))/.test(name)
    ? known("LLVMValueRef")
    : undefined;
}

function resultOfMethod(program: Program, call: Call, owner: CppClass | undefined): CppClass | undefined {
  const { name, receiver, args, node } = call;
  const isClang = isClangCodeGen(program, unitOf(node));
  if (receiver && owner && name === "get" && owner.pointers === 1) return owner;
  if (receiver && /^(back|front|at|pop_back_val)$/.test(name) && SEQUENCES.has(owner?.name ?? "")) {
    return elementOf(program, receiver);
  }
  if (isClang) {
    const result = CLANG_RESULT_CLASSES.get(name) ?? (name === "getPointer" && owner?.kind === "address" && "Value");
    if (result) return known(result);
    if (ADDRESS_OVERLOADS.has(name) && name !== "CreateLoad") {
      const kind = kindOf(program, args[0]);
      if (kind === "address" || kindOf(program, args[1]) === "address") return known("Address");
      if (!kind) return undefined;
    }
  }
  const isLlvms = owner?.kind !== undefined && (owner.kind !== "other" || owner.name === "DataLayout");
  if (owner?.name === "AttrBuilder" && name.startsWith("add")) return owner;
  if (owner?.kind === "other" && !isLlvms) return undefined;
  if (SCALARS.has(/^get(\w+)Ty$/.exec(name)?.[1] ?? ""))
    return known(name.startsWith("getInt") ? "IntegerType" : "Type");
  if (
    name === "getType" &&
    isLlvms &&
    (owner.kind === "address" || /^(Global|Function$|AllocaInst$)/.test(owner.name))
  ) {
    return known("PointerType");
  }
  if (name === "getParent" && owner?.kind === "value") {
    const parent = /^(Global|Function$)/.test(owner.name)
      ? "Module"
      : /^(BasicBlock|Argument)$/.test(owner.name) && "Function";
    return known(parent || "BasicBlock");
  }
  const result = RESULT_CLASSES.get(name);
  // Without a known receiver, only a name that no other library uses tells the result.
  const isDistinctive =
    /^Create|Ptr|Pointer(To|Elem)|^get(Int\d|Allocated|OrInsert|Called|Arg?Operand|Global|NamedG)/.test(name);
  if (result && (isLlvms || isDistinctive)) return known(result);
  return owner?.kind === "builder" && name.startsWith("Create") ? known("Value") : undefined;
}
