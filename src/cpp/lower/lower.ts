/** Lowers an item of a file, a macro by itself, or the call around a name. */
import { checkNesting } from "../../engine/limits.js";
import type { Item } from "../syntax/declarations.js";
import {
  commaAfter,
  opensValue,
  readDeclarator,
  readFunctionHead,
  readSpecifiers,
  skipTemplateHeads,
} from "../syntax/declarators.js";
import { expandMacros, type MacroLookup } from "../syntax/macros.js";
import type { ExpressionParser } from "../syntax/parser.js";
import type { Macro } from "../syntax/source-file.js";
import { altered, angleCloserOf, type CodeToken, closerOf, inFrame, isQualified, nestingOf } from "../syntax/tokens.js";
import { configurationsOf } from "./configurations.js";
import { buildGraph } from "./graph.js";
import { StatementReader } from "./statements.js";
import type { Body, Extent, Statement } from "./tree.js";

/** What lowering needs to know of the project. */
export interface Environment {
  readonly parser: ExpressionParser;
  readonly macros: MacroLookup;
  neverReturns(name: string): boolean;
}

/** With too many configurations to lower them all, each is a fragment: none of them shows all that may happen. */
export function lowerItem(item: Item, environment: Environment): Body[] {
  const { configurations, isComplete } = configurationsOf(item);
  return configurations.map(({ tokens, releases }) =>
    build(
      { item, tokens: expandMacros(tokens, environment.macros), releases, isFragment: !isComplete },
      environment,
      readItem,
    ),
  );
}

function readItem(reader: StatementReader): Statement {
  const { item, tokens } = reader.body;
  if (item.form === "function") return reader.readFunction();
  if (item.form === "other") return reader.sequence(0, tokens.length);
  const variables = initializers(reader);
  const isFunction =
    variables.length === 0 && readFunctionHead(tokens, skipTemplateHeads(tokens, 0), tokens.length)?.type.name;
  return isFunction ? reader.readFunction() : reader.block(variables, 0, tokens.length);
}

/** A macro's body by itself, in which a parameter may be any expression. */
export function lowerMacro(macro: Macro, environment: Environment): Body {
  const { file, start, end } = macro;
  const frame = { file, expansion: { macro } };
  const written = macro.body.map((token) => inFrame(token, frame));
  const tokens = written.flatMap((token, index): CodeToken | [] => {
    if (token.text === "#" || token.text === "##" || written[index - 1]?.text === "##") return [];
    return written[index + 1]?.text === "##" ? altered(token, { isPasted: true }) : token;
  });
  const scope = { path: [], access: "public", isInternal: false, hasCLinkage: false };
  const item: Item = { file, start, end, scope, form: "other" };
  const releases = file.branches.releasesAt(start);
  return build({ item, tokens, releases, isFragment: true }, environment, (reader) =>
    reader.sequence(0, tokens.length),
  );
}

/** The call around a name in code that was not understood as a whole. */
export function lowerAround(body: Body, at: number, environment: Environment): Body {
  const { first, last } = postfixAround(body, at);
  return build({ ...body, isFragment: true }, environment, (reader) =>
    reader.block(
      [reader.holding("expression", reader.expressions.read(first, last + 1), "other", { first, last })],
      first,
      last + 1,
    ),
  );
}

const OPENERS = new Map(Object.entries({ ")": "(", "]": "[", ">": "<" }));

/** The chain of calls and member accesses around a name, up to the end of its own arguments. */
function postfixAround(body: Body, at: number): Extent {
  const { tokens } = body;
  const isWord = (index: number) =>
    tokens[index]?.kind === "word" && !/^(?:return|else|if|while)$/.test(tokens[index].text);
  const openerOf = (close: number, open: string) => {
    const closes = (index: number) =>
      (open === "<" ? angleCloserOf(tokens, index) : closerOf(tokens, index, close + 1)) === close;
    let index = close - 1;
    while (index >= 0 && !(tokens[index]?.text === open && closes(index))) index--;
    return index;
  };
  let first = at;
  while (isQualified(tokens, first)) {
    let index = first - 2;
    for (let open = OPENERS.get(tokens[index]?.text ?? ""); open; open = OPENERS.get(tokens[index]?.text ?? "")) {
      first = Math.max(0, openerOf(index, open));
      index = first - 1;
    }
    if (!isWord(index)) break;
    first = index;
  }
  if (tokens[first - 1]?.text === "new") first--;
  return { first, last: tokens[at + 1]?.text === "(" ? Math.min(closerOf(tokens, at + 1), tokens.length - 1) : at };
}

function build(
  { item, tokens, releases, isFragment }: Pick<Body, "item" | "tokens" | "releases" | "isFragment">,
  { parser, neverReturns }: Environment,
  read: (reader: StatementReader) => Statement,
): Body {
  let depth = 0;
  for (const token of tokens) {
    depth = Math.max(0, depth + nestingOf(token));
    checkNesting(depth);
  }
  const parts = {
    locals: new Map(),
    mentions: new Array(tokens.length),
    steps: [],
    unknowns: [],
    blocks: [],
    backEdges: [],
  };
  // The reader fills in the rest, which refers back to the body.
  const body = { item, tokens, releases, isFragment, ...parts } as unknown as Body;
  const reader = new StatementReader(body, parser);
  body.main = reader.callable;
  body.root = read(reader);
  buildGraph(body, neverReturns);
  return body;
}

/** The initializers of a declaration of members or globals. */
function initializers(reader: StatementReader): Statement[] {
  const { tokens } = reader.body;
  const end = tokens.at(-1)?.text === ";" ? tokens.length - 1 : tokens.length;
  const specifiers = readSpecifiers(tokens, skipTemplateHeads(tokens, 0), end);
  const statements: Statement[] = [];
  const isAfterClass = tokens[specifiers?.next ?? 0]?.text === "{";
  const from = isAfterClass ? closerOf(tokens, specifiers?.next ?? 0) + 1 : (specifiers?.next ?? end);
  for (let index = from; specifiers && index < end; index = commaAfter(tokens, index, end) + 1) {
    const { name, nameAt, qualifier, next } = readDeclarator(tokens, index, end, specifiers.type);
    const opener = tokens[next]?.text ?? "";
    const isVariable = /^[={]$/.test(opener) || (opener === "(" && opensValue(tokens, next));
    if (name && isVariable) {
      statements.push(
        reader.initializer({ first: nameAt - 2 * qualifier.length, last: nameAt }, next, commaAfter(tokens, next, end)),
      );
    }
  }
  return statements;
}
