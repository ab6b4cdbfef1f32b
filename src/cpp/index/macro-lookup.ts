import { UNEXPANDED } from "../../llvm/library.js";
import { obtain } from "../../text/groups.js";
import type { MacroLookup } from "../syntax/macros.js";
import type { Macro, SourceFile } from "../syntax/source-file.js";

const NONE: readonly Macro[] = [];

/** The macros of a file. `known` defines LLVM's own, and `names` holds at least those of all these files. */
export function macrosIn(
  file: SourceFile,
  visible: ReadonlySet<SourceFile>,
  known: SourceFile,
  names: ReadonlySet<string>,
): MacroLookup {
  const included = new Map<string, readonly Macro[]>();
  const findIncluded = (name: string) => {
    const found: Macro[] = [];
    for (const header of visible)
      for (const macro of (header !== file && header.macros.get(name)) || NONE)
        if (macro.undefinedAt === Infinity) found.push(macro);
    return found;
  };
  return (name, offset) => {
    if (!names.has(name)) return NONE;
    if (UNEXPANDED.has(name)) return known.macros.get(name) ?? NONE;
    const own = file.macros.get(name)?.filter(({ end, undefinedAt }) => end <= offset && offset < undefinedAt) ?? NONE;
    const latest = own.at(-1);
    if (latest && file.branches.accompanies(latest.start, offset)) return [latest];
    const others = obtain(included, name, findIncluded);
    return known.macros.get(name) ?? (latest ? [...own, ...others] : others);
  };
}
