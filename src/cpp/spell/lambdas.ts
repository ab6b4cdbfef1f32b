/** Names that mean the same inside a lambda and in the function around it, whenever the lambda runs. */
import type { Project } from "../index/project.js";
import { type Local, localOf } from "../lower/tree.js";
import { isScalar } from "../resolve/classes.js";
import { typeOfLocal } from "../resolve/meaning.js";
import type { Edge, Node } from "../solve/nodes.js";
import { storesIntoLocal } from "../solve/stores.js";
import type { Phrase } from "./phrases.js";

/** Whether a lambda assigns a local by name, and a phrase is a parameter of that local's function that nothing writes. */
export function outlastsLambda(project: Project, { parts }: Phrase, { expr }: Node, { via, to }: Edge): boolean {
  const [part, more] = parts;
  const { parent: write } = to.expr;
  if (via !== "store" || more || typeof part !== "object" || !("local" in part) || write?.kind !== "assignment")
    return false;
  const [written, parameter] = [localOf(expr), part.local];
  const isPlain = (local: Local) => {
    const type = typeOfLocal(project, local);
    return isScalar(type) && !type.isReference && !local.isStatic && local.callable === expr.callable;
  };
  return (
    written !== undefined &&
    localOf(write.target) === written &&
    write.callable.outer === expr.callable &&
    parameter.position !== undefined &&
    [written, parameter].every(isPlain) &&
    storesIntoLocal(project, parameter, []).length === 0
  );
}
