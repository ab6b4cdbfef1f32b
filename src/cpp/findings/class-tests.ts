/** The tests of a value's class whose answers change once a cast, or a GEP of zeros, gives its operand. */

import { CAST_CLASSES } from "../../llvm/accessors.js";
import { CLASSES_THAT_CASTS_KEEP, isSubclass } from "../../llvm/classes.js";
import type { Project } from "../index/project.js";
import { type Call, callTaking, type Expr, localOf } from "../lower/tree.js";
import { accessOf } from "../resolve/accesses.js";
import { rowOf } from "../resolve/meaning.js";
import { asPointerCast, compareSpaces } from "../rewrite/casts.js";
import type { Site } from "../site.js";
import { classesOf, vanishes } from "../solve/classes.js";
import { forwardSlice } from "../solve/forward-slice.js";
import { classesTestedBy } from "../solve/guards.js";
import { type Node, nodeAt } from "../solve/nodes.js";
import { isItem } from "../solve/paths.js";
import { producersOf, sliceOf } from "../solve/solver.js";
import { assignedTo } from "./assigned.js";
import { isAsserted } from "./comparisons.js";
import { typedPointersIn } from "./typed-pointers.js";
import { classAskedBy } from "./wrapped-constants.js";

export interface ChangedTest {
  readonly test: Call;
  readonly subject: Expr;
  /** False if the cast only goes into a container that another function reads, at some time. */
  readonly isKnownToReach: boolean;
}

/** The value that takes a call's place, if the call makes something of its own only with typed pointers. */
function replacementOf(site: Site, call: Call): Expr | undefined {
  const { project } = site;
  if (!vanishes(project, nodeAt(project, call, []))) return undefined;
  const access = accessOf(project, call);
  // With a single index of zero, it folds in both modes.
  if (access) return access.signature.indices === 1 ? undefined : access.pointer;
  const cast = asPointerCast(site, call);
  if (!cast || (cast.destination && typedPointersIn(project, cast.destination).length === 0)) return undefined;
  // A cast to another address space stays.
  return cast.row.role === "pointer cast" && compareSpaces(site, cast).verdict === "unproven"
    ? undefined
    : cast.operand;
}

/** The classes, or their bases, that a value may have. */
function possibleClassesOf(project: Project, value: Expr): readonly string[] {
  const node = nodeAt(project, value, []);
  const made = producersOf(project, node)?.map(
    ({ producer }) => (producer.is === "value" && producer.className) || "Value",
  );
  return classesOf(project, node) ?? made ?? ["Value"];
}

/** Only a constant, or a cast whose own function makes its pointer type, is worth following into other functions. */
function hopsFor(project: Project, call: Call): number {
  const { operand = Number.NaN, returns, name } = rowOf(project, call) ?? {};
  const destination = call.args[operand + 1];
  const isPlain = destination
    ? assignedTo(destination).some((each) => rowOf(project, each)?.returns === "PointerType")
    : returns === "Constant" || name?.startsWith("LLVMConst");
  return Number(isPlain === true);
}

function changesAnswer(project: Project, tested: string, operand: Expr): boolean {
  const classes = possibleClassesOf(project, operand);
  // A cast of an instruction was an instruction, and one of a constant a constant.
  if (tested === "Instruction") return classes.some((each) => isSubclass("Argument", each));
  return (
    CAST_CLASSES.has(tested) ||
    classes.some((each) => isSubclass(each, tested) || isSubclass(tested, each) || each === "Value")
  );
}

/** Whether the function asks of one variable both if it is a cast and if it is something else, and so takes either. */
function takesBothForms(subject: Expr): boolean {
  const asked = localOf(subject)?.mentions.flatMap((each) => classAskedBy(callTaking(each)) ?? []) ?? [];
  const isCast = (name: string) => /^(?:ConstantExpr|BitCast\w+)$/.test(name);
  return asked.some(isCast) && !asked.every(isCast);
}

export function testsChangedBy(site: Site, call: Call): ChangedTest[] {
  const { project } = site;
  const { exprs } = forwardSlice(project, [call], { derives: false, hops: hopsFor(project, call) });
  return [...exprs].flatMap((subject) => {
    const test = callTaking(subject);
    const tested = classesTestedBy(test).filter((each) => !CLASSES_THAT_CASTS_KEEP.has(each));
    if (!test || tested.length === 0 || isAsserted(test) || takesBothForms(subject)) return [];
    const operand = replacementOf(site, call);
    if (!operand || !tested.some((each) => changesAnswer(project, each, operand))) return [];
    const reaches = (stopsAt?: (node: Node) => boolean) =>
      sliceOf(project, nodeAt(project, subject, []), { limit: 40, stopsAt }).producers.some(
        ({ node }) => node.expr === call,
      );
    if (!reaches()) return [];
    return { test, subject, isKnownToReach: test.body === call.body || reaches(({ path }) => path.some(isItem)) };
  });
}
