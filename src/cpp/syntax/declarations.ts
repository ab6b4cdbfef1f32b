/** What a file declares, as plain data. */
import { wordSet } from "../../llvm/words.js";
import { tokensOf } from "../../text/c-lexer.js";
import type { Range } from "../../text/ranges.js";
import {
  commaAfter,
  opensValue,
  readDeclarator,
  readFunctionHead,
  readName,
  readParameters,
  readSpecifiers,
  readType,
  skipTemplateHeads,
  type TypeName,
  UNNAMED,
} from "./declarators.js";
import type { SourceFile } from "./source-file.js";
import { type CodeToken, closerOf, inFrame } from "./tokens.js";

export interface Scope {
  /** The namespaces and classes around it. */
  readonly path: readonly string[];
  readonly owner?: Declaration;
  readonly access: string;
  /** Whether it is in an anonymous namespace. */
  readonly isInternal: boolean;
  readonly hasCLinkage: boolean;
}

/** A stretch of a file that is lowered as one. */
export interface Item extends Range {
  readonly file: SourceFile;
  readonly scope: Scope;
  readonly form: "function" | "declaration" | "other";
  /** For an item that a macro makes. */
  readonly tokens?: readonly CodeToken[];
  /** The function that it defines. */
  defines?: Declaration;
}

export interface DeclaredParameter {
  readonly name: string;
  readonly type: TypeName;
  readonly first: CodeToken;
  readonly hasDefault: boolean;
  readonly isPack: boolean;
}

export interface Declaration {
  readonly kind: "class" | "function" | "variable" | "alias" | "constant";
  readonly name: string;
  /** The namespaces and classes that it belongs to. */
  readonly scope: readonly string[];
  readonly item: Item;
  readonly token: CodeToken;
  readonly keywords: readonly string[];
  /** A variable's, a function's result, or what an alias stands for. */
  readonly type?: TypeName;
  readonly parameters?: readonly DeclaredParameter[];
  readonly hasInitializer?: boolean;
  /** Only a class's definition has these. */
  readonly bases?: readonly TypeName[];
  readonly members?: Declaration[];
  /** Whether a base is not public. */
  readonly hidesBase?: boolean;
  readonly templateParameters?: readonly string[];
  /** For an alias: the class that the same declaration defines. */
  readonly target?: Declaration;
}

export interface Outline {
  /** In order. */
  readonly items: Item[];
  readonly declarations: Declaration[];
  /** The namespaces that the file opens or uses. */
  readonly namespaces: Set<string>;
  readonly usings: { readonly namespace: string; readonly item: Item }[];
}

/** A range stands for the parameters in it. */
type Details = Partial<Omit<Declaration, "parameters">> & {
  readonly parameters?: readonly DeclaredParameter[] | Range;
};

const NO_KEYWORDS: readonly string[] = [];
const TRAILING_KEYWORDS = wordSet("const override final delete default");

/** Declarations by the hundred thousand are never asked about, so parameters are read on demand where the text spells them. */
class Declared implements Declaration {
  readonly name: string;
  readonly scope: readonly string[];
  readonly keywords: readonly string[];
  readonly type: TypeName | undefined;
  readonly hasInitializer: boolean | undefined;
  readonly bases: readonly TypeName[] | undefined;
  readonly hidesBase: boolean | undefined;
  readonly members: Declaration[] | undefined;
  readonly templateParameters: readonly string[] | undefined;
  readonly target: Declaration | undefined;
  private list: Details["parameters"];

  constructor(
    readonly kind: Declaration["kind"],
    readonly item: Item,
    readonly token: CodeToken,
    details: Details,
  ) {
    this.name = details.name ?? token.text;
    this.scope = details.scope ?? item.scope.path;
    this.keywords = details.keywords ?? NO_KEYWORDS;
    this.type = details.type;
    this.hasInitializer = details.hasInitializer;
    this.bases = details.bases;
    this.hidesBase = details.hidesBase;
    this.members = details.members;
    this.templateParameters = details.templateParameters;
    this.target = details.target;
    this.list = details.parameters;
  }

  get parameters(): readonly DeclaredParameter[] | undefined {
    if (this.list && "start" in this.list) {
      const { frame } = this.token;
      const written = tokensOf(frame.file.text, this.list.start, this.list.end);
      const tokens = written
        .filter(({ kind }) => kind !== "comment" && kind !== "directive")
        .map((each) => inFrame(each, frame));
      this.list = parametersIn(tokens, 0, tokens.length - 1);
    }
    return this.list;
  }
}

function parametersIn(tokens: readonly CodeToken[], open: number, close: number): DeclaredParameter[] {
  return readParameters(tokens, open, close).map(({ name, type, first, hasDefault, isPack }) => ({
    name,
    type,
    hasDefault,
    isPack,
    first: tokens[first] as CodeToken,
  }));
}

