/** One small function that asks an alloca or a global for its type, for values that may be either. */
import type { Change } from "../../engine/changes.js";
import { lineStartOf, previousLineOf } from "../../text/lines.js";
import type { Project } from "../index/project.js";
import type { Body } from "../lower/tree.js";
import type { Item } from "../syntax/declarations.js";
import { declarationOf } from "./declarations.js";
import { newlineNear } from "./edits.js";
import { type Api, isSnakeFile, llvmName } from "./names.js";

const withoutSpaces = (text: string): string => text.replace(/\s+/g, "");

function definition(project: Project, name: string, item: Item, api: Api, isHeader: boolean): string {
  const indent = /\{\r?\n([ \t]+)\S/.exec(item.file.text)?.[1] ?? "  ";
  const [value, slot] = api === "c" || /^[a-z]+_/.test(name) ? ["value", "slot"] : ["V", "Slot"];
  const head = `${isHeader ? "static inline" : "static"} ${declarationOf(project, "Type", name, item, api)}(${declarationOf(project, "Value", value, item, api)}) {`;
  const word = (each: string) => llvmName(project, each, item);
  const lines =
    api === "c"
      ? [`return LLVMIsAAllocaInst(${value}) ? LLVMGetAllocatedType(${value}) : LLVMGlobalGetValueType(${value});`]
      : [
          `if (auto *${slot} = ${word("dyn_cast")}<${word("AllocaInst")}>(${value}))`,
          `${indent}return ${slot}->getAllocatedType();`,
          `return ${word("cast")}<${word("GlobalValue")}>(${value})->getValueType();`,
        ];
  return [head, ...lines.map((line) => indent + line), "}", "", ""].join(newlineNear(item.file.text, item.start));
}

/** The helper's name, and the change that defines it before all functions of a body's file unless it is there already. */
export function helperFor(
  project: Project,
  { item: { file } }: Body,
  api: Api,
  rule: string,
): { name: string; change?: Change } | undefined {
  const { items, declarations } = project.outline(file);
  const first = items.find(({ form }) => form === "function");
  let outermost = first?.scope.owner;
  while (outermost?.item.scope.owner) outermost = outermost.item.scope.owner;
  const item = outermost?.item ?? first;
  const isSeenByAll =
    item &&
    items.every(
      (each) =>
        each.form !== "function" || item.scope.path.every((segment, index) => each.scope.path[index] === segment),
    );
  if (!item || !isSeenByAll || !file.branches.accompanies(item.start, file.text.length)) return undefined;
  const isHeader = /\.(?:h|hh|hpp|hxx|inc)$/.test(file.path);
  const stem = api === "c" || isSnakeFile(project, file) ? "pointee_type_of" : "getPointeeType";
  for (let number = 1; ; number++) {
    const name = number === 1 ? stem : `${stem}${number}`;
    const text = definition(project, name, item, api, isHeader);
    const existing = declarations.find((each) => each.name === name);
    if (
      existing?.item === first &&
      first &&
      withoutSpaces(file.text.slice(first.start, first.end)) === withoutSpaces(text)
    )
      return { name };
    if ([...project.visibleFrom(file)].some((each) => each.text.includes(name))) continue;
    // A comment above the first function belongs to it.
    let start = lineStartOf(file.text, item.start);
    if (file.text.slice(start, item.start).trim() !== "") return undefined;
    while (start > 0 && /^\s*(?:\/\/|\/?\*)/.test(file.text.slice(previousLineOf(file.text, start), start)))
      start = previousLineOf(file.text, start);
    const { path } = file;
    const message = `Added \`${name}\`, which asks an alloca or a global for its type.`;
    return {
      name,
      change: {
        id: `helper ${api} ${path}`,
        rule,
        path,
        offset: item.start,
        message,
        edits: [{ path, start, end: start, text }],
      },
    };
  }
}
