import type { Call } from "../syntax/forms.js";
import type { Node } from "../syntax/tree.js";

/** How the code that is being evaluated relates to the code of the parent frame. */
export type Link =
  /** The parent's `call` runs `callable`. */
  | { readonly kind: "callee"; readonly call: Call; readonly callable: Node }
  /** This frame's `call` runs the parent's `callable`. */
  | { readonly kind: "caller"; readonly call: Call; readonly callable: Node }
  /** The parent's `read` sees what this frame assigned to `target`. */
  | { readonly kind: "writer"; readonly read: Node; readonly target: Node };

/** One function's part in an evaluation. The frame without a parent is that of the site. */
export class Frame {
  readonly id: string;
  readonly depth: number;
  private readonly children = new Map<string, Frame>();

  constructor(
    readonly parent?: Frame,
    readonly link?: Link,
    step = "",
  ) {
    this.id = parent ? `${parent.id}/${step}` : "";
    this.depth = parent ? parent.depth + 1 : 0;
  }

  enter(link: Link): Frame {
    const [near, far] = link.kind === "writer" ? [link.read, link.target] : [link.call.node, link.callable];
    const step = `${link.kind} ${near.key} ${far.key}`;
    const child = this.children.get(step) ?? new Frame(this, link, step);
    this.children.set(step, child);
    return child;
  }

  /** Whether the evaluation came here through a link. */
  follows(test: (link: Link) => boolean): boolean {
    return this.link !== undefined && (test(this.link) || this.parent?.follows(test) === true);
  }
}
