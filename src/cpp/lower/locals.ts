/** Scopes, and the declarations of parameters and local variables. */

import { C_HANDLES } from "../../llvm/accessors.js";
import { NUMBER_TYPES } from "../../llvm/library.js";
import { append, extended } from "../../text/groups.js";
import {
  commaAfter,
  type Declarator,
  readDeclarator,
  readParameters,
  readSpecifiers,
  type Specifiers,
  UNNAMED,
} from "../syntax/declarators.js";
import { closerOf, findOutside } from "../syntax/tokens.js";
import type { ExpressionReader } from "./expressions.js";
import { makeCall } from "./make.js";
import {
  type Body,
  type Callable,
  type Declared,
  type Expr,
  type Extent,
  type Local,
  type Statement,
  tokenAt,
} from "./tree.js";

type Declaration = Extract<Statement, { kind: "declaration" }>;

export class Locals {
  private readonly scopes: Local[][] = [];
  private readonly visible = new Map<string, Local[]>();

  constructor(
    private readonly body: Body,
    private readonly reader: ExpressionReader,
    private readonly current: () => Callable,
  ) {}

  lookUp(name: string): Local | undefined {
    return this.visible.get(name)?.at(-1);
  }

  enter(): void {
    this.scopes.push([]);
  }

  leave(last: number): void {
    for (const local of this.scopes.pop() ?? []) {
      local.scopeEnd = last;
      this.visible.get(local.name)?.pop();
    }
  }

  declare(
    { name, nameAt: at, type, length }: Pick<Declarator, "name" | "nameAt" | "type" | "length">,
    extent: Extent,
    details: { statement?: Statement; specifiers?: Specifiers; position?: number },
  ): Declared {
    const { statement, specifiers, position } = details;
    const scope = this.scopes.at(-1) as Local[];
    const twin = this.lookUp(name);
    const isStatic =
      specifiers?.keywords.some((keyword) => keyword === "static" || keyword === "thread_local") ?? false;
    const local: Local =
      twin && twin.at >= (scope[0]?.at ?? Infinity) && name !== ""
        ? twin
        : {
            name,
            type,
            at,
            callable: this.current(),
            isStatic,
            declarations: [],
            mentions: [],
            position,
            scopeEnd: 0,
            endStep: 0,
          };
    if (local !== twin) {
      scope.push(local);
      append(this.visible, name, local);
      append(this.body.locals, name, local);
    }
    const declared = {
      first: extent.first,
      last: extent.last,
      local,
      statement,
      specifiers: { first: (specifiers ?? extent).first, last: (specifiers ?? extent).last },
      length,
      value: undefined,
      step: 0,
    };
    local.declarations = extended(local.declarations, declared);
    return declared;
  }

  parameters(open: number, close: number): void {
    const callable = this.current();
    for (const [position, parameter] of readParameters(this.body.tokens, open, close).entries()) {
      const { first, end } = parameter;
      const equals = findOutside(this.body.tokens, first, end, "=");
      callable.defaults.push(equals < end ? this.reader.read(equals + 1, end) : undefined);
      callable.parameters.push(this.declare(parameter, { first, last: end - 1 }, { position }).local);
    }
  }

