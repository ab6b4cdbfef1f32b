/** The tests of a value's class whose answers change once a cast, or a GEP of zeros, gives its operand. */
import { CLASSES_THAT_CASTS_KEEP, isSubclass } from "../../llvm/classes.js";
import type { Project } from "../index/project.js";
import { type Call, callTaking, type Expr } from "../lower/tree.js";
import { accessOf } from "../resolve/accesses.js";
import { rowOf } from "../resolve/meaning.js";
import { classesOf, vanishes } from "../solve/classes.js";
import { forwardSlice } from "../solve/forward-slice.js";
import { classesTestedBy } from "../solve/guards.js";
import { nodeAt } from "../solve/nodes.js";
import { producersOf, sliceOf } from "../solve/solver.js";
import { assignedTo } from "./assigned.js";
import { isAsserted } from "./comparisons.js";
import { typedPointersIn } from "./typed-pointers.js";

export interface ChangedTest {
  readonly test: Call;
  readonly subject: Expr;
}

/** The value that takes a call's place, if the call makes something of its own only with typed pointers. */
function replacementOf(project: Project, call: Call): Expr | undefined {
  if (!vanishes(project, nodeAt(project, call, []))) return undefined;
  const access = accessOf(project, call);
  // With a single index of zero, it folds in both modes.
  if (access) return access.signature.indices === 1 ? undefined : access.pointer;
  const [operand, destination] = call.args.slice(rowOf(project, call)?.operand);
  return !destination || typedPointersIn(project, destination).length > 0 ? operand : undefined;
}

/** What a cast or a GEP is with typed pointers. */
const WRAPPERS = ["CastInst", "BitCastInst", "Operator", "BitCastOperator", "GEPOperator", "ConstantExpr"];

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
    WRAPPERS.includes(tested) ||
    classes.some((each) => isSubclass(each, tested) || isSubclass(tested, each) || each === "Value")
  );
}

export function testsChangedBy(project: Project, call: Call): ChangedTest[] {
  const { exprs } = forwardSlice(project, [call], { derives: false, hops: hopsFor(project, call) });
  return [...exprs].flatMap((subject) => {
    const test = callTaking(subject);
    const tested = classesTestedBy(test).filter((each) => !CLASSES_THAT_CASTS_KEEP.has(each));
    const operand = tested.length > 0 && !isAsserted(test) ? replacementOf(project, call) : undefined;
    if (!test || !operand || !tested.some((each) => changesAnswer(project, each, operand))) return [];
    const { producers } = sliceOf(project, nodeAt(project, subject, []), { limit: 40 });
    return producers.some(({ node }) => node.expr === call) ? { test, subject } : [];
  });
}
