/** Gives a load, a GEP or a call its element type, and answers a question for a pointee. */

import type { FileEdit } from "../../engine/changes.js";
import { HANDLES } from "../../llvm/classes.js";
import { type Call, calleeName, callTaking, type Expr, isNamed, isNull, numberIn } from "../lower/tree.js";
import { type Access, isNamedAsType } from "../resolve/accesses.js";
import { isNumber } from "../resolve/classes.js";
import { classOf, targetOf, typeOf } from "../resolve/meaning.js";
import { type Fix, fixed, manual, note, type Outcome, type Site, unproven } from "../site.js";
import { originsOf } from "../solve/classes.js";
import { isPure } from "../solve/effects.js";
import { type Node, nodeAt } from "../solve/nodes.js";
import { sliceOf } from "../solve/solver.js";
import type { Answer, Spelling } from "../spell/answers.js";
import { isPostfix } from "../spell/phrases.js";
import { quoted } from "../spell/quoting.js";
import { apiOf, ask, nameOf, pointeeOf } from "./asking.js";
import { bridge } from "./bridge.js";
import { narrowing } from "./narrowing.js";

/** A pointer type is written opaque, unless a site that is left needs its pointee. */
function settle(
  call: Call,
  { typed, opaque, obstacle }: Extract<Answer, { typed: unknown }>,
  needs: Node[],
  write: (spelling: Spelling) => Fix,
): Outcome {
  const { message, edits, requires } = write((opaque ?? typed) as Spelling);
  const ifKept =
    obstacle &&
    unproven("This is a pointer type whose pointee another site needs; write it with that pointee", obstacle, needs);
  return fixed(message, edits, {
    requires,
    needs,
    ...(opaque && { erases: [call], fallback: typed && write(typed), ifKept }),
  });
}

/** What else the form with a type wants of the other arguments. Undefined if that cannot be written. */
function companionEdits(site: Site, { row, signature, pointer, rest }: Access): FileEdit[] | undefined {
  const { project, editor } = site;
  const wrap = (expr: Expr, before: string, after: string) =>
    editor.rewrap(editor.rangeOf(expr), editor.rangeOf(expr), before, after);
  if (row.owner === "c") return [];
  if (signature.family === "call") {
    return calleeName(pointer) === "getCalledValue" && pointer.kind === "call" && isNamed(pointer.callee)
      ? [editor.rename(pointer.callee.at, "getCalledOperand")]
      : [];
  }
  const [index] = rest;
  const handle = signature.indices === "list" && index && typeOf(project, index);
  if (handle && HANDLES.has(handle.llvm ?? "")) {
    if (handle.llvm !== "Use") return wrap(index, `static_cast<${nameOf(site, "Value")} *>(`, ")");
    return isPostfix(index)
      ? editor.rewrap(editor.rangeOf(index, true), editor.rangeOf(index, true), "", ".get()")
      : wrap(index, "(", ").get()");
  }
  const { after = -1, wrapper = "" } = signature.alignment ?? {};
  const alignment = rest[after];
  if (!alignment) return [];
  const type = typeOf(project, alignment);
  const isBare = isNumber(type) || calleeName(alignment) === "getAlignment";
  if (wrapper === "Align" && (type.llvm === "MaybeAlign" || (isBare && !numberIn(alignment)))) return undefined;
  return isBare ? wrap(alignment, `${nameOf(site, wrapper)}(`, ")") : [];
}

