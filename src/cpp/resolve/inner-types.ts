/** The type names that mean something of their own inside an item, whatever is declared outside it. */
import { type Project, query } from "../index/project.js";
import type { Item } from "../syntax/declarations.js";

const TEMPLATE_PARAMETER = /\b(?:class|typename)\b[\s.]*(\w+)\s*[,>=]/g;
const BLOCK_TYPE = /\b(?:using\s+(\w+)\s*=|typedef\b[^;]*?\b(\w+)\s*;|(?:struct|class|union)\s+(\w+)\s*(?:\{|:(?!:)))/g;

/** The text spares lowering each item whose types are asked about. A name too many only makes a class unknown. */
const namesIn = query((_, { file, start, end, form }: Item): readonly string[] => {
  const text = file.text.slice(start, end);
  const matches = [...text.matchAll(TEMPLATE_PARAMETER), ...(form === "function" ? text.matchAll(BLOCK_TYPE) : [])];
  return matches.flatMap((match) => match.slice(1).filter(Boolean));
});

/** Whether a name may be a template's parameter, or a type that a block declares. */
export function isInnerType(project: Project, item: Item, name: string): boolean {
  for (let { owner } = item.scope; owner; owner = owner.item.scope.owner)
    if (owner.templateParameters?.includes(name)) return true;
  return item.end > item.start && namesIn(project, item).includes(name);
}
