/** The nodes and edges of the solver's graph. solver.ts says what they mean. */
import type { TypeRule } from "../../llvm/model.js";
import { append, obtain } from "../../text/groups.js";
import { type Project, query, table } from "../index/project.js";
import type { Assignment, Call, Callable, Declared, Expr } from "../lower/tree.js";
import type { Declaration } from "../syntax/declarations.js";
import type { Gap } from "./gaps.js";
import type { Leg } from "./legs.js";
import type { Path } from "./paths.js";

/** The calls through which a question has gone into functions, innermost first. */
export interface Stack {
  readonly call: Call;
  readonly callable: Callable;
  readonly outer: Stack | undefined;
  readonly depth: number;
}

export interface Node {
  readonly expr: Expr;
  readonly path: Path;
  readonly stack: Stack | undefined;
}

/** How a value gets from `to` to the node that has the edge. */
export type Edge = { readonly to: Node } & (
  | { readonly via: "part"; readonly leg: Leg }
  /** `write` is absent for a write that is no plain assignment or declaration. */
  | { readonly via: "local"; readonly leg: Leg; readonly write?: Assignment | Declared }
  | { readonly via: "result"; readonly call: Call; readonly callable: Callable }
  /** `isBound` if the question came into the function through this very call. */
  | {
      readonly via: "argument";
      readonly leg: Leg;
      readonly call: Call;
      readonly callable: Callable;
      readonly isBound: boolean;
    }
  /** At some other time, about which nothing is known. */
  | { readonly via: "store"; readonly variable?: Declaration; readonly write?: Expr }
);

export type Producer =
  /** Null, no value yet, or something that valid IR cannot have here. */
  | { readonly is: "nothing" }
  | { readonly is: "value"; readonly className: string | undefined }
  | { readonly is: "type"; readonly rule: TypeRule }
  /** Without a value: the address space that the data layout gives. */
  | { readonly is: "number"; readonly value: number | undefined };

export interface Expansion {
  readonly edges: readonly Edge[];
  readonly gaps: readonly Gap[];
  readonly producer?: Producer;
}

/** All that a question reaches. */
export interface Slice {
  readonly nodes: ReadonlySet<Node>;
  /** Without those that give nothing. */
  readonly producers: readonly { readonly node: Node; readonly producer: Producer }[];
  readonly gaps: readonly Gap[];
  /** The nodes that have a gap, or no edge. */
  readonly ends: readonly Node[];
  /** The nodes that it would have gone on to, but for its limit. */
  readonly skipped: readonly Node[];
}

export interface Bounds {
  /** After how many edges into other functions a gap ends the search. */
  readonly patience?: number;
  /** How many edges into other functions to follow. */
  readonly limit?: number;
  /** The nodes past which the search does not go. */
  readonly stopsAt?: (node: Node) => boolean;
}

const NONE: readonly never[] = [];

export const NOTHING: Expansion = { edges: [], gaps: [], producer: { is: "nothing" } };
export const produces = (producer: Producer): Expansion => ({ edges: NONE, gaps: NONE, producer });
export const stopsAt = (gap: Gap): Expansion => ({ edges: NONE, gaps: [gap], producer: undefined });
export const leadsTo = (...edges: Edge[]): Expansion =>
  edges.length > 0 ? { edges, gaps: NONE, producer: undefined } : NOTHING;

export function joined(expansions: readonly Expansion[]): Expansion {
  const edges: Edge[] = [];
  const gaps: Gap[] = [];
  for (const each of expansions) {
    for (const edge of each.edges) edges.push(edge);
    for (const gap of each.gaps) gaps.push(gap);
  }
  // An array that has grown has room to spare.
  return edges.length + gaps.length > 0 ? { edges: edges.slice(), gaps: gaps.slice(), producer: undefined } : NOTHING;
}

const nodesUnder = query<Stack | undefined, Map<Expr, Node[]>>(() => new Map());

function areEqual(one: Path, other: Path): boolean {
  return one.length === other.length && one.every((step, index) => step === other[index]);
}

export function nodeAt(project: Project, expr: Expr, path: Path, stack?: Stack): Node {
  const known = nodesUnder(project, stack);
  for (const node of known.get(expr) ?? NONE) if (areEqual(node.path, path)) return node;
  const node = { expr, path, stack };
  append(known, expr, node);
  return node;
}

/** The question that goes some steps further than another. */
export const further = (project: Project, { expr, path, stack }: Node, ...steps: Path): Node =>
  nodeAt(project, expr, [...path, ...steps], stack);

const stacks = table<Call, Stack[]>();

export function pushed(project: Project, outer: Stack | undefined, call: Call, callable: Callable): Stack {
  const known = obtain(stacks(project), call, () => []);
  const found = known.find((each) => each.outer === outer && each.callable === callable);
  if (found) return found;
  const stack = { call, callable, outer, depth: (outer?.depth ?? 0) + 1 };
  known.push(stack);
  return stack;
}

/** The innermost call in a stack that went into a function. */
export function frameOf(stack: Stack | undefined, callable: Callable): Stack | undefined {
  let frame = stack;
  while (frame && frame.callable !== callable) frame = frame.outer;
  return frame;
}

/** The edge to a part of a node's own expression. */
export function toPart(project: Project, { expr, stack }: Node, part: Expr, path: Path): Edge {
  const leg = { body: expr.body, from: expr.firstStep - 1, to: expr.step };
  return { via: "part", to: nodeAt(project, part, path, stack), leg };
}
