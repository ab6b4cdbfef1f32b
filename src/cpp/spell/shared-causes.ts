/** Moves the blame for a gap to a function or a member on the way to it, where one change settles many sites. */
import type { Project } from "../index/project.js";
import { ancestry, ownerOf } from "../resolve/classes.js";
import { type Gap, gapAt } from "../solve/gaps.js";
import type { Node } from "../solve/nodes.js";
import { expansionOf } from "../solve/solver.js";
import type { Declaration } from "../syntax/declarations.js";
import type { Place } from "../syntax/source-file.js";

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
  return undefined;
}
