/** Recognises casts to a pointer type, and takes out those that do nothing. */

import type { FileEdit } from "../../engine/changes.js";
import { INSTRUCTION_HANDLERS } from "../../llvm/functions.js";
import type { LlvmFunction } from "../../llvm/model.js";
import {
  type Call,
  calleeName,
  callOn,
  callTaking,
  codeOf,
  type Expr,
  isNamed,
  placeOf,
  receiverOf,
  subexpressions,
} from "../lower/tree.js";
import { isClangCodeGen } from "../resolve/dialect.js";
import { kindOf, rowOf, targetOf, typeOf, typeOfLocal } from "../resolve/meaning.js";
import { fixed, note, type Outcome, type Site } from "../site.js";
import { isPointerType } from "../solve/classes.js";
import { actsByItself, isPure } from "../solve/effects.js";
import { during } from "../solve/legs.js";
import { type Node, nodeAt } from "../solve/nodes.js";
import { definitionsOf } from "../solve/reaching.js";
import { isTakenByReference } from "../solve/references.js";
import { leaves, numberOf, sliceOf } from "../solve/solver.js";
import { locate } from "../spell/causes.js";
import { keeps } from "../spell/keeps.js";
import { compose, isPostfix, keyOf, phraseOf } from "../spell/phrases.js";
import { quoted } from "../spell/quoting.js";
import { findPhrases } from "../spell/search.js";
import { removeCastMacro } from "./cast-macros.js";
import { isNamedByCheck, removeFailureCheck } from "./failure-checks.js";
import { lastUseIn } from "./last-uses.js";
import { narrowing } from "./narrowing.js";
import { canVanish, selfAssignmentOf, wholeStatementOf } from "./statements.js";

/** One of LLVM's casts of a value to a pointer type. */
export interface PointerCast {
  readonly call: Call;
  readonly row: LlvmFunction;
  readonly operand: Expr;
  readonly destination: Expr | undefined;
  /** In Clang CodeGen: whether the operand may be an `Address`, whose cast sets its element type. */
  readonly mayBeAddress: boolean;
}

export function asPointerCast({ project, body }: Site, call: Call): PointerCast | undefined {
  const row = rowOf(project, call);
  const [operand, destination, third] = call.args.slice(row?.operand ?? Infinity);
  const kind = kindOf(project, operand);
  if (!row || !operand || (kind && kind !== "value")) return undefined;
  if (row.role === "byte pointer cast") return { call, row, operand, destination: undefined, mayBeAddress: false };
  if (!destination || kindOf(project, third) === "type" || !isPointerType(project, destination)) return undefined;
  // An `Address` does not convert to a `Value *`.
  const target =
    call.parent?.kind === "assignment"
      ? typeOf(project, call.parent.target)
      : call.holder?.local && typeOfLocal(project, call.holder.local);
  const yieldsValue = target?.kind === "value" || (call.holder?.local?.type.pointers ?? 0) > 0;
  return {
    call,
    row,
    operand,
    destination,
    mayBeAddress: !kind && row.takesAddress === true && isClangCodeGen(project, body.item.file) && !yieldsValue,
  };
}

/** Whether the cast's own function shows its source to be a vector. */
export function isOfVector({ project }: Site, { operand }: PointerCast): boolean {
  const { producers } = sliceOf(project, nodeAt(project, operand, ["type"]), {
    stopsAt: (node) => leaves(project, node),
  });
  return producers.some(({ producer }) => producer.is === "type" && producer.rule.is === "vector");
}

export const isOfPointer = ({ project }: Site, { operand }: PointerCast): boolean | undefined =>
  isPointerType(project, operand, ["type"]);

const spacesOf = ({ project }: Site, { operand, destination }: PointerCast): [Node, Node] => [
  nodeAt(project, operand, ["type", "space"]),
  nodeAt(project, destination as Expr, ["space"]),
];

