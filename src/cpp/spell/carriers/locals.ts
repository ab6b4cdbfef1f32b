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
import { addParameter, declareAtTop } from "./parameters.js";
import { CARRIERS, type Plan, Stuck } from "./plan.js";

export function besideLocal(plan: Plan, read: Name, local: Local, edges: readonly Edge[]): Phrase {
  const { project } = plan;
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
  const text = nameFor(plan, local.name, body, `${local.name} ${tokenAt(body, local.at).anchor}`);
  const phrase = compose([{ beside: local, text }], "Type");
  const writes = edges.flatMap((edge) =>
    edge.via === "local" && edge.write ? { write: edge.write, value: edge.to } : [],
  );
  const initial = writes.find(({ write }) => write === declared);
  if (!isParameter) declare(plan, declared, text, initial?.value, blame);
  else if (edges.some(({ via }) => via === "argument")) addParameter(plan, local, text, blame);
  else declareAtTop(plan, local, text, blame);
  for (const { write, value } of writes) {
    if (write === declared || plan.served.has(write)) continue;
    plan.served.add(write);
    const placement = placementOf(project, write as Assignment);
    if (!placement)
      throw new Stuck({
        ...blame,
        at: placeOf(write as Assignment),
        obstacle: "no statement can be put beside this assignment",
      });
    const given = plan.typeBeside(value, placement, write as Assignment);
    if (given && given.text !== text)
      plan.addStatement(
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

function declare(plan: Plan, declared: Declared, name: string, value: Node | undefined, blame: Gap): void {
  const { project } = plan;
  const { local, statement } = declared;
  const { body } = local.callable;
  const key = value ? declared : local;
  if (plan.served.has(key) || plan.served.has(declared)) return;
  plan.served.add(key);
  const first = statement && tokenAt(body, statement.first);
  const end = statement && closeMarks(tokenAt(body, statement.last)).at(-1)?.offset;
  const isWritten = first && !first.frame.expansion && statement.parent?.kind === "block" && end !== undefined;
  if (!isWritten || (value && declared.value && !statementStarting(declared.value)))
    throw new Stuck({ ...blame, obstacle: "no declaration can be put beside its own" });
  const placement = { statement, start: first.start, end, isAfter: false };
  const given = value && declared.value && plan.typeBeside(value, placement, declared.value);
  const mayInitialize = body.item.file.isC || mayDeclareBefore(body, statement);
  const initializer = given ? ` = ${given.text}` : mayInitialize ? ` = ${nullIn(project, body.item.file)}` : "";
  const code = `${declarationOf(project, "Type", name, body.item, plan.dialect.api)}${initializer};`;
  const message = `Added \`${name}\`, which keeps what \`${local.name}\` points to.`;
  plan.addStatement(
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

function nameFor(plan: Plan, name: string, body: Body, claimant: string): string {
  const wanted = typeNameFor(name, plan.dialect.api, isSnakeFile(plan.project, body.item.file));
  return freshName(plan.project, wanted, body.item, claimant, (each) => isUsedIn(plan.project, body, each));
}
