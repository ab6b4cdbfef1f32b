/** The casts and pointer types that a site's type may rest on, and that therefore stay while it is unfixed. */

import { OPERAND_READERS, SIGNATURE_READERS } from "../../llvm/accessors.js";
import { type Project, query } from "../index/project.js";
import {
  assignmentTo,
  type Call,
  calleeName,
  callTaking,
  codeOf,
  type Expr,
  isNamed,
  localOf,
  partsOf,
  placeOf,
  placeOfToken,
  receiverOf,
  subjectOf,
  tokenAt,
} from "../lower/tree.js";
import { callablesOf } from "../resolve/call-graph.js";
import { type CppType, declaredType, elementOf, isValueOrType, operatorsOf } from "../resolve/classes.js";
import { kindOf, rowOf, targetOf, typeOf, variableOf } from "../resolve/meaning.js";
import { lookUp } from "../resolve/names.js";
import type { Place } from "../syntax/source-file.js";
import { hookedResultsOf } from "./classes.js";
import { isOwnObject, ownClassOf } from "./expansion.js";
import { forwardSlice } from "./forward-slice.js";
import type { Gap } from "./gaps.js";
import { type Node, nodeAt } from "./nodes.js";
import { type Path, POINTEE, split, timeless } from "./paths.js";
import { leaves, sliceOf } from "./solver.js";
import { storesIntoLocal, storesIntoVariable } from "./stores.js";

export type RecordId = string;

export const recordAt = ({ file, offset }: Place): RecordId => `${offset}:${file.path}`;

/** Where a trail can end without a place to go on from. */
export type Sink = "lost" | "operand" | "signature";

export interface Needs {
  readonly records: ReadonlySet<RecordId>;
  /** The sinks at which the trail ends, each with the file of that end. */
  readonly sinks: ReadonlyMap<Sink, ReadonlySet<string>>;
}

const MAX_HINTS = 40;
const MAX_MEMBERS = 8;
/** A trail that has a gap is followed through this many functions and members. */
const PATIENCE = 60;
const HALVES = [".first", ".second"] as const;

/** The functions whose arguments an expression steps through. */
function walkedBy(expr: Expr): Expr[] {
  const named = expr.kind === "name" ? [expr] : [...partsOf(expr), ...(expr.kind === "call" ? expr.args : [])];
  const starts = named.flatMap((each) => localOf(each)?.declarations.flatMap(({ value }) => value ?? []) ?? [each]);
  return starts.flatMap((each) => (each.kind === "call" && calleeName(each) === "arg_begin" && receiverOf(each)) || []);
}

/** What an object's own function assigns to its members. */
function memberValuesOf(object: Expr): Expr[] {
  const code = codeOf(object);
  return object.body.steps.flatMap((each) =>
    each.kind === "assignment" && each.target.kind === "member" && codeOf(each.target.object) === code
      ? each.value
      : [],
  );
}

const wrapsLlvm = ({ args }: CppType): boolean => args.some((each) => isValueOrType(each) || wrapsLlvm(each));

/** What is stored into a variable that the solver does not follow: a handle, a reference, a union or a whole object. */
function valuesStoredInto(project: Project, expr: Expr): Expr[] {
  const local = localOf(expr);
  const variable = isNamed(expr) ? variableOf(project, expr) : undefined;
  const owner = variable?.item.scope.owner;
  const isWhole = isOwnObject(project, expr);
  const holder = isWhole ? typeOf(project, expr).declaration : owner?.keywords.includes("union") ? owner : undefined;
  const variables = (holder?.members ?? (variable ? [variable] : [])).filter((each) => {
    const type = declaredType(project, each);
    return each.kind === "variable" && (isValueOrType(type) || wrapsLlvm(type));
  });
  const pathIn = (type: CppType): Path => (type.container || type.isArray ? ["[]"] : []);
  const stores = [
    ...(local ? storesIntoLocal(project, local, []) : []),
    ...variables
      .slice(0, MAX_MEMBERS)
      .flatMap((each) => storesIntoVariable(project, each, pathIn(declaredType(project, each)), expr)),
  ];
  return stores.flatMap(({ value }) => value ?? []);
}

