/** A phrase is an expression that has been lifted out of its place, with what it reads, so that it can be written elsewhere. */
import { kindOfClass } from "../../llvm/classes.js";
import { type Project, query } from "../index/project.js";
import {
  type Body,
  callOf,
  type Expr,
  type Local,
  localAt,
  localOf,
  type Member,
  type Name,
  numberIn,
  type Statement,
  subexpressions,
  tokenAt,
} from "../lower/tree.js";
import { mayBeVariable } from "../resolve/call-graph.js";
import { isMember, isRef } from "../resolve/classes.js";
import { clangTypeNamed, classOf, kindOf, targetOf, typeOf, variableOf } from "../resolve/meaning.js";
import { isRepeatable, storageOf } from "../solve/effects.js";
import { hasMembers, isUsedWhole } from "../solve/interim.js";
import type { Node } from "../solve/nodes.js";
import { type Declaration, isInUnion } from "../syntax/declarations.js";
import { isQualified } from "../syntax/tokens.js";

/** A type that is built from constants and a context alone. */
export type Constant =
  | { readonly is: "scalar"; readonly name: string }
  | { readonly is: "integer"; readonly bits: number }
  | { readonly is: "pointer"; readonly to: Constant | undefined; readonly space: number }
  | { readonly is: "array" | "vector"; readonly of: Constant; readonly length: number };

export type Part =
  | string
  | { readonly local: Local }
  /** The object of the method that a body belongs to: `this`, or what an unqualified member leaves unsaid. */
  | { readonly self: Body; readonly isExplicit: boolean }
  /** A member, a global or a function. `text` differs from its name for a twin. */
  | { readonly declaration: Declaration; readonly text: string; readonly mention: Expr; readonly isQualified: boolean }
  /** A name that resolves to nothing, and so means the same only in its own function. */
  | { readonly unresolved: Body; readonly text: string }
  /** A name of LLVM's, which may need its namespace. */
  | { readonly llvm: string }
  /** `origin` is the question that it answers. */
  | { readonly constant: Constant; readonly origin?: Node }
  /** A new variable that is written wherever a local is. */
  | { readonly beside: Local; readonly text: string }
  /** A new local that is declared before a statement. */
  | { readonly before: Statement; readonly body: Body; readonly text: string };

/** `ir` is the state of a value, which may be changed or erased. `memory` is anything but its own variables. */
export type Reads = "variables" | "ir" | "memory";

export interface Phrase {
  readonly parts: readonly Part[];
  readonly reads: Reads;
  /** Its C++ class, if that is one of LLVM's. */
  readonly className: string | undefined;
  /** Whether a member access may follow it without parentheses. */
  readonly isPostfix: boolean;
  /** Whether a maintainer would rather name it once than repeat it. */
  readonly isLong: boolean;
  /** The expression that it repeats word for word. */
  readonly source?: Expr;
}

const READS: readonly Reads[] = ["variables", "ir", "memory"];
const most = (all: readonly Reads[]): Reads => READS[Math.max(0, ...all.map((each) => READS.indexOf(each)))] as Reads;

function keyOfPart(part: Part): string {
  if (typeof part === "string") return part.trim();
  if ("local" in part) return `${part.local.name}@${part.local.callable.body.item.start}:${part.local.at}`;
  if ("self" in part) return part.isExplicit ? "this" : "this->";
  if ("llvm" in part) return part.llvm;
  if ("declaration" in part) {
    // Two scopes may each have a variable of one name, and so may two files that keep theirs to themselves.
    const { scope, keywords, item } = part.declaration;
    const isOwn = keywords.includes("static") || item.scope.isInternal;
    return `${part.text}@${scope.join("::")}${isOwn ? `@${item.file.path}` : ""}`;
  }
  return "constant" in part ? JSON.stringify(part.constant) : part.text;
}

export const keyOf = ({ parts }: Pick<Phrase, "parts">): string => parts.map(keyOfPart).join("");

