/** All the ways to name a type without changing other code, in the order in which a maintainer would choose. */
import type { Project } from "../index/project.js";
import { type Expr, localOf } from "../lower/tree.js";
import { type Access, accessOf } from "../resolve/accesses.js";
import { classOf, kindOf, typeOf } from "../resolve/meaning.js";
import { castReaching, classesOf, shapeOf } from "../solve/classes.js";
import { testedClassesOf } from "../solve/guards.js";
import { during } from "../solve/legs.js";
import { further, type Node, nodeAt } from "../solve/nodes.js";
import { isPointee, POINTEE } from "../solve/paths.js";
import { indicesAt, numberOf, sliceOf } from "../solve/solver.js";
import { constantOf, phraseOfConstant } from "./constants.js";
import { keeps } from "./keeps.js";
import { accessorFor, accessorsAt, type Dialect, repetitionsAt, variablesAt } from "./own-phrases.js";
import { asReceiver, compose, type Phrase, phraseOf } from "./phrases.js";
import { findPhrases } from "./search.js";

const MAX_NESTING = 4;

/** The classes of a node's value, unless a test that vouches for them may change its answer. */
export function askableClassesOf(project: Project, { expr, path, stack }: Node): readonly string[] | undefined {
  if (
    !isPointee(path) ||
    kindOf(project, expr) === "address" ||
    (testedClassesOf(project, expr) && castReaching(project, expr))
  )
    return undefined;
  return classesOf(project, nodeAt(project, expr, [], stack));
}

/** Asks a value of one of some classes for its pointee. */
export function askWithCast(
  project: Project,
  subject: Phrase,
  expr: Expr,
  classes: readonly string[] | undefined,
  { api }: Dialect,
): Phrase | undefined {
  const accessor = accessorFor(classes);
  // A value that travels as a `void *` or a number cannot be asked in that form.
  const isDisguised = typeOf(project, expr).name !== "" && kindOf(project, expr) !== "value";
  if (!accessor || isDisguised) return undefined;
  if (api === "c")
    return accessor.c === undefined ? undefined : compose([`${accessor.c}(`, subject, ")"], "Type", { reads: "ir" });
  if (accessorFor([classOf(project, expr) ?? ""]) === accessor)
    return compose([asReceiver(subject), `->${accessor.method}()`], accessor.returns, { reads: "ir" });
  const [only, other] = classes ?? [];
  const owner = only && !other && only !== "GlobalObject" ? only : accessor.owner;
  const access = typeOf(project, expr).pointers > 0 || typeOf(project, expr).name === "" ? "->" : ".";
  return compose(
    [{ llvm: "cast" }, "<", { llvm: owner }, ">(", subject, `)${access}${accessor.method}()`],
    accessor.returns,
    { reads: "ir", isLong: true },
  );
}

/** `CreateStructGEP` also takes an array, which has no `getStructElementType`. */
const mayBeArray = (project: Project, type: Node): boolean =>
  sliceOf(project, type, { limit: 8 }).producers.some(
    ({ producer }) => producer.is === "type" && producer.rule.is === "array",
  );

/** The type of the element that a GEP's indices lead to, given that of its base. */
export function indexed(
  project: Project,
  node: Node,
  access: Access,
  base: Phrase,
  { api, minLlvm }: Dialect,
): Phrase | undefined {
  const indices = indicesAt(project, access, node);
  const [list] = access.rest;
  if (!indices) {
    const type = list && typeOf(project, list);
    const given =
      list &&
      api === "cpp" &&
      type?.container &&
      /^(?:Value|Constant)$/.test(type.args[0]?.name ?? "") &&
      phraseOf(project, list);
    return given
      ? compose([{ llvm: "GetElementPtrInst" }, "::getIndexedType(", base, ", ", given, ")"], "Type", { isLong: true })
      : undefined;
  }
  let phrase: Phrase | undefined = base;
  let outer = baseOf(project, node, access);
  for (const [position, index] of indices.slice(1).entries()) {
    if (!phrase || !index) return undefined;
    const number = numberOf(project, nodeAt(project, index.expr, [...index.path, "number"], node.stack));
    const shape: string | undefined =
      needsStruct(access) && (phrase.className === "StructType" || !mayBeArray(project, outer))
        ? "struct"
        : ({ StructType: "struct", ArrayType: "array" }[phrase.className as string] ?? shapeOf(project, outer));
    const item = index.expr.kind === "list" ? index.expr.items[position + 1] : undefined;
    const whole =
      item || index.path.length === 0
        ? phraseOf(project, item ?? index.expr)
        : localOf(index.expr) && phraseOf(project, index.expr);
    const written =
      whole && (item || index.path.length === 0 ? whole : compose([whole, index.path.join("")], undefined));
    const isValue = index.path.length > 0 || kindOf(project, index.expr) === "value";
    const field = number === undefined ? (isValue ? undefined : written) : String(number);
    const long = { isLong: true };
    const method = (call: readonly (string | Phrase)[]): Phrase =>
      compose([asReceiver(phrase as Phrase), "->", ...call], "Type", long);
    if (api === "c") {
      if (shape === "struct" && field)
        phrase = compose(["LLVMStructGetTypeAtIndex(", phrase, ", ", field, ")"], "Type", long);
      else if (shape === "array" || shape === "vector")
        phrase = compose(["LLVMGetElementType(", phrase, ")"], "Type", long);
      else phrase = undefined;
    } else if (shape === "struct" && field) phrase = method(["getStructElementType(", field, ")"]);
    else if (shape === "array")
      phrase = method([phrase.className === "ArrayType" ? "getElementType()" : "getArrayElementType()"]);
    else {
      // A plain 0 would be a null `Value *` too.
      const counted = field === "0" ? "uint64_t(0)" : (field ?? written);
      const argument: Phrase | string | undefined = isValue && written && !written.isLong ? written : counted;
      phrase =
        argument && minLlvm >= 11
          ? compose([{ llvm: "GetElementPtrInst" }, "::getTypeAtIndex(", phrase, ", ", argument, ")"], "Type", long)
          : undefined;
    }
    outer = further(project, outer, `#${number ?? ""}`);
  }
  return phrase;
}

