/**
 * What a mention of a variable may store into it. It lists the uses that only read, and follows references, pointers and
 * iterators to their own mentions. Any other use is an escape, after which the variable may hold anything.
 */
import { C_OUTPUTS, TAKES_BY_VALUE } from "../../llvm/functions.js";
import { PAIR_MAKERS } from "../../llvm/library.js";
import { obtain } from "../../text/groups.js";
import { type Project, table } from "../index/project.js";
import {
  type Call,
  calleeName,
  callOf,
  type Expr,
  isNamed,
  type List,
  type Local,
  localOf,
  type Member,
  numberIn,
} from "../lower/tree.js";
import { calleesOf, callersOf, mayMean } from "../resolve/call-graph.js";
import {
  ancestry,
  areNamesakes,
  type CppType,
  declaredType,
  isConst,
  isNumber,
  isScalar,
  resolveType,
  UNKNOWN_TYPE,
} from "../resolve/classes.js";
import { targetOf, typeOf, typeOfLocal, variableOf } from "../resolve/meaning.js";
import { mentionsOf } from "../resolve/mentions.js";
import type { Declaration } from "../syntax/declarations.js";
import { looksLikeMacro } from "../syntax/tokens.js";
import { type Bounds, boundsOf } from "./counters.js";
import { isPure } from "./effects.js";
import { type Gap, gapAt } from "./gaps.js";
import { typesFilledBy } from "./lists.js";
import { anyIndex, indexIn, isItem, type Path } from "./paths.js";
import { aliases, isPunned, shares } from "./sharing.js";

export interface Store {
  /** Where it takes effect; for one that lingers, from where on it may. */
  readonly at: Expr;
  /** What is stored is found by following `path` from `value`. With neither this nor a gap, elements only move or go. */
  readonly value?: Expr;
  readonly path: Path;
  readonly gap?: Gap;
  /** Whether it is sure to overwrite what was asked about. */
  readonly isExact?: boolean;
  /** Whether it may happen whenever code out of sight runs. */
  readonly lingers?: boolean;
  /** Whether it may move elements to other indices. */
  readonly shifts?: boolean;
}

const NONE: readonly Store[] = [];
const MAX_PATH = 6;
const MAX_ALIASES = 80;

const escapeAt = (at: Expr): Store[] => [{ at, path: [], gap: gapAt("escape", at), lingers: true }];
const clobber = (at: Expr): Store[] => [{ at, path: [], gap: gapAt("escape", at) }];
const weak = (stores: readonly Store[]): Store[] => stores.map((store) => ({ ...store, isExact: false }));

class StoreFinder {
  private readonly keys = new Map<unknown, Set<string>>();

  constructor(private readonly project: Project) {}

  private isNew(subject: unknown, path: Path): boolean {
    const seen = obtain(this.keys, subject, () => new Set<string>());
    return !seen.has(path.join()) && seen.add(path.join()).size > 0;
  }

  /** The stores through every mention of a local. */
  ofLocal(local: Local, path: Path): Store[] {
    if (!this.isNew(local, path)) return [];
    const [mention] = local.mentions;
    if (mention && (this.keys.size > MAX_ALIASES || isPunned(typeOfLocal(this.project, local), path)))
      return escapeAt(mention);
    const unknowns = local.callable.body.unknowns.filter(
      ({ words, first, last }) =>
        last >= local.at && first <= local.scopeEnd && (words.has(local.name) || words.has("*")),
    );
    const stores = [
      ...local.mentions.flatMap((mention) => this.through(mention, path)),
      ...unknowns.flatMap((unknown) => (unknown.words.has(local.name) ? escapeAt : clobber)(unknown)),
    ];
    return stores.map((store) => {
      let { callable } = store.at;
      if (callable === local.callable || store.at.body !== local.callable.body) return store;
      while (callable.outer && callable.outer !== local.callable) callable = callable.outer;
      return { ...store, at: callable.lambda ?? store.at, isExact: false, lingers: true };
    });
  }

