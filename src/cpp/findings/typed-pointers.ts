/** The pointer types with a pointee that an expression may be, in a form by which to tell them apart. */
import { type Project, query } from "../index/project.js";
import { codeOf, type Expr, placeOf } from "../lower/tree.js";
import { rowOf } from "../resolve/meaning.js";
import { further, type Node, nodeAt } from "../solve/nodes.js";
import { numberOf, sliceOf } from "../solve/solver.js";

interface Description {
  /** Equal for equal types. */
  readonly text: string;
  /** Whether another known text means another type. */
  readonly isKnown: boolean;
}

export interface TypedPointer extends Description {
  readonly maker: Expr;
  readonly space: number | undefined;
}

const LIMIT = 24;
const MAX_DEPTH = 4;

/** Empty for the pointee of an opaque pointer. */
function describe(project: Project, root: Node, depth = 0): Description[] {
  const { producers, gaps } = sliceOf(project, root, { limit: LIMIT });
  const described = producers.flatMap(({ node: { expr, path, stack }, producer }): Description[] => {
    if (producer.is !== "type") return [];
    const { rule } = producer;
    const width = rule.is === "integer" && expr.kind === "call" ? expr.args[rule.bits] : undefined;
    const bits = width && numberOf(project, nodeAt(project, width, ["number"], stack));
    if (rule.is === "scalar") return [{ text: rule.name, isKnown: true }];
    if (bits) return [{ text: `Int${bits}`, isKnown: true }];
    if (rule.is === "struct" && rule.isNamed) {
      const { file, offset } = placeOf(expr);
      return [{ text: `${offset}:${file.path}`, isKnown: true }];
    }
    if (rule.is !== "pointer" || depth >= MAX_DEPTH) return [{ text: codeOf(expr), isKnown: false }];
    const inner = describe(project, nodeAt(project, expr, [...path, "pointee"], stack), depth + 1);
    if (inner.length === 0) return [{ text: "ptr", isKnown: true }];
    return inner.map(({ text, isKnown }) => ({ text: `${text}*`, isKnown }));
  });
  const unknown = gaps.filter(({ kind }) => kind !== "opaque").slice(0, Number(described.length === 0));
  return [...described, ...unknown.map(({ expr }) => ({ text: codeOf(expr), isKnown: false }))];
}

function typedPointersAt(project: Project, node: Node): TypedPointer[] {
  const { expr } = node;
  const space = numberOf(project, further(project, node, "space"));
  const pointees = describe(project, further(project, node, "pointee"));
  // One call that is given several pointees is taken for one type: nothing shows that two of them meet.
  const [first] = pointees;
  const isOne = pointees.every(({ text }) => text === first?.text);
  return first ? [{ maker: expr, space, ...(isOne ? first : { text: codeOf(expr), isKnown: false }) }] : [];
}

const isConstructed = (project: Project, { expr }: Node): boolean =>
  /^pointer (?:getter|constructor)$/.test(rowOf(project, expr)?.role ?? "");

/** Those that the program names itself. None if the expression may also be a type that is no pointer. */
export const typedPointersIn = query((project, type: Expr): readonly TypedPointer[] => {
  const stopsAt = ({ path }: Node) => path.includes("type");
  const { producers } = sliceOf(project, nodeAt(project, type, []), { limit: LIMIT, stopsAt });
  const arePointers = producers.every(({ producer }) => producer.is === "type" && producer.rule.is === "pointer");
  return producers.flatMap(({ node }) =>
    arePointers && isConstructed(project, node) ? typedPointersAt(project, node) : [],
  );
});

/** Those that the program names, also where it asks a value for them. */
export function typedPointersOfValuesIn(project: Project, type: Expr): TypedPointer[] {
  const { producers } = sliceOf(project, nodeAt(project, type, []), { limit: LIMIT });
  return producers.flatMap(({ node, producer }) =>
    producer.is === "type" && producer.rule.is === "pointer" && isConstructed(project, node)
      ? typedPointersAt(project, node)
      : [],
  );
}

/** Whether one of some types differs from one of the others, and will not once pointers are opaque. */
export const areToldApart = (some: readonly TypedPointer[], others: readonly TypedPointer[]): boolean =>
  some.some(({ text, space }) =>
    others.some((other) => other.text !== text && (space ?? other.space) === (other.space ?? space)),
  );
