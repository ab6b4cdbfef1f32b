/**
 * Keeps a type beside its pointer where no existing expression names it: in a new local, a twin member or a new parameter.
 * An attempt gathers all the changes that one site needs, and is given up whole if any of them cannot be made.
 */
import type { Change, FileEdit } from "../../engine/changes.js";
import type { Project } from "../index/project.js";
import {
  type Assignment,
  type Body,
  type Declared,
  type Expr,
  isNamed,
  isNull,
  type Local,
  type Member,
  type Name,
  outermost,
  placeOf,
  placeOfToken,
  subexpressions,
  tokenAt,
} from "../lower/tree.js";
import { callersOf, isVirtual, redeclarationsOf } from "../resolve/call-graph.js";
import { ancestry, areNamesakes, isScalar, membersNamed, ownerOf } from "../resolve/classes.js";
import { usesLlvm } from "../resolve/dialect.js";
import { classOf, rowOf, typeOf, typeOfLocal, variableOf } from "../resolve/meaning.js";
import { audienceOf, namesakesOf } from "../resolve/mentions.js";
import { actsByItself } from "../solve/effects.js";
import { type Gap, gapAt } from "../solve/gaps.js";
import { during } from "../solve/legs.js";
import { type Edge, type Node, nodeAt } from "../solve/nodes.js";
import { isFilledByPosition } from "../solve/objects.js";
import { expansionOf, sliceOf } from "../solve/solver.js";
import { storesIntoVariable } from "../solve/stores.js";
import type { Declaration } from "../syntax/declarations.js";
import type { Place } from "../syntax/source-file.js";
import { closeMarks, writtenAs } from "../syntax/tokens.js";
import { baseOf, candidatesFor, gepAt, indexed } from "./candidates.js";
import { declarationOf, isPublicHeader, mayDeclareBefore } from "./declarations.js";
import { editorAt, indentationAt, insertStatement, newlineNear, restOfLine } from "./edits.js";
import { freshName, isSnakeFile, isUsedIn, type Position, positionOf, typeNameFor } from "./names.js";
import type { Dialect } from "./own-phrases.js";
import { asReceiver, compose, keyOf, type Phrase, phraseOf } from "./phrases.js";
import { type Placement, placementOf, statementStarting } from "./placement.js";
import { print, quoted, textOf } from "./print.js";
import { keeps, move } from "./transport.js";

export const CARRIERS = { local: "carry-local", member: "carry-member", parameter: "carry-parameter" } as const;

export interface Permissions extends Dialect {
  /** Why a rule may not edit a place, as a clause. */
  objectionTo(rule: string, place: Place): string | undefined;
}

/** Thrown where an attempt cannot go on. */
export class Stuck extends Error {
  constructor(readonly gap: Gap) {
    super();
  }
}

/** Whether a phrase will do where it is needed. */
type Test = (phrase: Phrase) => boolean;

const MAX_CHANGES = 60;
const MAX_DEPTH = 60;

export class Attempt {
  readonly changes = new Map<string, Change>();
  /** The writes and the parameters that are being given their type, or have been. */
  private readonly served = new Set<unknown>();
  private depth = 0;

  /** With `namesOnce`, a long expression is given a variable even where it could be repeated. */
  constructor(
    private readonly project: Project,
    private readonly dialect: Permissions,
    private readonly namesOnce = false,
  ) {}

  /** A phrase for a node's answer that meets a test. Undefined if only null reaches the node. */
  provide(node: Node, fits: Test): Phrase | undefined {
    const { project } = this;
    const { edges, gaps, producer } = expansionOf(project, node);
    if (producer?.is === "nothing" || (edges.length > 0 && this.isNothing(node))) return undefined;
    for (const phrase of candidatesFor(project, node, this.dialect))
      if (!(this.namesOnce && phrase.isLong) && fits(phrase)) return phrase;
    if (++this.depth > MAX_DEPTH || this.changes.size > MAX_CHANGES) throw new Stuck(gapAt("limit", node.expr));
    const phrase = this.carry(node, edges, gaps, fits);
    this.depth--;
    if (phrase && !fits(phrase)) throw new Stuck(gapAt("out of reach", node.expr));
    return phrase;
  }

