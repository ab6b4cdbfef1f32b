import type { Node } from "./tree.js";

let slots = 0;

/** Remembers one function of a node on the node itself, which is far cheaper than a `WeakMap`. */
export function perNode<T>(compute: (node: Node) => T): (node: Node) => T {
  const index = slots++;
  return (node) => {
    node.slots ??= [];
    const known = node.slots[index];
    if (known !== undefined) return (known === null ? undefined : known) as T;
    const value = compute(node);
    node.slots[index] = value ?? null;
    return value;
  };
}
