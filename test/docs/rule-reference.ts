import { structuredPatch } from "diff";
import { DEFAULT_OPTIONS } from "../../src/engine/options.js";
import { run } from "../support/migrate.js";

export const FAMILIES = {
  cpp: "C and C++",
  ir: "IR",
  typescript: "TypeScript and JavaScript",
  tablegen: "TableGen",
  bindings: "Rust and Python",
  repair: "Running tests",
  comments: "Suppression comments",
};

const INTRODUCTION = `# Rules

<!-- Generated from rules/ by \`npm run regenerate\`. -->

A rule's id works with \`--select\`, \`--ignore\`, \`--explain\` and suppression comments; see [the command](command.md).
_From_ is the lowest \`--min-llvm\` at which the rule runs. Every example is a test, and shows what opaquify really does.`;

const fenced = (language, lines) => [`\`\`\`${language}`, ...lines, "```"].join("\n");
const linesOf = (text) => text.trimEnd().split("\n");

/** Outside code spans, Markdown would take `<T>` for a tag and `*` for emphasis. */
const prose = (text) => text.replace(/`[^`]*`|[<*]/g, (match) => (match.length === 1 ? `\\${match}` : match));

function flagsFor(options = {}) {
  return Object.entries(options).flatMap(([key, value]) => {
    const flag = `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    if (String(value) === String(DEFAULT_OPTIONS[key]) && key !== "define") return [];
    if (key === "define") return Object.entries(value).map((pair) => `${flag} ${pair.join("=")}`);
    return value === true ? flag : `${flag} ${value}`;
  });
}

function listing({ file, before, after }) {
  if (after === undefined) return fenced(file.split(".").at(-1), linesOf(before));
  const [old, changed] = [before, after].map((text) => `${text.trimEnd()}\n`);
  return fenced("diff", structuredPatch(file, file, old, changed, "", "", { context: 1000 }).hunks[0].lines);
}

/** A rule that only reports is shown alone where other rules would edit its example. */
export function exampleOptions({ id, example: { file, before, after, options } }) {
  return after === undefined && run(file, before, options).text !== before ? { ...options, select: [id] } : options;
}

function entry({ id, summary, reason, example }) {
  const options = exampleOptions({ id, example });
  const reports = (example.toolFlags ? [] : run(example.file, example.before, options).findings)
    .filter(({ status }) => status !== "fixed")
    .map(({ line, status, message }) => `- Line ${line}, **${status}**: ${prose(message)}`);
  const command = ["opaquify", ...flagsFor(options), example.toolFlags ?? [], example.file].flat().join(" ");
  const parts = [`### ${id}`, prose(summary), prose(reason), `\`${command}\``, listing(example), reports.join("\n")];
  return parts.filter(Boolean).join("\n\n");
}

function overview(rules) {
  const row = ({ id, summary, minLlvm }) =>
    `| [${id}](#${id}) | ${prose(summary).replaceAll("|", "\\|")} | ${minLlvm} |`;
  return ["| Rule | What it does | From |", "|---|---|---|", ...rules.map(row)].join("\n");
}

/** The text of docs/rules.md, from the rules of each family. */
export function ruleReference(rulesOf) {
  const sections = Object.entries(FAMILIES).flatMap(([family, title]) => {
    const rules = rulesOf(family);
    return [`## ${title}`, overview(rules), ...rules.map(entry)];
  });
  return `${[INTRODUCTION, ...sections].join("\n\n")}\n`;
}