  private isNothing(node: Node): boolean {
    const { producers, gaps } = sliceOf(this.project, node, { patience: 0, limit: 4 });
    return producers.length + gaps.length === 0;
  }

  private carry(node: Node, edges: readonly Edge[], [gap]: readonly Gap[], fits: Test): Phrase | undefined {
    const { project } = this;
    const { expr, path } = node;
    const isCarried = `${path}` === "type,pointee" || `${path}` === "pointee";
    const [edge, other] = edges;
    const through = (each: Edge) => {
      const phrase = this.provide(each.to, (found) => move(project, found, node, each).some(fits));
      return phrase && move(project, phrase, node, each).find(fits);
    };
    if (path.length === 0 && expr.kind !== "literal") {
      // A question for a pointee is a site itself, and is best answered as it will be.
      const isQuery = edge && /query/.test(rowOf(project, expr)?.role ?? "");
      return (isQuery && this.tryFirst(() => through(edge), true)) || this.hoist(expr, "type");
    }
    if (gap) throw new Stuck(gap);
    const gep = gepAt(project, node);
    if (gep && edge?.to.path.some((step) => step[0] === "#")) {
      const wrap = (base: Phrase) =>
        keeps(project, base, during(expr)) ? indexed(project, node, gep, base, this.dialect) : undefined;
      const base = this.provide(baseOf(project, node, gep), (found) =>
        [wrap(found)].some((each) => each && fits(each)),
      );
      return base && wrap(base);
    }
    if (edge?.via === "part" && !other) return through(edge);
    if (expr.kind === "conditional" && edge && other) {
      const [condition, one, another] = [phraseOf(project, expr.condition), through(edge), through(other)];
      if (!one || !another || keyOf(one) === keyOf(another)) return one ?? another;
      const asType = (arm: Phrase) =>
        (arm.className === another.className && arm.className === one.className) ||
        this.dialect.api === "c" ||
        arm.className === "Type"
          ? arm
          : compose(["static_cast<", { llvm: "Type" }, " *>(", arm, ")"], "Type");
      if (condition)
        return compose(
          [
            expr.condition.kind === "conditional" ? asReceiver(condition) : condition,
            " ? ",
            another.className === "Type" ? one : asType(one),
            " : ",
            another,
          ],
          "Type",
          { isPostfix: false, isLong: true },
        );
    }
    if (isCarried && expr.kind === "name" && expr.local) {
      // One write needs no variable of its own if what names its type is still good at the read.
      const reuse = (only: Edge) => {
        const phrase = through(only);
        if (phrase?.isLong && this.namesOnce) throw new Stuck(gapAt("out of reach", expr));
        return phrase;
      };
      const reused = edge?.via === "local" && !other ? this.tryFirst(() => reuse(edge)) : undefined;
      return reused ?? this.besideLocal(expr, expr.local, edges);
    }
    if (isCarried && isNamed(expr))
      return (edge?.via === "local" && !other && this.tryFirst(() => through(edge))) || this.twin(node, expr);
    throw new Stuck(
      gapAt(
        expr.kind === "call" && edge?.via === "result"
          ? "results differ"
          : isNamed(expr) || expr.kind === "index"
            ? "writers differ"
            : "out of reach",
        expr,
      ),
    );
  }

