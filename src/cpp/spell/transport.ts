/** Moves a phrase along an edge of the solver's graph, if it means the same at the other end. */
import type { Project } from "../index/project.js";
import { during, type Leg } from "../solve/legs.js";
import type { Edge, Node } from "../solve/nodes.js";
import { intoCallee, namesFrameOf, outOfCallee } from "./across-calls.js";
import { acrossStore } from "./across-stores.js";
import { keeps } from "./keeps.js";
import type { Phrase } from "./phrases.js";

/** What a phrase at the far end of a node's edge becomes at the node. */
export function move(project: Project, phrase: Phrase, node: Node, edge: Edge): Phrase[] {
  const kept = (phrases: readonly (Phrase | undefined)[], leg?: Leg) =>
    phrases.filter((each): each is Phrase => each !== undefined && (!leg || keeps(project, each, leg)));
  if (
    phrase.parts.every((part) => typeof part === "string" || "constant" in part || "llvm" in part) &&
    phrase.reads === "variables"
  )
    return [phrase];
  switch (edge.via) {
    case "part":
      return kept([phrase], edge.leg);
    case "local": {
      // The store itself comes after the value, as in `T = T->getPointerTo()`, and so may the rest of its expression.
      const { parent } = edge.to.expr;
      return parent && !keeps(project, phrase, { ...during(parent), to: parent.step + 1 })
        ? []
        : kept([phrase], edge.leg);
    }
    case "result":
      return kept([outOfCallee(project, phrase, edge.call, edge.callable)]);
    case "argument":
      if (!keeps(project, phrase, during(edge.call))) return [];
      if (!edge.isBound) return kept(intoCallee(project, phrase, edge.call, edge.callable), edge.leg);
      return namesFrameOf(phrase, edge.callable) ? [] : kept([phrase], edge.leg);
    default:
      return kept([edge.variable && acrossStore(project, phrase, node.expr, edge.variable, edge.write)]);
  }
}
