import { toJson } from "./escape.js";
import { locatedFindings } from "./file-report.js";
import type { MachineFormat } from "./machine-format.js";

export const json: MachineFormat = {
  head: () => '{"version":1,"files":[',
  separator: ",",
  *file(report) {
    let opening = `\n{"path":${toJson(report.name)},"findings":[`;
    for (const [finding] of locatedFindings(report)) {
      yield `${opening}\n  ${toJson(finding)}`;
      opening = ",";
    }
    yield "]}";
  },
  tail: ({ errors, skipped, summary }) =>
    `],\n"errors":${toJson(errors)},\n"skipped":${toJson(skipped)},\n"summary":${toJson(summary)}}\n`,
};