/** Adds a declaration to an outline, and to its class. */
export function declare(
  outline: Outline,
  kind: Declaration["kind"],
  item: Item,
  token: CodeToken,
  details: Details,
): Declaration {
  const declaration = new Declared(kind, item, token, details);
  outline.declarations.push(declaration);
  item.scope.owner?.members?.push(declaration);
  return declaration;
}

const joined = (list: readonly string[], more: readonly string[]) => (more.length > 0 ? list.concat(more) : list);

/** Adds what the tokens of one item declare. `defined` is the class whose definition they hold. */
export function declarationsIn(
  tokens: readonly CodeToken[],
  item: Item,
  defined: Declaration | undefined,
  outline: Outline,
): void {
  const add = (kind: Declaration["kind"], at: number, details: Details): Declaration =>
    declare(outline, kind, item, tokens[at] as CodeToken, details);
  const from = skipTemplateHeads(tokens, 0);
  const end = tokens.at(-1)?.text === ";" ? tokens.length - 1 : tokens.length;
  const texts = tokens.map(({ text }) => text);
  if (texts[from] === "using") {
    const name = readName(tokens, texts[from + 1] === "namespace" ? from + 2 : from + 1, end);
    if (!name) return;
    if (texts[from + 1] !== "namespace") {
      add("alias", name.nameAt, { type: texts[name.next] === "=" ? readType(tokens, name.next + 1, end) : name.type });
      return;
    }
    for (const namespace of [...name.type.qualifier, name.type.name]) outline.namespaces.add(namespace);
    outline.usings.push({ namespace: name.type.name, item });
    return;
  }
  const brace = texts.indexOf("{");
  const isEnumeration = brace > 0 && item.form !== "function" && texts.slice(0, brace).includes("enum");
  if (defined || isEnumeration) {
    const type = { ...UNNAMED, name: defined ? defined.name || "(anonymous)" : "int" };
    const keywords = texts.slice(0, brace);
    if (isEnumeration && keywords.at(-1) !== "enum")
      add("alias", keywords.indexOf("enum") + (keywords.includes("class") ? 2 : 1), { type });
    readVariables(closerOf(tokens, brace) + 1, type, keywords);
    return;
  }
  const head = readFunctionHead(tokens, from, end);
  const isFunction = head && !texts.includes("typedef") && !opensValue(tokens, head.open);
  // Outside a class, only a definition or a qualified name goes without a type. Anything else is a call.
  if (head && head.type.name === "" && !item.scope.owner && head.qualifier.length === 0 && item.form !== "function")
    return;
  if (head && isFunction) {
    const range = { start: (tokens[head.open] as CodeToken).start, end: tokens[head.close]?.end ?? 0 };
    const isSpelled = !item.tokens && head.close < end && !item.file.branches.cuts(range);
    const parameters = isSpelled ? range : parametersIn(tokens, head.open, head.close);
    const trailing = texts.slice(head.close + 1, brace < 0 ? end : Math.max(brace, head.close));
    const arrow = trailing.indexOf("->");
    const type = arrow < 0 ? head.type : readType(tokens, head.close + arrow + 2, head.close + 1 + trailing.length);
    const added = trailing.filter((text) => TRAILING_KEYWORDS.has(text));
    const keywords = joined(head.keywords, from > 0 ? [...added, "template"] : added);
    // A friend is no member.
    const scope = keywords.includes("friend") ? item.scope.path.slice(0, -1) : item.scope.path;
    const declaration = add("function", head.nameAt, {
      name: head.name,
      scope: joined(scope, head.qualifier),
      type,
      parameters,
      keywords,
    });
    if (item.form === "function") item.defines = declaration;
    return;
  }
  const specifiers = readSpecifiers(tokens, from, end);
  if (!specifiers) return;
  const { type, keywords, last, next } = specifiers;
  if (next < end) readVariables(next, type, keywords);
  else if (keywords.some((keyword) => /^(?:class|struct|union)$/.test(keyword))) add("class", last, { keywords });

  function readVariables(first: number, base: TypeName, keywords: readonly string[]): void {
    for (let index = first; index < end; index = commaAfter(tokens, index, end) + 1) {
      const { name, nameAt, qualifier, type, next } = readDeclarator(tokens, index, end, base);
      if (!name) continue;
      const scope = joined(item.scope.path, qualifier);
      const hasInitializer = /^[=({]$/.test(texts[next] ?? "");
      add(keywords.includes("typedef") ? "alias" : "variable", nameAt, {
        type,
        keywords,
        scope,
        hasInitializer,
        target: defined,
      });
    }
  }
}

/** Whether its name is qualified, as that of a method which is defined outside its class is. */
export const isOutOfLine = ({ scope, item }: Declaration): boolean => scope.length > item.scope.path.length;

/** Whether it is a function with its body. */
export const isDefinition = (declaration: Declaration): boolean => declaration.item.defines === declaration;

export const isInUnion = ({ item }: Declaration): boolean => item.scope.owner?.keywords.includes("union") === true;
