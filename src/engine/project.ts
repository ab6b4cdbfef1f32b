/** What passes between the core for C and C++, whose unit of work is the project, and the code that does I/O. */
import type { Edit } from "../text/edits.js";
import type { Finding, Hint } from "./finding.js";
import type { Options } from "./options.js";

/** The evidence: every source of the checkout, as it was before the run wrote anything. */
export interface Checkout {
  /** The C and C++ files and the templates of such, excluded ones too. Absolute and sorted; listed on first use. */
  sources(): readonly string[];
  /** One character a byte. Undefined for a source that exists and cannot be read, which may hold anything. */
  read(path: string): string | undefined;
  /** Why there may be sources beyond those listed, as a clause such as "the checkout is sparse". */
  whyIncomplete(): string | undefined;
  /** The path as a message should show it, one character a byte. */
  display(path: string): string;
}

/** A C or C++ file that the run reports on. */
export interface Target {
  readonly path: string;
  readonly options: Options;
  /** Whether it cannot be written or formatted. Its sites then count as unfixed, and no other file relies on it. */
  readonly isFrozen?: boolean;
  /** The width that the nearest `.clang-format` sets, 0 for none. Without it, the file's own lines decide. */
  readonly columnLimit?: number;
}

/** What the rules for C and C++ make of one file. It is plain data, which passes between threads. */
export interface CodeMigration {
  /** In order and not overlapping. Those of one project are right only together. */
  readonly edits: readonly Edit[];
  readonly findings: readonly Finding[];
  readonly hints: Readonly<Record<Hint, number>>;
  /** The findings that comments suppressed, so that those comments count as used. */
  readonly suppressed: readonly Pick<Finding, "rule" | "offset">[];
  /** Why the file stays as it is, if it was refused or a rule failed on it. */
  readonly failure?: string;
}

export interface ProjectMigration {
  /** Targets with nothing to say are absent. */
  readonly files: ReadonlyMap<string, CodeMigration>;
  /** Set when a proof failed only because the checkout is incomplete: the reason, for the summary. */
  readonly incomplete?: string;
}
