/** The bodies that a call may run, and the calls that may run a body. */

import { FRAMEWORK_HOOKS } from "../../llvm/classes.js";
import { type Project, query } from "../index/project.js";
import { type Call, type Callable, callOf, type Expr, isNamed, type Name, placeOf } from "../lower/tree.js";
import { type Declaration, isDefinition, isOutOfLine } from "../syntax/declarations.js";
import type { Place } from "../syntax/source-file.js";
import {
  ancestry,
  areNamesakes,
  type CppType,
  classAround,
  isMember,
  ownerOf,
  resolveType,
  UNKNOWN_TYPE,
} from "./classes.js";
import { localClassNaming } from "./local-classes.js";
import { declarationsMeantBy, objectOf, targetOf } from "./meaning.js";
import { type Blindness, mentionsOf, namesakesOf } from "./mentions.js";
import { qualifyingType } from "./names.js";

/** Why a set of bodies or of callers is not complete. */
export type Shortfall =
  | Blindness
  | { readonly why: "no body" | "no caller" | "implicit" | "overrides" }
  | { readonly why: "address taken"; readonly at: Place };

export interface Callees {
  readonly found: readonly Callable[];
  readonly shortfall: Shortfall | undefined;
}

export interface Callers {
  /** A call is not `isSure` if it may also be of another function of that name. */
  readonly found: readonly { readonly call: Call; readonly isSure: boolean }[];
  readonly shortfall: Shortfall | undefined;
}

const signatureOf = query((project, { parameters = [], item, keywords }: Declaration): string => {
  const types = parameters.map(({ type }) => resolveType(project, type, item));
  return types.map(({ name, pointers }) => `${name}${pointers}`).join() + (keywords.includes("template") ? "<>" : "");
});

/** Of some declarations, those of one function. A type may have two names, so a lone one of that arity is it too. */
function withSignatureOf(project: Project, declaration: Declaration, others: readonly Declaration[]): Declaration[] {
  const alike = others.filter(
    ({ kind, parameters }) => kind === "function" && parameters?.length === declaration.parameters?.length,
  );
  const own = alike.filter((each) => areNamesakes(project, each, declaration) && !each.item.defines);
  const isOverloaded =
    new Set(own.map((each) => signatureOf(project, each))).size > 1 ||
    alike.filter((each) => areNamesakes(project, each, declaration) && each.item.defines).length > 1 ||
    own.length === 0;
  return alike.filter(
    (each) =>
      signatureOf(project, each) === signatureOf(project, declaration) ||
      (!isOverloaded && !areNamesakes(project, each, declaration)) ||
      (!isOverloaded && each.item.file !== declaration.item.file),
  );
}

/** All declarations of one function, its definitions among them. */
export const redeclarationsOf = query((project, declaration: Declaration): Declaration[] => {
  const { found } = namesakesOf(project, declaration);
  return withSignatureOf(
    project,
    declaration,
    found.filter((each) => areNamesakes(project, each, declaration)),
  );
});

/** The declarations in a method's class and its bases that it may be, or override. */
function inheritedBy(project: Project, declaration: Declaration): Declaration[] {
  const owner = ownerOf(project, declaration);
  const classes = owner ? ancestry(project, owner).classes : [];
  return classes.flatMap(({ members = [] }) =>
    members.filter(
      ({ name, parameters }) => name === declaration.name && parameters?.length === declaration.parameters?.length,
    ),
  );
}

export const isVirtual = query((project, declaration: Declaration): boolean => {
  const owner = ownerOf(project, declaration);
  const inherited = inheritedBy(project, declaration);
  if (inherited.some(({ keywords }) => keywords.includes("virtual") || keywords.includes("override"))) return true;
  return (
    owner !== undefined &&
    ancestry(project, owner).isOpen &&
    !inherited.some(({ keywords }) => keywords.includes("static"))
  );
});

/** The methods of derived classes that may override one. */
const overridesOf = query((project, declaration: Declaration): Declaration[] => {
  const owner = ownerOf(project, declaration);
  if (!owner || !isVirtual(project, declaration)) return [];
  return namesakesOf(project, declaration).found.filter((each) => {
    if (each.parameters?.length !== declaration.parameters?.length) return false;
    const other = ownerOf(project, each);
    // Its class is out of sight, and so may derive from any.
    if (!other) return isOutOfLine(each);
    const { classes, isOpen } = ancestry(project, other);
    return other !== owner && (classes.includes(owner) || isOpen);
  });
});

