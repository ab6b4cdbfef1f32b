/** The edges from a read of a local, a parameter, a member or a global. */

import { HANDLES } from "../../llvm/classes.js";
import { obtain } from "../../text/groups.js";
import { type Project, query } from "../index/project.js";
import {
  type Call,
  type Callable,
  codeOf,
  type Declared,
  type Expr,
  isPack,
  type Local,
  localOf,
  type Member,
  type Name,
  placeOfToken,
} from "../lower/tree.js";
import { callersOf, isSpecialized, redeclarationsOf, type Shortfall } from "../resolve/call-graph.js";
import { areNamesakes, declaredType, elementOf, isConst, isMember } from "../resolve/classes.js";
import { targetOf, typeOfLocal, variableOf } from "../resolve/meaning.js";
import { namesakesOf } from "../resolve/mentions.js";
import { type Declaration, isInUnion } from "../syntax/declarations.js";
import { meets } from "./effects.js";
import { gapAt } from "./gaps.js";
import { isInterim } from "./interim.js";
import type { Leg } from "./legs.js";
import { type Edge, type Expansion, frameOf, joined, leadsTo, NOTHING, type Node, nodeAt, stopsAt } from "./nodes.js";
import { asksNumber } from "./numbers.js";
import { isAggregate, storesByList } from "./objects.js";
import { anyIndex, indexIn, type Path, split, timeless } from "./paths.js";
import { definitionsOf, lastWritesTo } from "./reaching.js";
import { shares } from "./sharing.js";
import type { Store } from "./store.js";
import { seenStores, storesIntoLocal, unseenStores } from "./stores.js";

/** A read whose last write is sure to be one of some assignments in its own function. */
export function fromLastWrites(project: Project, { expr, path, stack }: Node): Expansion | undefined {
  const { data, isTimeless } = split(path);
  const writes = isTimeless || data.length > 0 ? undefined : lastWritesTo(project, expr);
  return (
    writes &&
    leadsTo(
      ...writes.map(
        ({ assignment, leg }): Edge => ({
          via: "local",
          to: nodeAt(project, assignment.value, path, stack),
          leg,
          write: assignment,
        }),
      ),
    )
  );
}

/** What a store leads to when nothing is known of the time between it and the read. */
function fromAnyTime(project: Project, { value, path, gap, at }: Store, rest: Path, variable?: Declaration): Expansion {
  if (gap) return stopsAt(gap);
  // A pointer that is stored goes on showing what is written through others.
  const whole = path.length > 0 ? timeless([...path, ...rest]) : rest;
  return value ? leadsTo({ via: "store", to: nodeAt(project, value, whole), variable, write: at }) : NOTHING;
}

/** An element of the memory that a local points to, if it has been stored through that local on every path. */
function fromLastStores(project: Project, node: Node, read: Name, local: Local): Expansion | undefined {
  const { data, rest } = split(node.path);
  if (data.length !== 1 || indexIn(data[0] as string) === undefined) return undefined;
  const isOwn = (expr: Expr | undefined) =>
    expr?.kind === "assignment" && expr.target.kind === "index" && localOf(expr.target.object) === local;
  const edges = definitionsOf(project, read, local, data).map(({ store, leg }): Edge | undefined => {
    const isSure =
      store?.value &&
      isOwn(store.at) &&
      !meets(
        project,
        leg,
        ({ writes, writesUnnamed, writesOwn }, expr) =>
          (writes.size > 0 || writesUnnamed || writesOwn === true) && !isOwn(expr),
      );
    return isSure ? { via: "local", to: nodeAt(project, store.value, rest, node.stack), leg } : undefined;
  });
  return edges.includes(undefined) ? undefined : leadsTo(...(edges as Edge[]));
}

