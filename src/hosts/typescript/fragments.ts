import type { Node, SourceFile } from "ts-morph";
import type { Piece } from "../embedded.js";
import { tsMorph, walk } from "./parse.js";
import type { StringExpression } from "./strings.js";

/** Stands for a part of a string that is filled in at run time. */
export const HOLE = "\0";

/** A regular expression, or a string that is not provably IR, in a file that emits IR. */
export interface Fragment {
  readonly offset: number;
  /** With `HOLE` for each hole. */
  readonly value: string;
  /** The code that takes the string as an operand, such as `type.endsWith` or `type +=`; else empty. */
  readonly user: string;
}

export function spelledBy(pieces: readonly Piece[], text: string): string {
  const spelling = (piece: Piece) =>
    piece.kind === "text" ? text.slice(piece.start, piece.end) : piece.kind === "escape" ? piece.value : HOLE;
  return pieces.map(spelling).join("");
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
