/** Finds the phrases that name a node's answer on every path that leads to it. */
import { type Project, query } from "../index/project.js";
import type { Edge, Expansion, Node } from "../solve/nodes.js";
import { expansionOf, MAX_CROSSINGS } from "../solve/solver.js";
import { constantOf } from "./constants.js";
import { outlastsLambda } from "./lambdas.js";
import { keyOf, type Phrase } from "./phrases.js";
import { move } from "./transport.js";

/** Undefined stands for all phrases: only null, or nothing, comes this way. */
type Found = readonly Phrase[] | undefined;

const MAX_PHRASES = 6;
const MAX_BRANCHING = 300;

export interface Quest {
  own(node: Node): readonly Phrase[];
  /** Whether to look into callers and writers, which takes a search of the project. */
  readonly goesFar: boolean;
  /** Whether only a struct will do, so that a write of a pointer to a scalar cannot be the one that is read. */
  readonly isStruct?: boolean;
  /** Searches with the same name have the same `own`, and share what they find. */
  readonly name?: string;
}

const settled = query<string, Map<Node, Found>>(() => new Map());

/** Nearest first. Around a loop, what holds on entering it is assumed, and then checked. */
export function findPhrases(project: Project, root: Node, quest: Quest): readonly Phrase[] {
  const assumed = new Map<Node, Found>();
  for (;;) {
    const search = new Search(
      project,
      quest,
      assumed,
      quest.name === undefined ? new Map() : settled(project, quest.name),
    );
    const found = search.at(root, 0);
    const refuted = [...search.consulted].filter(
      (node) => search.results.get(node)?.length !== assumed.get(node)?.length,
    );
    if (refuted.length === 0) return found ?? [];
    for (const node of refuted) {
      const [before, now] = [assumed.get(node), search.results.get(node)];
      if (before && (now?.length ?? Infinity) > before.length) return [];
      assumed.set(node, now);
    }
  }
}

class Search {
  readonly results = new Map<Node, Found>();
  readonly consulted = new Set<Node>();
  private readonly open = new Set<Node>();
  private crossings = 0;
  private isTooDeep = false;

  constructor(
    private readonly project: Project,
    private readonly quest: Quest,
    private readonly assumed: ReadonlyMap<Node, Found>,
    private readonly settled: Map<Node, Found>,
  ) {}

  private expansion(node: Node): Expansion | undefined {
    const { expr, stack } = node;
    const isFar =
      expr.kind === "member" ||
      (expr.kind === "name" &&
        (!expr.local ||
          (expr.local.position !== undefined &&
            !stack &&
            expr.local.mentions.every(({ parent }) => parent?.kind !== "assignment"))));
    const expansion = isFar && !this.quest.goesFar ? undefined : expansionOf(this.project, node);
    this.crossings += expansion?.edges.filter(({ via }) => via !== "part" && via !== "local").length ?? 0;
    return expansion && expansion.gaps.length === 0 && this.crossings <= MAX_CROSSINGS ? expansion : undefined;
  }

  /** A chain of single edges is followed in a loop, since it may be longer than the stack is deep. */
  at(start: Node, depth: number): Found {
    const chain: { node: Node; edge: Edge }[] = [];
    let found: Found;
    for (let node = start; ; ) {
      if (this.settled.has(node)) {
        found = this.settled.get(node);
        break;
      }
      if (this.results.has(node) || this.open.has(node)) {
        if (this.open.has(node)) this.consulted.add(node);
        found = this.open.has(node) ? this.assumed.get(node) : this.results.get(node);
        break;
      }
      this.open.add(node);
      this.isTooDeep ||= depth >= MAX_BRANCHING;
      const expansion = depth < MAX_BRANCHING ? this.expansion(node) : undefined;
      const [edge, other] = expansion?.edges ?? [];
      if (edge && !other) {
        chain.push({ node, edge });
        node = edge.to;
        continue;
      }
      const isNothing = expansion?.producer?.is === "nothing";
      found = this.close(node, isNothing ? undefined : edge ? this.common(node, expansion?.edges ?? [], depth) : []);
      break;
    }
    for (const { node, edge } of chain.reverse()) found = this.close(node, this.moved(found, node, edge));
    return found;
  }

  private moved(found: Found, node: Node, edge: Edge): Found {
    const { project } = this;
    return found?.flatMap((phrase) =>
      outlastsLambda(project, phrase, node, edge) ? phrase : move(project, phrase, node, edge),
    );
  }

  private common(node: Node, edges: readonly Edge[], depth: number): Found {
    let shared: Found;
    const isScalar = (edge: Edge) => edge.via === "store" && constantOf(this.project, edge.to)?.is === "scalar";
    const possible = this.quest.isStruct ? edges.filter((edge) => !isScalar(edge)) : edges;
    for (const edge of possible.length > 0 ? possible : edges) {
      const found = this.moved(this.at(edge.to, depth + 1), node, edge);
      const keys = found && new Set(found.map(keyOf));
      shared = shared && keys ? shared.filter((phrase) => keys.has(keyOf(phrase))) : (shared ?? found);
      if (shared?.length === 0) break;
    }
    return shared;
  }

  private close(node: Node, inherited: Found): Found {
    const all = inherited && [...this.quest.own(node), ...inherited];
    const distinct = all && [...new Map(all.toReversed().map((phrase) => [keyOf(phrase), phrase])).values()].reverse();
    // The nearest and the original ones are those most likely to be still in reach.
    const found =
      distinct && distinct.length > MAX_PHRASES
        ? [...distinct.slice(0, MAX_PHRASES / 2), ...distinct.slice(-MAX_PHRASES / 2)]
        : distinct;
    this.open.delete(node);
    this.results.set(node, found);
    // What rests on no assumption about a loop, and met no limit, holds for every search.
    if (this.consulted.size === 0 && this.crossings === 0 && !this.isTooDeep) this.settled.set(node, found);
    return found;
  }
}
