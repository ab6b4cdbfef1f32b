/**
 * What a mention of a variable may store into it. It lists the uses that only read, and follows references, pointers and
 * iterators to their own mentions. Any other use is an escape, after which the variable may hold anything.
 */

import { obtain } from "../../text/groups.js";
import { type Project, table } from "../index/project.js";
import { callOf, type Expr, isNamed, type Local, localOf } from "../lower/tree.js";
import { callersOf, mayMean } from "../resolve/call-graph.js";
import { areNamesakes, type CppType, declaredType, isConst, isScalar, resolveType } from "../resolve/classes.js";
import { typeOf, typeOfLocal, variableOf } from "../resolve/meaning.js";
import { mentionsOf } from "../resolve/mentions.js";
import { typesTaking } from "../resolve/operators.js";
import type { Declaration } from "../syntax/declarations.js";
import { type Finder, storesThroughArgument, storesThroughMember } from "./call-stores.js";
import { boundsOf, type IndexBounds } from "./counters.js";
import { gapAt } from "./gaps.js";
import { anyIndex, indexIn, isItem, type Path } from "./paths.js";
import { bindsThroughAlias, convertsByReference, isCaptured, mayBind, wrapsReference } from "./references.js";
import { aliases, isPunned, shares } from "./sharing.js";
import { clobber, escapeAt, NONE, type Store, weak } from "./store.js";

const MAX_PATH = 6;
const MAX_ALIASES = 80;

/** Whether an operator tests or prints an operand. */
const onlyReads = ({ operator, right }: Extract<Expr, { kind: "binary" }>, operand: Expr): boolean =>
  /^(?:[<>]=?|[=!]=|&&|\|\|)$/.test(operator) || (operator === "<<" && right === operand);

class StoreFinder implements Finder {
  private readonly keys = new Map<unknown, Set<string>>();

  constructor(readonly project: Project) {}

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

  /** Whether what takes an expression with a type can write it. An object's members are written under their own names. */
  private binds(type: CppType, expr: Expr): boolean {
    const given = typeOf(this.project, expr);
    const isVariable = isScalar(given) || given.container !== undefined;
    return isVariable && ((type.isReference === true && !isConst(type)) || convertsByReference(this.project, type));
  }

  /** `expr` is a place, or a value that points into one, and `path` leads from it to what is asked about. */
  through(expr: Expr, path: Path): readonly Store[] {
    const { parent } = expr;
    if (path.length > MAX_PATH) return escapeAt(expr);
    if (!parent) return this.held(expr, path);
    if (typesTaking(this.project, expr).some((type) => this.binds(type, expr))) return escapeAt(parent);
    if (bindsThroughAlias(this.project, parent)) return this.held(parent, path);
    const [step] = path;
    const copies = () => (shares(typeOf(this.project, expr), path) ? weak(this.through(parent, anyIndex(path))) : NONE);
    // An operator on a container is the project's own, and may do anything to it.
    const isContainer = () => {
      const { container, pointers } = typeOf(this.project, expr);
      return container !== undefined && pointers === 0;
    };
    switch (parent.kind) {
      case "assignment":
        if (parent.value === expr) return this.assignedTo(parent.target, expr, path, parent.operator === "init");
        if (parent.operator !== "=" && parent.operator !== "init")
          return step && !isContainer() ? [{ at: parent, path, shifts: true }] : clobber(parent);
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
        return storesThroughMember(this, parent, path);
      case "call":
        return parent.callee === expr ? NONE : storesThroughArgument(this, parent, expr, path);
      case "conditional":
        return parent.condition === expr ? NONE : weak(this.through(parent, path));
      case "binary":
        if (parent.operator === ",") return parent.right === expr ? this.through(parent, path) : NONE;
        if (parent.operator === ">>" && parent.right === expr && !isScalar(typeOf(this.project, parent.left)))
          return clobber(parent);
        if (!onlyReads(parent, expr) && isContainer()) return escapeAt(parent);
        return parent.operator === "+" || parent.operator === "-" ? copies() : NONE;
      case "cast":
        if (typeOf(this.project, parent).isReference) return weak(this.through(parent, path));
        return parent.type.name === "void" && parent.type.pointers === 0 ? NONE : copies();
      case "list":
        return !shares(typeOf(this.project, expr), path) && !mayBind(this.project, parent) ? NONE : escapeAt(parent);
      default:
        return escapeAt(parent);
    }
  }

  element(element: Expr, [step = "[]", ...rest]: Path, index: IndexBounds | undefined): readonly Store[] {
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
      if (isCaptured(project, expr, type)) return escapeAt(expr);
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
    const bound = statement?.kind === "declaration" ? statement.declared : [];
    const declared = local ? local.declarations.filter(({ value }) => value === expr) : bound;
    return declared.flatMap(({ local: alias, each, binding }) => {
      const type = typeOfLocal(project, alias);
      if (wrapsReference(type) || isCaptured(project, expr, type)) return escapeAt(expr);
      let rest = path;
      if (each && !isItem(rest[0])) return NONE;
      if (each) rest = rest.slice(1);
      if (binding !== undefined && rest[0] !== (binding === 0 ? ".first" : ".second"))
        return rest[0]?.[0] === "." || !alias.type.isReference ? NONE : escapeAt(expr);
      if (binding !== undefined) rest = rest.slice(1);
      return aliases(type, rest) ? this.alias(expr, this.ofLocal(alias, anyIndex(rest)), alias.isStatic) : NONE;
    });
  }

  private assignedTo(target: Expr, value: Expr, path: Path, isInitializer: boolean): readonly Store[] {
    const { project } = this;
    const type = typeOf(project, target);
    const binds = isInitializer && (type.isReference || (type.pointers === 0 && !type.kind && !type.isForeign));
    if ((binds && !(type.isReference && isConst(type))) || isCaptured(project, value, type)) return escapeAt(value);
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
