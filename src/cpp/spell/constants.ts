/** The types that are built from constants and a context alone, and so can be written anywhere. */

import type { TypeRule } from "../../llvm/model.js";
import { classOfScalar } from "../../llvm/scalars.js";
import { type Project, query } from "../index/project.js";
import type { Call } from "../lower/tree.js";
import { further, type Node, nodeAt } from "../solve/nodes.js";
import { numberOf, producersOf } from "../solve/solver.js";
import { type Constant, compose, type Phrase } from "./phrases.js";

const CLASSES = { integer: "IntegerType", pointer: "PointerType", array: "ArrayType", vector: "FixedVectorType" };

/** Integers of these widths have a getter of their own. */
const USUAL_WIDTHS = [1, 8, 16, 32, 64];

/** The argument that gives a type its width or its length. */
function sizePositionOf(rule: TypeRule): number | undefined {
  if (rule.is === "integer") return rule.bits;
  return rule.is === "array" || rule.is === "vector" ? rule.length : undefined;
}

export const constantOf: (project: Project, node: Node) => Constant | undefined = query<Node, Constant | undefined>(
  (project, node) => {
    const heads = producersOf(project, node)?.map(({ node: { expr, stack }, producer }) => {
      const rule = producer.is === "type" ? producer.rule : undefined;
      const position = rule && sizePositionOf(rule);
      const argument = position === undefined ? undefined : (expr as Call).args[position];
      const size = argument && numberOf(project, nodeAt(project, argument, ["number"], stack));
      const integer = rule?.is === "integer" && USUAL_WIDTHS.includes(size ?? 0) ? `Int${size}` : undefined;
      const name = rule?.is === "scalar" ? rule.name : integer;
      return name ? { is: "scalar", name, size: undefined } : { is: rule?.is, name, size };
    });
    const [head] = heads ?? [];
    if (!head || heads?.some(({ is, name, size }) => is !== head.is || name !== head.name || size !== head.size))
      return undefined;
    const { is, name, size } = head;
    if (name) return { is: "scalar", name };
    if (is === "pointer") {
      const space = numberOf(project, further(project, node, "space"));
      const to = space === undefined ? undefined : constantOf(project, further(project, node, "pointee"));
      return to && space !== undefined ? { is, to, space } : undefined;
    }
    if (size === undefined) return undefined;
    if (is === "integer") return { is, bits: size };
    const of = constantOf(project, further(project, node, "#"));
    return of && (is === "array" || is === "vector") ? { is, of, length: size } : undefined;
  },
  undefined,
);

export function phraseOfConstant(constant: Constant, origin?: Node): Phrase {
  const className = constant.is === "scalar" ? classOfScalar(constant.name) : CLASSES[constant.is];
  return compose([{ constant, origin }], className, { isLong: constant.is === "array" || constant.is === "vector" });
}