/** What the `[]` or the `*` of a class of the project's returns. */
function resultsOfOperator(project: Project, expr: Expr): Expr[] {
  if (expr.kind !== "index" && expr.kind !== "unary") return [];
  const [object, operator] = expr.kind === "index" ? [expr.object, "[]"] : [expr.operand, expr.operator];
  const overloads = operatorsOf(project, typeOf(project, object), operator);
  return overloads.flatMap((each) => callablesOf(project, each)).flatMap(({ returns }) => returns);
}

/** What a lambda or a named function returns to the code that it is handed to. */
function resultsOfCallback(project: Project, expr: Expr): Expr[] {
  if (expr.kind === "lambda") return expr.inner.returns;
  const functions = expr.kind === "name" && !expr.local ? lookUp(project, expr) : [];
  return functions
    .filter(({ kind }) => kind === "function")
    .flatMap((each) => callablesOf(project, each))
    .flatMap(({ returns }) => returns);
}

/** What is assigned to an expression, or to a member or an element of it. */
function valueAssignedThrough(expr: Expr): Expr | undefined {
  const { parent } = expr;
  const isPart = parent && /^(?:member|index|unary)$/.test(parent.kind) && partsOf(parent)[0] === expr;
  return isPart ? valueAssignedThrough(parent) : assignmentTo(expr)?.value;
}

/** An object of a library's, such as an `SSAUpdater`, may give back whatever any of its methods was given. */
function contentsOfReceiver(project: Project, call: Call): Node[] {
  const receiver = receiverOf(call);
  const type = receiver && typeOf(project, receiver);
  if (!receiver || !type || type.name === "" || type.kind || type.declaration) return [];
  return [nodeAt(project, receiver, timeless(["[]", ...POINTEE]))];
}

/** The questions to go on with where a trail ends: what went into the call or the code that could not be followed. */
function hintsAt(project: Project, { expr, kind }: Gap, isInside: boolean): Node[] {
  const about = (part: Expr): Node[] => {
    if (part.kind === "list") return part.items.flatMap(about);
    const whole = typeOf(project, part);
    // The parts of a tuple are not followed, so these questions end at what fills it, which gives the next hints.
    if (/^(?:pair|tuple)$/.test(whole.name))
      return HALVES.flatMap((half) => [
        nodeAt(project, part, [half, ...POINTEE]),
        nodeAt(project, part, [half, "pointee"]),
      ]);
    const isList = whole.container !== undefined || (whole.kind !== undefined && !kindOf(project, part));
    const held = isList ? elementOf(whole) : whole;
    const { kind: sort } = held;
    // A class such as `Expected<Value *>` is asked as if it were what it holds.
    const mayBeEither = held.name === "" || (!sort && wrapsLlvm(held));
    const paths: Path[] = [
      ...(mayBeEither || sort === "type" ? [isInside ? [] : (["pointee"] as const)] : []),
      ...(mayBeEither || /^(?:value|address|callee)$/.test(sort ?? "") ? [POINTEE] : []),
    ];
    // What has escaped into a container may be written through it at any later time.
    const inList = (path: Path): Path => (kind === "escape" ? timeless(["[]", ...path]) : ["[]", ...path]);
    return part.kind === "literal" ? [] : paths.map((path) => nodeAt(project, part, isList ? inList(path) : path));
  };
  if (kind === "limit" || kind === "opaque") return [];
  const filling = kind === "expression" && isOwnObject(project, expr) ? memberValuesOf(expr) : [];
  const stored = kind === "expression" ? [...filling, ...valuesStoredInto(project, expr)].flatMap(about) : [];
  const handed = [...walkedBy(expr), ...resultsOfCallback(project, expr)];
  if (handed.length > 0) return handed.flatMap(about);
  if (expr.kind === "name")
    return kind === "expression" && expr.local
      ? [...stored, ...expr.local.declarations.flatMap(({ value }) => (value ? about(value) : []))]
      : stored;
  if (expr.kind !== "call")
    return [
      ...stored,
      ...resultsOfOperator(project, expr).flatMap(about),
      ...(kind === "escape" && expr.parent?.kind === "call" ? expr.parent.args : partsOf(expr)).flatMap(about),
    ];
  const subject = subjectOf(expr);
  // What is asked of an instruction was given to the call that made it.
  const makers =
    kind === "ir" && subject && kindOf(project, subject) === "value"
      ? sliceOf(project, nodeAt(project, subject, []), { limit: 10 }).producers.map(({ node }) => node.expr as Call)
      : [];
  // A call that is not resolved may mean any function of that name.
  const namesakes = kind === "call" ? project.declarationsSeenFrom(expr.body.item.file, calleeName(expr)) : [];
  const results = namesakes
    .slice(0, 8)
    .flatMap((each) => callablesOf(project, each))
    .flatMap(({ returns }) => returns);
  // What is assigned to a call, as to `std::tie(P, N)`, may go into its arguments.
  const assigned = valueAssignedThrough(expr);
  // A call may hand its argument on to be filled, as `std::back_inserter` does.
  const fillers = kind === "escape" && expr.parent?.kind === "call" ? expr.parent.args : [];
  return [
    ...results,
    ...fillers,
    ...hookedResultsOf(project, expr),
    ...(assigned ? [assigned] : []),
    ...expr.args,
    ...(subject ? [subject] : []),
    ...makers.flatMap(({ args }) => args),
  ]
    .flatMap(about)
    .concat(kind === "call" ? contentsOfReceiver(project, expr) : []);
}

