/** Brings a call of a helper whose parameters changed to its new form, or says what that is. */
import { CHANGED_METHODS } from "../../llvm/changed-signatures.js";
import { SELF_DESCRIBING_CALLEES } from "../../llvm/classes.js";
import type { ChangedSignature } from "../../llvm/model.js";
import type { Project } from "../index/project.js";
import { assignmentTo, type Call, calleeName, type Expr, type Local, receiverOf } from "../lower/tree.js";
import { classOf, kindOf, rowOf, typeOf } from "../resolve/meaning.js";
import { fixed, manual, type Outcome, type Site, unproven } from "../site.js";
import { isPure } from "../solve/effects.js";
import { nodeAt } from "../solve/nodes.js";
import { POINTEE } from "../solve/paths.js";
import { askTyped, isGap, nameOf, pointeeOf } from "./asking.js";

/** How a call's function changed, if the call has the old form. */
export function changeOf(project: Project, call: Call): ChangedSignature | undefined {
  const receiver = receiverOf(call);
  const isOf = (owner: string) =>
    receiver && typeOf(project, receiver).name === owner && !isOwnClass(project, receiver);
  const change =
    rowOf(project, call)?.changed ??
    CHANGED_METHODS.find(({ name, owner }) => name === calleeName(call) && isOf(owner))?.change;
  if (!change) return undefined;
  const { oldCounts, valueAt } = change;
  if (valueAt === undefined) return (oldCounts?.includes(call.args.length) ?? true) ? change : undefined;
  const value = call.args[valueAt];
  const isValue = kindOf(project, value) === "value" && !SELF_DESCRIBING_CALLEES.has(classOf(project, value) ?? "");
  return isValue || oldCounts?.includes(call.args.length) ? change : undefined;
}

function isOwnClass(project: Project, expr: Expr): boolean {
  const { declaration } = typeOf(project, expr);
  return declaration !== undefined && !declaration.scope.includes("llvm");
}

export function adaptCall(site: Site, call: Call, { since, advice, repair, pointer: at }: ChangedSignature): Outcome {
  const { project, editor } = site;
  const { args } = call;
  const release = { since, breaksIn: since };
  const wanted = `${advice} (from LLVM ${since})`;
  const [first, second] = args;
  if (repair === "drop first" && first && second && isPure(project, first)) {
    const edit = editor.splice(editor.rangeOf(first, true).start, editor.rangeOf(second, true).start, "");
    return fixed("Dropped the element type.", [edit], release);
  }
  const pointer = args[at ?? -1];
  if (!pointer) {
    const needs = args.flatMap((each) => (kindOf(project, each) === "value" ? pointeeOf(site, each) : []));
    return { ...manual(`${wanted}.`, needs), ...release };
  }
  const node = repair === "type after list" ? nodeAt(project, pointer, ["[]", ...POINTEE]) : pointeeOf(site, pointer);
  const needs = [node];
  const pointee = askTyped(site, node, call);
  if (isGap(pointee)) return { ...unproven(wanted, pointee, needs), ...release };
  const { text, className, requires } = pointee;
  if (!repair)
    return { ...manual(`${wanted}.${requires.length > 0 ? "" : ` The type is \`${text}\`.`}`, needs), ...release };
  const signature = () =>
    className === "FunctionType" ? text : `${nameOf(site, "cast")}<${nameOf(site, "FunctionType")}>(${text})`;
  const range = editor.rangeOf(pointer, true);
  const edits =
    repair === "callee"
      ? editor.rewrap(range, range, `${nameOf(site, "FunctionCallee")}(${signature()}, `, ")")
      : [{ ...editor.insertArgument(args, repair === "type before" ? pointer : (second as Expr), text), rank: -3 }];
  return fixed(`Passed the type, \`${text}\`.`, edits, { needs, requires, ...release });
}

/** Whether an `OpenMPIRBuilder::AtomicOpValue` is given its pointer, in a list or by name, and no element type. */
export function lacksElementType(project: Project, { declarations, mentions }: Local): Expr | undefined {
  const fields = mentions.flatMap(({ parent }) => {
    const value = parent && assignmentTo(parent)?.value;
    return value && parent.kind === "member" ? { name: parent.name, value } : [];
  });
  if (fields.some(({ name }) => name === "ElemTy")) return undefined;
  const value = declarations[0]?.value;
  const given = value?.kind === "call" && value.form === "declaration" ? value.args : [];
  const [pointer, second, , fourth] = value?.kind === "list" ? value.items : given;
  const isCopy = value?.kind === "call" || value?.kind === "name";
  if (!pointer) return isCopy ? undefined : fields.find(({ name }) => name === "Var")?.value;
  const isUntyped = second ? !fourth && typeOf(project, second).name === "bool" : kindOf(project, pointer) === "value";
  return isUntyped ? pointer : undefined;
}