export function gepAt(project: Project, { expr, path }: Node): Access | undefined {
  const access = isPointee(path) && expr.kind === "call" ? accessOf(project, expr) : undefined;
  return access?.signature.family === "gep" && access.form !== "unclear" ? access : undefined;
}

export const needsStruct = (access: Access | undefined): boolean => access?.signature.indices === "field";

export const baseOf = (project: Project, { stack }: Node, { form, type, pointer }: Access): Node =>
  form === "typed" && type ? nodeAt(project, type, [], stack) : nodeAt(project, pointer, POINTEE, stack);

function elementsAt(project: Project, node: Node, dialect: Dialect, nesting: number): Phrase[] {
  const access = nesting < MAX_NESTING ? gepAt(project, node) : undefined;
  if (!access || indicesAt(project, access, node)?.length === 1) return [];
  const phrases: Phrase[] = [];
  for (const base of candidatesFor(
    project,
    baseOf(project, node, access),
    { ...dialect, isStruct: needsStruct(access) },
    nesting + 1,
  )) {
    const phrase = keeps(project, base, during(node.expr)) && indexed(project, node, access, base, dialect);
    if (phrase && phrases.push(phrase) === 2) break;
  }
  return phrases;
}

/** Each is right where the node's expression is evaluated. Later ones cost more to find. */
export function* candidatesFor(project: Project, node: Node, dialect: Dialect, nesting = 0): Generator<Phrase> {
  const named = (quest: string, goesFar: boolean) => ({
    goesFar,
    isStruct: dialect.isStruct,
    name: `${quest} ${goesFar} ${dialect.isStruct === true} ${dialect.api} ${dialect.minLlvm}`,
  });
  const variables = (goesFar: boolean) =>
    findPhrases(project, node, { own: (each) => variablesAt(project, each, dialect), ...named("variables", goesFar) });
  const isLocal = ({ parts }: Phrase) => parts.length === 1;
  yield* variables(false).toSorted((a, b) => Number(isLocal(b)) - Number(isLocal(a)));
  yield* accessorsAt(project, node, dialect);
  yield* variables(true);
  const constant = constantOf(project, node);
  const rebuilt = constant ? [phraseOfConstant(constant, node)] : [];
  const asked = (each: Node) => {
    const subject = each.expr.kind === "name" || each === node ? phraseOf(project, each.expr) : undefined;
    const phrase = subject && askWithCast(project, subject, each.expr, askableClassesOf(project, each), dialect);
    return phrase ? [phrase] : [];
  };
  const repeated = findPhrases(project, node, {
    own: (each) => [...accessorsAt(project, each, dialect), ...repetitionsAt(project, each, dialect)],
    ...named("repetitions", !constant),
  });
  const isPlain = ({ isLong, reads }: Phrase) => !isLong && (!constant || reads === "variables");
  yield* [...repeated, ...rebuilt].filter(isPlain);
  yield* asked(node);
  yield* [...repeated, ...rebuilt].filter((phrase) => !isPlain(phrase));
  yield* findPhrases(project, node, {
    own: (each) => [...asked(each), ...elementsAt(project, each, dialect, nesting)],
    goesFar: true,
  });
  const space =
    nesting < MAX_NESTING && shapeOf(project, node) === "pointer"
      ? numberOf(project, further(project, node, "space"))
      : undefined;
  for (const to of space === undefined
    ? []
    : candidatesFor(project, further(project, node, "pointee"), { ...dialect, isStruct: false }, nesting + 1)) {
    yield compose(
      dialect.api === "c"
        ? ["LLVMPointerType(", to, `, ${space})`]
        : [asReceiver(to), `->getPointerTo(${space || ""})`],
      "PointerType",
    );
  }
}
