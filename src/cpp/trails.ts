/** Where the types of a site come from, and where the record that it erases goes. Each is worked out when it is first wanted. */
import type { Project } from "./index/project.js";
import type { Expr } from "./lower/tree.js";
import type { Outside, Reached } from "./outside.js";
import type { Node } from "./solve/nodes.js";
import { type Needs, needsOf, sinksOf } from "./solve/records.js";

export class Trails {
  private readonly found: { needs?: readonly Needs[]; sinks?: readonly string[]; reached?: Reached } = {};

  /** `recall` is for a site that is likely to be fixed, and so to need nothing: it finds the questions again. */
  constructor(
    private readonly project: Project,
    private readonly outside: Outside,
    private questions: readonly Node[] | undefined,
    private readings: readonly Expr[],
    private readonly recall?: () => readonly Node[],
  ) {}

  needs(): readonly Needs[] {
    this.found.needs ??= (this.questions ?? this.recall?.() ?? []).map((node) => needsOf(this.project, node));
    return this.found.needs;
  }

  sinks(): readonly string[] {
    this.found.sinks ??= this.readings.flatMap((record) => sinksOf(this.project, record));
    return this.found.sinks;
  }

  reached(): Reached {
    this.found.reached ??= this.outside.reachedBy(this.project, this.readings);
    return this.found.reached;
  }

  /** Works out what will be wanted, and lets go of the lowered code, which the project may be about to forget. */
  settle(): void {
    if (!this.recall || this.questions?.length === 0) this.needs();
    this.sinks();
    this.reached();
    this.questions = undefined;
    this.readings = [];
  }
}
