/** Moves a phrase along an edge of the solver's graph, if it means the same at the other end. */

import { isSubclass } from "../../llvm/classes.js";
import { obtain } from "../../text/groups.js";
import { type Project, table } from "../index/project.js";
import {
  type Assignment,
  type Call,
  type Callable,
  type Expr,
  isNamed,
  isNull,
  type Local,
  numberIn,
  receiverOf,
} from "../lower/tree.js";
import {
  ancestry,
  areNamesakes,
  isConstType,
  isMember,
  isNumber,
  isScalar,
  membersNamed,
  ownerAround,
  ownerOf,
} from "../resolve/classes.js";
import { objectOf, targetOf, typeOf, typeOfLocal, variableOf } from "../resolve/meaning.js";
import { isStill, keepsIr } from "../solve/effects.js";
import { blockAt, during, type Leg, passes } from "../solve/legs.js";
import { keepsLocal, keepsVariable } from "../solve/mod-ref.js";
import type { Edge, Node } from "../solve/nodes.js";
import { storesByList } from "../solve/objects.js";
import type { Path } from "../solve/paths.js";
import { placeCodeOf } from "../solve/places.js";
import { storesIntoLocal, storesIntoVariable } from "../solve/stores.js";
import type { Declaration } from "../syntax/declarations.js";
import { followsObject, isConstMethod } from "./contexts.js";
import { asReceiver, compose, keyOf, type Part, type Phrase, phraseOf } from "./phrases.js";
import { placementOf } from "./placement.js";

/** Whether a phrase has the same value at both ends of a leg. */
export function keeps(project: Project, { parts, reads }: Phrase, leg: Leg): boolean {
  const keepsPart = (part: Part): boolean => {
    if (typeof part === "string") return true;
    if ("local" in part) return part.local.callable.body !== leg.body || keepsLocal(project, part.local, leg);
    if ("before" in part) return part.body !== leg.body || !passes(project, leg, part.before.step);
    if ("beside" in part) {
      const earlyWrites = storesIntoLocal(project, part.beside, [])
        .flatMap(({ at }) => placementOf(project, at) ?? [])
        .filter(({ isAfter }) => !isAfter);
      return (
        keepsLocal(project, part.beside, leg) &&
        !earlyWrites.some(({ statement }) => passes(project, leg, statement.step))
      );
    }
    // A twin is written before its member, so it is no good past its own statement.
    if ("declaration" in part && part.text !== part.declaration.name && leg.blockers) return false;
    return (
      !("declaration" in part) ||
      part.declaration.kind !== "variable" ||
      keepsVariable(project, part.declaration, part.mention, leg)
    );
  };
  return (
    (reads === "variables" || (keepsIr(project, leg) && (reads === "ir" || isStill(project, leg)))) &&
    parts.every(keepsPart)
  );
}

function replaced(phrase: Phrase, replace: (part: Part) => Part | Phrase | undefined): Phrase | undefined {
  const pieces = phrase.parts.map(replace);
  if (pieces.every((piece, index) => piece === phrase.parts[index])) return phrase;
  const { className, reads, isLong, isPostfix } = phrase;
  return pieces.includes(undefined)
    ? undefined
    : compose(pieces as (Part | Phrase)[], className, { reads, isLong, isPostfix });
}

function isInside(inner: Callable | undefined, outer: Callable): boolean {
  return inner !== undefined && (inner === outer || isInside(inner.outer, outer));
}

/** Whether a phrase names what each call of a function has anew. In a recursion, the caller's would pass for the callee's. */
function namesFrameOf({ parts }: Phrase, callable: Callable): boolean {
  return parts.some((part) => {
    if (typeof part === "string") return false;
    if ("local" in part) return isInside(part.local.callable, callable);
    return "self" in part && part.self === callable.body && !callable.lambda;
  });
}

/** Whether a lambda sees a local as it is when the lambda is called, and not as a copy from earlier. */
function isSameInside(project: Project, local: Local, { lambda, body }: Callable): boolean {
  const captures = body.tokens.slice(lambda?.first, (lambda?.first ?? 0) + 3).map(({ text }) => text);
  const isWritten = (path: Path) => storesIntoLocal(project, local, path).length > 0;
  return (
    captures.join("") === "[&]" || !(isWritten([]) || (!isScalar(typeOfLocal(project, local)) && isWritten(["[]"])))
  );
}