export const isPostfix = ({ kind, parentheses }: Expr, countsParentheses = true): boolean =>
  (countsParentheses && parentheses > 0) || /^(?:name|member|index|literal|this|call)$/.test(kind);

/** Builds a phrase around others. */
export function compose(
  pieces: readonly (Part | Phrase)[],
  className: string | undefined,
  details: Partial<Phrase> = {},
): Phrase {
  const isPhrase = (piece: Part | Phrase): piece is Phrase => typeof piece !== "string" && "parts" in piece;
  return {
    parts: pieces.flatMap((piece) => (isPhrase(piece) ? piece.parts : [piece])),
    className,
    isPostfix: true,
    isLong: pieces.filter(isPhrase).some(({ isLong }) => isLong),
    ...details,
    reads: most([details.reads ?? "variables", ...pieces.filter(isPhrase).map(({ reads }) => reads)]),
  };
}

export const asReceiver = (phrase: Phrase): Phrase =>
  phrase.isPostfix ? phrase : compose(["(", phrase, ")"], phrase.className);

/** Whether a member or a global is a list that is read whole, so that a write of any element changes the answer. */
function showsElements(project: Project, expr: Name | Member): boolean {
  const { container, kind } = typeOf(project, expr);
  const isList = container !== undefined || (kind !== undefined && !kindOf(project, expr));
  return isList && expr.parent?.kind !== "member" && !(expr.kind === "name" && expr.local);
}

/** Whether an object is handed whole to a conversion or an operator, which may read any of its members. */
export function showsMembers(project: Project, expr: Expr): boolean {
  const local = localOf(expr);
  if (local)
    return (
      !(expr.parent?.kind === "member" && !expr.parent.isArrow) &&
      !callOf(expr) &&
      expr.parent?.kind !== "index" &&
      hasMembers(project, local)
    );
  return isUsedWhole(project, expr);
}

function readsOf(project: Project, expr: Expr): Reads | undefined {
  if (showsMembers(project, expr)) return "memory";
  switch (expr.kind) {
    case "name":
    case "member": {
      if (showsElements(project, expr)) return "memory";
      const isOwnVariable = callOf(expr) || (expr.kind === "name" && expr.local) || clangTypeNamed(project, expr);
      const variable = isOwnVariable ? undefined : variableOf(project, expr);
      const isEnumerator =
        expr.kind === "name" && expr.type.qualifier.length > 0 && !variable && !mayBeVariable(project, expr);
      const isPlain =
        variable &&
        (expr.kind === "name" || !expr.isArrow || typeOf(project, expr.object).pointers > 0) &&
        !isInUnion(variable);
      return isOwnVariable || isEnumerator || isPlain ? "variables" : "memory";
    }
    case "index":
      return storageOf(project, expr) && expr.object.kind === "name" ? "variables" : "memory";
    case "unary": {
      const { kind, pointers, declaration } = typeOf(project, expr.operand);
      const isObject =
        (kind !== undefined || declaration !== undefined) &&
        pointers === 1 &&
        expr.operand.kind !== "unary" &&
        !isRef(typeOf(project, expr.operand));
      return expr.operator === "*" && !isObject ? "memory" : "variables";
    }
    case "call": {
      const target = targetOf(project, expr);
      if (target.is === "identity") return target.isChecked && target.type?.kind === "value" ? "ir" : "variables";
      if (target.is !== "llvm") return "memory";
      // Such a phrase would be a site itself, and its records may go in the same round.
      if (
        target.row.role === "pointee query" ||
        target.row.role === "element query" ||
        target.row.operand !== undefined ||
        target.row.signature
      ) {
        const receiver = expr.callee.kind === "member" ? classOf(project, expr.callee.object) : undefined;
        if (!/^(?:Array|\w*Vector|Struct)Type$/.test(receiver ?? "") && target.row.name !== "getArrayElementType")
          return undefined;
      }
      if (target.row.effect === "constructs") return "variables";
      if (target.row.effect === "reads") return "ir";
      return target.row.owner === "clang" ? "memory" : undefined;
    }
    case "lambda":
    case "unknown":
      return undefined;
    default:
      return "variables";
  }
}