  /** Undoes what some work added, if it gets stuck. */
  private tryFirst(work: () => Phrase | undefined, getsPastGaps = false): Phrase | undefined {
    const [changes, served, { depth }] = [new Set(this.changes.keys()), new Set(this.served), this];
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Stuck)) throw error;
      if (error.gap.kind !== "out of reach" && !getsPastGaps) throw error;
      for (const id of this.changes.keys()) if (!changes.has(id)) this.changes.delete(id);
      for (const each of this.served) if (!served.has(each)) this.served.delete(each);
      this.depth = depth;
      return undefined;
    }
  }

  private add(
    rule: string,
    id: string,
    at: Place,
    message: string,
    edits: readonly FileEdit[],
    blame: Gap,
    replaces?: string,
  ): void {
    const obstacle = this.dialect.objectionTo(rule, at);
    const change = {
      id: `${id} ${at.offset} ${at.file.path}`,
      rule,
      path: at.file.path,
      offset: at.offset,
      message,
      edits,
      replaces: replaces && `${replaces} ${at.offset} ${at.file.path}`,
    };
    const differs =
      this.changes.has(change.id) && JSON.stringify(this.changes.get(change.id)?.edits) !== JSON.stringify(edits);
    if (obstacle || differs)
      throw new Stuck({ ...blame, obstacle: obstacle ?? "what to write differs between the #if branches" });
    this.changes.set(change.id, change);
  }

  private addStatement(
    rule: string,
    id: string,
    body: Body,
    placement: Placement,
    code: string,
    message: string,
    blame: Gap,
    rank: number,
    replaces?: string,
  ): void {
    const { edit, braces } = insertStatement(body, placement, code, rank);
    this.add(rule, id, { file: body.item.file, offset: placement.start }, message, [edit], blame, replaces);
    if (braces) this.changes.set(braces.id, { ...braces, rule });
  }

  /** The text that gives a value's type in a statement beside the one that evaluates it. */
  private typeBeside(value: Node, placement: Placement, write: Expr): { phrase: Phrase; text: string } | undefined {
    const { project } = this;
    const { statement, isAfter } = placement;
    const { body } = write;
    const position: Position = {
      ...positionOf(value.expr, this.dialect.api),
      at: isAfter ? statement.last : statement.first,
    };
    const leg = {
      body,
      from: statement.step,
      to: isAfter
        ? write.step + 1
        : outermost(write) === write || write.kind === "assignment"
          ? write.step
          : value.expr.step,
    };
    // The variable that is being given its type still holds the old one, wherever the new statement goes.
    const others = (phrase: Phrase) => ({
      ...phrase,
      parts: phrase.parts.filter(
        (part) =>
          typeof part === "string" ||
          !("beside" in part) ||
          write.kind !== "assignment" ||
          part.beside !== (write.target as Name).local,
      ),
    });
    const phrase = this.provide(
      value,
      (found) => keeps(project, others(found), leg) && print(project, found, position) !== undefined,
    );
    return phrase && { phrase, text: print(project, phrase, position) as string };
  }

  private nameFor(name: string, body: Body, claimant: unknown): string {
    const wanted = typeNameFor(name, this.dialect.api, isSnakeFile(this.project, body.item.file));
    return freshName(this.project, wanted, body.item, claimant, (each) => isUsedIn(this.project, body, each));
  }

  /** Evaluates an expression into a new local before its statement. */
  hoist(expr: Expr, what: "type" | "pointer" | "callee", rule: string = CARRIERS.local): Phrase {
    const { project } = this;
    const { body } = expr;
    const blame = gapAt("out of reach", expr);
    const placement = statementStarting(expr);
    const written = writtenAs(tokenAt(body, expr.first), tokenAt(body, expr.last)).at(-1);
    const top = outermost(expr);
    const isAround = (part: Expr) => part.first <= expr.first && expr.last <= part.last;
    const isInside = (part: Expr) => expr.first <= part.first && part.last <= expr.last;
    const acts = [...subexpressions(expr)].some((part) => actsByItself(project, part));
    const races = (part: Expr) =>
      !isAround(part) &&
      !isInside(part) &&
      actsByItself(project, part) &&
      (acts || !phraseOf(project, expr) || !keeps(project, phraseOf(project, expr) as Phrase, during(top)));
    const isFirst =
      placement && (placement.statement.kind !== "declaration" || placement.statement.declared[0]?.value === top);
    const isCopiedOnce =
      written &&
      !written.frame.expansion &&
      body.tokens.filter(
        ({ start, frame }) =>
          start === tokenAt(body, expr.first).start && frame.file === tokenAt(body, expr.first).frame.file,
      ).length === 1;
    const seesAll =
      placement &&
      [...subexpressions(expr)].every(
        (part) => part.kind !== "name" || !part.local || part.local.at < placement.statement.first,
      );
    if (
      !isFirst ||
      !isCopiedOnce ||
      !seesAll ||
      !mayDeclareBefore(body, placement.statement) ||
      [...subexpressions(top)].some(races) ||
      body.item.file.branches.cuts(written)
    ) {
      throw new Stuck({ ...blame, obstacle: "it cannot be given a local here without changing when it is evaluated" });
    }
    const { api } = this.dialect;
    const isLowerCase =
      api === "c" || [...body.locals.keys()].filter((name) => /^[a-z]/.test(name)).length * 2 > body.locals.size;
    const receiver =
      top.holder?.local?.name ?? (top.kind === "assignment" && isNamed(top.target) ? top.target.name : undefined);
    const isSoleWrite = top.holder?.local?.mentions.every(({ parent }) => parent?.kind !== "assignment");
    const plain =
      what === "type"
        ? isLowerCase
          ? api === "c" || isSnakeFile(project, body.item.file)
            ? "elem_type"
            : "elemTy"
          : "ElemTy"
        : what === "callee"
          ? isLowerCase
            ? "callee"
            : "Callee"
          : isLowerCase
            ? "ptr"
            : "Ptr";
    const wanted =
      what === "type" && receiver && isSoleWrite
        ? typeNameFor(receiver, api, isSnakeFile(project, body.item.file))
        : plain;
    const name = freshName(project, wanted, body.item, `${what} ${written.start}`, (each) =>
      isUsedIn(project, body, each),
    );
    const known = typeOf(project, expr).pointers === 1 ? classOf(project, expr) : undefined;
    const className =
      api === "c" || (!known && what !== "type") ? (what === "type" ? "Type" : "Value") : (known ?? "auto");
    const code = `${declarationOf(project, className, name, body.item, api)} = ${written.frame.file.text.slice(written.start, written.end)};`;
    this.addStatement(
      rule,
      `hoist ${written.start}`,
      body,
      placement,
      code,
      `Kept ${quoted(expr)} in \`${name}\`, to name it twice.`,
      blame,
      -1,
    );
    const edit = { path: body.item.file.path, start: written.start, end: written.end, text: name, moves: true };
    this.add(rule, "moved", { file: body.item.file, offset: written.start }, "", [edit], blame);
    return compose([{ before: placement.statement, body, text: name }], className === "auto" ? undefined : className);
  }

  private besideLocal(read: Name, local: Local, edges: readonly Edge[]): Phrase {
    const { project } = this;
    const { body } = read;
    const isParameter = local.position !== undefined;
    const owner = body.item.defines?.name;
    const blame = gapAt(isParameter ? "callers differ" : "writers differ", read, {
      at: placeOfToken(body, local.at),
      name: local.name,
      owner,
    });
    const type = typeOfLocal(project, local);
    const [declared, other] = local.declarations;
    const isPlain =
      declared &&
      !other &&
      !local.isStatic &&
      !type.isReference &&
      (isScalar(type) || type.name === "") &&
      read.callable === local.callable;
    if (!isPlain || edges.some((edge) => edge.via !== "argument" && (edge.via !== "local" || !edge.write)))
      throw new Stuck({ ...blame, obstacle: "it is written in a way that a second variable cannot follow" });
    const text = this.nameFor(local.name, body, `${local.name} ${tokenAt(body, local.at).anchor}`);
    const phrase = compose([{ beside: local, text }], "Type");
    const writes = edges.flatMap((edge) =>
      edge.via === "local" && edge.write ? { write: edge.write, value: edge.to } : [],
    );
    const initial = writes.find(({ write }) => write === declared);
    if (isParameter)
      this.addParameter(
        local,
        text,
        edges.some(({ via }) => via === "argument"),
        blame,
      );
    else this.declare(declared, text, initial?.value, blame);
    for (const { write, value } of writes) {
      if (write === declared || this.served.has(write)) continue;
      this.served.add(write);
      const placement = placementOf(project, write as Assignment);
      if (!placement)
        throw new Stuck({
          ...blame,
          at: placeOf(write as Assignment),
          obstacle: "no statement can be put beside this assignment",
        });
      const given = this.typeBeside(value, placement, write as Assignment);
      if (given && given.text !== text)
        this.addStatement(
          CARRIERS.local,
          `assign ${text}`,
          body,
          placement,
          `${text} = ${given.text};`,
          `Set \`${text}\` beside its pointer.`,
          blame,
          0,
        );
    }
    return phrase;
  }

  private declare(declared: Declared, name: string, value: Node | undefined, blame: Gap): void {
    const { project } = this;
    const { local, statement } = declared;
    const { body } = local.callable;
    const key = value ? declared : local;
    if (this.served.has(key) || this.served.has(declared)) return;
    this.served.add(key);
    const first = statement && tokenAt(body, statement.first);
    const end = statement && closeMarks(tokenAt(body, statement.last)).at(-1)?.offset;
    const isWritten = first && !first.frame.expansion && statement.parent?.kind === "block" && end !== undefined;
    if (!isWritten || (value && declared.value && !statementStarting(declared.value)))
      throw new Stuck({ ...blame, obstacle: "no declaration can be put beside its own" });
    const placement = { statement, start: first.start, end, isAfter: false };
    const given = value && declared.value && this.typeBeside(value, placement, declared.value);
    const mayInitialize = body.item.file.isC || mayDeclareBefore(body, statement);
    const initializer = given
      ? ` = ${given.text}`
      : mayInitialize
        ? ` = ${body.item.file.isC ? "NULL" : "nullptr"}`
        : "";
    const code = `${declarationOf(project, "Type", name, body.item, this.dialect.api)}${initializer};`;
    const message = `Added \`${name}\`, which keeps what \`${local.name}\` points to.`;
    this.addStatement(
      CARRIERS.local,
      `${given ? "initialize" : "declare"} ${name}`,
      body,
      placement,
      code,
      message,
      blame,
      0,
      given ? `declare ${name}` : undefined,
    );
  }

  /** A parameter that is only assigned to needs a local. */
  private addParameter(local: Local, name: string, isPassed: boolean, blame: Gap): void {
    const { project } = this;
    const { callable, position = 0 } = local;
    const { body } = callable;
    const { api } = this.dialect;
    const stuck = (obstacle: string, at = blame.at) => new Stuck({ ...blame, obstacle, at });
    const block = body.root.kind === "block" ? body.root.statements.at(-1) : undefined;
    const [opening] = block?.kind === "block" && !callable.lambda ? block.statements : [];
    const key = isPassed ? local.declarations[0] : local;
    if (this.served.has(key)) return;
    this.served.add(key);
    const start = opening && tokenAt(body, opening.first).anchor;
    const localId = `declare ${name}`;
    if (!isPassed) {
      if (!opening || start === undefined || !body.item.file.branches.accompanies(start, body.item.start))
        throw stuck("no declaration can be put beside its own");
      const code = `${declarationOf(project, "Type", name, body.item, api)} = ${body.item.file.isC ? "NULL" : "nullptr"};`;
      const message = `Added \`${name}\`, which keeps what \`${local.name}\` points to.`;
      this.addStatement(
        CARRIERS.local,
        localId,
        body,
        { statement: opening, start, end: start, isAfter: false },
        code,
        message,
        blame,
        -2,
      );
      return;
    }
    const definition = callable.lambda ? undefined : body.item.defines;
    const { found, shortfall } = callersOf(project, callable);
    if (shortfall) throw new Stuck(gapAt("parameter", blame.expr, { ...blame, kind: "parameter", shortfall }));
    const declarations = definition ? redeclarationsOf(project, definition) : [];
    const exported = declarations.find(
      ({ item }) => item !== body.item && isPublicHeader(this.relative(item.file.path)),
    );
    if (definition && isVirtual(project, definition)) throw stuck("it is virtual, so its signature stays");
    if (exported && (body.item.file.isC || exported.item.scope.hasCLinkage))
      throw stuck("a public header declares it with C linkage, so its signature stays");
    const isOverloaded =
      definition &&
      namesakesOf(project, definition).found.some(
        (each) => areNamesakes(project, each, definition) && !declarations.includes(each),
      );
    if (
      isOverloaded ||
      found.some(({ isSure }) => !isSure) ||
      declarations.filter(({ item }) => item.defines).length > 1
    )
      throw stuck("it is overloaded, or a call may mean another function");
    if (
      callable.parameters.length === 0 ||
      declarations.some(({ parameters }) => parameters?.[position]?.hasDefault) ||
      callable.defaults[position]
    )
      throw stuck("it has a default argument");
    const heads =
      declarations.length > 0
        ? declarations.map(({ parameters, item }) => ({
            token: parameters?.[position]?.first,
            item,
            isNamed: parameters?.[position]?.name !== "",
          }))
        : [{ token: tokenAt(body, local.declarations[0]?.first ?? 0), item: body.item, isNamed: true }];
    for (const { token, item, isNamed: hasName } of heads) {
      const knowsType =
        api === "c" ||
        [...project.visibleFrom(item.file)].some(
          ({ includes, text }) =>
            includes.some((each) => each.startsWith("llvm/IR/")) || /\bclass Type;|\bType\s*\*/.test(text),
        );
      if (
        !token ||
        token.frame.expansion ||
        !knowsType ||
        !usesLlvm(project, item.file) ||
        project.bodiesOf(item).length > 1
      )
        throw stuck("one of its declarations cannot be given a parameter");
      const text = `${declarationOf(project, "Type", hasName ? name : "", item, api).trim()}, `;
      const note = item === exported?.item ? " This changes a public header." : "";
      const message = `Added the parameter \`${name}\`, which says what \`${local.name}\` points to.${note}`;
      this.add(
        CARRIERS.parameter,
        "parameter",
        { file: item.file, offset: token.start },
        message,
        [{ path: item.file.path, start: token.start, end: token.start, text }],
        blame,
      );
    }
    if (start !== undefined) {
      const replaces = `${localId} ${start} ${body.item.file.path}`;
      this.changes.set(`for ${replaces}`, {
        id: `for ${replaces}`,
        rule: CARRIERS.parameter,
        path: body.item.file.path,
        offset: start,
        message: "",
        edits: [],
        replaces,
      });
    }
    const path = typeOfLocal(project, local).kind === "type" ? (["pointee"] as const) : (["type", "pointee"] as const);
    for (const { call } of found) {
      const argument = call.args[position];
      const editor = editorAt(call.body, call.open);
      if (!argument || editor.frame.expansion || call.body.isFragment)
        throw stuck("this call of it is made by a macro", placeOf(call));
      const at = positionOf(argument, api);
      const phrase = this.provide(
        nodeAt(project, argument, path),
        (each) => keeps(project, each, during(call)) && print(project, each, at) !== undefined,
      );
      const text = phrase ? (print(project, phrase, at) as string) : call.body.item.file.isC ? "NULL" : "nullptr";
      const edit = { ...editor.insertArgument(call.args, argument, text), rank: -5 };
      this.add(
        CARRIERS.parameter,
        "argument",
        { file: editor.file, offset: edit.start },
        `Passed \`${text}\` for \`${name}\`.`,
        [edit],
        blame,
      );
    }
  }

  private relative(path: string): string {
    return this.project.sources.relativeToRoot(path);
  }

  private twin({ path }: Node, read: Name | Member): Phrase {
    const { project } = this;
    const variable = variableOf(project, read) as Declaration;
    const { item, token, name, type } = variable;
    const owner = ownerOf(project, variable);
    const blame = gapAt("writers differ", read, { at: { file: item.file, offset: token.start }, name });
    const stuck = (obstacle: string, at = blame.at) => new Stuck({ ...blame, obstacle, at });
    const here = phraseOf(project, read);
    if (!owner || variable.keywords.includes("static")) throw stuck("it is no member of an object");
    if (item.scope.access !== "private" && isPublicHeader(this.relative(item.file.path)))
      throw stuck("its class is in a public header");
    if (!here || item.tokens || !isScalar(typeOf(project, read)) || type?.isArray || isFilledByPosition(project, owner))
      throw stuck("a second member cannot be put beside it");
    const isAudience = audienceOf(project, variable);
    const wanted = typeNameFor(name, this.dialect.api, isSnakeFile(project, item.file));
    const isUsed = (each: string) =>
      ancestry(project, owner).classes.some((base) => membersNamed(project, base, each).length > 0) ||
      project.sources.mayHold(each).some((file) => isAudience(file) && project.sources.holds(file, each));
    const text = freshName(project, wanted, owner, variable, isUsed);
    const twinOf = (phrase: Phrase) => {
      const last = phrase.parts.at(-1);
      return compose(
        [...phrase.parts.slice(0, -1), typeof last === "object" && "declaration" in last ? { ...last, text } : text],
        "Type",
        { reads: phrase.reads },
      );
    };
    if (this.served.has(variable)) return twinOf(here);
    this.served.add(variable);
    const source = item.file.text;
    const end = restOfLine(source, item.end);
    const isOwnLine =
      end !== undefined &&
      indentationAt(source, item.start).length === item.start - source.lastIndexOf("\n", item.start) - 1;
    const initializer = variable.hasInitializer ? " = nullptr" : "";
    const code = `${isOwnLine ? newlineNear(source, item.end) + indentationAt(source, item.start) : " "}${declarationOf(project, "Type", text, item, this.dialect.api)}${initializer};`;
    const offset = isOwnLine ? end : item.end;
    this.add(
      CARRIERS.member,
      "twin",
      blame.at,
      `Added \`${text}\`, which keeps what \`${name}\` points to.`,
      [{ path: item.file.path, start: offset, end: offset, text: code }],
      blame,
    );
    for (const { at: write, value, isExact } of storesIntoVariable(project, variable, [], read)) {
      if (value && isNull(value) && isExact) continue;
      const target =
        write.kind === "assignment" && isExact && isNamed(write.target) && variableOf(project, write.target)
          ? phraseOf(project, write.target)
          : undefined;
      const placement = target && placementOf(project, write);
      const position = placement && { ...positionOf(write, this.dialect.api), at: placement.statement.first };
      const isSameObject =
        target &&
        placement &&
        keeps(
          project,
          { ...target, parts: target.parts.slice(0, -1) },
          { body: write.body, from: placement.statement.step, to: write.step },
        );
      const left = position && isSameObject && print(project, twinOf(target), position);
      if (!left || !value)
        throw stuck(`its type cannot be kept beside the write in \`${textOf(write).slice(0, 40)}\``, placeOf(write));
      const given = this.typeBeside(nodeAt(project, value, path), placement, write);
      if (given && given.text !== left)
        this.addStatement(
          CARRIERS.member,
          `assign ${text}`,
          write.body,
          placement,
          `${left} = ${given.text};`,
          `Set \`${left}\` beside its pointer.`,
          blame,
          0,
        );
    }
    return twinOf(here);
  }
}