/** Whether an argument means in its caller what the parameter means in the callee. */
function standsFor(project: Project, argument: Expr, parameter: Local): boolean {
  const [given, wanted] = [typeOf(project, argument), typeOfLocal(project, parameter)];
  if (isNumber(given) && isNumber(wanted))
    return (
      given.name === wanted.name ||
      (numberIn(argument) !== undefined && !/float|double|bool|char|short|int(?:8|16)/.test(wanted.name))
    );
  return (
    given.pointers === wanted.pointers &&
    given.name !== "" &&
    isConstType(given) === isConstType(wanted) &&
    (given.name === wanted.name ||
      (!wanted.declaration && wanted.llvm !== undefined && isSubclass(given.llvm, wanted.llvm)))
  );
}

/** For each time that a phrase uses its own object, the member that it names, if that is one of the project's. */
function membersOfSelf({ parts }: Phrase): (Declaration | undefined)[] {
  return parts.flatMap((part, index) => {
    if (typeof part === "string" || !("self" in part)) return [];
    const next = parts[index + (part.isExplicit ? 2 : 1)];
    return [typeof next === "object" && "declaration" in next ? next.declaration : undefined];
  });
}

const hasMember = (project: Project, owner: Declaration | undefined, member: Declaration): boolean =>
  owner !== undefined && membersNamed(project, owner, member.name).some((each) => areNamesakes(project, each, member));

/** Whether the members of its own object that a callee names are members of the class that it is called through. */
function fitsReceiver(project: Project, phrase: Phrase, { callee, body }: Call): boolean {
  const owner = callee.kind === "member" ? objectOf(project, callee).declaration : ownerAround(project, body.item);
  const isHidden = (member: Declaration) =>
    owner !== undefined &&
    owner !== ownerAround(project, body.item) &&
    owner !== ownerOf(project, member) &&
    ancestry(project, owner).classes.some(({ hidesBase }) => hidesBase);
  return membersOfSelf(phrase).every((member) => !member || (hasMember(project, owner, member) && !isHidden(member)));
}

/** Whether a callee runs on its caller's object, and can do with it what a phrase does. */
function sharesSelf(project: Project, phrase: Phrase, call: Call, { body, lambda }: Callable): boolean {
  if (lambda) return true;
  const owner = ownerAround(project, body.item);
  if (!owner || (call.callee.kind !== "name" && receiverOf(call)?.kind !== "this")) return false;
  const freezes = isConstMethod(body) && !isConstMethod(call.body) && phrase.parts.includes("(");
  const staysUsable = (member: Declaration) =>
    member.kind === "function" ? member.keywords.includes("const") : !followsObject(project, member);
  return membersOfSelf(phrase).every((member) =>
    member
      ? hasMember(project, owner, member) && (!freezes || staysUsable(member))
      : !freezes && owner === ownerAround(project, call.body.item),
  );
}

/** Whether a parameter is a const view of an object, whose methods a phrase may then be unable to call. */
function freezesObject(project: Project, argument: Expr, parameter: Local): boolean {
  const { constness, declaration, kind } = typeOfLocal(project, parameter);
  const isObject = declaration !== undefined || kind === "builder" || kind === "context";
  return isObject && constness % 2 > typeOf(project, argument).constness % 2;
}

/** Whether what a phrase reads of a parameter is still what the caller passed. A copy of an object changes on its own. */
function isAsPassed(project: Project, phrase: Phrase, parameter: Local): boolean {
  if (storesIntoLocal(project, parameter, []).length > 0) return false;
  const type = typeOfLocal(project, parameter);
  const { callable, declarations } = parameter;
  const whole = { body: callable.body, from: declarations[0]?.step ?? callable.entry, to: callable.exit };
  return isScalar(type) || type.pointers > 0 || type.isReference === true || keeps(project, phrase, whole);
}

