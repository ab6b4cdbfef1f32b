/** What all carriers share: the changes gathered so far, and how one more is added. */
import type { Change, FileEdit } from "../../../engine/changes.js";
import type { Project } from "../../index/project.js";
import type { Body, Expr, Name } from "../../lower/tree.js";
import type { Gap } from "../../solve/gaps.js";
import type { Node } from "../../solve/nodes.js";
import type { Place, SourceFile } from "../../syntax/source-file.js";
import { insertStatement } from "../edits.js";
import { keeps } from "../keeps.js";
import { type Position, positionOf } from "../names.js";
import type { Dialect } from "../own-phrases.js";
import type { Phrase } from "../phrases.js";
import type { Placement } from "../placement.js";
import { print } from "../print.js";
import { dereferences, mayBeNull, unlessNull } from "./nulls.js";

export const CARRIERS = { local: "carry-local", member: "carry-member", parameter: "carry-parameter" } as const;

export interface Permissions extends Dialect {
  /** Why a rule may not edit a place, as a clause. */
  objectionTo(rule: string, place: Place): string | undefined;
}

/** Thrown where an attempt cannot go on. */
export class Stuck extends Error {
  constructor(readonly gap: Gap) {
    super();
  }
}

/** Whether a phrase will do where it is needed. */
export type Test = (phrase: Phrase) => boolean;

export abstract class Plan {
  readonly changes = new Map<string, Change>();
  /** The writes and the parameters that are being given their type, or have been. */
  abstract readonly served: Set<unknown>;

  constructor(
    readonly project: Project,
    readonly dialect: Permissions,
  ) {}

  /** A phrase for a node's answer that meets a test. Undefined if only null reaches the node. */
  abstract provide(node: Node, fits: Test): Phrase | undefined;

  /** The same, for a place that runs whenever the pointer is copied. */
  provideEagerly(node: Node, fits: Test): Phrase | undefined {
    const { project } = this;
    const needsGuard = (phrase: Phrase) => dereferences(project, phrase, node.expr) && mayBeNull(project, node.expr);
    const guarded = (phrase: Phrase) => (needsGuard(phrase) ? unlessNull(project, phrase, node.expr) : phrase);
    const phrase = this.provide(node, (found) => [guarded(found)].some((each) => each && fits(each)));
    return phrase && guarded(phrase);
  }

  add(
    rule: string,
    id: string,
    at: Place,
    message: string,
    edits: readonly FileEdit[],
    blame: Gap,
    replaces?: string,
  ): void {
    const obstacle = this.dialect.objectionTo(rule, at);
    const change = {
      id: `${id} ${at.offset} ${at.file.path}`,
      rule,
      path: at.file.path,
      offset: at.offset,
      message,
      edits,
      replaces: replaces && `${replaces} ${at.offset} ${at.file.path}`,
    };
    const differs =
      this.changes.has(change.id) && JSON.stringify(this.changes.get(change.id)?.edits) !== JSON.stringify(edits);
    if (obstacle || differs)
      throw new Stuck({ ...blame, obstacle: obstacle ?? "what to write differs between the #if branches" });
    this.changes.set(change.id, change);
  }

  addStatement(
    rule: string,
    id: string,
    body: Body,
    placement: Placement,
    code: string,
    message: string,
    blame: Gap,
    rank: number,
    replaces?: string,
  ): void {
    const { edit, braces } = insertStatement(body, placement, code, rank);
    this.add(rule, id, { file: body.item.file, offset: placement.start }, message, [edit], blame, replaces);
    if (braces) this.changes.set(braces.id, { ...braces, rule });
  }

  /** The text that gives a value's type in a statement beside the one that evaluates it. */
  typeBeside(value: Node, placement: Placement, write: Expr): { phrase: Phrase; text: string } | undefined {
    const { project } = this;
    const { statement, isAfter } = placement;
    const { body } = write;
    const position: Position = {
      ...positionOf(value.expr, this.dialect.api),
      at: isAfter ? statement.last : statement.first,
    };
    const evaluated = !write.parent || write.kind === "assignment" ? write : value.expr;
    const leg = { body, from: statement.step, to: isAfter ? write.step + 1 : evaluated.step };
    // The variable that is being given its type still holds the old one, wherever the new statement goes.
    const others = (phrase: Phrase) => ({
      ...phrase,
      parts: phrase.parts.filter(
        (part) =>
          typeof part === "string" ||
          !("beside" in part) ||
          write.kind !== "assignment" ||
          part.beside !== (write.target as Name).local,
      ),
    });
    const phrase = this.provideEagerly(
      value,
      (found) => keeps(project, others(found), leg) && print(project, found, position) !== undefined,
    );
    return phrase && { phrase, text: print(project, phrase, position) as string };
  }
}

/** Whether LLVM's `Type` is declared for a file. */
export function knowsType(project: Project, file: SourceFile): boolean {
  const declares = ({ includes, text }: SourceFile) =>
    includes.some((each) => /^llvm(?:\/IR|-c)\//.test(each)) || /\bclass Type;|\bType\s*\*|\bLLVM\w+Ref\b/.test(text);
  return [...project.visibleFrom(file)].some(declares);
}
