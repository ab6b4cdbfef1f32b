/** A function after lowering: its expressions and statements, and its control-flow graph. */
import type { Item } from "../syntax/declarations.js";
import type { TypeName } from "../syntax/declarators.js";
import type { Place } from "../syntax/source-file.js";
import type { CodeToken } from "../syntax/tokens.js";

/** Indices into the tokens of a body, both inclusive. */
export interface Extent {
  readonly first: number;
  readonly last: number;
}

export type Role = "statement" | "condition" | "return" | "range" | "initializer" | "other";

interface Common extends Extent {
  readonly body: Body;
  /** The function or lambda that it is in. */
  readonly callable: Callable;
  parent: Expr | undefined;
  /** For an expression with no parent: what its statement does with it. */
  holder: { readonly role: Role; readonly statement: Statement; readonly local?: Local } | undefined;
  /** How many pairs of parentheses are around it. */
  parentheses: number;
  /** Its place in the order of evaluation, and that of its first part. */
  step: number;
  firstStep: number;
}

export interface Name extends Common {
  readonly kind: "name";
  readonly name: string;
  /** The token of the name itself. */
  readonly at: number;
  readonly type: TypeName;
  readonly local: Local | undefined;
}

export interface Member extends Common {
  readonly kind: "member";
  readonly name: string;
  readonly at: number;
  readonly type: TypeName;
  readonly object: Expr;
  readonly isArrow: boolean;
}

export interface Call extends Common {
  readonly kind: "call";
  /** With `new` and `declaration`, the callee names a class. */
  readonly form: "call" | "new" | "declaration";
  readonly callee: Expr;
  readonly args: readonly Expr[];
  /** The bracket before the arguments. */
  readonly open: number;
}

export interface Assignment extends Common {
  readonly kind: "assignment";
  /** `init` initializes a member or a global. */
  readonly operator: string;
  readonly target: Expr;
  readonly value: Expr;
}

export interface List extends Common {
  readonly kind: "list";
  readonly items: readonly Expr[];
  /** For each item that has one, the token of the field that it is for; -1 for any other designator. */
  readonly designators: readonly (number | undefined)[];
  readonly type: TypeName | undefined;
}

/** What was not understood. It may do anything to what it mentions, and may jump anywhere. */
export interface Unknown extends Common {
  readonly kind: "unknown";
  readonly words: ReadonlySet<string>;
}

type Form<Kind extends string, Fields> = Common & { readonly kind: Kind } & Readonly<Fields>;

export type Lambda = Form<"lambda", { inner: Callable; captures: readonly Local[]; block: Statement }>;

/** `sizeof` and its like are of the sort `other`. */
export type Literal = Form<"literal", { sort: "number" | "string" | "null" | "other"; value: number | undefined }>;

export type Expr =
  | Name
  | Member
  | Call
  | Assignment
  | List
  | Unknown
  | Lambda
  | Form<"index", { object: Expr; index: Expr }>
  | Form<"unary", { operator: string; operand: Expr }>
  | Form<"binary", { operator: string; left: Expr; right: Expr }>
  | Form<"conditional", { condition: Expr; whenTrue: Expr; whenFalse: Expr }>
  /** One of the language's casts, which checks nothing. */
  | Form<"cast", { type: TypeName; operand: Expr }>
  | Literal
  | Form<"this", unknown>;

export interface Local {
  readonly name: string;
  readonly type: TypeName;
  readonly at: number;
  readonly callable: Callable;
  readonly isStatic: boolean;
  /** The declarations of one name in several `#if` branches are one local. */
  declarations: Declared[];
  mentions: Name[];
  /** Its position, if it is a parameter. */
  readonly position: number | undefined;
  /** The last token and the last step of its scope. */
  scopeEnd: number;
  endStep: number;
}

export interface Declared extends Extent {
  readonly local: Local;
  readonly statement: Statement | undefined;
  /** The tokens of the type that all the statement's declarators share. */
  readonly specifiers: Extent;
  readonly length: string | undefined;
  value: Expr | undefined;
  /** With `each`, it holds each element of the value in turn. With `binding`, it is that part of it. */
  each?: boolean;
  binding?: number;
  step: number;
}

export interface Arm {
  readonly first: number;
  readonly init: Statement | undefined;
  readonly condition: Statement;
  readonly body: Statement;
}