export function callablesOf(project: Project, declaration: Declaration): Callable[] {
  return isDefinition(declaration) ? project.bodiesOf(declaration.item).map(({ main }) => main) : [];
}

/** A definition that is in sight spares the search. */
function definitionsOf(project: Project, declaration: Declaration, from: Call): Declaration[] {
  const near = project
    .declarationsSeenFrom(from.body.item.file, declaration.name)
    .filter((each) => areNamesakes(project, each, declaration));

  const found = withSignatureOf(project, declaration, near).filter(isDefinition);
  return found.length > 0 ? found : redeclarationsOf(project, declaration).filter(isDefinition);
}

/** Whether a member's class is a template with specializations, any of which a mention may mean. */
export function isSpecialized(project: Project, member: Declaration, { body }: Expr): boolean {
  const owner = ownerOf(project, member);
  const namesakes = owner?.keywords.includes("template")
    ? project.declarationsSeenFrom(body.item.file, owner.name)
    : [];
  return namesakes.filter(({ members }) => members).length > 1;
}

export const calleesOf = query((project, call: Call): Callees => {
  const target = targetOf(project, call);
  if (target.is === "lambda") return { found: [target.callable], shortfall: undefined };
  if (target.is !== "project") return { found: [], shortfall: { why: "no body" } };
  const found = new Set<Callable>();
  let shortfall: Shortfall | undefined;
  for (const declaration of target.declarations) {
    const isDispatched =
      isVirtual(project, declaration) && !(call.callee.kind === "name" && call.callee.type.qualifier.length > 0);
    if (isSpecialized(project, declaration, call)) shortfall ??= { why: "no body" };
    if (isDispatched) shortfall ??= namesakesOf(project, declaration).blind ?? localClassNaming(project, declaration);
    const overrides = isDispatched ? overridesOf(project, declaration) : [];
    for (const each of [declaration, ...overrides]) {
      const definitions = isDefinition(each) ? [each] : definitionsOf(project, each, call);
      const callables = definitions.flatMap((definition) => callablesOf(project, definition));
      for (const callable of callables) found.add(callable);
      const isAbstract =
        /=\s*0\s*;$/.test(each.item.file.text.slice(each.item.start, each.item.end)) && overrides.length > 0;
      if ((callables.length === 0 && !isAbstract) || callables.some(({ body }) => body.isFragment))
        shortfall ??= { why: "no body" };
    }
  }
  return { found: [...found], shortfall };
});

/** The declarations, lowered, whose default arguments a call evaluates. A definition's are among its own steps. */
export function defaultsOf(project: Project, call: Call): Callable[] {
  const target = targetOf(project, call);
  return (target.is === "project" ? target.declarations : [])
    .filter(
      (each) => !isDefinition(each) && each.parameters?.slice(call.args.length).some(({ hasDefault }) => hasDefault),
    )
    .flatMap(({ item }) => project.bodiesOf(item).map(({ main }) => main));
}

/** The types with which the overloads of a function of the project's take an argument. */
export function parametersFor(project: Project, call: Call, argument: Expr): CppType[] {
  const target = targetOf(project, call);
  const position = call.args.indexOf(argument);
  return (target.is === "project" ? target.declarations : []).map(({ parameters, item }) => {
    const parameter = parameters?.[position] ?? parameters?.at(-1);
    return parameter ? resolveType(project, parameter.type, item) : UNKNOWN_TYPE;
  });
}

/** Whether a mention that resolves to nothing may still mean a declaration. */
export function mayMean(project: Project, mention: Expr, declaration: Declaration): boolean {
  const owner = classAround(project, declaration);
  if (mention.kind === "name") {
    const qualifier = mention.type.qualifier.at(-1);
    if (mention.local || qualifier === undefined || declaration.scope.includes(qualifier)) return !mention.local;
    // An alias, a `using` or an inline namespace lets any other namespace name it.
    const qualifying = owner ? undefined : qualifyingType(project, mention);
    return !/^(?:llvm|std)$/.test(qualifier) && !qualifying?.isForeign && !qualifying?.declaration;
  }
  if (mention.kind !== "member" || !isMember(project, declaration)) return false;
  const object = objectOf(project, mention);
  return object.declaration ? ancestry(project, object.declaration).isOpen : !object.isForeign;
}