  /** The stores through every mention of a member or a global. */
  ofVariable(variable: Declaration, path: Path): Store[] {
    const { project } = this;
    if (!this.isNew(variable, path)) return [];
    return mentionsOf(project, variable).found.flatMap((mention) => {
      if (!isNamed(mention) || callOf(mention)) return NONE;
      const meant = variableOf(project, mention);
      if (!(meant ? areNamesakes(project, meant, variable) : mayMean(project, mention, variable))) return NONE;
      const isMemberPointer =
        mention.kind === "name" &&
        mention.type.qualifier.length > 0 &&
        mention.parent?.kind === "unary" &&
        variable.item.scope.owner;
      return isMemberPointer ? escapeAt(mention) : this.through(mention, path);
    });
  }

  /** The same for a variable that becomes an alias at `target`. */
  private ofAlias(variable: Declaration, path: Path, target: Expr): Store[] {
    const { project } = this;
    if (this.keys.get(variable)?.has(path.join())) return [];
    if (this.keys.size >= MAX_ALIASES || isPunned(declaredType(project, variable), path)) return escapeAt(target);
    return [...this.ofVariable(variable, path), ...unseenStores(project, variable, path, target)];
  }

  /** An alias that is made at `from`. Its stores in other functions may happen whenever those run. */
  private alias(from: Expr, stores: readonly Store[], lingers: boolean): Store[] {
    return stores.map((store) => {
      const isNear = store.at.callable === from.callable && !lingers;
      return { ...store, at: isNear ? store.at : from, isExact: false, lingers: store.lingers || lingers };
    });
  }

  /** `expr` is a place, or a value that points into one, and `path` leads from it to what is asked about. */
  through(expr: Expr, path: Path): readonly Store[] {
    const { parent } = expr;
    if (path.length > MAX_PATH) return escapeAt(expr);
    if (!parent) return this.held(expr, path);
    const [step] = path;
    const copies = () => (shares(typeOf(this.project, expr), path) ? weak(this.through(parent, anyIndex(path))) : NONE);
    switch (parent.kind) {
      case "assignment":
        if (parent.value === expr) return this.assignedTo(parent.target, expr, path, parent.operator === "init");
        if (parent.operator !== "=" && parent.operator !== "init")
          return step ? [{ at: parent, path, shifts: true }] : clobber(parent);
        return [{ at: parent, value: parent.value, path, isExact: true }, ...weak(this.through(parent, path))];
      case "unary":
        if (parent.operator === "&") return weak(this.through(parent, ["[0]", ...path]));
        if (parent.operator === "*") return isItem(step) ? this.element(parent, path, { low: 0, isExact: true }) : NONE;
        if (parent.operator === "...") return this.through(parent, path);
        if (parent.operator !== "++" && parent.operator !== "--") return NONE;
        return step ? [{ at: parent, path, shifts: true }, ...copies()] : clobber(parent);
      case "index": {
        if (parent.index === expr || !step) return NONE;
        const { container, pointers, declaration } = typeOf(this.project, expr);
        if (pointers > 0 || container !== "map")
          return declaration && pointers === 0 && !container
            ? escapeAt(parent)
            : this.element(parent, path, boundsOf(this.project, parent.index));
        if (path[1] === ".first") return [{ at: parent, value: parent.index, path: path.slice(2) }];
        return path[1] === ".second" ? weak(this.through(parent, path.slice(2))) : [{ at: parent, path }];
      }
      case "member":
        return this.member(parent, path);
      case "call":
        return parent.callee === expr ? NONE : this.passed(parent, expr, path);
      case "conditional":
        return parent.condition === expr ? NONE : weak(this.through(parent, path));
      case "binary":
        if (parent.operator === ",") return parent.right === expr ? this.through(parent, path) : NONE;
        if (parent.operator === ">>" && parent.right === expr && !isScalar(typeOf(this.project, parent.left)))
          return clobber(parent);
        return parent.operator === "+" || parent.operator === "-" ? copies() : NONE;
      case "cast":
        return parent.type.isReference
          ? weak(this.through(parent, path))
          : parent.type.name === "void" && parent.type.pointers === 0
            ? NONE
            : copies();
      case "list":
        return !shares(typeOf(this.project, expr), path) && !this.mayBind(parent) ? NONE : escapeAt(parent);
      default:
        return escapeAt(parent);
    }
  }