interface Placed extends Extent {
  parent: Statement | undefined;
  first: number;
  last: number;
  /** The step before anything in it is evaluated. */
  step: number;
}

type Shape<Kind extends string, Fields> = Placed & { readonly kind: Kind } & Fields;

export type Statement =
  | Shape<"block", { statements: Statement[] }>
  | Shape<"expression" | "return" | "throw", { value: Expr | undefined }>
  | Shape<"declaration", { declared: Declared[] }>
  /** A chain of `else if` is flat, however long. */
  | Shape<"if", { arms: Arm[]; otherwise: Statement | undefined }>
  | Shape<"loop", { init?: Statement; condition?: Statement; update?: Statement; body?: Statement; runsOnce: boolean }>
  | Shape<"switch", { init?: Statement; condition?: Statement; body?: Statement }>
  | Shape<"try", { body?: Statement; handlers: Statement[] }>
  /** Labels stand by themselves, before the statement that they label. `default` has no value. */
  | Shape<"case", { value: Expr | undefined }>
  | Shape<"label" | "goto", { name: string }>
  | Shape<"break" | "continue", unknown>;

/** A function or a lambda. */
export interface Callable {
  readonly body: Body;
  readonly outer: Callable | undefined;
  readonly parameters: Local[];
  /** For each parameter, its default argument. */
  readonly defaults: (Expr | undefined)[];
  readonly returns: Expr[];
  returnType: TypeName;
  lambda?: Lambda;
  /** The names that a lambda captures, `this` among them; undefined if it captures whatever it uses. */
  captured?: ReadonlySet<string>;
  entry: number;
  exit: number;
}

export interface Block {
  /** Its position among those of its body. */
  readonly index: number;
  /** Its steps, both inclusive. */
  readonly from: number;
  to: number;
  predecessors: Block[];
  successors: Block[];
  /** What holds on entering it: a condition's truth, or the label of a `switch` that a value equals. */
  readonly assumes: { readonly condition: Expr; readonly holds: boolean; readonly label?: Expr } | undefined;
}

/** One item of a file, in one configuration of its `#if` branches. */
export interface Body {
  readonly item: Item;
  readonly tokens: readonly CodeToken[];
  /** The releases that may compile this configuration. */
  readonly releases: readonly number[];
  /** Whether it is cut out of text that was not understood, so that its names may mean anything. */
  readonly isFragment: boolean;
  main: Callable;
  root: Statement;
  /** The parentheses around the function's parameters. */
  parameterList?: Extent;
  readonly locals: Map<string, Local[]>;
  /** For each token: the name, member or string literal that is there. A designator gives its list. */
  readonly mentions: (Expr | undefined)[];
  /** All expressions, in the order of evaluation. */
  readonly steps: Expr[];
  readonly unknowns: Unknown[];
  /** In the order of their steps. */
  readonly blocks: Block[];
  /** The steps from and to which control goes back. */
  readonly backEdges: { readonly from: number; readonly to: number }[];
}

const NOTHING: readonly Expr[] = [];

/** In the order of evaluation. A lambda's body is not among them. */
export function partsOf(expr: Expr): readonly Expr[] {
  switch (expr.kind) {
    case "member":
      return [expr.object];
    case "call":
      return [expr.callee, ...expr.args];
    case "assignment":
      return [expr.value, expr.target];
    case "list":
      return expr.items;
    case "index":
      return [expr.object, expr.index];
    case "unary":
    case "cast":
      return [expr.operand];
    case "binary":
      return [expr.left, expr.right];
    case "conditional":
      return [expr.condition, expr.whenTrue, expr.whenFalse];
    default:
      return NOTHING;
  }
}

export function subexpressions(expr: Expr): Expr[] {
  const all: Expr[] = [];
  for (const pending = [expr]; pending.length > 0; ) {
    const next = pending.pop() as Expr;
    all.push(next);
    for (const part of partsOf(next)) pending.push(part);
  }
  return all;
}

const present = (...all: (Statement | undefined)[]) => all.filter((each) => each !== undefined);