/** From a callee's return to the call: parameters become arguments, and `this` the receiver. */
function outOf(project: Project, phrase: Phrase, call: Call, callable: Callable): Phrase | undefined {
  if (!callable.lambda && !fitsReceiver(project, phrase, call)) return undefined;
  const receiver = receiverOf(call);
  const isArrow = call.callee.kind === "member" && call.callee.isArrow;
  const moved = replaced(phrase, (part) => {
    if (typeof part === "string") return part;
    if ("local" in part && isInside(part.local.callable, callable)) {
      const argument = call.args[part.local.position ?? -1];
      const isSame =
        argument &&
        part.local.callable === callable &&
        standsFor(project, argument, part.local) &&
        isAsPassed(project, phrase, part.local);
      const given = isSame ? phraseOf(project, argument) : undefined;
      return given && (phrase.parts.length > 1 ? asReceiver(given) : given);
    }
    if (callable.lambda) return "local" in part && !isSameInside(project, part.local, callable) ? undefined : part;
    // A member of the caller's class may hide the callee's.
    const owner = "declaration" in part && !receiver && !part.isQualified && ownerAround(project, call.body.item);
    const [seen] = owner && "declaration" in part ? membersNamed(project, owner, part.declaration.name) : [];
    if (seen && "declaration" in part && !areNamesakes(project, seen, part.declaration)) return undefined;
    if ("unresolved" in part) return part.unresolved === callable.body ? undefined : part;
    if (!("self" in part) || part.self !== callable.body) return part;
    if (!receiver) return { ...part, self: call.body };
    const object = part.isExplicit ? undefined : phraseOf(project, receiver);
    return object && compose([asReceiver(object), isArrow ? "->" : "."], undefined);
  });
  const [only, more] = phrase.parts;
  const whole =
    !more && typeof only === "object" && "local" in only && only.local.callable === callable
      ? phraseOf(project, call.args[only.local.position ?? -1] ?? call)
      : undefined;
  const result = moved && (whole ?? moved);
  return result && keeps(project, result, { ...during(call), to: call.step + 1 }) ? result : undefined;
}

/** From a call into the callee: what an argument is, or starts with, becomes the parameter. */
function into(project: Project, phrase: Phrase, call: Call, callable: Callable): Phrase[] {
  const passed = callable.parameters.flatMap((parameter, position) => {
    const argument = call.args[position];
    const given =
      argument && parameter.name !== "" && standsFor(project, argument, parameter)
        ? phraseOf(project, argument)
        : undefined;
    return given && argument
      ? {
          parameter,
          key: keyOf(given),
          isSameClass:
            typeOf(project, argument).name === typeOfLocal(project, parameter).name &&
            !(phrase.parts.includes("(") && freezesObject(project, argument, parameter)),
        }
      : [];
  });
  const wholes = passed
    .filter(({ key }) => key === keyOf(phrase))
    .map(({ parameter: local }) => compose([{ local }], typeOfLocal(project, local).llvm));
  const rebuilt = replaced(phrase, (part) => {
    if (typeof part === "string" || "llvm" in part || "constant" in part || "declaration" in part) return part;
    if ("self" in part)
      return sharesSelf(project, phrase, call, callable) ? { ...part, self: callable.body } : undefined;
    const local = passed.find(({ key, isSameClass }) => isSameClass && key === keyOf({ parts: [part] }))?.parameter;
    return local
      ? { local }
      : callable.lambda && "local" in part && isSameInside(project, part.local, callable)
        ? part
        : undefined;
  });
  return rebuilt ? [...wholes, { ...rebuilt, source: undefined }] : wholes;
}

const objectCode = (expr: Expr): string =>
  expr.kind === "member" && expr.object.kind !== "this" ? placeCodeOf(expr.object) : "";

/** Whether every path from a write of one variable writes another, of the same object, before anything can read that. */
function isFollowedBy(project: Project, write: Assignment, other: Declaration): boolean {
  const { body, callable } = write;
  const names = (expr: Expr) => isNamed(expr) && expr.name === other.name;
  const pending = new Set([blockAt(body, write.step)]);
  for (const block of pending) {
    const from = block.from <= write.step && write.step <= block.to ? write.step + 1 : block.from;
    const next = body.steps
      .filter(({ step }) => step >= from && step <= block.to)
      .find((expr) => {
        if (expr.kind === "assignment")
          return (
            names(expr.target) ||
            (expr.target.kind === "name" && objectCode(write.target).split(" ").includes(expr.target.name))
          );
        if (names(expr)) return expr.parent?.kind !== "assignment" || expr.parent.target !== expr;
        return (
          expr.kind === "unknown" ||
          (expr.kind === "call" && !/^(?:llvm|library|container|identity)$/.test(targetOf(project, expr).is))
        );
      });
    if (next) {
      if (next.kind !== "assignment" || !names(next.target) || objectCode(next.target) !== objectCode(write.target))
        return false;
    } else if (block.from <= callable.exit && callable.exit <= block.to) return false;
    else for (const successor of block.successors) pending.add(successor);
  }
  return true;
}