  private element(element: Expr, [step = "[]", ...rest]: Path, index: Bounds | undefined): readonly Store[] {
    const asked = indexIn(step);
    const { parent } = element;
    // The address of one element reaches the others.
    if (parent?.kind === "unary" && parent.operator === "&") return weak(this.through(parent, ["[]", ...rest]));
    if (asked !== undefined && index?.isExact) return asked === index.low ? this.through(element, rest) : NONE;
    return asked !== undefined && asked < (index?.low ?? 0) ? NONE : weak(this.through(element, rest));
  }

  /** An expression with no parent. */
  private held(expr: Expr, path: Path): readonly Store[] {
    const { project } = this;
    const { role, statement, local } = expr.holder ?? {};
    if (role === "return") {
      const { callable } = expr;
      const type =
        callable.returnType.name === "auto"
          ? { ...typeOf(project, expr), isReference: callable.returnType.isReference }
          : resolveType(project, callable.returnType, expr.body.item);
      if (!aliases(type, path) && callable.returnType.name !== "decltype") return NONE;
      if (!this.isNew(callable, path)) return NONE;
      const { found, shortfall } = callersOf(project, callable);
      const stores = found.flatMap(({ call }) => this.through(call, path));
      return this.alias(
        expr,
        shortfall && shortfall.why !== "no caller" ? [...stores, ...escapeAt(expr)] : stores,
        true,
      );
    }
    if (role !== "initializer" && role !== "range") return NONE;
    const declared = local
      ? local.declarations.filter(({ value }) => value === expr)
      : statement?.kind === "declaration"
        ? statement.declared
        : [];
    return declared.flatMap(({ local: alias, each, binding }) => {
      let rest = path;
      if (each && !isItem(rest[0])) return NONE;
      if (each) rest = rest.slice(1);
      if (binding !== undefined && rest[0] !== (binding === 0 ? ".first" : ".second"))
        return rest[0]?.[0] === "." || !alias.type.isReference ? NONE : escapeAt(expr);
      if (binding !== undefined) rest = rest.slice(1);
      return aliases(typeOfLocal(project, alias), rest)
        ? this.alias(expr, this.ofLocal(alias, anyIndex(rest)), alias.isStatic)
        : NONE;
    });
  }

  private assignedTo(target: Expr, value: Expr, path: Path, isInitializer: boolean): readonly Store[] {
    const { project } = this;
    const type = typeOf(project, target);
    const binds = isInitializer && (type.isReference || (type.pointers === 0 && !type.kind && !type.isForeign));
    if (binds && !(type.isReference && isConst(type))) return escapeAt(value);
    if (!shares(type.name === "" ? typeOf(project, value) : type, path)) return NONE;
    const chained = this.through(target.parent as Expr, anyIndex(path));
    const local = localOf(target);
    if (local && !typeOfLocal(project, local).isReference)
      return [...chained, ...this.alias(value, this.ofLocal(local, anyIndex(path)), local.isStatic)];
    const variable = isNamed(target) ? variableOf(project, target) : undefined;
    return variable
      ? [...chained, ...this.alias(value, this.ofAlias(variable, anyIndex(path), target), true)]
      : escapeAt(value);
  }

  private member(member: Member, whole: Path): readonly Store[] {
    const call = callOf(member);
    const object = typeOf(this.project, member.object);
    if (member.isArrow && whole.length === 0) return NONE;
    const path = member.isArrow && isItem(whole[0]) ? whole.slice(1) : whole;
    const [step] = path;
    if (!call) return step === `.${member.name}` ? weak(this.through(member, path.slice(1))) : NONE;
    const target = targetOf(this.project, call);
    if (target.is !== "container") {
      const isRead =
        step === undefined &&
        (target.is === "llvm"
          ? object.llvm !== "Use" || target.row.effect !== "changes"
          : member.isArrow || isPure(this.project, call));
      return isRead ? NONE : (step ? escapeAt : clobber)(call);
    }
    const { method, type } = target;
    const moves: Store = { at: call, path, shifts: method !== "appends" && !/^(?:pop_back|clear)$/.test(member.name) };
    if (method === "asks" || (method === "copy" && !shares(type, path))) return NONE;
    if (!method) return escapeAt(call);
    if (!step) return method === "element" || method === "iterator" ? NONE : [moves];
    if (method === "iterator") return weak(this.through(call, anyIndex(path)));
    if (method === "element" || method === "copy") {
      if (type.container !== "map")
        return this.element(call, path, member.name === "at" ? boundsOf(this.project, call.args[0]) : undefined);
      return path[1] === ".second" ? weak(this.through(call, path.slice(2))) : NONE;
    }
    // What these return may be an iterator, or a pair that holds one.
    const result =
      call.parent || call.holder?.role !== "statement"
        ? [
            ...this.through(call, anyIndex(path)),
            ...(member.name === "emplace_back"
              ? this.through(call, path.slice(1))
              : this.through(call, [".first", ...anyIndex(path)])),
          ]
        : NONE;
    return [moves, ...(method === "removes" ? NONE : this.inserted(call, type, path.slice(1))), ...weak(result)];
  }