/** The types that a call makes a type of. */
function partsOfType(project: Project, call: Call): Node[] {
  const about = (part: Expr): Node[] => {
    if (part.kind === "list") return part.items.flatMap(about);
    const type = typeOf(project, part);
    if (kindOf(project, part) === "type") return [nodeAt(project, part, [])];
    return elementOf(type).kind === "type" ? [nodeAt(project, part, ["[]"])] : [];
  };
  return [...call.args, receiverOf(call)].flatMap((part) => (part ? about(part) : []));
}

/** Whether a trail ends at a question to a type, such as `elements()`, whose answer may be any part of it. */
const asksType = (project: Project, { kind, expr }: Gap): boolean =>
  kind === "ir" && expr.kind === "call" && kindOf(project, subjectOf(expr)) === "type";

function sinkOf(project: Project, { kind, expr, shortfall }: Gap): Sink | undefined {
  const name = calleeName(expr);
  if (kind === "ir" && OPERAND_READERS.test(name)) return "operand";
  if (kind === "ir") return SIGNATURE_READERS.test(name) ? "signature" : undefined;
  const target = kind === "call" && expr.kind === "call" ? targetOf(project, expr) : undefined;
  const isIndirect = target?.is === "lambda" || (target?.is === "unknown" && (target.isIndirect || name === "va_arg"));
  const isUnfollowed =
    shortfall?.why === "address taken" || shortfall?.why === "implicit" || shortfall?.why === "unparsed";
  // A named function that may overwrite its argument does so from its other arguments, which are hints.
  const isOutput =
    kind === "escape" &&
    name !== "" &&
    expr.kind === "call" &&
    expr.form === "call" &&
    !localOf(expr.callee) &&
    !shortfall;
  // A container's known method lets a variable escape only by keeping a reference to it.
  const called = isOutput ? targetOf(project, expr) : undefined;
  const isKept = called?.is === "container" && called.method !== undefined;
  const isObscure = /^(?:unknown|cast|index|unary|binary)$/.test(expr.kind) || ownClassOf(project, expr) !== undefined;
  const isLost =
    (kind === "escape" && (!isOutput || isKept)) ||
    (kind === "expression" && isObscure) ||
    (kind === "undeclared" && expr.body.isFragment);
  return isLost || isIndirect || isUnfollowed ? "lost" : undefined;
}

/** The code that is not understood where a trail ends, or that has a mention which a search could not judge. */
function unknownsBehind(project: Project, { expr, shortfall }: Gap): Expr[] {
  if (shortfall?.why !== "unparsed") return expr.kind === "unknown" ? [expr] : [];
  const { file, offset } = shortfall.at;
  const holdsIt = ({ body, first, last }: Expr) =>
    tokenAt(body, first).anchor <= offset && offset <= tokenAt(body, last).anchor;
  const bodies = project.itemsAt(file, offset).flatMap((item) => project.bodiesOf(item));
  return bodies.flatMap(({ unknowns }) => unknowns.filter(holdsIt));
}

