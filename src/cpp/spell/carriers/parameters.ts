/** Passes what a parameter points to in a second parameter, which every declaration and caller gains. */
import { type Callable, type Local, placeOf, type Statement, tokenAt } from "../../lower/tree.js";
import { callersOf, isVirtual, redeclarationsOf } from "../../resolve/call-graph.js";
import { areNamesakes, ownerOf } from "../../resolve/classes.js";
import { usesLlvm } from "../../resolve/dialect.js";
import { typeOfLocal } from "../../resolve/meaning.js";
import { namesakesOf } from "../../resolve/mentions.js";
import { type Gap, gapAt } from "../../solve/gaps.js";
import { alongside, during } from "../../solve/legs.js";
import { nodeAt } from "../../solve/nodes.js";
import { POINTEE } from "../../solve/paths.js";
import type { Item } from "../../syntax/declarations.js";
import { findOutside } from "../../syntax/tokens.js";
import { declarationOf, isPublicHeader, nullIn } from "../declarations.js";
import { editorAt } from "../edits.js";
import { keeps } from "../keeps.js";
import { positionOf } from "../names.js";
import { print } from "../print.js";
import { CARRIERS, knowsType, type Plan, Stuck } from "./plan.js";

/** The first statement of a function, before which the local for a parameter's pointee goes. */
function openingOf({ body, lambda }: Callable): { statement: Statement; start: number } | undefined {
  const block = body.root.kind === "block" ? body.root.statements.at(-1) : undefined;
  const [statement] = block?.kind === "block" && !lambda ? block.statements : [];
  return statement && { statement, start: tokenAt(body, statement.first).anchor };
}

const declarationId = (name: string): string => `declare ${name}`;

/** A parameter that is assigned to before it is read needs only a local. */
export function declareAtTop(plan: Plan, local: Local, name: string, blame: Gap): void {
  if (plan.served.has(local)) return;
  plan.served.add(local);
  const { project } = plan;
  const { body } = local.callable;
  const { item } = body;
  const opening = openingOf(local.callable);
  if (!opening || !item.file.branches.accompanies(opening.start, item.start))
    throw new Stuck({ ...blame, obstacle: "no declaration can be put beside its own" });
  const code = `${declarationOf(project, "Type", name, item, plan.dialect.api)} = ${nullIn(project, item.file)};`;
  const message = `Added \`${name}\`, which keeps what \`${local.name}\` points to.`;
  const placement = { ...opening, end: opening.start, isAfter: false };
  plan.addStatement(CARRIERS.local, declarationId(name), body, placement, code, message, blame, -2);
}

export function addParameter(plan: Plan, local: Local, name: string, blame: Gap): void {
  const { project } = plan;
  const {
    callable,
    position = 0,
    declarations: [declared],
  } = local;
  const { body } = callable;
  const { api } = plan.dialect;
  const stuck = (obstacle: string, at = blame.at) => new Stuck({ ...blame, obstacle, at });
  if (plan.served.has(declared)) return;
  plan.served.add(declared);
  const definition = callable.lambda ? undefined : body.item.defines;
  const { found, shortfall } = callersOf(project, callable);
  if (shortfall) throw new Stuck(gapAt("parameter", blame.expr, { ...blame, kind: "parameter", shortfall }));
  const declarations = definition ? redeclarationsOf(project, definition) : [];
  const exported = declarations.find(
    ({ item }) => item !== body.item && isPublicHeader(project.sources.relativeToRoot(item.file.path)),
  );
  if (definition && isVirtual(project, definition)) throw stuck("it is virtual, so its signature stays");
  const isC = ({ file, start, end, scope }: Item) =>
    scope.hasCLinkage || /\bextern\s*"C"/.test(file.text.slice(start, end));
  if (exported && (body.item.file.isC || isC(exported.item)))
    throw stuck("a public header declares it with C linkage, so its signature stays");
  const isOverloaded =
    definition &&
    namesakesOf(project, definition).found.some(
      (each) => areNamesakes(project, each, definition) && !declarations.includes(each),
    );
  const inherits =
    definition &&
    ownerOf(project, definition)?.members?.some(({ kind, name: own }) => kind === "alias" && own === definition.name);
  if (
    isOverloaded ||
    inherits ||
    found.some(({ isSure }) => !isSure) ||
    declarations.filter(({ item }) => item.defines).length > 1
  )
    throw stuck("it is overloaded, or a call may mean another function");
  if (
    callable.parameters.length === 0 ||
    declarations.some(({ parameters }) => parameters?.[position]?.hasDefault) ||
    callable.defaults[position]
  )
    throw stuck("it has a default argument");
  const heads =
    declarations.length > 0
      ? declarations.map(({ parameters, item }) => ({
          token: parameters?.[position]?.first,
          item,
          isNamed: parameters?.[position]?.name !== "",
        }))
      : [{ token: tokenAt(body, declared?.first ?? 0), item: body.item, isNamed: true }];
  for (const { token, item, isNamed: hasName } of heads) {
    const { tokens = [], parameterList } = project.bodiesOf(item)[0] ?? {};
    const head = tokens.slice(0, findOutside(tokens, 0, tokens.length, "{"));
    // An attribute such as `format` or `nonnull` counts the parameters.
    const hasNumber = head.some(
      ({ kind }, index) =>
        kind === "number" && !(parameterList && parameterList.first <= index && index <= parameterList.last),
    );
    if (
      !token ||
      token.frame.expansion ||
      hasNumber ||
      !knowsType(project, item.file) ||
      !usesLlvm(project, item.file) ||
      project.bodiesOf(item).length > 1
    )
      throw stuck("one of its declarations cannot be given a parameter");
    const text = `${declarationOf(project, "Type", hasName ? name : "", item, api).trim()}, `;
    const note = item === exported?.item ? " This changes a public header." : "";
    const message = `Added the parameter \`${name}\`, which says what \`${local.name}\` points to.${note}`;
    plan.add(
      CARRIERS.parameter,
      "parameter",
      { file: item.file, offset: token.start },
      message,
      [{ path: item.file.path, start: token.start, end: token.start, text }],
      blame,
    );
  }
  // Another site may have asked for a local of the same name.
  const start = openingOf(callable)?.start;
  if (start !== undefined) {
    const replaces = `${declarationId(name)} ${start} ${body.item.file.path}`;
    plan.changes.set(`for ${replaces}`, {
      id: `for ${replaces}`,
      rule: CARRIERS.parameter,
      path: body.item.file.path,
      offset: start,
      message: "",
      edits: [],
      replaces,
    });
  }
  const path = typeOfLocal(project, local).kind === "type" ? (["pointee"] as const) : POINTEE;
  for (const { call } of found) {
    const argument = call.args[position];
    const editor = editorAt(call.body, call.open);
    if (!argument || editor.frame.expansion || call.body.isFragment)
      throw stuck("this call of it is made by a macro", placeOf(call));
    const at = positionOf(argument, api);
    const phrase = plan.provideEagerly(
      nodeAt(project, argument, path),
      (each) =>
        [during(call), ...alongside(call)].every((leg) => keeps(project, each, leg)) &&
        print(project, each, at) !== undefined,
    );
    const text = phrase ? (print(project, phrase, at) as string) : nullIn(project, call.body.item.file);
    const edit = { ...editor.insertArgument(call.args, argument, text), rank: -5 };
    plan.add(
      CARRIERS.parameter,
      "argument",
      { file: editor.file, offset: edit.start },
      `Passed \`${text}\` for \`${name}\`.`,
      [edit],
      blame,
    );
  }
}