function partsOfName(project: Project, expr: Name | Member): Part[] {
  const { name, body } = expr;
  if (expr.kind === "name" && expr.local) return [{ local: expr.local }];
  const call = callOf(expr);
  const target = call && targetOf(project, call);
  const isBare = expr.kind === "name" && expr.type.qualifier.length === 0;
  const self: Part[] = [{ self: body, isExplicit: false }];
  if (clangTypeNamed(project, expr)) return isBare ? [...self, { unresolved: body, text: name }] : [name];
  const declaration = target?.is === "project" ? target.declarations[0] : call ? undefined : variableOf(project, expr);
  if (declaration) {
    const part = { declaration, text: name, mention: expr, isQualified: !isBare };
    return isBare && isMember(project, declaration) ? [...self, part] : [part];
  }
  if (!isBare) return [name];
  if (target?.is === "llvm") {
    const { owner } = target.row;
    if (owner === "c") return [name];
    return owner === "free" || owner.endsWith("::") ? [{ llvm: name }] : [...self, name];
  }
  if (target?.is === "identity" && target.isChecked) return [{ llvm: name }];
  return [{ unresolved: body, text: name }];
}

/** Undefined for an expression that may not be repeated anywhere. */
export const phraseOf = query((project, expr: Expr): Phrase | undefined => {
  const all = subexpressions(expr);
  const reads = all.map((each) => readsOf(project, each));
  if (reads.includes(undefined) || !isRepeatable(project, expr)) return undefined;
  const { body } = expr;
  const parts: Part[] = [];
  for (let index = expr.first; index <= expr.last; index++) {
    const [token, previous] = [tokenAt(body, index), body.tokens[index - 1]];
    const mention = body.mentions[index];
    if (token.kind === "string" && token.text === '"#"') return undefined;
    const isApart =
      previous?.frame === token.frame
        ? previous.end < token.start
        : previous?.text === "," || (previous?.kind === "word" && token.kind === "word");
    const gap =
      index > expr.first &&
      isApart &&
      !/^(?:\.|->|[(,)])$/.test(token.text) &&
      !/^(?:\.|->|\()$/.test(previous?.text ?? "")
        ? " "
        : "";
    if (gap) parts.push(gap);
    // The operand of `sizeof` is not evaluated, but has to be in scope.
    const local = isQualified(body.tokens, index) ? undefined : localAt(body, token.text, index);
    if (mention?.kind === "name" || mention?.kind === "member") parts.push(...partsOfName(project, mention));
    else if (local) parts.push({ local });
    else if (token.text === "this") parts.push({ self: body, isExplicit: true });
    else if (token.text === "llvm" && kindOfClass(body.tokens[index + 2]?.text ?? "")) {
      index += 2;
      parts.push({ llvm: tokenAt(body, index).text });
    } else if (token.kind === "word" && kindOfClass(token.text) && previous?.text !== "::")
      parts.push(token.text.startsWith("LLVM") && token.text.endsWith("Ref") ? token.text : { llvm: token.text });
    else
      parts.push(
        token.kind === "word" &&
          !/^(?:true|false|nullptr|NULL|unsigned|int|std)$/.test(token.text) &&
          previous?.text !== "::"
          ? { unresolved: body, text: token.text }
          : token.text,
      );
  }
  const calls = all.filter((each) => each.kind === "call");
  const isLong =
    calls.length > 2 ||
    calls.some(
      ({ args }) =>
        args.length > 1 &&
        !args.every((each) => numberIn(each) !== undefined || typeOf(project, each).kind === "context"),
    );
  return {
    parts,
    reads: most(reads as Reads[]),
    className: classOf(project, expr),
    isPostfix: isPostfix(expr, false),
    isLong,
    source: expr,
  };
});
