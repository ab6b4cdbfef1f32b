import type { Program } from "../program/program.js";
import type { Node } from "../syntax/tree.js";
import type { Frame } from "./frames.js";
import { type LlvmType, type Role, unknown } from "./model.js";

/** One step of an evaluation: where it stands, and how it asks about other expressions. */
export interface Inquiry {
  readonly program: Program;
  readonly frame: Frame;
  readonly role: Role;
  /** Whether the evaluation may go through one more call or member. */
  readonly mayLeave: boolean;
  /** Whether only the outermost kind of the type is wanted, and not its parts or address space. */
  readonly isShallow: boolean;
  ask(node: Node, role: Role, frame?: Frame): LlvmType;
}

export function identityOf({ frame }: Inquiry, node: Node): string {
  return `${node.key}${frame.id}`;
}

export function unknownAt(inquiry: Inquiry, node: Node, reason: string): LlvmType {
  return unknown(node, reason, identityOf(inquiry, node));
}
