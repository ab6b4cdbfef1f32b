import type { Node } from "ts-morph";
import type { Piece } from "../embedded.js";
import { tsMorph } from "./parse.js";
import type { StringExpression } from "./strings.js";

/** Stands for a part of a string that is filled in at run time. */
export const HOLE = "\0";

/** A string that is not provably IR, in a file that emits IR. */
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
