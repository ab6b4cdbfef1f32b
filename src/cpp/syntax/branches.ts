import { NEWEST_LLVM, type Options } from "../../engine/options.js";
import { lastAtOrBefore } from "../../text/ranges.js";
import { conditionHolds } from "./conditions.js";
import type { Directive, Masked, Range } from "./mask.js";

/** An `#if` with its `#elif` and `#else` parts. */
export interface Conditional {
  readonly start: number;
  end: number;
  readonly branches: Branch[];
  /** The releases for which no branch need be taken. */
  skipping: readonly number[];
}

export interface Branch {
  readonly start: number;
  end: number;
  readonly conditional: Conditional;
  readonly parent: Branch | undefined;
  /** The supported LLVM releases that may compile it. With none, it is dead. */
  readonly releases: readonly number[];
}

const CONDITION_PREFIXES: Readonly<Record<string, string>> = { def: "defined ", ndef: "!defined " };

/** The `#if` structure of a file. */
export class Branches {
  readonly conditionals: Conditional[] = [];
  private readonly starts: number[] = [];
  private readonly current: (Branch | undefined)[] = [];
  private readonly releases: readonly number[];

  constructor({ code, directives }: Masked, { minLlvm, define }: Options) {
    // One release past the newest stands for all that are to come.
    this.releases = Array.from({ length: NEWEST_LLVM + 2 - minLlvm }, (_, index) => minLlvm + index);
    let open: Branch | undefined;
    const enter = (conditional: Conditional, parent: Branch | undefined, directive: Directive): Branch => {
      const prefix = CONDITION_PREFIXES[directive.name.replace(/^(el)?if/, "")] ?? "";
      const condition = directive.name === "else" ? "1" : prefix + code.slice(directive.restStart, directive.end);
      const holds = conditional.skipping.map((release) => conditionHolds(condition, release, define));
      const releases = conditional.skipping.filter((_, index) => holds[index] !== false);
      conditional.skipping = conditional.skipping.filter((_, index) => holds[index] !== true);
      const branch = { start: directive.end, end: code.length, conditional, parent, releases };
      conditional.branches.push(branch);
      return branch;
    };
    for (const directive of directives) {
      if (/^if(n?def)?$/.test(directive.name)) {
        const skipping = open?.releases ?? this.releases;
        const conditional: Conditional = { start: directive.start, end: code.length, branches: [], skipping };
        this.conditionals.push(conditional);
        open = enter(conditional, open, directive);
      } else if (open && /^(else|elif(n?def)?|endif)$/.test(directive.name)) {
        open.end = directive.start;
        open.conditional.end = directive.end;
        open = directive.name === "endif" ? open.parent : enter(open.conditional, open.parent, directive);
      } else continue;
      this.starts.push(directive.end);
      this.current.push(open);
    }
  }

  at(offset: number): Branch | undefined {
    return this.current[lastAtOrBefore(this.starts, offset)];
  }

  releasesAt(offset: number): readonly number[] {
    return this.at(offset)?.releases ?? this.releases;
  }

  /** Whether the code at `offset` is compiled whenever the code at `other` is. */
  accompanies(offset: number, other: number): boolean {
    for (let branch = this.at(offset); branch && !holds(branch, other); branch = branch.parent) {
      if (isOptional(branch.conditional)) return false;
    }
    return true;
  }

  /** Whether no build compiles the code at both offsets. */
  areExclusive(offset: number, other: number): boolean {
    for (let branch = this.at(offset); branch; branch = branch.parent) {
      if (holds(branch.conditional, other)) return !holds(branch, other);
    }
    return false;
  }

  /** The conditionals that have a directive inside a range. */
  cutting({ start, end }: Range): Conditional[] {
    const first = lastAtOrBefore(this.starts, start) + 1;
    const last = lastAtOrBefore(this.starts, end);
    if (first > last) return [];
    return this.current.slice(Math.max(0, first - 1), last + 1).flatMap((branch) => branch?.conditional ?? []);
  }
}

function holds(range: Range, offset: number): boolean {
  return range.start <= offset && offset < range.end;
}

export function liveBranches({ branches }: Conditional): Branch[] {
  return branches.filter((branch) => branch.releases.length > 0);
}

function isOptional(conditional: Conditional): boolean {
  return conditional.skipping.length > 0 || liveBranches(conditional).length > 1;
}

/** Whether the LLVM release alone decides which branch is taken. */
export function isVersionGuard({ branches, skipping }: Conditional): boolean {
  const releases = [...skipping, ...branches.flatMap((branch) => branch.releases)];
  return new Set(releases).size === releases.length;
}
