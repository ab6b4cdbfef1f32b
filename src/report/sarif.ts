import { pathToFileURL } from "node:url";
import { editsByFinding } from "../engine/attribution.js";
import type { Cause } from "../engine/finding.js";
import { RULES } from "../migrate.js";
import type { PathMessage } from "../public-types.js";
import type { Edit } from "../text/edits.js";
import { VERSION } from "../version.js";
import { withSeparator } from "../workspace/paths.js";
import { toJson } from "./escape.js";
import { type FileReport, readableCause } from "./file-report.js";
import type { MachineFormat } from "./machine-format.js";
import { unitPositions } from "./positions.js";

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";
const LEVELS = { fixed: "warning", manual: "error", note: "note" } as const;
const BASE = "%SRCROOT%";

const artifactOf = (name: string) => ({ uri: name.split("/").map(encodeURIComponent).join("/"), uriBaseId: BASE });

// In a SARIF message, single braces mark a placeholder.
const messageOf = (text: string) => ({ text: text.replace(/[{}]/g, "$&$&") });

function replacementsOf({ content, migration }: FileReport): Map<Edit, object> {
  const positionOf = unitPositions(content);
  return new Map(
    migration.edits.map((edit) => {
      const start = positionOf(edit.start);
      const end = positionOf(edit.end);
      const deletedRegion = {
        startLine: start.line,
        startColumn: start.column,
        endLine: end.line,
        endColumn: end.column,
      };
      return [edit, { deletedRegion, insertedContent: { text: content.readable(edit.text) } }];
    }),
  );
}

function locationOf(cause: Cause, content: FileReport["content"]): object {
  const { path, line, reason, remedy } = readableCause(cause, content);
  const { column } = unitPositions({ ...content, text: cause.sourceLine })(cause.column - 1);
  return {
    physicalLocation: { artifactLocation: artifactOf(path), region: { startLine: line, startColumn: column } },
    message: messageOf(`${reason} ${remedy}`),
  };
}

function notifications(level: string, problems: readonly PathMessage[]): object[] {
  return problems.map(({ path, message }) => ({
    level,
    message: messageOf(message),
    locations: [{ physicalLocation: { artifactLocation: artifactOf(path) } }],
  }));
}

export const sarif: MachineFormat = {
  head(cwd) {
    const rules = [...RULES.values()].map(({ id, summary, reason }) => ({
      id,
      shortDescription: messageOf(summary),
      fullDescription: messageOf(reason),
    }));
    const run = toJson({
      tool: { driver: { name: "opaquify", version: VERSION, rules } },
      columnKind: "utf16CodeUnits",
      originalUriBaseIds: { [BASE]: { uri: pathToFileURL(withSeparator(cwd)).href } },
    });
    return `{"$schema":"${SCHEMA}","version":"2.1.0","runs":[${run.slice(0, -1)},"results":[`;
  },
  separator: ",",
  *file(report) {
    const artifactLocation = artifactOf(report.name);
    const positionOf = unitPositions(report.content);
    const replacements = replacementsOf(report);
    const shares = editsByFinding(report.migration);
    let separator = "";
    for (const finding of report.migration.findings) {
      const { line, column } = positionOf(finding.offset);
      const share = shares.get(finding)?.map((edit) => replacements.get(edit));
      const result = {
        ruleId: finding.rule,
        level: LEVELS[finding.status],
        message: messageOf(report.content.readable(finding.message)),
        locations: [{ physicalLocation: { artifactLocation, region: { startLine: line, startColumn: column } } }],
        relatedLocations: finding.cause && [locationOf(finding.cause, report.content)],
        fixes: share && [{ artifactChanges: [{ artifactLocation, replacements: share }] }],
        properties: { status: finding.status },
      };
      yield `${separator}\n${toJson(result)}`;
      separator = ",";
    }
  },
  tail({ errors, skipped }) {
    const toolExecutionNotifications = [...notifications("error", errors), ...notifications("note", skipped)];
    return `],\n"invocations":${toJson([{ executionSuccessful: errors.length === 0, toolExecutionNotifications }])}}]}\n`;
  },
};
