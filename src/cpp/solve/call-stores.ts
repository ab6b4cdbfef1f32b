/** What a call may store into its receiver or its arguments. */
import { LIST_READERS } from "../../llvm/functions.js";
import { onlyReads, PAIR_MAKERS } from "../../llvm/library.js";
import type { LlvmFunction } from "../../llvm/model.js";
import type { Project } from "../index/project.js";
import { type Call, calleeName, callOf, type Expr, type Local, type Member, numberIn } from "../lower/tree.js";
import { calleesOf, parametersFor } from "../resolve/call-graph.js";
import { type CppType, isScalar } from "../resolve/classes.js";
import { targetOf, typeOf, typeOfLocal } from "../resolve/meaning.js";
import { looksLikeMacro } from "../syntax/tokens.js";
import { boundsOf, type IndexBounds } from "./counters.js";
import { isPure } from "./effects.js";
import { fillsMemory, mayWrite } from "./outputs.js";
import { anyIndex, isItem, type Path } from "./paths.js";
import { hasReferences, isCaptured, wrapsReference } from "./references.js";
import { aliases, shares } from "./sharing.js";
import { clobber, escapeAt, NONE, type Store, weak } from "./store.js";

/** The search that a call is a step of. stores.ts says what these mean. */
export interface Finder {
  readonly project: Project;
  through(expr: Expr, path: Path): readonly Store[];
  element(element: Expr, path: Path, index: IndexBounds | undefined): readonly Store[];
  ofLocal(local: Local, path: Path): readonly Store[];
}

/** Whether a method changes the variable that it is called on, as those of a `Use` and an `APInt` may. */
const changesItself = ({ llvm, kind }: CppType, { effect }: LlvmFunction): boolean =>
  (effect === "changes" && llvm === "Use") || (kind === "other" && (effect === "changes" || effect === "builds"));

/** A member access on what is asked about, which may be a call. */
export function storesThroughMember(finder: Finder, member: Member, whole: Path): readonly Store[] {
  const call = callOf(member);
  const object = typeOf(finder.project, member.object);
  if (member.isArrow && whole.length === 0) return NONE;
  const path = member.isArrow && isItem(whole[0]) ? whole.slice(1) : whole;
  const [step] = path;
  if (!call) return step === `.${member.name}` ? weak(finder.through(member, path.slice(1))) : NONE;
  const target = targetOf(finder.project, call);
  if (target.is !== "container") {
    const isRead =
      step === undefined &&
      (target.is === "llvm" ? !changesItself(object, target.row) : member.isArrow || isPure(finder.project, call));
    return isRead ? NONE : (step ? escapeAt : clobber)(call);
  }
  const { method, type } = target;
  const moves: Store = { at: call, path, shifts: method !== "appends" && !/^(?:pop_back|clear)$/.test(member.name) };
  if (method === "asks" || (method === "copy" && !shares(type, path))) return NONE;
  if (!method) return escapeAt(call);
  if (!step) return method === "element" || method === "iterator" ? NONE : [moves];
  if (method === "iterator") return weak(finder.through(call, anyIndex(path)));
  if (method === "element" || method === "copy") {
    if (type.container !== "map")
      return finder.element(call, path, member.name === "at" ? boundsOf(finder.project, call.args[0]) : undefined);
    return path[1] === ".second" ? weak(finder.through(call, path.slice(2))) : NONE;
  }
  // What these return may be an iterator, or a pair that holds one.
  const result =
    call.parent || call.holder?.role !== "statement"
      ? [
          ...finder.through(call, anyIndex(path)),
          ...(member.name === "emplace_back"
            ? finder.through(call, path.slice(1))
            : finder.through(call, [".first", ...anyIndex(path)])),
        ]
      : NONE;
  return [
    moves,
    ...(method === "removes" ? NONE : inserted(finder.project, call, type, path.slice(1))),
    ...weak(result),
  ];
}

