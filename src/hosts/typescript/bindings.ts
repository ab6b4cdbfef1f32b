import type { CallExpression, Identifier, Node, SourceFile } from "ts-morph";
import type { SpelledCall } from "../untyped-calls.js";
import { tsMorph, walk } from "./parse.js";

/** The Node packages that wrap LLVM's C++ API. */
export const BINDINGS_NAME = /(?<=["'`:])llvm-(?:bindings|node)(?=["'`@/])/;

export interface BindingsCall extends SpelledCall {
  readonly offset: number;
  readonly packageName: string;
}

function packageLoadedBy(node: Node): string | undefined {
  const { Node } = tsMorph();
  const namedBy = (specifier?: { getText(): string }) => BINDINGS_NAME.exec(specifier?.getText() ?? "")?.[0];
  // getModuleSpecifier throws on an import that does not parse.
  if (Node.isImportDeclaration(node)) return namedBy(node.compilerNode.moduleSpecifier);
  if (Node.isExternalModuleReference(node)) return namedBy(node.getExpression());
  const isLoad = Node.isCallExpression(node) && ["require", "import"].includes(node.getExpression().getText());
  return isLoad ? namedBy(node.getArguments()[0]) : undefined;
}

/** How far an alias of an alias is followed; it also ends `const a = b, b = a`. */
const MAX_ALIASES = 8;

/** The members that lead from the package to an expression: `["PointerType"]` for `llvm.PointerType`. */
function pathInPackage(node: Node | undefined, aliases = 0): string[] | undefined {
  const { Node } = tsMorph();
  if (!node || aliases > MAX_ALIASES) return undefined;
  if (packageLoadedBy(node)) return [];
  if (Node.isIdentifier(node)) return pathOfName(node, aliases + 1);
  if (Node.isPropertyAccessExpression(node))
    return member(pathInPackage(node.getExpression(), aliases), node.getName());
  const isWrapper = Node.isAwaitExpression(node) || Node.isParenthesizedExpression(node) || Node.isAsExpression(node);
  return isWrapper ? pathInPackage(node.getExpression(), aliases) : undefined;
}

function member(path: string[] | undefined, name: string): string[] | undefined {
  return name === "default" ? path : path && [...path, name];
}

function pathOfName(name: Identifier, aliases: number): string[] | undefined {
  const { Node, SyntaxKind } = tsMorph();
  const declaration = name.getSymbol()?.getDeclarations()[0];
  if (Node.isVariableDeclaration(declaration)) return pathInPackage(declaration.getInitializer(), aliases);
  if (Node.isImportEqualsDeclaration(declaration)) return pathInPackage(declaration.getModuleReference(), aliases);
  if (Node.isBindingElement(declaration)) {
    const whole = declaration.getParent().getParentIfKind(SyntaxKind.VariableDeclaration)?.getInitializer();
    const key = declaration.getPropertyNameNode() ?? declaration.getNameNode();
    return member(pathInPackage(whole, aliases), key.getText());
  }
  const imported = pathInPackage(declaration?.getFirstAncestorByKind(SyntaxKind.ImportDeclaration), aliases);
  return Node.isImportSpecifier(declaration) ? member(imported, declaration.getName()) : imported;
}

/** The method calls that may reach LLVM, in a file that imports one of the packages. */
export function bindingsCalls(file: SourceFile): BindingsCall[] {
  const { Node, SyntaxKind } = tsMorph();
  const calls: CallExpression[] = [];
  const ownMethods = new Set<string>();
  let imported: string | undefined;
  walk(file, (node) => {
    imported ??= packageLoadedBy(node);
    if (Node.isCallExpression(node)) calls.push(node);
    else if (Node.isMethodDeclaration(node)) ownMethods.add(node.getName());
  });
  const packageName = imported;
  if (!packageName) return [];

  return calls.flatMap((call) => {
    const callee = call.getExpressionIfKind(SyntaxKind.PropertyAccessExpression);
    if (!callee || !/^(?:get|[Cc]reate)/.test(callee.getName())) return [];
    const name = callee.getName();
    const receiver = callee.getExpression();
    const owner = pathInPackage(receiver)?.at(-1);
    const isOwn = !owner && ownMethods.has(name) && !/builder$/i.test(receiver.getText());
    if (isOwn || call.getArguments().some(Node.isSpreadElement)) return [];
    const args = call.getArguments().map((argument) => argument.getText());
    return [{ name, owner, args, packageName, offset: callee.getNameNode().getStart() }];
  });
}