const pairs = table<Declaration, Map<Declaration, boolean>>();

/** Whether a member that holds a type never changes without the one that is made from it. */
function travelsWith(project: Project, type: Declaration, variable: Declaration, asked: Expr): boolean {
  return obtain(
    obtain(pairs(project), type, () => new Map<Declaration, boolean>()),
    variable,
    () => {
      const isInitial = ({ operator, value }: Assignment) =>
        operator === "init" && (isNull(value) || !value.body.item.defines);
      const stores = [
        ...storesIntoVariable(project, type, [], asked),
        ...storesByList(project, type, [], asked).filter(({ value }) => !isNull(value)),
      ];
      return stores.every(
        ({ at, isExact }) =>
          at.kind === "assignment" && isExact && (isInitial(at) || isFollowedBy(project, at, variable)),
      );
    },
  );
}

/** From a write `X.m = f(X.n)` to a read of `Y.m`, which gives `Y.n`. */
function acrossStore(
  project: Project,
  phrase: Phrase,
  read: Expr,
  variable: Declaration,
  write: Expr | undefined,
): Phrase | undefined {
  const last = phrase.parts.at(-1);
  if (
    write?.kind !== "assignment" ||
    !isNamed(write.target) ||
    !isNamed(read) ||
    typeof last !== "object" ||
    !("declaration" in last)
  )
    return undefined;
  const { declaration } = last;
  const [written, target, here] = [
    variableOf(project, write.target),
    phraseOf(project, write.target),
    phraseOf(project, read),
  ];
  if (
    !written ||
    !target ||
    !here ||
    declaration.kind !== "variable" ||
    last.text !== declaration.name ||
    !areNamesakes(project, written, variable)
  )
    return undefined;
  const isSameObject = isMember(project, variable)
    ? declaration.item.scope.owner === variable.item.scope.owner &&
      declaration.keywords.includes("static") === variable.keywords.includes("static") &&
      keyOf({ parts: phrase.parts.slice(0, -1) }) === keyOf({ parts: target.parts.slice(0, -1) })
    : phrase.parts.length === 1;
  if (
    !isSameObject ||
    !keeps(project, phrase, during(write)) ||
    !travelsWith(project, declaration, variable, last.mention)
  )
    return undefined;
  const prefix = isMember(project, variable) ? here.parts.slice(0, -1) : [];
  return compose([...prefix, { ...last, isQualified: read.kind === "member" }], phrase.className, {
    reads: here.reads,
  });
}

/** What a phrase at the far end of a node's edge becomes at the node. */
export function move(project: Project, phrase: Phrase, node: Node, edge: Edge): Phrase[] {
  const kept = (phrases: readonly (Phrase | undefined)[], leg?: Leg) =>
    phrases.filter((each): each is Phrase => each !== undefined && (!leg || keeps(project, each, leg)));
  if (
    phrase.parts.every((part) => typeof part === "string" || "constant" in part || "llvm" in part) &&
    phrase.reads === "variables"
  )
    return [phrase];
  switch (edge.via) {
    case "part":
      return kept([phrase], edge.leg);
    case "local": {
      // The store itself comes after the value, as in `T = T->getPointerTo()`, and so may the rest of its expression.
      const { parent } = edge.to.expr;
      return parent && !keeps(project, phrase, { ...during(parent), to: parent.step + 1 })
        ? []
        : kept([phrase], edge.leg);
    }
    case "result":
      return kept([outOf(project, phrase, edge.call, edge.callable)]);
    case "argument":
      if (!keeps(project, phrase, during(edge.call))) return [];
      if (!edge.isBound) return kept(into(project, phrase, edge.call, edge.callable), edge.leg);
      return namesFrameOf(phrase, edge.callable) ? [] : kept([phrase], edge.leg);
    default:
      return kept([edge.variable && acrossStore(project, phrase, node.expr, edge.variable, edge.write)]);
  }
}
