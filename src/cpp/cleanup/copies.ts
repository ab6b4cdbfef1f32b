/** Copies that were casts, and that the statements next to them can do without. */
import type { FileEdit } from "../../engine/changes.js";
import {
  codeOf,
  type Declared,
  type Expr,
  isLabel,
  type Local,
  localOf,
  localsOf,
  outermost,
  type Statement,
  subexpressions,
} from "../lower/tree.js";
import { kindOf, rowOf, typeOf, typeOfLocal, variableOf } from "../resolve/meaning.js";
import { neighbourOf, wholeStatementOf } from "../rewrite/statements.js";
import type { History, Site } from "../site.js";
import { isPure } from "../solve/effects.js";
import { storesIntoLocal } from "../solve/stores.js";
import { forwardedReads, wasCast } from "./aliases.js";
import { hasHiddenMention, isPlain, statementsOf } from "./history.js";

/** The declaration of a local that holds one of LLVM's values, if it stands alone in a block. */
function soleDeclarationOf(site: Site, local: Local): { statement: Statement; value: Expr } | undefined {
  const [declared, other] = local.declarations;
  const { statement, value } = declared ?? {};
  const { kind, isReference, name, llvm } = typeOfLocal(site.project, local);
  const isValue = kind === "value" && (name === "LLVMValueRef" || llvm === "Value") && local.type.name !== "auto";
  const isAlone = statement?.kind === "declaration" && statement.declared.length === 1 && !other;
  return isValue && !isReference && !local.isStatic && isAlone && value && statement.parent?.kind === "block"
    ? { statement, value }
    : undefined;
}

/** Turns `Value *V = make(); return V;` into `return make();`. */
function returnDirectly(history: History, site: Site, local: Local): FileEdit[] | undefined {
  const { editor, body } = site;
  const [read, other] = local.mentions;
  const next = read && !other && !read.parent && read.holder?.role === "return" ? read.holder.statement : undefined;
  const { statement, value } = (next && soleDeclarationOf(site, local)) ?? {};
  if (!next || !statement || value?.kind !== "call" || neighbourOf(statement, 1) !== next) return undefined;
  const { returnType } = local.callable;
  const isSameType =
    returnType.name === local.type.name && returnType.pointers === local.type.pointers && !returnType.isReference;
  const isCopied = body.tokens[local.at + 1]?.text === "=" && body.tokens[local.at + 2]?.text !== "{";
  if (!isSameType || !isCopied || !wasCast(history, body, next)) return undefined;
  if (![statement, next].every((each) => isPlain(site, each)) || hasHiddenMention(site, local)) return undefined;
  const [own, last] = [editor.rangeOf(statement), editor.rangeOf(next)];
  return editor.file.text.slice(own.end, last.start).trim() === ""
    ? [editor.splice(own.start, editor.endOf(local.at + 1), "return"), editor.splice(own.end, last.end, "")]
    : undefined;
}

/** Names the original of `Value *Copy = Original;` until the copy's first assignment, which then declares it. */
function declareLater(history: History, site: Site, local: Local): FileEdit[] | undefined {
  const { project, editor, body } = site;
  const { statement, value } = soleDeclarationOf(site, local) ?? {};
  if (!statement || value?.kind !== "name" || !value.local || !wasCast(history, body, statement)) return undefined;
  const stores = storesIntoLocal(project, local, []).toSorted((a, b) => a.at.first - b.at.first);
  const write = stores[0]?.at;
  const next = write?.kind === "assignment" && write.operator === "=" ? wholeStatementOf(write) : undefined;
  if (!next || write?.kind !== "assignment" || next.parent !== statement.parent) return undefined;
  const [own, given] = [typeOfLocal(project, local), typeOf(project, value)];
  const isOwn =
    own.name === given.name &&
    own.pointers === given.pointers &&
    write.target.first === next.first &&
    stores.every(({ isExact, at }) => isExact && at.kind === "assignment") &&
    local.mentions.every(({ callable }) => callable === local.callable) &&
    [statement, value, write.target, { first: statement.first, last: next.last }].every((each) =>
      isPlain(site, each),
    ) &&
    !statementsOf(body).some((each) => isLabel(each) && each.first > statement.first && each.first < local.scopeEnd) &&
    !hasHiddenMention(site, local);
  const reads = isOwn ? forwardedReads(site, local, value, local.declarations[0] as Declared) : undefined;
  // Each earlier mention has to go, even one that is never reached.
  if (reads?.length !== local.mentions.filter(({ first }) => first <= next.last).length - 1) return undefined;
  const [at, type] = [editor.startOf(next.first), editor.startOf(statement.first)];
  return [
    editor.remove(statement),
    ...reads,
    editor.splice(at, at, editor.file.text.slice(type, editor.startOf(local.at))),
  ];
}

/** Turns `C->P = V; C->P = LLVMBuildLoad2(B, T, C->P, "");` into the second statement, with `V`. */
function skipOverwritten(history: History, site: Site, write: Expr): FileEdit[] | undefined {
  const { project, editor, body } = site;
  if (write.kind !== "assignment" || write.operator !== "=" || write.target.kind !== "member") return undefined;
  const { target, value } = write;
  const [original, statement] = [localOf(value), wholeStatementOf(write)];
  if (!original || !statement || !localOf(target.object) || !wasCast(history, body, write)) return undefined;
  const next = neighbourOf(statement, 1);
  const again = next?.kind === "expression" ? body.steps.find(({ first }) => first === next.first) : undefined;
  const top = again && outermost(again);
  if (!next || top?.kind !== "assignment" || top.operator !== "=" || top.value.kind !== "call") return undefined;
  const isTarget = (each: Expr) => codeOf(each) === codeOf(target);
  const [read, other] = top.value.args.filter(isTarget);
  // Nothing else in the call may see the member: not a function of the project's, nor another name for it.
  const isBlind = (part: Expr) =>
    part.kind === "literal" ||
    (part.kind === "call" ? rowOf(project, part) !== undefined : /^(?:name|member)$/.test(part.kind));
  const others = subexpressions(top.value).filter((part) => part !== read && part !== top.value);
  const [own, given] = [typeOf(project, target), typeOfLocal(project, original)];
  const isSame =
    variableOf(project, target) !== undefined &&
    own.name === given.name &&
    own.pointers === given.pointers &&
    isTarget(top.target) &&
    rowOf(project, top.value)?.signature !== undefined &&
    others.every((part) => isBlind(part) && kindOf(project, part) !== "value" && isPure(project, part)) &&
    [statement, value, { first: statement.first, last: next.last }].every((each) => isPlain(site, each));
  return isSame && read && !other && isPlain(site, read)
    ? [editor.remove(statement), editor.replace(read, original.name)]
    : undefined;
}

/** Each with the token to report it at. One kind goes at a time, since another may concern the same statements. */
export function idleCopies(history: History, site: Site): { at: number; edits: FileEdit[] }[] {
  const { body } = site;
  const stores = body.steps.flatMap((write) => {
    const edits = skipOverwritten(history, site, write);
    return edits ? { at: write.first, edits } : [];
  });
  const ofLocals = (find: typeof declareLater) =>
    localsOf(body).flatMap((local) => {
      const edits = find(history, site, local);
      return edits ? { at: local.at, edits } : [];
    });
  return [stores, ofLocals(declareLater), ofLocals(returnDirectly)].find(({ length }) => length > 0) ?? [];
}
