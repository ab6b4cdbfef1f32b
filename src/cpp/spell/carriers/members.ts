/** Keeps what a member points to in a twin member, which is set wherever the first is. */

import { indentationAt } from "../../../text/lines.js";
import { isNamed, isNull, type Member, type Name, placeOf } from "../../lower/tree.js";
import { ancestry, isScalar, membersNamed, ownerOf } from "../../resolve/classes.js";
import { typeOf, variableOf } from "../../resolve/meaning.js";
import { audienceOf } from "../../resolve/mentions.js";
import { gapAt } from "../../solve/gaps.js";
import { type Node, nodeAt } from "../../solve/nodes.js";
import { hasFixedShape } from "../../solve/objects.js";
import { storesIntoVariable } from "../../solve/stores.js";
import { isInUnion } from "../../syntax/declarations.js";
import { declarationOf, isPublicHeader } from "../declarations.js";
import { newlineNear, restOfLine } from "../edits.js";
import { keeps } from "../keeps.js";
import { freshName, isSnakeFile, positionOf, typeNameFor } from "../names.js";
import { compose, type Phrase, phraseOf } from "../phrases.js";
import { placementOf } from "../placement.js";
import { print } from "../print.js";
import { quoted } from "../quoting.js";
import { CARRIERS, knowsType, type Plan, Stuck } from "./plan.js";

export function twin(plan: Plan, { path }: Node, read: Name | Member): Phrase {
  const { project } = plan;
  const variable = variableOf(project, read);
  if (!variable) throw new Stuck(gapAt("undeclared", read));
  const { item, token, name, type } = variable;
  const owner = ownerOf(project, variable);
  const blame = gapAt("writers differ", read, { at: { file: item.file, offset: token.start }, name });
  const stuck = (obstacle: string, at = blame.at) => new Stuck({ ...blame, obstacle, at });
  const here = phraseOf(project, read);
  if (isInUnion(variable)) throw stuck("it is in a union");
  if (!owner || variable.keywords.includes("static")) throw stuck("it is no member of an object");
  if (item.scope.access !== "private" && isPublicHeader(project.sources.relativeToRoot(item.file.path)))
    throw stuck("its class is in a public header");
  if (
    !here ||
    item.tokens ||
    !isScalar(typeOf(project, read)) ||
    type?.isArray ||
    !knowsType(project, item.file) ||
    hasFixedShape(project, owner)
  )
    throw stuck("a second member cannot be put beside it");
  const audience = audienceOf(project, variable);
  const wanted = typeNameFor(name, plan.dialect.api, isSnakeFile(project, item.file));
  const isUsed = (each: string) =>
    ancestry(project, owner).classes.some((base) => membersNamed(project, base, each).length > 0) ||
    project.sources.filesHolding(each, audience, 0).length > 0;
  const text = freshName(project, wanted, owner.item, name, isUsed);
  const twinOf = (phrase: Phrase) => {
    const last = phrase.parts.at(-1);
    return compose(
      [...phrase.parts.slice(0, -1), typeof last === "object" && "declaration" in last ? { ...last, text } : text],
      "Type",
      { reads: phrase.reads },
    );
  };
  if (plan.served.has(variable)) return twinOf(here);
  plan.served.add(variable);
  const source = item.file.text;
  const end = restOfLine(source, item.end);
  const isOwnLine =
    end !== undefined &&
    indentationAt(source, item.start).length === item.start - source.lastIndexOf("\n", item.start) - 1;
  const keyword = variable.keywords.includes("mutable") ? "mutable " : "";
  const initializer = variable.hasInitializer ? " = nullptr" : "";
  const code = `${isOwnLine ? newlineNear(source, item.end) + indentationAt(source, item.start) : " "}${keyword}${declarationOf(project, "Type", text, item, plan.dialect.api)}${initializer};`;
  const offset = isOwnLine ? end : item.end;
  plan.add(
    CARRIERS.member,
    "twin",
    blame.at,
    `Added \`${text}\`, which keeps what \`${name}\` points to.`,
    [{ path: item.file.path, start: offset, end: offset, text: code }],
    blame,
  );
  let isSet = false;
  for (const { at: write, value, isExact } of storesIntoVariable(project, variable, [], read)) {
    if (value && isNull(value) && isExact) continue;
    const target =
      write.kind === "assignment" && isExact && isNamed(write.target) && variableOf(project, write.target)
        ? phraseOf(project, write.target)
        : undefined;
    const placement = target && placementOf(project, write);
    const position = placement && { ...positionOf(write, plan.dialect.api), at: placement.statement.first };
    const isSameObject =
      target &&
      placement &&
      keeps(
        project,
        { ...target, parts: target.parts.slice(0, -1) },
        { body: write.body, from: placement.statement.step, to: write.step },
      );
    const left = position && isSameObject && print(project, twinOf(target), position);
    if (!left || !value) throw stuck(`its type cannot be kept beside the write in ${quoted(write)}`, placeOf(write));
    const given = plan.typeBeside(nodeAt(project, value, path), placement, write);
    isSet ||= given !== undefined && given.text !== left;
    if (given && given.text !== left)
      plan.addStatement(
        CARRIERS.member,
        `assign ${text}`,
        write.body,
        placement,
        `${left} = ${given.text};`,
        `Set \`${left}\` beside its pointer.`,
        blame,
        0,
      );
  }
  if (!isSet) throw stuck("none of its writes gives it a pointee");
  return twinOf(here);
}
