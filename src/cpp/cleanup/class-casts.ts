/** The casts to `AllocaInst` and its like that this run wrote, where a declaration can say the class instead. */
import type { FileEdit } from "../../engine/changes.js";
import {
  type Call,
  calleeName,
  callOn,
  callTaking,
  type Expr,
  isNamed,
  isNull,
  type Local,
  type Name,
} from "../lower/tree.js";
import { classOf, rowOf, targetOf, typeOf, typeOfLocal } from "../resolve/meaning.js";
import { nameOf } from "../rewrite/asking.js";
import { narrowing } from "../rewrite/narrowing.js";
import type { History, Site } from "../site.js";
import { storesIntoLocal } from "../solve/stores.js";
import { hasHiddenMention, isNew, isPlain, rangeOf } from "./history.js";

/** The `cast<Class>(mention)` that an edit wrote, to call a method on it. */
function newCastOf(history: History, mention: Name, className: string): Call | undefined {
  const call = callTaking(mention);
  if (!call || calleeName(call) !== "cast" || !isNamed(call.callee) || !callOn(call)) return undefined;
  return isNew(history, rangeOf(mention.body, call)) && call.callee.type.args[0]?.name === className ? call : undefined;
}

/** `C ? nullptr : X` has the class of `X`. */
function besidesNull(value: Expr | undefined): Expr | undefined {
  if (value?.kind !== "conditional") return value;
  const [only, other] = [value.whenTrue, value.whenFalse].filter((arm) => !isNull(arm));
  return other ? undefined : only;
}

/** The edits that declare a local with the class of its only value, and take out the casts that it then does not need. */
export function declareClass(history: History, site: Site, local: Local): FileEdit[] | undefined {
  const { project, editor } = site;
  const [declared, other] = local.declarations;
  const { statement } = declared ?? {};
  const value = besidesNull(declared?.value);
  if (!declared || other || value?.kind !== "call" || statement?.kind !== "declaration") return undefined;
  if (!local.mentions.some((mention) => calleeName(callTaking(mention)) === "cast")) return undefined;
  const { type } = local;
  const isPlainPointer = type.name === "Value" && type.pointers === 1 && !type.isReference && type.constness === 0;
  const isAlone = statement.declared.length === 1 && !declared.each && !local.isStatic && isPlain(site, statement);
  // Some functions of LLVM's return another class in other releases.
  const isStated =
    targetOf(project, value).is === "project" || /^(?:CreateAlloca|AllocaInst|GlobalVariable)$/.test(calleeName(value));
  const className = isStated && typeOf(project, value).pointers === 1 ? classOf(project, value) : undefined;
  if (!className || !isPlainPointer || !isAlone || typeOfLocal(project, local).llvm !== "Value") return undefined;
  const casts = local.mentions.map((mention) => newCastOf(history, mention, className));
  const isIndifferent = (mention: Name, index: number) =>
    casts[index]
      ? isPlain(site, casts[index])
      : narrowing(site, mention, "Value", className)?.length === 0 &&
        rowOf(project, mention.parent)?.signature?.family !== "call";
  if (!casts.some(Boolean) || !local.mentions.every(isIndifferent)) return undefined;
  if (storesIntoLocal(project, local, []).length > 0 || hasHiddenMention(site, local)) return undefined;
  const name = type.qualifier.length > 0 ? `llvm::${className}` : nameOf(site, className);
  return [
    editor.replace(declared.specifiers, name),
    ...casts.flatMap((cast) => (cast ? editor.replace(cast, local.name) : [])),
  ];
}
