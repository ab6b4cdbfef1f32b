import { asCall, type Call, compact, operatorOf, withoutParentheses } from "../syntax/forms.js";
import { localOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import { indexAfter } from "../syntax/tree.js";
import { exitOf } from "./control.js";

const MAX_STATEMENTS = 20;

/** The tests that are true, when a condition has a given truth. */
function truthsIn(condition: Node | undefined, truth: boolean): Node[] {
  const node =
    condition &&
    withoutParentheses(condition.type === "condition_clause" ? (condition.child("value") ?? condition) : condition);
  if (!node) return [];
  const operator = /^(unary|binary)_expression$/.test(node.type) ? operatorOf(node) : "";
  if (operator === "!") return truthsIn(node.children[0], !truth);
  if (operator === (truth ? "&&" : "||")) return node.children.flatMap((side) => truthsIn(side, truth));
  const isDenied = operator === "!=" && node.code.includes("LLVMPointerTypeKind");
  return truth !== isDenied ? [node] : [];
}

/** What an assertion, or an `if` that leaves, shows about the code after it. */
function truthsAfter(statement: Node): Node[] {
  const call = asCall(statement.children[0]);
  if (statement.type === "expression_statement") return call?.name === "assert" ? truthsIn(call.args[0], true) : [];
  return statement.type === "if_statement" && exitOf(statement.child("consequence"))
    ? truthsIn(statement.child("condition"), false)
    : [];
}

/** The tests that the `if`s, loops, `&&`s and `?:`s around a node have passed. */
export function guardsOf(node: Node): Node[] {
  const guards: Node[] = [];
  for (let inner = node; inner.parent; inner = inner.parent) {
    const { parent, field } = inner;
    if (field === "consequence" || field === "alternative" || (field === "body" && parent.type === "while_statement")) {
      guards.push(...truthsIn(parent.child("condition"), field !== "alternative"));
    } else if (parent.type === "compound_statement") {
      const position = indexAfter(parent.children, inner.start - 1);
      const earlier = parent.children.slice(Math.max(0, position - MAX_STATEMENTS), position);
      guards.push(...earlier.flatMap(truthsAfter));
    } else if (
      parent.type === "case_statement" &&
      /(PointerTypeKind|\bPointerTyID)$/.test(parent.child("value")?.code ?? "")
    ) {
      const previous = parent.parent?.children[indexAfter(parent.parent.children, parent.start - 1) - 1];
      if (!previous || exitOf(previous)) guards.push(...truthsIn(parent.parent?.parent?.child("condition"), true));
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
    const isKindTest = guard.type === "binary_expression" && /\bLLVMPointerTypeKind\b/.test(guard.code);
    const call = isKindTest ? guard.children.map(asCall).find(Boolean) : asCall(guard);
    const about = call?.receiver ?? call?.args[0];
    const isStale =
      localOf(subject) && new RegExp(`\\b${text}\\s*=[^=]`).test(place.tree.code.slice(guard.end, place.start));
    return call && about && compact(about) === text && !isStale ? call : [];
  });
}
