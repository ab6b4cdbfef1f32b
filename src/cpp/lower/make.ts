/** Makes expressions. Names, members and calls are most of a program, so they are written out: that is much faster. */
import type { TypeName } from "../syntax/declarators.js";
import {
  type Call,
  type Callable,
  type Expr,
  type Extent,
  type Local,
  type Member,
  type Name,
  partsOf,
} from "./tree.js";

export type Fields<Each extends Expr = Expr> = Each extends Expr
  ? Omit<Each, "body" | "callable" | "parent" | "holder" | "parentheses" | "step" | "firstStep" | "first" | "last">
  : never;

export function makeExpr<Made extends Fields>(
  fields: Made,
  callable: Callable,
  { first, last }: Extent,
): Extract<Expr, { kind: Made["kind"] }> {
  const common = {
    kind: fields.kind,
    body: callable.body,
    callable,
    first,
    last,
    parent: undefined,
    holder: undefined,
    parentheses: 0,
    step: 0,
    firstStep: 0,
  };
  const expr = Object.assign(common, fields) as unknown as Extract<Expr, { kind: Made["kind"] }>;
  for (const part of partsOf(expr)) part.parent = expr;
  return expr;
}

export function makeName(
  callable: Callable,
  { first, last }: Extent,
  at: number,
  type: TypeName,
  local: Local | undefined,
): Name {
  return {
    kind: "name",
    body: callable.body,
    callable,
    first,
    last,
    parent: undefined,
    holder: undefined,
    parentheses: 0,
    step: 0,
    firstStep: 0,
    name: type.name,
    at,
    type,
    local,
  };
}

export function makeMember(
  object: Expr,
  { first, last }: Extent,
  at: number,
  type: TypeName,
  isArrow: boolean,
): Member {
  const { body, callable } = object;
  const member: Member = {
    kind: "member",
    body,
    callable,
    first,
    last,
    parent: undefined,
    holder: undefined,
    parentheses: 0,
    step: 0,
    firstStep: 0,
    name: type.name,
    at,
    type,
    object,
    isArrow,
  };
  object.parent = member;
  return member;
}

export function makeCall(
  form: Call["form"],
  callee: Expr,
  args: readonly Expr[],
  { first, last }: Extent,
  open: number,
): Call {
  const { body, callable } = callee;
  const call: Call = {
    kind: "call",
    body,
    callable,
    first,
    last,
    parent: undefined,
    holder: undefined,
    parentheses: 0,
    step: 0,
    firstStep: 0,
    form,
    callee,
    args,
    open,
  };
  callee.parent = call;
  for (const argument of args) argument.parent = call;
  return call;
}
