// Lists the files of rules/ in one module, so that a new rule needs no registration.
import { readdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const rules = new URL("../rules/", import.meta.url);

export default function writeRegistry() {
  const imports = [];
  const lists = [];
  const groups = readdirSync(rules, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  for (const { name: group } of groups) {
    const ids = readdirSync(new URL(group, rules))
      .filter((file) => file.endsWith(".ts"))
      .map((file) => file.slice(0, -".ts".length))
      .sort();
    const binding = (id) => `${group}_${id.replaceAll("-", "_")}`;
    imports.push(...ids.map((id) => `import ${binding(id)} from "./${group}/${id}.js";`));
    lists.push(`export const ${group}Rules = [${ids.map(binding).join(", ")}];`);
  }
  const all = `export const allRules = [${groups.map(({ name }) => `...${name}Rules`).join(", ")}];`;
  const families = `export const rulesByFamily = new Map<string, readonly { id: string }[]>([${groups.map(({ name }) => `["${name}", ${name}Rules]`).join(", ")}]);`;
  writeFileSync(new URL("registry.generated.ts", rules), [...imports, ...lists, all, families, ""].join("\n"));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeRegistry();
