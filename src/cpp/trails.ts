/** Where the types of a site come from, and where the record that it erases goes. Each is worked out when it is first wanted. */
import type { Project } from "./index/project.js";
import type { Expr } from "./lower/tree.js";
import type { Outside, Reached } from "./outside.js";
import type { Node } from "./solve/nodes.js";
import { type Needs, needsOf, sinksOf } from "./solve/records.js";

const NOWHERE: Reached = { hits: [], isCut: false };

export class Trails {
  private found: { needs?: readonly Needs[]; sinks?: readonly string[]; reached?: Reached } = {};

  constructor(
    private readonly project: Project,
    private readonly outside: Outside,
    private questions: readonly Node[],
    private record: Expr | undefined,
  ) {}

  needs(): readonly Needs[] {
    this.found.needs ??= this.questions.map((node) => needsOf(this.project, node));
    return this.found.needs;
  }

  sinks(): readonly string[] {
    this.found.sinks ??= this.record ? sinksOf(this.project, this.record) : [];
    return this.found.sinks;
  }

  reached(): Reached {
    this.found.reached ??= this.record ? this.outside.reachedBy(this.project, this.record) : NOWHERE;
    return this.found.reached;
  }

  /** Works out all, and lets go of the lowered code, which the project is about to forget. */
  settle(): void {
    this.found = { needs: this.needs(), sinks: this.sinks(), reached: this.reached() };
    this.questions = [];
    this.record = undefined;
  }
}