export function expandLocal(project: Project, node: Node, read: Name, local: Local): Expansion {
  const type = typeOfLocal(project, local);
  const { data, rest, isTimeless } = split(node.path);
  if (HANDLES.has(type.llvm ?? type.name) || (read.body.isFragment && read.body.parameterList))
    return stopsAt(gapAt("expression", read));
  const isView = data.length > 0 && (type.container === "view" || (type.pointers > 0 && !type.isArray));
  const isConstant = local.isStatic && isConst(type) && data.length === 0;
  const filled = isView && !isTimeless ? fromLastStores(project, node, read, local) : undefined;
  if (filled) return filled;
  if (
    isTimeless ||
    type.isReference ||
    isView ||
    (local.isStatic && !isConstant) ||
    (type.isArray ? shares(elementOf(type), data.slice(1)) : shares(type, data))
  ) {
    const stores = storesIntoLocal(project, local, data);
    const hasMoved = stores.some(({ shifts }) => shifts);
    const asked = [...(hasMoved ? anyIndex(data) : data), ...rest];
    const path = data.length > 0 || type.isReference ? timeless(asked) : asked;
    return (
      (type.isReference && fromLastWrites(project, node)) ||
      joined([
        ...local.declarations.map((declared) => fromDeclaration(project, node, declared, path, undefined)),
        ...stores.map((store) => fromAnyTime(project, store, rest)),
      ])
    );
  }
  const hasMoved = data.length > 0 && storesIntoLocal(project, local, data).some(({ shifts }) => shifts);
  const path = [...(hasMoved ? anyIndex(data) : data), ...rest];
  return joined(
    definitionsOf(project, read, local, data).map(({ declared, store, leg }) => {
      if (declared) return fromDeclaration(project, node, declared, path, isConstant ? undefined : leg);
      const { value, at, lingers, isExact, path: inside } = store as Store;
      // What a recursive call stores is written in this function too, but is evaluated with other locals.
      const isHere = value?.callable === read.callable && at.first <= value.first && value.last <= at.last;
      if (!isHere || lingers) return fromAnyTime(project, store as Store, rest);
      const write = isExact && at.kind === "assignment" ? at : undefined;
      return leadsTo({ via: "local", to: nodeAt(project, value, [...inside, ...rest], node.stack), leg, write });
    }),
  );
}

function fromDeclaration(
  project: Project,
  node: Node,
  declared: Declared,
  whole: Path,
  leg: Leg | undefined,
): Expansion {
  const { local, value, each, binding } = declared;
  if (local.position !== undefined) return fromCallers(project, node, local, whole, leg);
  if (!value) return NOTHING;
  const inside: Path = [
    ...(each ? (["[]"] as const) : []),
    ...(binding === undefined ? [] : ([binding === 0 ? ".first" : ".second"] as const)),
  ];
  const path = inside.length > 0 ? timeless([...inside, ...whole.filter((step) => step !== "&")]) : whole;
  const to = nodeAt(project, value, path, local.isStatic ? undefined : node.stack);
  return leadsTo(leg && inside.length === 0 ? { via: "local", to, leg, write: declared } : { via: "store", to });
}

/** What a call passes at a position, which may be a default argument. */
function argumentOf(project: Project, call: Call, callable: Callable, position: number): Expr | undefined {
  if (call.args.slice(0, position + 1).some(isPack)) return undefined;
  const { defines } = callable.body.item;
  const declarations = () => (defines && !callable.lambda ? redeclarationsOf(project, defines) : []);
  const given = call.args[position];
  if (given) return given;
  const own =
    callable.defaults[position] ??
    declarations()
      .flatMap(({ item }) => project.bodiesOf(item))
      .find(({ main }) => main.defaults[position])?.main.defaults[position];
  // An override gets the default of the method that the call names.
  const target = targetOf(project, call);
  const named = target.is === "project" ? target.declarations.filter((each) => isMember(project, each)) : [];
  const others = named
    .flatMap(({ item }) => project.bodiesOf(item))
    .flatMap(({ main }) => main.defaults[position] ?? []);
  return own && others.every((each) => codeOf(each) === codeOf(own)) ? own : undefined;
}

