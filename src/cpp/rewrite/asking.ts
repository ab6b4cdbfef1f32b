/** How a rule asks for a type, and writes LLVM's names. */
import { OPAQUE_BY_DEFAULT } from "../../engine/options.js";
import type { Call, Expr } from "../lower/tree.js";
import { rowOf } from "../resolve/meaning.js";
import type { Site } from "../site.js";
import type { Gap } from "../solve/gaps.js";
import { type Node, nodeAt } from "../solve/nodes.js";
import { POINTEE } from "../solve/paths.js";
import { type Answer, answer, type Spelling } from "../spell/answers.js";
import { type Api, llvmName, positionOf } from "../spell/names.js";

export const apiOf = ({ project }: Site, call: Call): Api => (rowOf(project, call)?.owner === "c" ? "c" : "cpp");

/** The question for what a value points to. */
export const pointeeOf = ({ project }: Site, value: Expr): Node => nodeAt(project, value, POINTEE);

/** The question for what a pointer type points to. */
export const pointeeIn = ({ project }: Site, type: Expr): Node => nodeAt(project, type, ["pointee"]);

export const nameOf = ({ project, body }: Site, name: string): string => llvmName(project, name, body.item);

/** Spells a node's answer as an argument of a call, or in its place. */
export function ask(
  site: Site,
  node: Node,
  call: Call,
  mayBeOpaque = site.options.minLlvm >= OPAQUE_BY_DEFAULT,
): Answer {
  const { project, options, rule, wantsCarrier, objectionTo } = site;
  const api = apiOf(site, call);
  const permissions = { api, minLlvm: options.minLlvm, objectionTo };
  const position = positionOf(node.expr.body === call.body ? node.expr : call, api, call.open);
  return answer(project, { node, call, position, rule, permissions, mayBeOpaque, wantsCarrier });
}

/** The same, with its pointee if it is a pointer type. */
export function askTyped(site: Site, node: Node, call: Call): Spelling | Gap {
  const found = ask(site, node, call, false);
  return found.gap ?? (found.typed as Spelling);
}

export const isGap = (found: Spelling | Gap): found is Gap => "kind" in found;