  /** What a call that adds elements stores. */
  private inserted(call: Call, container: CppType, path: Path): readonly Store[] {
    const { args } = call;
    const name = calleeName(call);
    const [step, ...rest] = path;
    const from = (value: Expr | undefined, inside: Path): readonly Store[] =>
      value ? [{ at: call, value, path: inside }] : NONE;
    if (
      name === "resize" ||
      (name === "assign" && typeOf(this.project, args[0] as Expr).pointers === 0 && args.length === 2)
    )
      return from(args[1], path);
    const makesPair = args.length === 2 && step?.[0] === "." && (name !== "insert" || container.container !== "map");
    if (makesPair && name !== "insert") return from(args[Number(step === ".second")], rest);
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
    return isElement
      ? from(last, path)
      : /^(?:begin|end)$/.test(calleeName(last)) || last.kind === "list"
        ? from(last, ["[]", ...path])
        : clobber(call);
  }

  private passed(call: Call, argument: Expr, path: Path): readonly Store[] {
    const { project } = this;
    const target = targetOf(project, call);
    const type = typeOf(project, argument);
    const name = calleeName(call);
    const isShared = shares(type, path);
    // A number or a string may be taken by reference, as the result of `getAsInteger` is.
    const mayBeOutput = path.length === 0 && (isNumber(type) || type.kind === "other") && !isConst(type);
    switch (target.is) {
      case "identity":
        if (name === "move" && path.length === 0 && !isScalar(type)) return clobber(call);
        return isShared || name === "forward" ? weak(this.through(call, path)) : NONE;
      case "llvm":
        if (mayBeOutput && !target.isTabled && !TAKES_BY_VALUE.test(name)) return clobber(call);
        // LLVM takes values and types by value, and lists of them as views.
        return C_OUTPUTS.test(name) && path.length > 0
          ? clobber(call)
          : path.length === 0 || target.isTabled || /^(?:Create|create|get$|LLVM)/.test(name)
            ? NONE
            : clobber(call);
      case "container":
        return target.method && (!isShared || /^(?:begin|end|find)$/.test(calleeName(argument)) || name === "erase")
          ? NONE
          : escapeAt(call);
      case "library":
        return !isShared || name === "free" || name === "assert"
          ? call.callee.kind === "member" && (path.length > 0 || mayBeOutput)
            ? clobber(call)
            : NONE
          : escapeAt(call);
      case "construction":
        if (target.type.args.some(({ isReference }) => isReference)) return escapeAt(call);
        if (
          target.type.container === "view" ||
          (target.type.container && (!isShared || /^(?:begin|end)$/.test(calleeName(argument))))
        )
          return NONE;
        return !isShared && target.type.declaration && !this.hasReferences(target.type.declaration)
          ? NONE
          : escapeAt(call);
      case "unknown":
        if (name === "memset" && numberIn(call.args[1]) === 0) return isShared ? [{ at: call, path }] : NONE;
        if (name === "realloc") return weak(this.through(call, path));
        return call.body.item.file.isC && !isShared && !looksLikeMacro(name) ? NONE : escapeAt(call);
      default:
        return this.bound(call, argument, path);
    }
  }

