/** What the program's own tests show about an expression where it is evaluated. */

import { C_CLASS_TEST, KIND_QUERIES } from "../../llvm/accessors.js";
import { CHECKED_CASTS, kindOfClass } from "../../llvm/classes.js";
import type { Project } from "../index/project.js";
import {
  type Block,
  calleeName,
  codeOf,
  type Expr,
  isNamed,
  isNull,
  localOf,
  receiverOf,
  subexpressions,
  subjectOf,
} from "../lower/tree.js";
import { targetOf, typeOfLocal, variableOf } from "../resolve/meaning.js";
import { isStill } from "./effects.js";
import { walkBack } from "./legs.js";
import { keepsVariable } from "./mod-ref.js";
import { storesIntoLocal } from "./stores.js";

type Assumption = NonNullable<Block["assumes"]>;

/** Whether what an expression reads outside its function's own locals may be written between a test and it. */
function mayChangeAfter(project: Project, subject: Expr, { step }: Expr): boolean {
  const leg = { body: subject.body, from: step, to: subject.firstStep, blockers: [step] };
  return subexpressions(subject).some((part) => {
    const variable = isNamed(part) && !localOf(part) ? variableOf(project, part) : undefined;
    if (variable) return !keepsVariable(project, variable, part, leg);
    const local = localOf(part);
    const isShared = local
      ? local.isStatic || typeOfLocal(project, local).isReference === true
      : part.kind === "index" ||
        part.kind === "unary" ||
        (part.kind === "call" && targetOf(project, part).is === "project");
    return isShared && !isStill(project, leg);
  });
}

/**
 * What holds on each path to an expression, by the last test on it that `reads` understands. Undefined if a path has no
 * such test, or may change what the expression reads after it.
 */
export function factsBefore<Fact>(
  project: Project,
  subject: Expr,
  reads: (assumption: Assumption) => Fact | undefined,
): Fact[] | undefined {
  const { body, callable } = subject;
  if (!body.blocks.some(({ assumes }) => assumes && reads(assumes) !== undefined)) return undefined;
  const locals = subexpressions(subject).flatMap((part) => (part.kind === "name" && part.local) || []);
  const stores = locals.flatMap((local) => storesIntoLocal(project, local, []));
  if (stores.some(({ lingers, at }) => lingers && at.step < subject.step)) return undefined;
  const changes = [
    ...stores.map(({ at }) => at.step),
    ...locals.flatMap(({ declarations }) => declarations.map(({ step }) => step)),
    callable.entry,
  ];
  const facts: Fact[] = [];
  let isOpen = false;
  const isClosed = walkBack(body, subject.firstStep, ({ from, assumes }, last) => {
    isOpen ||= changes.some((step) => step >= from && step <= last);
    const fact = assumes && reads(assumes);
    if (assumes && fact !== undefined) isOpen ||= mayChangeAfter(project, subject, assumes.condition);
    if (fact !== undefined) facts.push(fact);
    return isOpen || fact !== undefined;
  });
  return isClosed && !isOpen && facts.length > 0 ? facts : undefined;
}

/** The operand that a condition finds to be non-null, or true. */
function affirmed({ condition, holds, label }: Assumption): Expr | undefined {
  if (label) return undefined;
  if (condition.kind === "assignment") return holds ? condition.value : undefined;
  if (condition.kind !== "binary") return holds ? condition : undefined;
  const other = isNull(condition.right) ? condition.left : isNull(condition.left) ? condition.right : undefined;
  return condition.operator === (holds ? "!=" : "==") ? other : undefined;
}

/** The classes that a call tests its one argument for. */
export function classesTestedBy(test: Expr | undefined): readonly string[] {
  if (test?.kind !== "call" || !isNamed(test.callee) || test.args.length !== 1) return [];
  const { name, type } = test.callee;
  if (name.startsWith(C_CLASS_TEST)) return [name.slice(C_CLASS_TEST.length)];
  const isTest = name.startsWith("isa") || (CHECKED_CASTS.has(name) && name.startsWith("dyn"));
  return isTest && type.args.every((each) => kindOfClass(each.name)) ? type.args.map((each) => each.name) : [];
}

/** The classes, one of which tests show a local to have. */
export function testedClassesOf(project: Project, subject: Expr): string[] | undefined {
  if (subject.kind !== "name" || !subject.local) return undefined;
  return factsBefore(project, subject, (assumption) => {
    const test = affirmed(assumption);
    const [operand] = test?.kind === "call" ? test.args : [];
    const classes = operand?.kind === "name" && operand.local === subject.local ? classesTestedBy(test) : [];
    return classes.length > 0 ? classes : undefined;
  })?.flat();
}

/** The name of the method, one of some, that has been found true of an expression. */
export function methodTrueOf(project: Project, subject: Expr, names: (name: string) => boolean): string | undefined {
  const code = codeOf(subject);
  const found = factsBefore(project, subject, (assumption) => {
    const test = affirmed(assumption);
    const receiver = test?.kind === "call" && names(calleeName(test)) ? receiverOf(test) : undefined;
    return receiver && codeOf(receiver) === code ? calleeName(test) : undefined;
  });
  return found && new Set(found).size === 1 ? found[0] : undefined;
}

/** Whether tests show a type to be a pointer type, or to be none, or let both through. */
export function isTestedPointer(project: Project, subject: Expr): boolean | "sometimes" | undefined {
  const code = codeOf(subject);
  const asks = (call: Expr) => call.kind === "call" && codeOf(subjectOf(call) ?? call) === code;
  const kindIn = (query: Expr, name: Expr | undefined) =>
    KIND_QUERIES.has(calleeName(query)) && asks(query) && isNamed(name) ? /Pointer/.test(name.name) : undefined;
  const facts = factsBefore(project, subject, (assumption) => {
    const { condition, holds, label } = assumption;
    if (label) return kindIn(condition, label);
    if (condition.kind === "binary" && condition.operator === (holds ? "==" : "!=")) {
      return kindIn(condition.left, condition.right) ?? kindIn(condition.right, condition.left);
    }
    const test = affirmed(assumption);
    const tested =
      test && asks(test)
        ? (classesTestedBy(test)[0] ?? /^is(Pointer|Array|Vector|Struct|Function)Ty$/.exec(calleeName(test))?.[1])
        : undefined;
    return tested === undefined ? undefined : tested.startsWith("Pointer");
  });
  return facts?.includes(true) && facts.includes(false) ? "sometimes" : facts?.[0];
}