function fromCallers(
  project: Project,
  { expr, stack }: Node,
  local: Local,
  path: Path,
  leg: Leg | undefined,
): Expansion {
  const { callable, position = 0, name } = local;
  const owner = callable.lambda
    ? (callable.lambda.holder?.local?.name ?? "")
    : (callable.body.item.defines?.name ?? "");
  const gap = (shortfall: Shortfall) =>
    stopsAt(gapAt("parameter", expr, { at: placeOfToken(callable.body, local.at), name, owner, shortfall }));
  const frame = frameOf(stack, callable);
  const { found, shortfall } = frame ? { found: [frame], shortfall: undefined } : callersOf(project, callable);
  const edges = found.map(({ call }): Expansion => {
    const argument = argumentOf(project, call, callable, position);
    if (!argument) return gap({ why: "implicit" });
    const to = nodeAt(project, argument, path, argument.body === call.body ? frame?.outer : undefined);
    return leadsTo(
      leg && argument.body === call.body
        ? { via: "argument", to, leg, call, callable, isBound: frame !== undefined }
        : { via: "store", to },
    );
  });
  return joined(shortfall ? [...edges, gap(shortfall)] : edges);
}

export function expandVariable(project: Project, node: Node, read: Name | Member): Expansion {
  const variable = variableOf(project, read);
  const near = fromLastWrites(project, node);
  if (near) return near;
  if (!variable || (read.body.isFragment && read.kind === "name")) return stopsAt(gapAt("undeclared", read));
  const { data, rest } = split(node.path);
  const { type, name, token } = variable;
  const at = { file: token.frame.file, offset: token.start };
  if (
    declaredType(project, variable).isReference ||
    HANDLES.has(type?.name ?? "") ||
    isInUnion(variable) ||
    isSpecialized(project, variable, read)
  )
    return stopsAt(gapAt("expression", read));
  const [seen, unseen] = [seenStores(project, variable, data), unseenStores(project, variable, data, read)];
  const isLimit = ({ gap }: Store) => gap?.shortfall?.why === "limit";
  const listed = seen.some(({ shifts }) => shifts) ? anyIndex(data) : data;
  const others =
    seen.some(isLimit) || unseen.some(isLimit) ? unseen : [...unseen, ...storesByList(project, variable, listed, read)];
  const isDefined = () =>
    namesakesOf(project, variable).found.some(
      (each) => areNamesakes(project, each, variable) && !each.keywords.includes("extern"),
    );
  const writes = ({ value, gap }: Store) => value ?? gap;
  const hasWriter = (seen.some(writes) || others.some(writes)) && (isMember(project, variable) || isDefined());
  const isNear = ({ at }: Store) => at.body.item === read.body.item;
  const from = (stores: readonly Store[]) =>
    stores
      .filter((store) => isNear(store) || !isInterim(project, store.at))
      .map((store) => fromAnyTime(project, store, rest, variable));
  // The reads in all functions but those that write the variable have the same edges.
  const shared = seen.some(isNear)
    ? joined(from(seen))
    : obtain(sharedExpansionsOf(project, variable), node.path.join(), () => joined(from(seen)));
  const gaps = hasWriter ? [] : [stopsAt(gapAt("no writer", read, { at, name }))];
  // A number that nothing initializes may still be 0, and any list of numbers may fill an aggregate's.
  const initializes = ({ at }: Store) => at.kind === "assignment" && at.operator === "init";
  const { owner } = variable.item.scope;
  const isListed = () => owner && !variable.keywords.includes("static") && isAggregate(owner);
  if (asksNumber(project, node) && (!seen.some(initializes) || isListed()))
    gaps.push(stopsAt(gapAt("expression", read)));
  return others.length + gaps.length > 0 ? joined([shared, ...from(others), ...gaps]) : shared;
}

const sharedExpansionsOf = query<Declaration, Map<string, Expansion>>(() => new Map());
