import type { FileReport } from "./file-report.js";
import type { Tally } from "./tally.js";

/** A document that is streamed: its head, then each file that has findings, then its tail. */
export interface MachineFormat {
  head(cwd: string): string;
  /** What stands between two files. */
  readonly separator: string;
  file(report: FileReport): Iterable<string>;
  tail(tally: Tally): string;
}
