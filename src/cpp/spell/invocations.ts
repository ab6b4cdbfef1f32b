/** The places that have to change together with a macro. */
import { OPAQUE_BY_DEFAULT } from "../../engine/options.js";
import { type Project, query } from "../index/project.js";
import { offsetsOfWord } from "../index/words.js";
import { isInsideApi } from "../occurrences.js";
import { expansionsOf } from "../resolve/mentions.js";
import type { Macro } from "../syntax/source-file.js";

/** The offsets of a macro's name in its definition and in its invocations, if each of those is visited as a site. */
export const spellingsOf = query((project: Project, macro: Macro): number[] => {
  const { file, name, parameters, isVariadic } = macro;
  const items = parameters && !isVariadic && /\.(?:c|cc|cpp|cxx)$/.test(file.path) && expansionsOf(project, macro);
  if (!items || items.some((item) => item.file !== file)) return [];
  const invoked = new Set(
    items
      .flatMap((item) => project.bodiesOf(item))
      .filter((body) => !isInsideApi(project, body))
      .filter(({ releases, isFragment }) => !isFragment && releases.some((release) => release >= OPAQUE_BY_DEFAULT))
      .flatMap(({ tokens }) => tokens.flatMap(({ frame, anchor }) => (frame.expansion?.macro === macro ? anchor : []))),
  );
  const isUndefinition = (offset: number) => /#\s*undef\s+$/.test(file.text.slice(Math.max(0, offset - 20), offset));
  const [own, ...others] = offsetsOfWord(file.text, name).filter((offset) => !isUndefinition(offset));
  const isWhole = others.length === invoked.size && others.every((offset) => invoked.has(offset));
  return own !== undefined && file.macroAt(own) === macro && isWhole ? [own, ...others] : [];
});
