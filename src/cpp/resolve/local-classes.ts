/** A class that a function defines is in no outline, yet it may override a method. */
import { query } from "../index/project.js";
import { placeOf, type Unknown } from "../lower/tree.js";
import type { Declaration, Item } from "../syntax/declarations.js";
import { isMember } from "./classes.js";
import { audienceOf, type Blindness, FOR_ALL, itemsMentioning } from "./mentions.js";

/** Text without this spells no class that has a base. */
const MAY_DERIVE = /\b(?:struct|class)\b[^;{}]*:/;

const isClass = ({ words }: Unknown): boolean => words.has("struct") || words.has("class");

/** Where such a class mentions a member's name. */
export const localClassNaming = query((project, member: Declaration): Blindness | undefined => {
  const { name } = member;
  if (!isMember(project, member)) return undefined;
  const mayHold = ({ file, start, end }: Item) => {
    const text = file.text.slice(start, end);
    // Without the name, it was found through a macro.
    return !file.isC && (MAY_DERIVE.test(text) || !text.includes(name));
  };
  const found = itemsMentioning(project, [name], audienceOf(project, member), FOR_ALL)
    .found.filter(mayHold)
    .flatMap((item) => project.bodiesOf(item))
    .flatMap(({ unknowns }) => unknowns)
    .find((each) => isClass(each) && each.words.has(name));
  return found && { why: "unparsed", at: placeOf(found) };
});
