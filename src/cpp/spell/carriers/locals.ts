/** Keeps what a local points to in a second local, which is set wherever the first is. */
import {
  type Assignment,
  type Body,
  type Declared,
  type Local,
  type Name,
  placeOf,
  placeOfToken,
  tokenAt,
} from "../../lower/tree.js";
import { isScalar } from "../../resolve/classes.js";
import { typeOfLocal } from "../../resolve/meaning.js";
import { type Gap, gapAt } from "../../solve/gaps.js";
import type { Edge, Node } from "../../solve/nodes.js";
import { closeMarks } from "../../syntax/tokens.js";
import { declarationOf, mayDeclareBefore, nullIn } from "../declarations.js";
import { freshName, isSnakeFile, isUsedIn, typeNameFor } from "../names.js";
import { compose, type Phrase } from "../phrases.js";
import { placementOf, statementStarting } from "../placement.js";
import { CARRIERS, type Draft, Stuck } from "./draft.js";
import { addParameter } from "./parameters.js";

export function besideLocal(draft: Draft, read: Name, local: Local, edges: readonly Edge[]): Phrase {
  const { project } = draft;
  const { body } = read;
  const isParameter = local.position !== undefined;
  const owner = body.item.defines?.name;
  const blame = gapAt(isParameter ? "callers differ" : "writers differ", read, {
    at: placeOfToken(body, local.at),
    name: local.name,
    owner,
  });
  const type = typeOfLocal(project, local);
  const [declared, other] = local.declarations;
  const isPlain =
    declared &&
    !other &&
    !local.isStatic &&
    !type.isReference &&
    (isScalar(type) || type.name === "") &&
    read.callable === local.callable;
  if (!isPlain || edges.some((edge) => edge.via !== "argument" && (edge.via !== "local" || !edge.write)))
    throw new Stuck({ ...blame, obstacle: "it is written in a way that a second variable cannot follow" });
  const text = nameFor(draft, local.name, body, `${local.name} ${tokenAt(body, local.at).anchor}`);
  const phrase = compose([{ beside: local, text }], "Type");
  const writes = edges.flatMap((edge) =>
    edge.via === "local" && edge.write ? { write: edge.write, value: edge.to } : [],
  );
  const initial = writes.find(({ write }) => write === declared);
  if (isParameter)
    addParameter(
      draft,
      local,
      text,
      edges.some(({ via }) => via === "argument"),
      blame,
    );
  else declare(draft, declared, text, initial?.value, blame);
  for (const { write, value } of writes) {
    if (write === declared || draft.served.has(write)) continue;
    draft.served.add(write);
    const placement = placementOf(project, write as Assignment);
    if (!placement)
      throw new Stuck({
        ...blame,
        at: placeOf(write as Assignment),
        obstacle: "no statement can be put beside this assignment",
      });
    const given = draft.typeBeside(value, placement, write as Assignment);
    if (given && given.text !== text)
      draft.addStatement(
        CARRIERS.local,
        `assign ${text}`,
        body,
        placement,
        `${text} = ${given.text};`,
        `Set \`${text}\` beside its pointer.`,
        blame,
        0,
      );
  }
  return phrase;
}

function declare(draft: Draft, declared: Declared, name: string, value: Node | undefined, blame: Gap): void {
  const { project } = draft;
  const { local, statement } = declared;
  const { body } = local.callable;
  const key = value ? declared : local;
  if (draft.served.has(key) || draft.served.has(declared)) return;
  draft.served.add(key);
  const first = statement && tokenAt(body, statement.first);
  const end = statement && closeMarks(tokenAt(body, statement.last)).at(-1)?.offset;
  const isWritten = first && !first.frame.expansion && statement.parent?.kind === "block" && end !== undefined;
  if (!isWritten || (value && declared.value && !statementStarting(declared.value)))
    throw new Stuck({ ...blame, obstacle: "no declaration can be put beside its own" });
  const placement = { statement, start: first.start, end, isAfter: false };
  const given = value && declared.value && draft.typeBeside(value, placement, declared.value);
  const mayInitialize = body.item.file.isC || mayDeclareBefore(body, statement);
  const initializer = given ? ` = ${given.text}` : mayInitialize ? ` = ${nullIn(project, body.item.file)}` : "";
  const code = `${declarationOf(project, "Type", name, body.item, draft.dialect.api)}${initializer};`;
  const message = `Added \`${name}\`, which keeps what \`${local.name}\` points to.`;
  draft.addStatement(
    CARRIERS.local,
    `${given ? "initialize" : "declare"} ${name}`,
    body,
    placement,
    code,
    message,
    blame,
    0,
    given ? `declare ${name}` : undefined,
  );
}

function nameFor(draft: Draft, name: string, body: Body, claimant: string): string {
  const wanted = typeNameFor(name, draft.dialect.api, isSnakeFile(draft.project, body.item.file));
  return freshName(draft.project, wanted, body.item, claimant, (each) => isUsedIn(draft.project, body, each));
}
