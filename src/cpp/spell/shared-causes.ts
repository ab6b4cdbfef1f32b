/** Moves the blame for a gap to a function or a member on the way to it, where one change settles many sites. */

import { ARGUMENT_GETTERS } from "../../llvm/accessors.js";
import type { Project } from "../index/project.js";
import { calleeName, isNamed, localOf, type Member, type Name, placeOf } from "../lower/tree.js";
import { ancestry, ownerOf } from "../resolve/classes.js";
import { kindOf, rowOf } from "../resolve/meaning.js";
import { type Gap, gapAt } from "../solve/gaps.js";
import type { Node } from "../solve/nodes.js";
import { expansionOf } from "../solve/solver.js";
import type { Declaration } from "../syntax/declarations.js";
import type { Place } from "../syntax/source-file.js";
import { CLANG } from "./causes.js";
import { quoted } from "./quoting.js";

const MAX_TRAIL = 2000;
/** What lies behind one of so many returns or writes may have nothing to do with the site. */
const MANY = 5;

const placeOfName = ({ item, token }: Declaration): Place => ({ file: item.file, offset: token.anchor });

/** The nodes from a question to its gap. */
function trailTo(project: Project, root: Node, gap: Gap): Node[] {
  const parents = new Map<Node, Node | undefined>([[root, undefined]]);
  for (const node of parents.keys()) {
    const { edges, gaps } = expansionOf(project, node);
    if (node.expr === gap.expr || gaps.includes(gap)) {
      const trail: Node[] = [];
      for (let each: Node | undefined = node; each; each = parents.get(each)) trail.unshift(each);
      return trail;
    }
    if (parents.size < MAX_TRAIL) for (const { to } of edges) if (!parents.has(to)) parents.set(to, node);
  }
  return [];
}

/** Blames the function that a node calls, or the method that all its callees override. */
function atFunction(project: Project, node: Node, isBlamed: boolean): Gap | undefined {
  const results = expansionOf(project, node).edges.flatMap((edge) =>
    edge.via === "result" && !edge.callable.lambda ? (edge.callable.body.item.defines ?? []) : [],
  );
  const [callee, other] = new Set(results);
  if (!callee || !(other || isBlamed || results.length >= MANY)) return undefined;
  const owner = ownerOf(project, callee);
  const base = (other && owner ? ancestry(project, owner).classes : [])
    .flatMap(({ members = [] }) => members)
    .filter(({ name, parameters }) => name === callee.name && parameters?.length === callee.parameters?.length)
    .findLast(({ keywords }) => keywords.includes("virtual"));
  if (other && !base) return undefined;
  const { scope, name } = base ?? callee;
  return gapAt("results differ", node.expr, {
    at: placeOfName(base ?? callee),
    name: owner ? `${scope.at(-1)}::${name}` : name,
    obstacle: base && "any of its overrides may be called",
  });
}

function atVariable(project: Project, node: Node): Gap | undefined {
  const stores = expansionOf(project, node).edges.filter((edge) => edge.via === "store");
  const [variable, other] = new Set(stores.map((edge) => edge.variable));
  if (!variable || other || new Set(stores.map(({ write }) => write)).size < MANY) return undefined;
  return gapAt("writers differ", node.expr, {
    at: placeOfName(variable),
    name: variable.name,
    obstacle: "not all of its many writes have a known type",
  });
}

/** What lies behind an argument of a generated function is that function, which is not the pointer to keep a type beside. */
function atArgument(trail: readonly Node[], gap: Gap): Gap | undefined {
  // An iterator over the arguments is not followed, but its first value says what it is.
  const first = gap.kind === "escape" ? localOf(trail.at(-1)?.expr)?.declarations[0]?.value : undefined;
  const getter = [...trail.map(({ expr }) => expr), first].find((expr) => ARGUMENT_GETTERS.test(calleeName(expr)));
  return getter && gapAt("ir", getter);
}

/** Names the variable that a gap is about, where the gap's own place would mislead. */
function atHolder(project: Project, trail: readonly Node[], gap: Gap): Gap | undefined {
  const holder = trail
    .map(({ expr }) => expr)
    .findLast((expr): expr is Name | Member => expr !== gap.expr && isNamed(expr));
  if (holder && gap.kind === "opaque" && kindOf(project, gap.expr) === "value")
    return gapAt("writers differ", holder, { name: holder.name, obstacle: `it may also hold ${quoted(gap.expr)}` });
  if (gap.kind !== "escape" || gap.name !== undefined || !expansionOf(project, trail.at(-1) as Node).gaps.includes(gap))
    return undefined;
  const subject = (trail.at(-1) as Node).expr;
  const at = gap.expr.body === subject.body ? gap.at : placeOf(subject);
  return isNamed(subject) ? { ...gap, name: subject.name, at } : undefined;
}

/** In Clang the way out is the source type, and not the IR. */
const atClang = (project: Project, gap: Gap): Gap | undefined =>
  gap.kind === "ir" && rowOf(project, gap.expr)?.owner === "clang" ? { ...gap, owner: CLANG } : undefined;

export function sharedCauseOf(project: Project, root: Node, gap: Gap): Gap | undefined {
  const trail = trailTo(project, root, gap);
  const calls = trail.filter((node) => expansionOf(project, node).edges.some(({ via }) => via === "result"));
  // Several calls deep, such a place says nothing that a person could act on.
  const isRemote = calls.length > 1 && /^(?:ir|limit|escape)$/.test(gap.kind);
  for (const node of trail) {
    const isBlamed = isRemote || (gap.kind === "results differ" && gap.expr === node.expr);
    const shared = atFunction(project, node, isBlamed) ?? (gap.kind === "ir" ? atVariable(project, node) : undefined);
    if (shared) return shared;
  }
  return atArgument(trail, gap) ?? atHolder(project, trail, gap) ?? atClang(project, gap);
}
