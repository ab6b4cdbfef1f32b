/** The types that are built from constants and a context alone, and so can be written anywhere. */
import { classOfScalar } from "../../llvm/scalars.js";
import { type Project, query } from "../index/project.js";
import type { Call } from "../lower/tree.js";
import { type Node, nodeAt } from "../solve/nodes.js";
import type { Path } from "../solve/paths.js";
import { numberOf, producersOf } from "../solve/solver.js";
import { type Constant, compose, type Phrase } from "./phrases.js";

export const extended = (project: Project, { expr, path, stack }: Node, ...steps: Path): Node =>
  nodeAt(project, expr, [...path, ...steps], stack);

const CLASSES = { integer: "IntegerType", pointer: "PointerType", array: "ArrayType", vector: "FixedVectorType" };

export const constantOf: (project: Project, node: Node) => Constant | undefined = query<Node, Constant | undefined>(
  (project, node) => {
    const heads = producersOf(project, node)?.map(({ node: { expr, stack }, producer }) => {
      const rule = producer.is === "type" ? producer.rule : undefined;
      const position =
        rule?.is === "integer" ? rule.bits : rule?.is === "array" || rule?.is === "vector" ? rule.length : undefined;
      const argument = position === undefined ? undefined : (expr as Call).args[position];
      const size = argument && numberOf(project, nodeAt(project, argument, ["number"], stack));
      const name =
        rule?.is === "scalar"
          ? rule.name
          : rule?.is === "integer" && [1, 8, 16, 32, 64].includes(size ?? 0)
            ? `Int${size}`
            : undefined;
      return name ? { is: "scalar", name, size: undefined } : { is: rule?.is, name, size };
    });
    const [head] = heads ?? [];
    if (!head || heads?.some(({ is, name, size }) => is !== head.is || name !== head.name || size !== head.size))
      return undefined;
    const { is, name, size } = head;
    if (name) return { is: "scalar", name };
    if (is === "pointer") {
      const space = numberOf(project, extended(project, node, "space"));
      const to = space === undefined ? undefined : constantOf(project, extended(project, node, "pointee"));
      return to && space !== undefined ? { is, to, space } : undefined;
    }
    if (size === undefined) return undefined;
    if (is === "integer") return { is, bits: size };
    const of = constantOf(project, extended(project, node, "#"));
    return of && (is === "array" || is === "vector") ? { is, of, length: size } : undefined;
  },
  undefined,
);

export function phraseOfConstant(constant: Constant, origin?: Node): Phrase {
  const className = constant.is === "scalar" ? classOfScalar(constant.name) : CLASSES[constant.is];
  return compose([{ constant, origin }], className, { isLong: constant.is === "array" || constant.is === "vector" });
}
