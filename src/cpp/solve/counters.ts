/** What is known of an index that counts up, as in `Types[j++] = T`. */
import { type Project, query } from "../index/project.js";
import { type Expr, type Local, type Name, numberIn } from "../lower/tree.js";
import { walkBack } from "./legs.js";

/** The least value that an index may have, and whether it has no other. */
export interface IndexBounds {
  readonly low: number;
  readonly isExact: boolean;
}

/** With `read` it is an increment, and else it `sets` a number. */
interface CounterChange {
  readonly step: number;
  readonly sets?: number;
  readonly read?: Name;
}

const isIncrement = ({ parent }: Expr): boolean => parent?.kind === "unary" && parent.operator === "++";

/** Each change of a counter. Undefined for any other local. */
const changesOf = query((_, local: Local): CounterChange[] | undefined => {
  const { body } = local.callable;
  const [declared, other] = local.declarations;
  const isPlain =
    declared && !other && !declared.each && local.position === undefined && !local.isStatic && !local.type.isReference;
  if (!isPlain || body.unknowns.some(({ words }) => words.has(local.name) || words.has("*"))) return undefined;
  const changes: CounterChange[] = [{ step: declared.step, sets: declared.value ? numberIn(declared.value) : 0 }];
  for (const mention of local.mentions) {
    const { parent } = mention;
    // A stream's `>>` writes its right operand.
    const isOperand = parent?.kind === "binary" && !(parent.operator === ">>" && parent.right === mention);
    const isRead = parent?.kind === "index" || isOperand || (parent?.kind === "call" && body.item.file.isC);
    if (mention.callable !== local.callable) return undefined;
    if (isIncrement(mention)) changes.push({ step: parent?.step ?? 0, read: mention });
    else if (parent?.kind === "assignment" && parent.target === mention && parent.operator === "=")
      changes.push({ step: parent.step, sets: numberIn(parent.value) });
    else if (!isRead) return undefined;
  }
  return changes.every(({ sets, read }) => read ?? sets !== undefined) ? changes : undefined;
});

/** Around a loop a counter only grows, so what is being worked out cannot lower it. */
const boundsOfRead: (project: Project, read: Name) => IndexBounds | undefined = query<Name, IndexBounds | undefined>(
  (project, read) => {
    const changes = read.local && changesOf(project, read.local);
    if (!changes) return undefined;
    const reaching = new Set<CounterChange>();
    walkBack(read.body, read.step, ({ from }, last) => {
      const change = changes.findLast(({ step }) => step >= from && step <= last);
      return change !== undefined && reaching.add(change).size > 0;
    });
    const all = [...reaching].map(({ sets, read: before }): IndexBounds => {
      const bounds = before ? (boundsOfRead(project, before) as IndexBounds) : { low: (sets ?? 0) - 1, isExact: true };
      return { ...bounds, low: bounds.low + 1 };
    });
    const low = Math.min(...all.map((each) => each.low));
    return all.length > 0
      ? { low, isExact: all.every((each) => each.isExact && each.low === low) }
      : { low: 0, isExact: false };
  },
  { low: 0, isExact: false },
);

export function boundsOf(project: Project, index: Expr | undefined): IndexBounds | undefined {
  const literal = numberIn(index);
  if (literal !== undefined) return { low: literal, isExact: true };
  if (index?.kind === "name") return boundsOfRead(project, index);
  if (index?.kind !== "unary" || index.operator !== "++" || index.operand.kind !== "name") return undefined;
  const before = boundsOfRead(project, index.operand);
  const isPostfix = index.operand.first - index.operand.parentheses === index.first;
  return before && { ...before, low: before.low + Number(!isPostfix) };
}

export function exactIndexOf(project: Project, index: Expr | undefined): number | undefined {
  const bounds = boundsOf(project, index);
  return bounds?.isExact ? bounds.low : undefined;
}