/** How the address spaces of a cast's two ends compare. `elsewhere` holds what shows its source not to be in space 0. */
export function compareSpaces(
  site: Site,
  cast: PointerCast,
): { verdict: "equal" | "assumable" | "unproven"; elsewhere?: Node } {
  const { project } = site;
  const [source, destination] = spacesOf(site, cast);
  const own = ({ expr, path }: Node) => {
    const phrase = expr.kind === "literal" ? undefined : phraseOf(project, expr);
    return phrase ? [compose([phrase, ` ${path}`], undefined)] : [];
  };
  const namesOf = (node: Node) =>
    findPhrases(project, node, { own, goesFar: false })
      .filter((phrase) => keeps(project, phrase, during(cast.call)))
      .map(keyOf);
  const names = namesOf(destination);
  const wanted = numberOf(project, destination);
  if (wanted === undefined && !names.some((name) => namesOf(source).includes(name))) return { verdict: "unproven" };
  if (isOfPointer(site, cast) === false || isOfVector(site, cast)) return { verdict: "unproven" };
  if (wanted === undefined || numberOf(project, source) === wanted) return { verdict: "equal" };
  if (wanted !== 0) return { verdict: "unproven" };
  const { nodes, producers } = sliceOf(project, source, { limit: 40 });
  const isStated =
    producers.some(({ producer }) => producer.is === "number" && producer.value) ||
    [...nodes].some((node) => `${node.path}` === "number" && numberOf(project, node) !== 0);
  return isStated ? { verdict: "unproven", elsewhere: source } : { verdict: "assumable" };
}

/** A cast's result, and the reads of the local that it is stored in. */
export function usesOf({ project }: Site, expr: Expr): Expr[] {
  const { parent, holder } = expr;
  const local =
    holder?.local ??
    (parent?.kind === "assignment" && parent.value === expr && parent.target.kind === "name"
      ? parent.target.local
      : undefined);
  const isReached = (mention: Extract<Expr, { kind: "name" }>) =>
    local !== undefined &&
    definitionsOf(project, mention, local, []).some(
      ({ declared, store }) => (declared?.value ?? store?.value) === expr,
    );
  const isHandled = (mention: Expr) =>
    (callOn(mention) ?? callTaking(mention)) !== undefined || mention.parent?.kind === "binary";
  return [
    expr,
    ...(local?.mentions
      .filter(({ step }) => step > expr.step)
      .slice(0, 32)
      .filter((each) => isHandled(each) && isReached(each)) ?? []),
  ];
}

/** A call that takes a cast's result for an instruction of its own. */
function instructionUseOf(site: Site, { call: cast, operand }: PointerCast): Call | undefined {
  const mayHandle = !selfAssignmentOf(cast, operand);
  return (mayHandle ? usesOf(site, cast) : [])
    .flatMap((use) => callOn(use) ?? callTaking(use) ?? [])
    .find((call) => {
      const name = calleeName(call);
      const receiver = receiverOf(call);
      if (name === "replaceAllUsesWith") return receiver !== undefined && codeOf(receiver) === codeOf(operand);
      const asked = isNamed(call.callee) ? (call.callee.type.args[0]?.name ?? "") : "";
      return (
        (INSTRUCTION_HANDLERS.has(name) && name !== "setOperand") ||
        (name === "cast" && /^(?:Instruction|(?:Bit)?CastInst|BitCastOperator|ConstantExpr)$/.test(asked))
      );
    });
}

/** Whether a cast copies an element into its own container, which may move the original before it reads a reference. */
function copiesOwnElement({ project }: Site, { call, operand }: PointerCast): boolean {
  const taker = callTaking(call);
  const target = taker && targetOf(project, taker);
  const container = taker && target?.is === "container" && target.method === "inserts" ? receiverOf(taker) : undefined;
  return container !== undefined && subexpressions(operand).some((part) => codeOf(part) === codeOf(container));
}

