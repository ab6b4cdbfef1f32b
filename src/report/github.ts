import { nameInWorkspace } from "../workspace/github.js";
import { printable } from "./escape.js";
import { locatedFindings } from "./file-report.js";
import type { MachineFormat } from "./machine-format.js";

const LEVELS = { fixed: "warning", manual: "error", note: "notice" } as const;

const data = (text: string) => printable(text.replace(/[%\r\n]/g, encodeURIComponent));
const property = (text: string) => data(text).replace(/[:,]/g, encodeURIComponent);

/** Workflow commands, which GitHub Actions shows as annotations. */
export const github: MachineFormat = {
  head: () => "",
  separator: "",
  *file(report) {
    const file = property(nameInWorkspace(report.name));
    for (const [{ rule, status, line, column, message }] of locatedFindings(report)) {
      const title = property(`opaquify ${status} [${rule}]`);
      yield `::${LEVELS[status]} file=${file},line=${line},col=${column},title=${title}::${data(message)}\n`;
    }
  },
  tail: ({ errors }) =>
    errors
      .map(({ path, message }) => `::error file=${property(nameInWorkspace(path))},title=opaquify::${data(message)}\n`)
      .join(""),
};
