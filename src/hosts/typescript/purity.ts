import type { Node } from "ts-morph";
import { tsMorph, walk } from "./parse.js";

const ACCESSOR = /^(?:toString|(?:get(?!Or|Next|New)|is)[A-Z]\w*)$/;

function hasEffect(node: Node): boolean {
  const { Node, SyntaxKind } = tsMorph();
  if (Node.isCallExpression(node)) {
    const method = node.getExpressionIfKind(SyntaxKind.PropertyAccessExpression)?.getName();
    return node.getArguments().length > 0 || !ACCESSOR.test(method ?? "");
  }
  const kind = Node.isPrefixUnaryExpression(node) ? node.getOperatorToken() : node.getKind();
  if (kind >= SyntaxKind.FirstAssignment && kind <= SyntaxKind.LastAssignment) return true;
  return [
    SyntaxKind.PlusPlusToken,
    SyntaxKind.MinusMinusToken,
    SyntaxKind.PostfixUnaryExpression,
    SyntaxKind.NewExpression,
    SyntaxKind.TaggedTemplateExpression,
    SyntaxKind.AwaitExpression,
    SyntaxKind.YieldExpression,
    SyntaxKind.DeleteExpression,
  ].includes(kind);
}

/** Whether the expression only reads, so that it may be dropped or repeated. */
export function isPure(expression: Node): boolean {
  let pure = true;
  walk(expression, (node) => {
    pure &&= !hasEffect(node);
  });
  return pure;
}
