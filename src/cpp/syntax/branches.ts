/** The `#if` structure of a file. */
import { lastAtOrBefore, type Range } from "../../text/ranges.js";

/** An `#if` with its `#elif` and `#else` parts. */
export interface Conditional {
  readonly start: number;
  end: number;
  readonly branches: Branch[];
  /** The releases for which no branch need be taken. */
  skipping: readonly number[];
  /** Its conditions as text. Conditionals with equal ones go the same way. */
  conditions: string;
  /** Whether each live branch holds whole statements or declarations, so that they can be read side by side. */
  isWhole: boolean;
}

export interface Branch {
  readonly start: number;
  end: number;
  readonly conditional: Conditional;
  readonly parent: Branch | undefined;
  /** The supported LLVM releases that may compile it. With none, it is dead. */
  readonly releases: readonly number[];
}

const holds = (range: Range, offset: number): boolean => range.start <= offset && offset < range.end;

export function liveBranches({ branches }: Conditional): Branch[] {
  return branches.filter((branch) => branch.releases.length > 0);
}

export function isOptional(conditional: Conditional): boolean {
  return conditional.skipping.length > 0 || liveBranches(conditional).length > 1;
}

/** Of branches that cannot stand side by side, the outline reads only the first live one. */
export const isPassedOver = (branch: Branch): boolean =>
  !branch.conditional.isWhole && liveBranches(branch.conditional)[0] !== branch;

export class Branches {
  readonly conditionals: Conditional[] = [];
  private readonly starts: number[] = [];
  private readonly current: (Branch | undefined)[] = [];

  constructor(readonly releases: readonly number[]) {}

  /** From an offset on, the text is in this branch. */
  switchTo(offset: number, branch: Branch | undefined): void {
    this.starts.push(offset);
    this.current.push(branch);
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
      if (isOptional(branch.conditional) || branch.releases.length === 0) return false;
    }
    return true;
  }

  /** Whether a directive of some conditional stands inside a range. */
  cuts({ start, end }: Range): boolean {
    return lastAtOrBefore(this.starts, start) !== lastAtOrBefore(this.starts, end);
  }
}
