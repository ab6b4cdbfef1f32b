import type { Node, SourceFile } from "ts-morph";
import { spelledBy } from "../embedded.js";
import { tsMorph, walk } from "./parse.js";
import type { StringExpression } from "./strings.js";

/** A regular expression, or a string that is not provably IR, in a file that emits IR. */
export interface Fragment {
  readonly offset: number;
  /** With `HOLE` for each hole. */
  readonly value: string;
  /** The code that takes the string as an operand, such as `type.endsWith` or `type +=`; else empty. */
  readonly user: string;
}

function userOf(string: Node): string {
  const { Node } = tsMorph();
  const parent = string.getParent();
  if (Node.isCallExpression(parent)) return parent.getExpression().getText();
  if (Node.isPropertyAccessExpression(parent)) return `.${parent.getName()}`;
  return Node.isBinaryExpression(parent) ? `${parent.getLeft().getText()} ${parent.getOperatorToken().getText()}` : "";
}

export function fragmentOf({ node, pieces }: StringExpression, text: string): Fragment {
  return { offset: node.getStart(), value: spelledBy(pieces, text), user: userOf(node) };
}

/** Each has as its value roughly the text that it matches: a star that is escaped, and none that repeats. */
export function regularExpressionsIn(file: SourceFile): Fragment[] {
  const fragments: Fragment[] = [];
  walk(file, (node) => {
    if (!tsMorph().Node.isRegularExpressionLiteral(node)) return;
    const value = node.getText().replace(/^\/|\/\w*$|\\(.)|[*+?^$]/g, "$1");
    fragments.push({ offset: node.getStart(), value, user: userOf(node) });
  });
  return fragments;
}