/** What a question reaches in its own function. That takes no search, so no limit has to cut it short. */
const nearby = query((project, start: Node): Node[] => [
  ...sliceOf(project, start, { stopsAt: (node) => leaves(project, node) }).nodes,
]);

export const needsOf = query((project, root: Node): Needs => {
  const records = new Set<RecordId>();
  const sinks = new Map<Sink, Set<string>>();
  const seen = new Set<Node>();
  const starts = new Set([root]);
  // Past an unknown index, a retyping or an escape, any pointer type inside a type may be the one that is asked for.
  const wholes = new Set<Node>();
  const whole = (node: Node) => wholes.add(node) && node;
  for (const start of starts) {
    const { nodes, gaps, producers, skipped, ends } = sliceOf(project, start, {
      stopsAt: (node) => seen.has(node) && !wholes.has(start),
      limit: start === root ? undefined : 10,
      patience: PATIENCE,
    });
    for (const node of nodes) seen.add(node);
    for (const node of [...nodes, ...skipped.flatMap((each) => nearby(project, each))]) {
      const isAsked = node.path.includes("pointee") || node.path.includes("contained") || root.path.includes("space");
      const row = isAsked ? rowOf(project, node.expr) : undefined;
      if (row) records.add(recordAt(placeOf(node.expr)));
      const twin = row?.twin !== undefined && node.expr.kind === "call" && node.expr.args[row.twin];
      if (twin && gaps.length > 0) starts.add(nodeAt(project, twin, node.path, node.stack));
    }
    if (wholes.has(start)) {
      for (const { node } of producers) {
        records.add(recordAt(placeOf(node.expr)));
        for (const part of node.expr.kind === "call" ? partsOfType(project, node.expr) : []) starts.add(whole(part));
      }
    }
    // A hint asks for a pointee, which is too little where the trail had asked for a part of one.
    const deep = new Set(ends.filter(({ path }) => split(path).rest.length > POINTEE.length).map(({ expr }) => expr));
    for (const gap of gaps) {
      for (const { body, first, last } of unknownsBehind(project, gap))
        for (let at = first; at <= last; at++) records.add(recordAt(placeOfToken(body, at)));
      const sink = sinkOf(project, gap);
      if (sink)
        sinks.set(
          sink,
          (sinks.get(sink) ?? new Set([root.expr.body.item.file.path]))
            .add(gap.at.file.path)
            .add(gap.shortfall && "at" in gap.shortfall ? gap.shortfall.at.file.path : ""),
        );
      const isInside =
        /^(?:index|retyped|escape)$/.test(gap.kind) ||
        asksType(project, gap) ||
        deep.has(gap.expr) ||
        walkedBy(gap.expr).length > 0 ||
        wholes.has(start);
      for (const hint of starts.size < MAX_HINTS ? hintsAt(project, gap, isInside) : [])
        starts.add(isInside ? whole(hint) : hint);
    }
  }
  return { records, sinks };
});

export const sinkIn = (sink: Sink, path: string): string => `${sink} ${path}`;

/** The sinks that a record goes into, each with a file that it passes. */
export const sinksOf = query((project, record: Expr): string[] => {
  const { exprs, isLost, hookedIn } = forwardSlice(project, [record], { derives: true, hops: 2 });
  const sinks = new Set<Sink>(isLost ? ["lost"] : []);
  const paths = new Set([placeOf(record).file.path, record.body.item.file.path, ...hookedIn]);
  for (const expr of exprs) {
    const row = rowOf(project, callTaking(expr));
    if (row?.effect !== "builds" || row.role === "bitcast") continue;
    if (kindOf(project, expr) !== "type") sinks.add("operand");
    else if (
      /^(?:Function|GlobalVariable|FunctionCallee)$/.test(row.returns ?? "") ||
      row.name === "getOrInsertGlobal"
    ) {
      sinks.add("signature");
      paths.add(expr.body.item.file.path);
    }
  }
  return [...sinks].flatMap((sink) => [...paths].map((path) => sinkIn(sink, path)));
});