export function childrenOf(statement: Statement): readonly Statement[] {
  switch (statement.kind) {
    case "block":
      return statement.statements;
    case "if": {
      const parts: (Statement | undefined)[] = [];
      for (const { init, condition, body } of statement.arms) parts.push(init, condition, body);
      parts.push(statement.otherwise);
      return parts.filter((each) => each !== undefined);
    }
    case "loop":
      return present(statement.init, statement.condition, statement.update, statement.body);
    case "switch":
      return present(statement.init, statement.condition, statement.body);
    case "try":
      return present(statement.body, ...statement.handlers);
    default:
      return [];
  }
}

export const isLabel = (statement: Statement | undefined): boolean =>
  statement?.kind === "case" || statement?.kind === "label";

/** Whether a jump from outside may land in a statement. */
export function holdsLabel(statement: Statement): boolean {
  return isLabel(statement) || (statement.kind !== "switch" && childrenOf(statement).some(holdsLabel));
}

export function outermost(expr: Expr): Expr {
  let top = expr;
  while (top.parent) top = top.parent;
  return top;
}

export const statementOf = (expr: Expr): Statement | undefined => outermost(expr).holder?.statement;

export const tokenAt = (body: Body, index: number): CodeToken => body.tokens[index] as CodeToken;

export const isNamed = (expr: Expr | undefined): expr is Name | Member =>
  expr?.kind === "name" || expr?.kind === "member";

/** The name of the function that a call calls, or "" if an expression gives it. */
export const calleeName = (expr: Expr | undefined): string =>
  expr?.kind === "call" && isNamed(expr.callee) ? expr.callee.name : "";

export const receiverOf = ({ callee }: Call): Expr | undefined =>
  callee.kind === "member" ? callee.object : undefined;

/** What a call is about: its receiver, or in the C API its first argument. */
export const subjectOf = (call: Call): Expr | undefined => receiverOf(call) ?? call.args[0];

/** The assignment of which an expression is the target. */
export const assignmentTo = (target: Expr): Assignment | undefined =>
  target.parent?.kind === "assignment" && target.parent.target === target ? target.parent : undefined;

/** Whether an expression is a pack's expansion, which stands for any number of arguments. */
export const isPack = (expr: Expr): boolean => expr.kind === "unary" && expr.operator === "...";

export const localOf = (expr: Expr | undefined): Local | undefined => (expr?.kind === "name" ? expr.local : undefined);

/** The call of which an expression is the callee. */
export const callOf = (callee: Expr): Call | undefined =>
  callee.parent?.kind === "call" && callee.parent.callee === callee ? callee.parent : undefined;

/** The call that has an expression as an argument. */
export const callTaking = (expr: Expr): Call | undefined =>
  expr.parent?.kind === "call" && expr.parent.callee !== expr ? expr.parent : undefined;

/** The call of a method on an expression. */
export const callOn = (expr: Expr): Call | undefined =>
  expr.parent?.kind === "member" ? callOf(expr.parent) : undefined;

export const isNull = (expr: Expr | undefined): boolean =>
  expr?.kind === "literal" && (expr.sort === "null" || expr.value === 0);

export const numberIn = (expr: Expr | undefined): number | undefined =>
  expr?.kind === "literal" ? expr.value : undefined;

/** The token that stands for an expression in a message: a call's name, or else its first. */
export function pivotOf(expr: Expr): number {
  const named = expr.kind === "call" ? expr.callee : expr;
  return isNamed(named) ? named.at : expr.first;
}

export function placeOfToken(body: Body, index: number): Place {
  const { frame, start, anchor } = tokenAt(body, index);
  // LLVM's own macros are in no file.
  return frame.file.path === "" ? { file: body.item.file, offset: anchor } : { file: frame.file, offset: start };
}

export const placeOf = (expr: Expr): Place => placeOfToken(expr.body, pivotOf(expr));

export const localsOf = ({ locals }: Body): Local[] => [...locals.values()].flat();

/** The local that a name means at a token. */
export function localAt(body: Body, name: string, index: number): Local | undefined {
  return body.locals.get(name)?.findLast(({ at, scopeEnd }) => at <= index && index <= scopeEnd);
}

/** An expression's tokens as one text, by which to compare it. */
export function codeOf({ body, first, last }: Expr): string {
  let code = "";
  for (let index = first; index <= last; index++) code += `${tokenAt(body, index).text} `;
  return code;
}
