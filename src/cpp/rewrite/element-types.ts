import type { Edit } from "../../text/edits.js";
import { CHECKED_CASTS } from "../llvm/classes.js";
import { C_SIGNATURES, CPP_SIGNATURES, type Signature } from "../llvm/signatures.js";
import type { TypedCall } from "../program/typed-calls.js";
import { asCall, type Call, callTaking, isNull, quoted } from "../syntax/forms.js";
import { localOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import { type Answer, apiOf, type Facts } from "../types/facts.js";
import { insertArgument, replace, rewrap, rewrapAsReceiver } from "./edits.js";
import { narrowing } from "./narrowing.js";
import { deferred, fixed, manual, note, type Outcome } from "./outcome.js";

/** The names of the calls of some families, in both APIs. */
export function callsOf(...families: Signature["family"][]): string[] {
  return [...CPP_SIGNATURES, ...C_SIGNATURES]
    .filter(([, { family }]) => families.includes(family))
    .map(([name]) => name);
}

/** The finding for a type that is not proven: what to write, and where the trail ended. */
export function unproven(advice: string, { reason, needs }: Answer & { known: false }): Outcome {
  return manual(`${advice}: ${reason}.`, needs);
}

/** Gives a load, GEP or call its element type, which `what` names. */
export function supplyType(facts: Facts, call: Call, typed: TypedCall, what: string): Outcome | undefined {
  const { form, pointer, api, since = 0 } = typed;
  const origins = form === "typed" && typed.family === "gep" && typed.type ? facts.originsOf(typed.type) : [];
  // A null that a call may overwrite is only a variable's initial value.
  const mayBeNull = origins.some(isNull) && !origins.some((origin) => localOf(origin)?.isParameter === false);
  if (form === "address" || (form === "typed" && !mayBeNull)) return undefined;
  const answer = facts.pointeeOfValue(pointer, call);
  const { needs } = answer;
  if (!origins.every(isNull)) return note("The type may be null here, which crashes from LLVM 13.", needs);
  if (form === "unclear")
    return note(`If ${quoted(pointer)} is the pointer and not its type, pass ${what} before it.`, needs);
  if (form === "maybe-address") return note(`Unless ${quoted(pointer)} is an Address, pass ${what} before it.`, needs);
  if (since > facts.options.minLlvm) return deferred(needs);
  const place =
    api === "c"
      ? `Call ${call.name}2 with ${what} before ${quoted(pointer)}`
      : `Pass ${what} ${typed.type ? `in place of ${quoted(typed.type)}` : `before ${quoted(pointer)}`}`;
  if (!answer.known) return unproven(place, answer);

  const needsCast = typed.family === "call" && api === "cpp" && answer.className !== "FunctionType";
  const text = needsCast
    ? `${facts.llvmName("cast", pointer)}<${facts.llvmName("FunctionType", pointer)}>(${answer.text})`
    : answer.text;
  const edits = [typed.type ? replace(typed.type, text) : insertArgument(call, pointer, text)];
  if (api === "c" && form === "typeless") edits.push(replace(call.nameNode, `${call.name}2`));
  if (call.name === "LoadInst" && typed.rest.length < 2) {
    return manual(
      `Pass \`${text}\` before ${quoted(pointer)}; this constructor also needs a name, and a position or an Align.`,
      needs,
    );
  }
  edits.push(...companionEdits(facts, call, typed));
  return fixed(`Passed ${what}, \`${text}\`.`, edits, { needs });
}

/** What else the form with a type wants of the other arguments. */
function companionEdits(facts: Facts, { name, node }: Call, { api, family, pointer, rest: [next] }: TypedCall): Edit[] {
  const callee = asCall(pointer);
  if (family === "call") return callee?.name === "getCalledValue" ? [replace(callee.nameNode, "getCalledOperand")] : [];
  const className = api === "cpp" ? (facts.classOf(next)?.name ?? "") : "";
  if (next && family === "gep" && className === "Use") return rewrapAsReceiver(next, next, "", ".get()");
  const isBareAlignment = next && name === "CreateAlignedLoad" && /^(int|unsigned|uint\d+_t)\b/.test(className);
  return isBareAlignment ? rewrap(next, next, `${facts.llvmName("MaybeAlign", node)}(`, ")") : [];
}

/** Replaces a call that asks a pointer type for its pointee. */
export function answerQuery(facts: Facts, call: Call, subject: Node): Outcome {
  const answer = facts.pointeeOfType(subject, call);
  const advice = `A pointer has no element type; take it from where the pointer is made or used`;
  if (!answer.known) return unproven(advice, answer);
  const { text, className, needs } = answer;
  if (!facts.isPure(subject))
    return manual(`Write \`${text}\` here, and keep ${quoted(subject)} if it has a side effect.`, needs);
  const cast = callTaking(call.node);
  const isCastRedundant =
    cast && CHECKED_CASTS.has(cast.name) && cast.templateArgument?.code.replace("llvm::", "") === className;
  if (isCastRedundant) return fixed(`Took the pointee from \`${text}\`.`, [replace(cast.node, text)], { needs });
  const retyping = apiOf(call) === "c" ? [] : narrowing(facts, call.node, "Type", className ?? "Type");
  const written = retyping ? text : `static_cast<${facts.llvmName("Type", subject)} *>(${text})`;
  return fixed(`Took the pointee from \`${text}\`.`, [...(retyping ?? []), replace(call.node, written)], { needs });
}