function unwrap({ editor }: Site, { call, operand }: PointerCast): FileEdit[] {
  const { parent } = call;
  const isDelimited =
    !parent ||
    call.parentheses > 0 ||
    parent.kind === "list" ||
    parent.kind === "assignment" ||
    (parent.kind === "call" && parent.callee !== call);
  const isWhole =
    isPostfix(operand) ||
    (isDelimited && !(editor.frame.expansion && !parent)) ||
    (parent?.kind === "conditional" && operand.kind === "unary");
  return editor.rewrap(editor.rangeOf(call), editor.rangeOf(operand, true), isWhole ? "" : "(", isWhole ? "" : ")");
}

/** Replaces a cast that does nothing by its operand, where what is left compiles to the same. */
export function removeCast(site: Site, cast: PointerCast, why: string): Outcome | undefined {
  const { project, editor } = site;
  const { call, row, operand } = cast;
  const stays = (reason: string) => note(`This cast does nothing with opaque pointers, but stays: ${reason}.`);
  if (cast.mayBeAddress)
    return note(
      `The class of ${quoted(operand)} is not in sight. Drop this cast if it is a Value; call withElementType if it is an Address.`,
    );
  const dropped = [receiverOf(call), ...call.args.filter((argument) => argument !== operand)];
  const impure = dropped
    .flatMap((part) => (part ? subexpressions(part) : []))
    .find((part) => actsByItself(project, part));
  if (impure) return stays(`${quoted(impure)} may have a side effect`);
  const handler = instructionUseOf(site, cast);
  if (handler)
    return note(
      `With opaque pointers this makes no instruction but returns ${quoted(operand)}, which ${calleeName(handler)} at ${locate(placeOf(handler))} then gets.`,
    );
  if (copiesOwnElement(site, cast)) return stays(`without it a reference to ${quoted(operand)} may dangle`);
  if (operand.kind !== "call" && isTakenByReference(project, call))
    return stays(`without it a reference may be bound to ${quoted(operand)} itself`);
  if (isNamedByCheck(call)) return stays("the message of a check that it shares with another call speaks of it");
  const lastUse = lastUseIn(project, dropped);
  if (lastUse) return stays(`it holds the last use of \`${lastUse}\``);
  const message = `Removed ${row.name}: ${why}.`;
  const details = { erases: [call], isOptional: true, breaksIn: row.role === "byte pointer cast" ? 17 : undefined };
  const assignment = selfAssignmentOf(call, operand);
  const unchecking = removeFailureCheck(site, call, assignment !== undefined);
  if (assignment) {
    const statement = wholeStatementOf(assignment);
    if (!isPure(project, operand)) return stays(`${quoted(operand)} may have a side effect`);
    if (unchecking) return fixed(message, unchecking, details);
    const macro = removeCastMacro(site, assignment);
    if (macro)
      return fixed(`Removed \`${macro.name}\` and its uses: ${why}.`, macro.edits, {
        ...details,
        requires: macro.requires,
      });
    return statement && canVanish(site, statement)
      ? fixed(message, [editor.remove(statement)], details)
      : stays("the code around it needs a statement here");
  }
  const test = call.parent?.kind === "assignment" ? call.parent.parent : undefined;
  if (test?.kind === "unary" && test.operator === "!" && !unchecking) return stays("its result is checked for failure");
  if (wholeStatementOf(call) && !call.body.isFragment) return undefined;
  const given = typeOf(project, operand);
  const base = row.owner === "c" ? "LLVMValueRef" : (row.returns as string);
  const retyping = narrowing(site, call, base, row.owner === "c" ? base : given.llvm);
  // A `Use` or a handle becomes a `Value *` only where nothing else has to convert it.
  const isHandle =
    row.owner !== "c" &&
    given.name !== "" &&
    given.pointers === 0 &&
    call.parent !== undefined &&
    call.parent.kind !== "assignment";
  if (!retyping || isHandle) return stays(`without it the expression has another C++ class than ${base} *`);
  return fixed(message, [...retyping, ...unwrap(site, cast), ...(unchecking ?? [])], details);
}