/** Whether such a name may mean any variable in sight. */
export const mayBeVariable = (project: Project, mention: Name): boolean =>
  project
    .declarationsSeenFrom(mention.body.item.file, mention.name)
    .some((each) => each.kind === "variable" && !isMember(project, each) && mayMean(project, mention, each));

function callersOfLambda({ lambda }: Callable): Callers {
  const direct = lambda && callOf(lambda);
  if (direct) return { found: [{ call: direct, isSure: true }], shortfall: undefined };
  const local = lambda?.holder?.local;
  if (!lambda || local?.type.name !== "auto") return { found: [], shortfall: { why: "implicit" } };
  const other =
    local.mentions.find((mention) => !callOf(mention)) ??
    lambda.body.unknowns.find(({ words }) => words.has(local.name));
  const found = local.mentions.flatMap((mention) => callOf(mention) ?? []).map((call) => ({ call, isSure: true }));
  if (other) return { found, shortfall: { why: "address taken", at: placeOf(other) } };
  return { found, shortfall: found.length === 0 ? { why: "no caller" } : undefined };
}

/** Each call of a function, also through a base's virtual method. */
export const callersOf = query((project, callable: Callable): Callers => {
  if (callable.lambda) return callersOfLambda(callable);
  const definition = callable.body.item.defines;
  if (!definition || /^(?:operator|~|main)$/.test(definition.token.text))
    return { found: [], shortfall: { why: "implicit" } };
  const owner = ownerOf(project, definition);
  const bases = isVirtual(project, definition) ? inheritedBy(project, definition) : [];
  const selves = [definition, ...redeclarationsOf(project, definition), ...bases];
  const isSelf = (each: Declaration) => selves.includes(each);
  const search = mentionsOf(
    project,
    bases.at(-1) ?? selves.find(({ keywords }) => keywords.includes("static")) ?? definition,
  );
  let shortfall: Shortfall | undefined = search.blind;
  const isOfUnseenClass = () =>
    isOutOfLine(definition) &&
    !/^(?:llvm|clang)$/.test(definition.scope.at(-1) ?? "") &&
    selves.every((each) => each === definition);
  if (definition.name === definition.scope.at(-1)) shortfall = { why: "implicit" };
  else if (owner ? isCalledByBase(project, definition, owner, bases) : isOfUnseenClass())
    shortfall ??= { why: "overrides" };
  const found: Callers["found"][number][] = [];
  for (const mention of search.found.filter(isNamed)) {
    const call = callOf(mention);
    const target = call && targetOf(project, call);
    if (call && target?.is === "project") {
      if (target.declarations.some(isSelf)) found.push({ call, isSure: target.declarations.every(isSelf) });
    } else if (call && target) {
      const isConstructor =
        target.is === "construction" &&
        target.type.declaration === owner &&
        call.args.length === definition.parameters?.length;
      if (isConstructor || (target.is === "unknown" && !target.isIndirect && mayMean(project, mention, definition)))
        found.push({ call, isSure: false });
    } else {
      const meant = declarationsMeantBy(project, mention);
      if (meant.length > 0 ? meant.some(isSelf) : mayMean(project, mention, definition))
        shortfall ??= { why: "address taken", at: placeOf(mention) };
    }
  }
  return { found, shortfall: shortfall ?? (found.length === 0 ? { why: "no caller" } : undefined) };
});

/** Whether code that is out of sight may call a method through a base. */
function isCalledByBase(
  project: Project,
  definition: Declaration,
  owner: Declaration,
  bases: readonly Declaration[],
): boolean {
  const { foreign, isOpen } = ancestry(project, owner);
  if (foreign.length === 0) return false;
  const isDeclaredHere = bases.some(({ keywords }) => keywords.includes("virtual") && !keywords.includes("override"));
  const overrides = bases.some(({ keywords }) => keywords.includes("override")) && !isDeclaredHere;
  return overrides || FRAMEWORK_HOOKS.test(definition.name) || (isOpen && isVirtual(project, definition));
}
