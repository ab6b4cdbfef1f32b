import { nameOf } from "./forms.js";
import { perNode } from "./slot.js";
import type { Node } from "./tree.js";

/** A C++ type as it is written. */
export interface CppType {
  /** The last part of its name; `auto` where it is deduced. */
  readonly name: string;
  readonly qualifier: string;
  readonly pointers: number;
  readonly isReference?: boolean;
  readonly isArray?: boolean;
  /** Whether the named type, rather than a pointer to it, is `const`. */
  readonly isConst?: boolean;
  readonly arguments?: readonly CppType[];
}

/** One name that a declaration introduces. */
export interface Declared {
  readonly name: string;
  readonly nameNode: Node;
  readonly qualifier: string;
  /** For a function, its return type. */
  readonly type: CppType;
  readonly declaration: Node;
  readonly declarator: Node;
  /** What follows `=`, or a constructor's arguments. */
  readonly value: Node | undefined;
  /** Only a function has them; inside a function's body they are a constructor's arguments. */
  readonly parameterList: Node | undefined;
}

const DECLARATIONS = new Set([
  "declaration",
  "field_declaration",
  "function_definition",
  "parameter_declaration",
  "optional_parameter_declaration",
  "variadic_parameter_declaration",
  "for_range_loop",
  "type_definition",
]);

const NOTHING: readonly Declared[] = [];

const namesDeclaredBy = perNode((declaration) =>
  declaration.children.flatMap((child, index, all) => {
    const next = all[index + 1];
    const value = next?.field === "value" || next?.field === "default_value" ? next : undefined;
    return child.field === "declarator" ? namesIn(declaration, child, value) : [];
  }),
);

export function declaredBy(declaration: Node): readonly Declared[] {
  return DECLARATIONS.has(declaration.type) ? namesDeclaredBy(declaration) : NOTHING;
}

function namesIn(declaration: Node, declarator: Node, outerValue: Node | undefined): Declared[] {
  const { type, innermost, parameterList } = applyDeclarator(baseTypeOf(declaration), declarator);
  const value = declarator.type === "init_declarator" ? declarator.child("value") : outerValue;
  const describe = (written: Node, ownType: CppType, ownValue?: Node): Declared => {
    const { node: nameNode, qualifier } = nameOf(written);
    return {
      name: nameNode.code,
      nameNode,
      qualifier,
      type: ownType,
      declaration,
      declarator,
      value: ownValue,
      parameterList,
    };
  };
  if (innermost?.type === "structured_binding_declarator") {
    return innermost.children.map((name) => describe(name, { ...type, name: "auto", isReference: true }));
  }
  return innermost ? [describe(innermost, type, value)] : [];
}

function applyDeclarator(base: CppType, declarator: Node | undefined) {
  let type = base;
  let parameterList: Node | undefined;
  let node = declarator;
  while (node?.type.endsWith("_declarator") && node.type !== "structured_binding_declarator") {
    if (node.type.endsWith("pointer_declarator")) type = { ...type, pointers: type.pointers + 1 };
    else if (node.type.endsWith("reference_declarator")) type = { ...type, isReference: true };
    else if (node.type.endsWith("array_declarator")) type = { ...type, isArray: true };
    else if (node.type.endsWith("function_declarator")) parameterList = node.child("parameters");
    node =
      node.child("declarator") ?? (/reference|parenthesized|variadic/.test(node.type) ? node.children[0] : undefined);
  }
  return { type, innermost: node, parameterList };
}

function baseTypeOf(declaration: Node): CppType {
  const written = declaration.child("type");
  if (!written) return { name: "", qualifier: "", pointers: 0 };
  const isConst = declaration.children.some(
    (child) => child.type === "type_qualifier" && child.code.startsWith("const"),
  );
  const { node, qualifier, templateArguments } = nameOf(written);
  const name = node.type.endsWith("_specifier") && node.child("body") ? "" : node.code;
  return { name, qualifier, pointers: 0, isConst, arguments: templateArguments.map(writtenType) };
}

/** The type that a parameter, a cast or a template argument spells. */
export function writtenType(node: Node): CppType {
  if (node.child("type")) return applyDeclarator(baseTypeOf(node), node.child("declarator")).type;
  const { node: name, qualifier, templateArguments } = nameOf(node);
  return { name: name.code, qualifier, pointers: 0, arguments: templateArguments.map(writtenType) };
}

export function hasSpecifier({ declaration }: Declared, word: string): boolean {
  const body = declaration.child("body");
  return new RegExp(`\\b${word}\\b`).test(
    declaration.tree.code.slice(declaration.start, body?.start ?? declaration.end),
  );
}

/** The parameters of a function or lambda; `f(void)` has none. */
export function parametersIn(list: Node | undefined): readonly Node[] {
  return list?.children.filter((parameter) => parameter.code !== "void") ?? [];
}

export function acceptsArguments(list: Node | undefined, count: number): boolean {
  const parameters = parametersIn(list);
  const required = parameters.filter(({ type }) => type === "parameter_declaration").length;
  return count >= required && (count <= parameters.length || list?.code.includes("...") === true);
}

export function parameterListOf(callable: Node): Node | undefined {
  if (callable.type === "lambda_expression") return callable.child("declarator")?.child("parameters");
  return declaredBy(callable)[0]?.parameterList;
}
