import { asCall, type Call, compact, operatorOf, withoutParentheses } from "../syntax/forms.js";
import type { Node } from "../syntax/tree.js";

/** The tests that are true, when a condition has a given truth. */
function truthsIn(condition: Node | undefined, truth: boolean): Node[] {
  const node =
    condition &&
    withoutParentheses(condition.type === "condition_clause" ? (condition.child("value") ?? condition) : condition);
  if (!node) return [];
  const operator = /^(unary|binary)_expression$/.test(node.type) ? operatorOf(node) : "";
  if (operator === "!") return truthsIn(node.children[0], !truth);
  if (operator === (truth ? "&&" : "||")) return node.children.flatMap((side) => truthsIn(side, truth));
  return truth ? [node] : [];
}

/** The tests that the `if`s, loops, `&&`s and `?:`s around a node have passed. */
export function guardsOf(node: Node): Node[] {
  const guards: Node[] = [];
  for (let inner = node; inner.parent; inner = inner.parent) {
    const { parent, field } = inner;
    if (field === "consequence" || field === "alternative" || (field === "body" && parent.type === "while_statement")) {
      guards.push(...truthsIn(parent.child("condition"), field !== "alternative"));
    } else if (parent.type === "binary_expression" && field === "right" && /^(&&|\|\|)$/.test(operatorOf(parent))) {
      guards.push(...truthsIn(parent.child("left"), operatorOf(parent) === "&&"));
    }
  }
  return guards;
}

/** The calls among a node's guards that ask about an expression. */
export function guardsAbout(subject: Node, place: Node): Call[] {
  const text = compact(subject);
  return guardsOf(place).flatMap((guard) => {
    const isKindTest =
      guard.type === "binary_expression" && operatorOf(guard) === "==" && /\bLLVMPointerTypeKind\b/.test(guard.code);
    const call = isKindTest ? guard.children.map(asCall).find(Boolean) : asCall(guard);
    const about = call?.receiver ?? call?.args[0];
    return call && about && compact(about) === text ? call : [];
  });
}