/** What a call that adds elements stores. */
function inserted(project: Project, call: Call, container: CppType, path: Path): readonly Store[] {
  const { args } = call;
  const name = calleeName(call);
  const [step, ...rest] = path;
  const from = (value: Expr | undefined, inside: Path): readonly Store[] =>
    value ? [{ at: call, value, path: inside }] : NONE;
  if (name === "resize" || (name === "assign" && typeOf(project, args[0] as Expr).pointers === 0 && args.length === 2))
    return from(args[1], path);
  const makesPair = args.length === 2 && step?.[0] === "." && name !== "insert";
  if (makesPair) return from(args[Number(step === ".second")], rest);
  if (args.length <= 1 && name !== "assign") {
    const [only] = args;
    const isSeveral =
      only?.kind === "list" &&
      name === "insert" &&
      (container.container !== "map" ||
        only.items.every((item) => item.kind === "list" || PAIR_MAKERS.has(calleeName(item))));
    return from(only, isSeveral ? ["[]", ...path] : path);
  }
  const last = args.at(-1) as Expr;
  const isElement =
    args.length === 2 && name === "insert" && container.container === "sequence" && last.kind !== "list";
  if (isElement) return from(last, path);
  return /^(?:begin|end)$/.test(calleeName(last)) || last.kind === "list" ? from(last, ["[]", ...path]) : clobber(call);
}

export function storesThroughArgument(finder: Finder, call: Call, argument: Expr, path: Path): readonly Store[] {
  const { project } = finder;
  const target = targetOf(project, call);
  const type = typeOf(project, argument);
  const name = calleeName(call);
  const isShared = shares(type, path);
  const isOutput = path.length === 0 && mayWrite(project, call, argument);
  const isConvertedTo = (wanted: CppType) => isCaptured(project, argument, wanted);
  switch (target.is) {
    case "identity":
      if (name === "move" && path.length === 0 && !isScalar(type)) return clobber(call);
      return isShared || name === "forward" ? weak(finder.through(call, path)) : NONE;
    case "llvm":
      if (isOutput) return clobber(call);
      if (path.length === 0) return NONE;
      if (fillsMemory(project, call)) return clobber(call);
      // LLVM takes values and types by value, and lists of them as views.
      return target.isTabled || target.row.owner === "c" || LIST_READERS.test(name) ? NONE : clobber(call);
    case "container":
      if (wrapsReference(target.type) || (!onlyReads(target.method) && isConvertedTo(target.type)))
        return escapeAt(call);
      return target.method && (!isShared || /^(?:begin|end|find)$/.test(calleeName(argument)) || name === "erase")
        ? NONE
        : escapeAt(call);
    case "library":
      if (isShared && name !== "free" && name !== "assert") return escapeAt(call);
      return call.callee.kind === "member" && (path.length > 0 || isOutput) ? clobber(call) : NONE;
    case "construction":
      if (wrapsReference(target.type) || isConvertedTo(target.type)) return escapeAt(call);
      if (
        target.type.container === "view" ||
        (target.type.container && (!isShared || /^(?:begin|end)$/.test(calleeName(argument))))
      )
        return NONE;
      return !isShared && target.type.declaration && !hasReferences(project, target.type.declaration)
        ? NONE
        : escapeAt(call);
    case "unknown":
      if (name === "memset" && numberIn(call.args[1]) === 0) return isShared ? [{ at: call, path }] : NONE;
      if (name === "realloc") return weak(finder.through(call, path));
      return call.body.item.file.isC && !isShared && !looksLikeMacro(name) ? NONE : escapeAt(call);
    default:
      return parametersFor(project, call, argument).some(isConvertedTo)
        ? escapeAt(call)
        : bound(finder, call, argument, path);
  }
}

/** An argument of a function of the project's. */
function bound(finder: Finder, call: Call, argument: Expr, path: Path): readonly Store[] {
  const { project } = finder;
  const position = call.args.indexOf(argument);
  const target = targetOf(project, call);
  const isShared = shares(typeOf(project, argument), path);
  const mayAlias = (type: CppType) =>
    aliases(type, isShared || type.name !== "" ? path : []) &&
    (type.isReference || isShared || type.container === "pointer");
  if (target.is === "project" && !parametersFor(project, call, argument).some(mayAlias)) return NONE;
  const { found, shortfall } = calleesOf(project, call);
  const stores = found.flatMap(({ parameters }) => {
    const parameter = parameters[position];
    if (!parameter) return escapeAt(call);
    const type = typeOfLocal(project, parameter);
    return aliases(type, path) && (type.isReference || isShared || type.container === "pointer")
      ? finder.ofLocal(parameter, anyIndex(path))
      : NONE;
  });
  const all = shortfall ? [...stores, ...escapeAt(call)] : stores;
  return all.map((store) => ({ ...store, at: call, isExact: false }));
}