/** Gives a load, a GEP or a call the type that `what` names. */
export function supplyType(site: Site, access: Access, what: string): Outcome | undefined {
  const { project, editor, options } = site;
  const { call, form, pointer, signature, type, row } = access;
  const origins =
    form === "typed" && signature.family === "gep" && type && type.kind !== "call" && row.owner !== "c"
      ? originsOf(project, type, [], 0)
      : [];
  // A null that a call may overwrite is only a variable's initial value.
  const mayBeNull =
    origins.some(isNull) &&
    origins.every((origin) => origin.kind !== "name" || origin.local?.position !== undefined) &&
    !(origins.every(isNull) && sliceOf(project, nodeAt(project, type as Expr, []), { limit: 0 }).gaps.length > 0);
  if (form === "address" || (form === "typed" && !mayBeNull) || (form === "unclear" && isNamedAsType(pointer)))
    return undefined;
  const needs = [pointeeOf(site, pointer)];
  if (!origins.every(isNull)) return note("The type may be null here, which crashes from LLVM 13.", needs);
  if (form === "unclear")
    return note(`If ${quoted(pointer)} is the pointer and not its type, pass ${what} before it.`, needs);
  if (form === "maybe address") return note(`Unless ${quoted(pointer)} is an Address, pass ${what} before it.`, needs);
  const release = { since: signature.since, breaksIn: signature.successor ? 16 : signature.since };
  const place = signature.successor
    ? `${options.minLlvm < (signature.since ?? 0) ? `From LLVM ${signature.since}, call` : "Call"} ${signature.successor} with ${what} before ${quoted(pointer)}`
    : `Pass ${what} ${type ? `in place of ${quoted(type)}` : `before ${quoted(pointer)}`}`;
  const write = ({ text: written, className, requires }: Spelling): Fix => {
    const needsCast = signature.family === "call" && row.owner !== "c" && className !== "FunctionType";
    const text = needsCast ? `${nameOf(site, "cast")}<${nameOf(site, "FunctionType")}>(${written})` : written;
    const renaming =
      signature.successor && isNamed(call.callee) ? [editor.rename(call.callee.at, signature.successor)] : [];
    const edits = [
      type ? editor.replace(type, text) : { ...editor.insertArgument(call.args, pointer, text), rank: -3 },
      ...renaming,
      ...(companions ?? []),
    ];
    return { message: `Passed ${what}, \`${text}\`.`, edits, requires };
  };
  const companions = companionEdits(site, access);
  const found = ask(site, needs[0] as Node, call);
  const isShort =
    row.name === "LoadInst" &&
    access.rest.length <
      (classOf(project, access.rest[1]) === undefined && isNumber(typeOf(project, access.rest[1] ?? call)) ? 3 : 2);
  if (isShort || !companions) {
    const rest = isShort
      ? "this constructor also needs a name, and a position or an Align"
      : "the alignment has to become an Align, which cannot be 0";
    return {
      ...(found.gap
        ? unproven(`${place}; ${rest}`, found.gap, needs)
        : manual(`Pass \`${(found.typed ?? found.opaque)?.text}\` before ${quoted(pointer)}; ${rest}.`, needs)),
      ...release,
    };
  }
  if (!found.gap) return { ...settle(call, found, needs, write), ...release };
  const bridged = options.bridge ? bridge(site, access, write) : undefined;
  return {
    ...(bridged
      ? fixed(bridged.message, bridged.edits, { requires: bridged.requires, needs, staysOpen: true })
      : unproven(place, found.gap, needs)),
    ...release,
  };
}

/** Replaces a call that asks a pointer type for its pointee. */
export function answerQuery(site: Site, call: Call, subject: Expr, node: Node): Outcome {
  const { project, editor } = site;
  const needs = [node];
  const found = ask(site, node, call);
  if (found.gap)
    return unproven("A pointer has no element type; take it from where the pointer is made or used", found.gap, needs);
  const isMoved = (found.opaque ?? found.typed)?.requires.some(({ edits }) => edits.some(({ moves }) => moves));
  if (!isPure(project, subject) || isMoved)
    return manual(
      `Write \`${(found.typed ?? found.opaque)?.text}\` here, and keep ${quoted(subject)} if it has a side effect.`,
      needs,
    );
  return settle(call, found, needs, ({ text, className, requires, isPostfix: isWhole }) => {
    const message = `Took the pointee from \`${text}\`.`;
    const cast = callTaking(call);
    const target = cast && targetOf(project, cast);
    const enclosed = isWhole || !call.parent || call.parent.kind === "call" ? text : `(${text})`;
    if (cast && target?.is === "identity" && target.isChecked && target.type?.llvm === className)
      return { message, edits: [editor.replace(cast, text)], requires };
    const retyping = apiOf(site, call) === "c" ? [] : narrowing(site, call, "Type", className);
    const written = retyping ? enclosed : `static_cast<${nameOf(site, "Type")} *>(${text})`;
    return { message, edits: [...(retyping ?? []), editor.replace(call, written)], requires };
  });
}