  /** An argument of a function of the project's. */
  private bound(call: Call, argument: Expr, path: Path): readonly Store[] {
    const { project } = this;
    const position = call.args.indexOf(argument);
    const target = targetOf(project, call);
    const isShared = shares(typeOf(project, argument), path);
    const mayAlias = (declaration: Declaration) => {
      const parameter = declaration.parameters?.[position] ?? declaration.parameters?.at(-1);
      const type = parameter ? resolveType(project, parameter.type, declaration.item) : UNKNOWN_TYPE;
      return (
        aliases(type, isShared || type.name !== "" ? path : []) &&
        (type.isReference || isShared || type.container === "pointer")
      );
    };
    if (target.is === "project" && !target.declarations.some(mayAlias)) return NONE;
    const { found, shortfall } = calleesOf(project, call);
    const stores = found.flatMap(({ parameters }) => {
      const parameter = parameters[position];
      if (!parameter) return escapeAt(call);
      return aliases(typeOfLocal(project, parameter), path) &&
        (parameter.type.isReference || isShared || typeOfLocal(project, parameter).container === "pointer")
        ? this.ofLocal(parameter, anyIndex(path))
        : NONE;
    });
    const all = shortfall ? [...stores, ...escapeAt(call)] : stores;
    return all.map((store) => ({ ...store, at: call, isExact: false }));
  }

  /** Whether a constructor or a member of a class may bind a reference to what it is given. */
  private hasReferences(declaration: Declaration): boolean {
    const { classes, isOpen } = ancestry(this.project, declaration);
    const binds = (type: CppType) =>
      type.isReference && !isConst(type) && !/^(?:builder|context|module)$/.test(type.kind ?? "") && !type.declaration;
    return (
      isOpen ||
      classes.some(({ name, members = [] }) =>
        members.some((member) =>
          member.kind === "variable"
            ? binds(declaredType(this.project, member))
            : member.name === name &&
              member.parameters?.some(({ type }) => binds(resolveType(this.project, type, member.item))),
        ),
      )
    );
  }

  private mayBind(list: List): boolean {
    const filled = typesFilledBy(this.project, list);
    return (
      !filled ||
      filled.some((type) =>
        type.declaration && type.pointers === 0
          ? this.hasReferences(type.declaration)
          : type.args.some(({ isReference }) => isReference),
      )
    );
  }
}

const known = table<Local | Declaration, Map<string, readonly Store[]>>();

function remembered(
  project: Project,
  subject: Local | Declaration,
  path: Path,
  find: (path: Path) => Store[],
): readonly Store[] {
  return obtain(
    obtain(known(project), subject, () => new Map<string, readonly Store[]>()),
    path.join(),
    () => {
      const stores = find(path);
      return stores.some(({ shifts }) => shifts) && path.some((step) => indexIn(step) !== undefined)
        ? find(anyIndex(path))
        : stores;
    },
  );
}

export function storesIntoLocal(project: Project, local: Local, path: Path): readonly Store[] {
  return remembered(project, local, path, (asked) =>
    new StoreFinder(project).ofLocal(local, asked).sort((a, b) => a.at.step - b.at.step),
  );
}

/** The stores that a search for a variable's name finds. They are the same for every mention that is asked about. */
export function seenStores(project: Project, variable: Declaration, path: Path): readonly Store[] {
  if (isPunned(declaredType(project, variable), path)) return NONE;
  return remembered(project, variable, path, (each) => new StoreFinder(project).ofVariable(variable, each));
}

/** What that search may miss. `asked` is the mention that the question is about. */
export function unseenStores(project: Project, variable: Declaration, path: Path, asked: Expr): readonly Store[] {
  if (isPunned(declaredType(project, variable), path)) return escapeAt(asked);
  const { name, token } = variable;
  const shortfall = mentionsOf(project, variable).blind;
  const at = { file: token.frame.file, offset: token.start };
  return shortfall ? [{ at: asked, path, gap: gapAt("variable", asked, { at, name, shortfall }) }] : NONE;
}

export function storesIntoVariable(project: Project, variable: Declaration, path: Path, asked: Expr): readonly Store[] {
  return [...seenStores(project, variable, path), ...unseenStores(project, variable, path, asked)];
}
