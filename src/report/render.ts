import type { FileResult } from "../public-types.js";
import { storedBytes } from "../workspace/content.js";
import { type Item, itemsOf } from "./agenda.js";
import { afterWriting, type FileReport, publicFindings } from "./file-report.js";
import { github } from "./github.js";
import { json } from "./json.js";
import { sarif } from "./sarif.js";
import type { Style } from "./style.js";
import { exactDiff, findingLines, readableDiff, terminalDiff } from "./text.js";

export const MACHINE_FORMATS = { json, sarif, github } as const;

/** What a run shows, and how. It is plain data, since worker threads render too. */
export interface Presentation {
  /** What goes to stdout. `text` is the migrated source; `result` is data for the library, and prints nothing. */
  readonly form: keyof typeof MACHINE_FORMATS | "diff" | "findings" | "text" | "nothing" | "result";
  readonly stdout: Style;
  readonly stderr: Style;
}

export interface Rendering {
  readonly stdout?: readonly Uint8Array[];
  readonly stderr?: readonly Uint8Array[];
  readonly result?: FileResult;
  /** In place of `stderr` for a terminal, which shows what is left to do once all files are known. */
  readonly items?: readonly Item[];
}

const CHUNK = 2 ** 16;

function packed(pieces: Iterable<string>, encoding: BufferEncoding = "utf8"): Buffer[] {
  const chunks: Buffer[] = [];
  let pending = "";
  for (const piece of pieces) {
    pending += piece;
    if (pending.length < CHUNK) continue;
    chunks.push(Buffer.from(pending, encoding));
    pending = "";
  }
  return pending === "" ? chunks : [...chunks, Buffer.from(pending, encoding)];
}

/** Renders a file that has findings. */
export function render(report: FileReport, { form, stdout, stderr }: Presentation): Rendering {
  const leftToDo = (file: FileReport): Rendering =>
    stderr.isTerminal ? { items: itemsOf(file) } : { stderr: packed(findingLines(file, stderr, "fixed")) };
  switch (form) {
    case "diff": {
      const diff = stdout.isTerminal ? packed(terminalDiff(report, stdout)) : packed(exactDiff(report), "latin1");
      return { stdout: diff, ...leftToDo(report) };
    }
    case "text":
      return { stdout: [storedBytes(report.content, report.migration.text)], ...leftToDo(afterWriting(report)) };
    case "nothing":
      return leftToDo(afterWriting(report));
    case "findings":
      return { stdout: packed(findingLines(report, stdout)) };
    case "result":
      return {
        result: { path: report.name, findings: publicFindings(report), diff: [...readableDiff(report)].join("") },
      };
    default:
      return { stdout: packed(MACHINE_FORMATS[form].file(report)) };
  }
}
