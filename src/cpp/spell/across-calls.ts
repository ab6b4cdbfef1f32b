/** Moves a phrase into a function or out of it. */
import { isSubclass } from "../../llvm/classes.js";
import type { Project } from "../index/project.js";
import { type Call, type Callable, type Expr, type Local, numberIn, receiverOf } from "../lower/tree.js";
import { redeclarationsOf } from "../resolve/call-graph.js";
import {
  ancestry,
  areNamesakes,
  isConstType,
  isNumber,
  isScalar,
  membersNamed,
  ownerAround,
  ownerOf,
} from "../resolve/classes.js";
import { objectOf, typeOf, typeOfLocal } from "../resolve/meaning.js";
import { hasMembers } from "../solve/interim.js";
import { during } from "../solve/legs.js";
import type { Path } from "../solve/paths.js";
import { storesIntoLocal } from "../solve/stores.js";
import type { Declaration } from "../syntax/declarations.js";
import { closerOf } from "../syntax/tokens.js";
import { followsObject, isConstMethod } from "./contexts.js";
import { keeps } from "./keeps.js";
import { asReceiver, compose, keyOf, type Part, type Phrase, phraseOf } from "./phrases.js";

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
export function namesFrameOf({ parts }: Phrase, callable: Callable): boolean {
  return parts.some((part) => {
    if (typeof part === "string") return false;
    if ("local" in part) return isInside(part.local.callable, callable);
    return "self" in part && part.self === callable.body && !callable.lambda;
  });
}

/** Whether a lambda sees a local as it is when the lambda is called, and not as a copy from earlier. */
function isSameInside(project: Project, local: Local, { lambda, body }: Callable): boolean {
  const open = lambda?.first ?? 0;
  const captures = body.tokens
    .slice(open + 1, closerOf(body.tokens, open))
    .map(({ text }) => text)
    .join("")
    .split(",");
  if (captures.includes(`&${local.name}`) || (captures[0] === "&" && !captures.includes(local.name))) return true;
  const type = typeOfLocal(project, local);
  const isWritten = (path: Path) => storesIntoLocal(project, local, path).length > 0;
  // The members of an object, and what a reference shows, are written under other names.
  return !(type.isReference || hasMembers(project, local) || isWritten([]) || (!isScalar(type) && isWritten(["[]"])));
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

/** Whether a phrase calls a function of which an argument of another class may select another version. */
function mayResolveAnew(project: Project, { parts }: Phrase, { body }: Call): boolean {
  return parts.some((part) => {
    if (typeof part === "string" || !("declaration" in part) || part.declaration.kind !== "function") return false;
    const { declaration } = part;
    const isOther = (each: Declaration) => !redeclarationsOf(project, declaration).includes(each);
    return (
      declaration.keywords.includes("template") ||
      project.declarationsSeenFrom(body.item.file, declaration.name).some(isOther)
    );
  });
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
export function outOfCallee(project: Project, phrase: Phrase, call: Call, callable: Callable): Phrase | undefined {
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
        (typeOf(project, argument).name === typeOfLocal(project, part.local).name ||
          !mayResolveAnew(project, phrase, call)) &&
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
export function intoCallee(project: Project, phrase: Phrase, call: Call, callable: Callable): Phrase[] {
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
    if (local) return { local };
    return callable.lambda && "local" in part && isSameInside(project, part.local, callable) ? part : undefined;
  });
  return rebuilt ? [...wholes, { ...rebuilt, source: undefined }] : wholes;
}
