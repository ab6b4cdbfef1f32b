import { type Declared, hasSpecifier, parameterListOf, parametersIn, writtenType } from "../syntax/declarations.js";
import { type Call, callableAround, callNamedBy, isIdentifier, offsetsOfWord } from "../syntax/forms.js";
import { localOf, mentionsOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import { calleesOf, classOf } from "./classes.js";
import { resolveClass } from "./hierarchy.js";
import type { Entity } from "./outline.js";
import { outlineOf, type Program } from "./program.js";
import { isHeader, unitOf } from "./unit.js";

const isDefinition = ({ declaration }: Declared): boolean => declaration.type === "function_definition";
const arityOf = ({ parameterList }: Declared): number => parametersIn(parameterList).length;

function signatureOf({ parameterList, owner, enclosing }: Entity): string {
  const types = parametersIn(parameterList).map(writtenType);
  return `${owner ?? enclosing}(${types.map(({ name, pointers }) => name + "*".repeat(pointers))})`;
}

/** The definitions of a declared function, wherever in the project they are. */
export function definitionsOf(program: Program, entity: Entity): readonly Entity[] {
  if (isDefinition(entity)) return [entity];
  return program.memo("definitions", entity, () => {
    const { name, owner } = entity;
    const heading = new RegExp(
      owner ? `\\b${owner}\\s*::\\s*${name}\\s*\\(` : `^(?:\\w.*[\\s*&:])?${name}\\s*\\(`,
      "m",
    );
    return program
      .usersOf(unitOf(entity.nameNode), name, heading)
      .flatMap((unit) => outlineOf(unit, program)?.entitiesNamed(name) ?? [])
      .filter((other) => isDefinition(other) && other.owner === owner && signatureOf(other) === signatureOf(entity));
  });
}

/** How well a function's parameters match a call's arguments, by their classes; -1 if they cannot. */
function fitOf(program: Program, { parameterList, nameNode }: Entity, { args }: Call): number {
  let fit = 0;
  for (const [index, parameter] of parametersIn(parameterList).entries()) {
    const given = args[index] && classOf(program, args[index]);
    const wanted = resolveClass(program, writtenType(parameter), unitOf(nameNode));
    if (!given?.kind || !wanted.kind || args[index]?.code === "0") continue;
    const isLlvms = (kind: string) => kind === "value" || kind === "type";
    if (given.kind === wanted.kind) fit += Number(isLlvms(given.kind));
    else if (isLlvms(wanted.kind)) return -1;
  }
  return fit;
}

/** The overloads that a call may pick. */
function bestFitting(program: Program, overloads: readonly Entity[], call: Call): Entity[] {
  const fits = overloads.map((entity) => (overloads.length > 1 ? fitOf(program, entity, call) : 0));
  const areAllKnown = call.args.every((argument) => classOf(program, argument)?.kind);
  return overloads.filter((_, index) => (fits[index] ?? 0) >= (areAllKnown ? Math.max(0, ...fits) : 0));
}

/** The functions, lambda or macros that a call may run; undefined unless all are at hand. */
export function bodiesCalledBy(program: Program, call: Call): readonly Node[] | undefined {
  const macros = call.receiver ? [] : program.macrosNamed(call.name, unitOf(call.node));
  if (macros.length > 0) return macros.map(({ tree }) => tree.root);
  const local = localOf(call.nameNode);
  if (local) return local.type.name === "auto" && local.value?.type === "lambda_expression" ? [local.value] : undefined;
  const callees = bestFitting(program, calleesOf(program, call), call);
  if (callees.length === 0 || callees.some(isVirtual)) return undefined;
  const definitions = callees.map((entity) => definitionsOf(program, entity));
  if (definitions.some((found) => found.length === 0)) return undefined;
  const fitting = bestFitting(program, [...new Set(definitions.flat())], call);
  return fitting.length > 0 ? [...new Set(fitting.map(({ declaration }) => declaration))] : undefined;
}

export function isVirtual(entity: Entity): boolean {
  return hasSpecifier(entity, "(?:virtual|override)");
}

/** The expressions that a function, a lambda or an expression macro yields; undefined if it is another kind of macro. */
export function resultsOf(callable: Node): Node[] | undefined {
  if (callable.type === "macro_body") {
    const [statement, ...others] = callable.children;
    return statement?.type === "expression_statement" && others.length === 0 ? [...statement.children] : undefined;
  }
  const offsets = offsetsOfWord(callable.tree.code, "return", callable.start, callable.end);
  const statements = offsets.map((offset) => callable.at(offset)).filter((node) => callableAround(node) === callable);
  return statements.every(({ type }) => type === "return_statement")
    ? statements.flatMap((each) => each.children)
    : undefined;
}

export interface Callers {
  readonly calls: readonly Call[];
  /** Whether nothing else can call it. */
  readonly isComplete: boolean;
}

/** The calls of a function or lambda in its own file. */
export function callersOf(program: Program, callable: Node, name: string): Callers {
  return program.memo("callers", callable, () => {
    const variable = callable.parent?.type === "init_declarator" ? callable.parent.child("declarator") : undefined;
    if (callable.type === "lambda_expression") {
      const local = variable && localOf(variable);
      const calls = (local ? mentionsOf(local) : []).filter((node) => node !== variable).map(callNamedBy);
      return { calls: calls.filter((call) => call !== undefined), isComplete: !!local && !calls.includes(undefined) };
    }
    const unit = unitOf(callable);
    const namesakes = program.entitiesNamed(name, unit);
    const self = namesakes.find(({ declaration }) => declaration.key === callable.key);
    if (!self) return { calls: [], isComplete: false };
    const own = namesakes.filter((other) => other.owner === self.owner && arityOf(other) === arityOf(self));
    const owner = self.owner && program.classNamed(self.owner, unit);
    let isComplete = !isHeader(unit.path) && !own.some(isVirtual);
    // A base class out of sight may declare the method virtual, or call it through a template.
    isComplete &&= self.owner
      ? !!owner &&
        owner.node.file === unit &&
        name !== self.owner &&
        (owner.bases.length === 0 || !own.some((each) => each.isPublic && !each.qualifier))
      : own.some((each) => each.isInternal);
    const calls: Call[] = [];
    for (const node of offsetsOfWord(unit.masked.code, name).flatMap((offset) => unit.nodesAt(offset))) {
      if (namesakes.some(({ nameNode }) => nameNode.start === node.start) || (isIdentifier(node) && localOf(node)))
        continue;
      const call = callNamedBy(node);
      const callees = call ? calleesOf(program, call) : [];
      if (call && callees.some((each) => own.includes(each))) {
        if (fitOf(program, self, call) >= 0) calls.push(call);
      } else if (callees.length === 0) isComplete = false;
    }
    return { calls, isComplete };
  });
}

export function parameterIndexOf(callable: Node, parameter: Declared): number {
  return parametersIn(parameterListOf(callable)).findIndex(({ start }) => start === parameter.declaration.start);
}
