import type { Edit } from "../../text/edits.js";
import { CHECKED_CASTS, KINDS, LANGUAGE_CASTS } from "../llvm/classes.js";
import { BITCASTS, POINTEE_QUERIES, POINTER_CASTS } from "../llvm/functions.js";
import { calleesOf } from "../program/classes.js";
import { declaredBy, parametersIn, writtenType } from "../syntax/declarations.js";
import { asCall, callableAround, callTaking, isNull, withoutParentheses, withParentheses } from "../syntax/forms.js";
import { localOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import type { Facts } from "../types/facts.js";
import { replace } from "./edits.js";

/** Templates that deduce from their arguments, and whose result a more derived class can change. */
const DEDUCING = /^(min|max|make_pair|make_tuple|makeArrayRef|ArrayRef|tie|swap|exchange|pair|tuple)$/;

/**
 * What else has to change when an expression of class `base` becomes one of class `narrow`, which
 * may be unknown. Undefined where the code around it depends on the class.
 */
export function narrowing(
  facts: Facts,
  expression: Node,
  base: string,
  narrow: string | undefined,
): Edit[] | undefined {
  if (narrow === base) return [];
  const whole = withParentheses(expression);
  const { parent } = whole;
  if (!parent) return undefined;
  switch (parent.type) {
    case "init_declarator":
    case "declaration":
      return retyping(facts, parent.type === "declaration" ? parent : (parent.parent as Node), whole, base);
    case "conditional_expression": {
      const other = withoutParentheses(parent.children[whole.field === "consequence" ? 2 : 1] ?? whole);
      const mayNarrowToo = [BITCASTS, POINTER_CASTS, POINTEE_QUERIES].some((names) =>
        names.has(asCall(other)?.name ?? ""),
      );
      const otherClass = facts.classOf(other);
      if (whole.field === "condition" || (otherClass?.name === base && !mayNarrowToo)) return [];
      const isAlike = isNull(other) || (narrow !== undefined && otherClass?.name === narrow && !mayNarrowToo);
      return isAlike ? narrowing(facts, parent, base, narrow) : undefined;
    }
    case "return_statement": {
      const callable = callableAround(parent);
      const isDeduced =
        callable?.type === "lambda_expression" || (callable && declaredBy(callable)[0]?.type.name === "auto");
      const head = callable?.child("declarator")?.code ?? "";
      return isDeduced && !head.includes("->") ? undefined : [];
    }
    case "initializer_list": {
      const holder = parent.parent?.type === "init_declarator" ? parent.parent.parent : parent.parent;
      const isDeduced =
        holder?.type === "for_range_loop" ||
        /^(auto|(std::)?(array|vector|pair)|SmallVector)$/.test(holder?.child("type")?.code ?? "");
      return isDeduced || DEDUCING.test(callTaking(parent)?.name ?? "") ? undefined : [];
    }
    case "argument_list": {
      const call = callTaking(whole);
      if (!call || call.node.type === "init_declarator") return call?.name === "auto" ? undefined : [];
      const isCast = CHECKED_CASTS.has(call.name) || LANGUAGE_CASTS.has(call.name) || call.name === "isa";
      // A downcast from a sibling class does not compile.
      if (isCast) return undefined;
      const callees = calleesOf(facts.program, call);
      const position = call.args.indexOf(whole);
      const wanted = new Set(
        callees.map(
          ({ parameterList }) =>
            parameterList && writtenType(parametersIn(parameterList)[position] ?? parameterList).name,
        ),
      );
      const isTemplate =
        callees.some(({ declaration }) => declaration.parent?.type === "template_declaration") && !wanted.has(base);
      const isGeneric = localOf(call.nameNode)?.value?.child("declarator")?.code.includes("auto");
      const hasRival =
        wanted.size > 1 && [...wanted].some((name) => name !== base && KINDS.get(name ?? "") === KINDS.get(base));
      return DEDUCING.test(call.name) || isTemplate || isGeneric || hasRival ? undefined : [];
    }
    case "field_expression":
      return base === "Type" ? [] : undefined;
    case "binary_expression": {
      const other = parent.children.find((side) => side !== whole);
      return other && (isNull(other) || [base, narrow, "int"].includes(facts.classOf(other)?.name ?? base))
        ? []
        : undefined;
    }
    case "expression_statement":
      return parent.parent?.type === "macro_body" ? undefined : [];
    default:
      return [];
  }
}

/** A variable that was `auto` gets the class that it had. */
function retyping(facts: Facts, declaration: Node, value: Node, base: string): Edit[] | undefined {
  const all = declaredBy(declaration);
  const declared = all.find((each) => each.value === value);
  const written = declaration.child("type");
  if (!declared || !written || declared.type.name !== "auto") return [];
  if (all.length > 1 || declared.type.isReference || (declared.type.isConst && declared.type.pointers === 0))
    return undefined;
  const name = facts.llvmName(base, value);
  return [
    declared.type.pointers > 0
      ? replace(written, name)
      : replace({ start: written.start, end: declared.nameNode.start }, `${name} *`),
  ];
}