  /** The declaration that some tokens spell, if they do. A condition declares only with an initializer. */
  declaration(first: number, end: number, isCondition = false): Declaration | undefined {
    const { tokens } = this.body;
    const second = tokens[first + 1]?.text;
    if (second === "." || second === "->" || second === "=") return undefined;
    const specifiers = readSpecifiers(tokens, first, end);
    if (!specifiers || (specifiers.first === first && this.lookUp(specifiers.type.name))) return undefined;
    const statement: Declaration = {
      kind: "declaration",
      first,
      last: end - 1,
      parent: undefined,
      step: 0,
      declared: [],
    };
    if (specifiers.type.name === "auto") {
      // `auto [A, B]` or `auto &[A, B]`, but not `auto A[2]`.
      const { next } = specifiers;
      const open = findOutside(tokens, next, next + 2, "[");
      if (open === next || (open === next + 1 && tokenAt(this.body, next).kind !== "word"))
        return this.bindings(statement, specifiers, open);
    }
    const leading = readDeclarator(tokens, specifiers.next, end, specifiers.type);
    const follower = leading.next < end ? tokenAt(this.body, leading.next).text : ";";
    const isCallLike =
      tokens[specifiers.next]?.text === "(" && follower !== "=" && !/^(?:void|int)$/.test(specifiers.type.name);
    if (!leading.name || leading.qualifier.length > 0 || isCallLike) return undefined;
    // What is declared here but lives elsewhere is no local.
    if (specifiers.keywords.includes("extern") || (follower === "(" && this.isFunction(leading, end))) return undefined;
    if (!(isCondition ? /^[={]$/ : /^[=({,;]$/).test(follower)) return undefined;
    for (let from = specifiers.next; from < end; ) {
      const declarator = from === specifiers.next ? leading : readDeclarator(tokens, from, end, specifiers.type);
      const comma = commaAfter(tokens, declarator.next, end);
      const declared = this.declare(declarator, { first: from, last: comma - 1 }, { statement, specifiers });
      declared.value = this.initializer(declarator, specifiers, comma);
      if (declared.value) declared.value.holder = { role: "initializer", statement, local: declared.local };
      statement.declared = extended(statement.declared, declared);
      from = comma + 1;
    }
    return statement;
  }

  /** Whether the parentheses after a declarator hold parameters, and not a value. */
  private isFunction({ type, next }: Declarator, end: number): boolean {
    const { tokens, item } = this.body;
    const close = closerOf(tokens, next, end);
    const takesOneValue = type.pointers > 0 || C_HANDLES.test(type.name);
    const isList = commaAfter(tokens, next + 1, close) < close || /^[(*&]$/.test(tokens[close - 1]?.text ?? "");
    return item.file.isC || type.name === "void" || (takesOneValue && isList);
  }

  private initializer({ next, type, nameAt }: Declarator, specifiers: Specifiers, end: number): Expr | undefined {
    const { tokens } = this.body;
    if (next >= end) return undefined;
    const { text } = tokenAt(this.body, next);
    if (text === "=") return this.reader.read(next + 1, end);
    if ((text !== "(" && text !== "{") || closerOf(tokens, next, end) !== end - 1)
      return this.reader.unknown({ first: next, last: end - 1 });
    const isScalar =
      type.pointers > 0 ||
      type.isReference ||
      type.name === "auto" ||
      NUMBER_TYPES.test(type.name) ||
      C_HANDLES.test(type.name);
    if (isScalar && !type.isArray) return end - next > 2 ? this.reader.read(next + 1, end - 1) : undefined;
    if (text === "{") return this.reader.read(next, end);
    const callee = this.reader.name(specifiers, false);
    return makeCall("declaration", callee, this.argumentsIn(next, end - 1), { first: nameAt, last: end - 1 }, next);
  }

  argumentsIn(open: number, close: number): Expr[] {
    const args: Expr[] = [];
    for (let from = open + 1; from < close; ) {
      const comma = commaAfter(this.body.tokens, from, close);
      args.push(this.reader.read(from, comma));
      from = comma + 1;
    }
    return args;
  }

  private bindings(statement: Declaration, specifiers: Specifiers, open: number): Declaration {
    const end = statement.last + 1;
    const close = closerOf(this.body.tokens, open, end);
    const value = close + 2 < end ? this.reader.read(close + 2, end) : undefined;
    if (value) value.holder = { role: "initializer", statement };
    const type = {
      ...UNNAMED,
      name: "auto",
      constness: specifiers.type.constness,
      isReference: open > specifiers.next,
    };
    for (let nameAt = open + 1; nameAt < close; nameAt += 2) {
      const declarator = { name: tokenAt(this.body, nameAt).text, nameAt, type };
      const declared = this.declare(declarator, { first: nameAt, last: nameAt }, { statement, specifiers });
      statement.declared.push(Object.assign(declared, { value, binding: statement.declared.length }));
    }
    return statement;
  }
}
