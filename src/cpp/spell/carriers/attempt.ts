/**
 * Keeps a type beside its pointer where no existing expression names it: in a new local, a twin member or a new parameter.
 * An attempt gathers all the changes that one site needs, and is given up whole if any of them cannot be made.
 */
import type { Project } from "../../index/project.js";
import { isNamed } from "../../lower/tree.js";
import { rowOf } from "../../resolve/meaning.js";
import { type Gap, gapAt } from "../../solve/gaps.js";
import { during } from "../../solve/legs.js";
import type { Edge, Node } from "../../solve/nodes.js";
import { isPointee } from "../../solve/paths.js";
import { expansionOf, sliceOf } from "../../solve/solver.js";
import { baseOf, candidatesFor, gepAt, indexed, needsStruct } from "../candidates.js";
import { keeps } from "../keeps.js";
import { asReceiver, compose, keyOf, type Phrase, phraseOf } from "../phrases.js";
import { move } from "../transport.js";
import { hoist } from "./hoisting.js";
import { besideLocal } from "./locals.js";
import { twin } from "./members.js";
import { type Permissions, Plan, Stuck, type Test } from "./plan.js";

const MAX_CHANGES = 60;
const MAX_DEPTH = 60;

export class Attempt extends Plan {
  private depth = 0;
  private isStruct: boolean;
  /** What has been served in each way. A carrier that is right only for a struct is served anew for another use. */
  private readonly servedFor = [new Set<unknown>(), new Set<unknown>()] as const;

  /** With `namesOnce`, a long expression is given a variable even where it could be repeated. */
  constructor(
    project: Project,
    dialect: Permissions,
    private readonly namesOnce = false,
  ) {
    super(project, dialect);
    this.isStruct = dialect.isStruct === true;
  }

  get served(): Set<unknown> {
    return this.servedFor[this.isStruct ? 1 : 0];
  }

  provide(node: Node, fits: Test): Phrase | undefined {
    const { project } = this;
    const { edges, gaps, producer } = expansionOf(project, node);
    if (producer?.is === "nothing" || (edges.length > 0 && this.isNothing(node))) return undefined;
    for (const phrase of candidatesFor(project, node, { ...this.dialect, isStruct: this.isStruct }))
      if (!(this.namesOnce && phrase.isLong) && fits(phrase)) return phrase;
    if (++this.depth > MAX_DEPTH || this.changes.size > MAX_CHANGES) throw new Stuck(gapAt("limit", node.expr));
    const phrase = this.carry(node, edges, gaps, fits);
    this.depth--;
    if (phrase && !fits(phrase)) throw new Stuck(gapAt("out of reach", node.expr));
    return phrase;
  }

  private isNothing(node: Node): boolean {
    const { producers, gaps } = sliceOf(this.project, node, { patience: 0, limit: 4 });
    return producers.length + gaps.length === 0;
  }

  private carry(node: Node, edges: readonly Edge[], [gap]: readonly Gap[], fits: Test): Phrase | undefined {
    const { project } = this;
    const { expr, path } = node;
    const isCarried = isPointee(path) || `${path}` === "pointee";
    const [edge, other] = edges;
    const through = (each: Edge) => {
      const phrase = this.provide(each.to, (found) => move(project, found, node, each).some(fits));
      return phrase && move(project, phrase, node, each).find(fits);
    };
    if (path.length === 0 && expr.kind !== "literal") {
      // A question for a pointee is a site itself, and is best answered as it will be.
      const isQuery = edge && /query/.test(rowOf(project, expr)?.role ?? "");
      return (isQuery && this.tryFirst(() => through(edge), true)) || hoist(this, expr, "type");
    }
    if (gap) throw new Stuck(gap);
    const gep = gepAt(project, node);
    if (gep && edge?.to.path.some((step) => step[0] === "#")) {
      const wrap = (base: Phrase) =>
        keeps(project, base, during(expr)) ? indexed(project, node, gep, base, this.dialect) : undefined;
      const { isStruct } = this;
      this.isStruct = needsStruct(gep);
      try {
        const base = this.provide(baseOf(project, node, gep), (found) =>
          [wrap(found)].some((each) => each && fits(each)),
        );
        return base && wrap(base);
      } finally {
        this.isStruct = isStruct;
      }
    }
    if (edge?.via === "part" && !other) return through(edge);
    if (expr.kind === "conditional" && edge && other) {
      const [condition, one, another] = [phraseOf(project, expr.condition), through(edge), through(other)];
      if (!one || !another || keyOf(one) === keyOf(another)) return one ?? another;
      // The arms of a choice need a class in common.
      const needsCast =
        this.dialect.api === "cpp" &&
        one.className !== another.className &&
        one.className !== "Type" &&
        another.className !== "Type";
      if (condition)
        return compose(
          [
            expr.condition.kind === "conditional" ? asReceiver(condition) : condition,
            " ? ",
            needsCast ? compose(["static_cast<", { llvm: "Type" }, " *>(", one, ")"], "Type") : one,
            " : ",
            another,
          ],
          "Type",
          { isPostfix: false, isLong: true },
        );
    }
    if (isCarried && expr.kind === "name" && expr.local) {
      // One write needs no variable of its own if what names its type is still good at the read.
      const reuse = (only: Edge) => {
        const phrase = through(only);
        const isChoice = phrase?.isLong && !phrase.isPostfix && (expr.local?.mentions.length ?? 0) > 2;
        if (isChoice || (phrase?.isLong && this.namesOnce)) throw new Stuck(gapAt("out of reach", expr));
        return phrase;
      };
      const reused = edge?.via === "local" && !other ? this.tryFirst(() => reuse(edge)) : undefined;
      return reused ?? besideLocal(this, expr, expr.local, edges);
    }
    if (isCarried && isNamed(expr))
      return (edge?.via === "local" && !other && this.tryFirst(() => through(edge))) || twin(this, node, expr);
    if (expr.kind === "call" && edge?.via === "result") throw new Stuck(gapAt("results differ", expr));
    throw new Stuck(gapAt(isNamed(expr) || expr.kind === "index" ? "writers differ" : "out of reach", expr));
  }

  /** Undoes what some work added, if a type is out of reach; with `getsPastGaps`, wherever it gets stuck. */
  private tryFirst(work: () => Phrase | undefined, getsPastGaps = false): Phrase | undefined {
    const changes = new Set(this.changes.keys());
    const served = this.servedFor.map((each) => new Set(each));
    const { depth } = this;
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Stuck)) throw error;
      if (error.gap.kind !== "out of reach" && !getsPastGaps) throw error;
      for (const id of this.changes.keys()) if (!changes.has(id)) this.changes.delete(id);
      for (const [index, now] of this.servedFor.entries())
        for (const each of now) if (!served[index]?.has(each)) now.delete(each);
      this.depth = depth;
      return undefined;
    }
  }
}
