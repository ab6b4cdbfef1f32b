import { perNode } from "./slot.js";
import type { Node } from "./tree.js";

/** A call, a `new` expression or a constructor's argument list. */
export interface Call {
  readonly node: Node;
  readonly name: string;
  readonly nameNode: Node;
  /** What stands before the last `::`, without spaces and template arguments. */
  readonly qualifier: string;
  readonly receiver: Node | undefined;
  readonly templateArgument: Node | undefined;
  readonly argumentList: Node;
  readonly args: readonly Node[];
}

/** A possibly qualified name, taken apart. */
export interface Name {
  readonly node: Node;
  readonly qualifier: string;
  readonly templateArguments: readonly Node[];
}

export function nameOf(written: Node): Name {
  const scopes: string[] = [];
  let templateArguments: readonly Node[] = [];
  for (let node = written; ; ) {
    const scope = node.type === "qualified_identifier" ? node.child("scope") : undefined;
    if (scope) scopes.push((scope.child("name") ?? scope).code);
    if (node.type.startsWith("template_")) templateArguments = node.child("arguments")?.children ?? [];
    const inner = node.type === "dependent_name" ? node.children[0] : node.child("name");
    if (!inner) return { node, qualifier: scopes.join("::"), templateArguments };
    node = inner;
  }
}

const CALLS = new Set(["call_expression", "new_expression", "compound_literal_expression"]);

const callAt = perNode((node): Call | undefined => {
  const callee = node.child(node.type === "call_expression" ? "function" : "type");
  const argumentList = node.child("arguments") ?? node.child("value");
  if (!callee || !argumentList) return undefined;
  const isMethod = callee.type === "field_expression";
  const receiver = isMethod ? callee.child("argument") : undefined;
  return callOf(node, (isMethod && callee.child("field")) || callee, receiver, argumentList);
});

export function asCall(node: Node | undefined): Call | undefined {
  return node && CALLS.has(node.type) ? callAt(node) : undefined;
}

function callOf(node: Node, callee: Node, receiver: Node | undefined, argumentList: Node): Call {
  const { node: nameNode, qualifier, templateArguments } = nameOf(callee);
  const name = nameNode.children.length === 0 ? nameNode.code : "";
  const templateArgument = templateArguments[0];
  return { node, name, nameNode, qualifier, receiver, templateArgument, argumentList, args: argumentsIn(argumentList) };
}

/** The grammar reads `T x(a, b);` as a function's declaration, with `a` and `b` as types. */
export function argumentsIn(list: Node): readonly Node[] {
  if (list.type !== "parameter_list") return list.children;
  return list.children.map((each) => (each.children.length === 1 && each.children[0]) || each);
}

/** `T x(a, b)`, as a call of `T`. */
export function asConstruction(declarator: Node | undefined): Call | undefined {
  const type = declarator?.parent?.type === "declaration" ? declarator.parent.child("type") : undefined;
  if (!type) return undefined;
  const list = declarator?.child("value") ?? declarator?.child("parameters");
  if (!declarator || !list || !/^(argument|parameter|initializer)_list$/.test(list.type)) return undefined;
  return callOf(declarator, type, undefined, list);
}

/** The call that this name is the callee of. */
export function callNamedBy(name: Node): Call | undefined {
  for (let node = name.parent, steps = 0; node && steps < 6; node = node.parent, steps++) {
    const call = node.type === "declaration" ? asConstruction(node.child("declarator")) : asCall(node);
    if (call) return call.nameNode === name ? call : undefined;
  }
  return undefined;
}

/** The call that takes this node as an argument. */
export function callTaking(argument: Node): Call | undefined {
  const list = argument.parent?.type === "parameter_declaration" ? argument.parent.parent : argument.parent;
  if (!list?.type.endsWith("_list")) return undefined;
  const call = asCall(list.parent) ?? asConstruction(list.parent);
  return call?.args.includes(argument) ? call : undefined;
}

/** The call that this node is the receiver of. */
export function callOn(receiver: Node): Call | undefined {
  const call = asCall(receiver.parent?.parent);
  return call?.receiver === receiver ? call : undefined;
}

export function withoutParentheses(node: Node): Node {
  let inner = node;
  while (inner.type === "parenthesized_expression" && inner.children.length === 1) inner = inner.children[0] as Node;
  return inner;
}

export function withParentheses(node: Node): Node {
  let outer = node;
  while (outer.parent?.type === "parenthesized_expression") outer = outer.parent;
  return outer;
}

export function operatorOf(node: Node): string {
  const [first, second] = node.children;
  if (!first) return "";
  if (first.start > node.start) return node.tree.code.slice(node.start, first.start).trim();
  return node.tree.code.slice(first.end, second?.start ?? node.end).replace(/[\s\\]/g, "");
}

export function isIdentifier(node: Node): boolean {
  return (
    node.type === "identifier" || (node.type === "type_identifier" && node.parent?.type === "parameter_declaration")
  );
}

export function isNull(node: Node): boolean {
  const inner = withoutParentheses(node);
  const operand =
    inner.type === "cast_expression"
      ? inner.child("value")
      : asCall(inner)?.name === "static_cast"
        ? asCall(inner)?.args[0]
        : undefined;
  const { type, code } = operand ?? inner;
  return type === "null" || (type === "number_literal" && code === "0");
}

export function isString(node: Node): boolean {
  return node.type === "string_literal" || node.type === "concatenated_string";
}

/** Whether `->` or `.` can follow the expression without parentheses around it. */
export function isPostfix(node: Node): boolean {
  return /^((call|field|subscript|parenthesized)_expression|(qualified_|type_)?identifier|this)$/.test(node.type);
}

export function hasSyntaxError(node: Node): boolean {
  for (const inner of node.descendants((each) => each.type !== "compound_statement")) {
    if (inner.type === "ERROR" || inner.start === inner.end) return true;
  }
  return false;
}

/** The code without spaces, for comparing two expressions. */
export function compact(node: Node): string {
  return node.code.replace(/[\s\\]+/g, "").replace(/^this->/, "");
}

/** A range of the source on one line, with its literals and without its comments. */
export function oneLine({ tree, file }: Node, start: number, end: number): string {
  return tree.code
    .slice(start, end)
    .replace(/(["']) *\1|[\s\\]+/g, (found, quote: string | undefined, at: number, all: string) => {
      if (quote) return file.text.slice(start + at, start + at + found.length);
      const isTight =
        /[(.]$|->$/.test(all.slice(Math.max(0, at - 2), at)) || /^(\)|\.|->)/.test(all.slice(at + found.length));
      return isTight ? "" : " ";
    });
}

export function textOf(node: Node): string {
  return oneLine(node, node.start, node.end);
}

/** An expression as a message shows it. */
export function quoted(node: Node): string {
  const text = oneLine(node, node.start, Math.min(node.end, node.start + 300));
  return `\`${text.length > 48 ? `${text.slice(0, 45)}...` : text}\``;
}

export function stringValue(node: Node): string | undefined {
  if (!isString(node)) return undefined;
  const literals = node.type === "string_literal" ? [node] : node.children;
  return literals.map(({ file, start, end }) => file.text.slice(start + 1, end - 1)).join("");
}

export function integerValue(node: Node): number | undefined {
  const { type, code } = withoutParentheses(node);
  if (type === "true" || type === "false") return Number(type === "true");
  return type === "number_literal" && /^(0|[1-9]\d*)[uUlL]*$/.test(code) ? Number.parseInt(code, 10) : undefined;
}

export function isFunctionLike({ type }: Node): boolean {
  return type === "function_definition" || type === "lambda_expression" || type === "macro_body";
}

/** The innermost function, lambda or macro body around a node. */
export function callableAround(node: Node): Node | undefined {
  return node.parent?.closest(isFunctionLike);
}

/** The function or macro body around a node, lambdas aside. */
export function functionAround(node: Node): Node | undefined {
  let found: Node | undefined;
  for (let outer: Node | undefined = node; outer && outer.type !== "field_declaration_list"; outer = outer.parent) {
    // A block after a macro's name can look like a function inside a function.
    if (isFunctionLike(outer)) found = outer;
  }
  return found;
}

const wordIndexes = new WeakMap<Node, Map<string, number[]>>();

/** Where each word occurs in a function. */
export function wordsIn(body: Node): ReadonlyMap<string, readonly number[]> {
  let index = wordIndexes.get(body);
  if (index) return index;
  index = new Map();
  const { code } = body;
  const word = /\b[A-Za-z_]\w*/g;
  for (let match = word.exec(code); match; match = word.exec(code)) {
    if (!index.get(match[0])?.push(body.start + match.index)) index.set(match[0], [body.start + match.index]);
  }
  wordIndexes.set(body, index);
  return index;
}

/** The offsets of a whole word in a text. */
export function offsetsOfWord(code: string, word: string, from = 0, to = code.length): number[] {
  const offsets: number[] = [];
  const part = code.slice(from, to);
  for (let at = part.indexOf(word); at >= 0; at = part.indexOf(word, at + word.length)) {
    if (!/\w/.test((part[at - 1] ?? "") + (part[at + word.length] ?? ""))) offsets.push(from + at);
  }
  return offsets;
}
