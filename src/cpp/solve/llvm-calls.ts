/** The edges from a call of LLVM's, as its row in the table says. */
import { DEFAULT_SPACE_GETTERS } from "../../llvm/functions.js";
import type { LlvmFunction, Operand, Reference, Selector, Space, TypeRule } from "../../llvm/model.js";
import type { Project } from "../index/project.js";
import { type Call, calleeName, type Expr, isNull, isPack, receiverOf } from "../lower/tree.js";
import { type Access, accessOf } from "../resolve/accesses.js";
import { isNumber } from "../resolve/classes.js";
import { classOf, kindOf, typeOf } from "../resolve/meaning.js";
import { gapAt } from "./gaps.js";
import { type Expansion, joined, leadsTo, NOTHING, type Node, produces, stopsAt, toPart } from "./nodes.js";
import { indexIn, itemAt, type Path } from "./paths.js";

/** The questions that expanding a node has to ask in turn. */
export interface Oracle {
  /** A call that may retype in place the value that another makes. */
  retyperOf(call: Call): Call | undefined;
  numberOf(expr: Expr, path: Path, node: Node): number | undefined;
  lengthOf(list: Expr): number | undefined;
  isVector(expr: Expr, path: Path, node: Node): boolean | undefined;
  /** The edges to what the members of a named struct are set to. */
  bodyOf(node: Node, index: number | undefined, rest: Path): Expansion;
}

/** Where to find each index of a GEP. */
export interface Index {
  readonly expr: Expr;
  readonly path: Path;
}

const inList = (expr: Expr, length: number): Index[] =>
  Array.from({ length }, (_, index) => ({ expr, path: [itemAt(index)] }));

/** Undefined where not even their number is known. A field's GEP has a first index that no argument shows. */
export function indicesOf(
  project: Project,
  { signature: { indices }, rest }: Access,
  oracle: Oracle,
  node: Node,
): (Index | undefined)[] | undefined {
  const [first, second] = rest;
  if (!first || rest.some(isPack)) return undefined;
  if (indices === "field") return [undefined, { expr: first, path: [] }];
  if (typeof indices === "number") return rest.slice(0, indices).map((expr) => ({ expr, path: [] }));
  if (indices === "list" && kindOf(project, first) === "value") return [{ expr: first, path: [] }];
  const length = indices === "array" ? second && oracle.numberOf(second, [], node) : oracle.lengthOf(first);
  return length === undefined ? undefined : inList(first, length);
}

export class CallExpander {
  constructor(
    private readonly project: Project,
    private readonly node: Node,
    private readonly row: Pick<LlvmFunction, "name" | "owner">,
    private readonly oracle: Oracle,
  ) {}

  private get args(): readonly Expr[] {
    return this.node.expr.kind === "call" ? this.node.expr.args : [];
  }

  private to(part: Expr | undefined, path: Path): Expansion {
    return part ? leadsTo(toPart(this.project, this.node, part, path)) : this.gap("ir");
  }

  private gap(kind: "ir" | "opaque" | "index"): Expansion {
    return stopsAt(gapAt(kind, this.node.expr));
  }

  private operand(operand: Operand): Expr | undefined {
    if (operand === "receiver") return receiverOf(this.node.expr as Call);
    if (operand !== "first type") return this.args[operand];
    const [first, second] = this.args;
    const [kind, next] = [kindOf(this.project, first), kindOf(this.project, second)];
    if (kind === "type" || (second && isNumber(typeOf(this.project, second)))) return first;
    return kind === "module" || next === "type" || first?.kind === "unary" ? second : undefined;
  }

  apply(rule: TypeRule, path: Path): Expansion {
    const [step, ...rest] = path;
    if (rule.is === "reference") return this.follow(rule, path);
    if (rule.is === "unknown" || rule.is === "opaque") return this.gap(rule.is === "unknown" ? "ir" : "opaque");
    if (rule.is === "accessed") return this.accessed(path);
    if (rule.is === "function" && rule.from > 0) {
      // What comes first may be the signature, the attributes or the result.
      const given = classOf(this.project, this.args[rule.from]);
      if (given === "FunctionType") return this.to(this.args[rule.from], path);
      if (given === undefined && (step || this.args.length === rule.from + 1)) return this.gap("ir");
    }
    if (step === undefined) return produces({ is: "type", rule });
    const isElement = step === "contained" || step[0] === "#";
    switch (rule.is) {
      case "pointer":
        if (step === "pointee" || step === "contained") return this.apply(rule.to, rest);
        return step === "space" ? this.space(rule.space) : NOTHING;
      case "array":
        return isElement ? this.apply(rule.of, rest) : NOTHING;
      case "vector":
        return isElement ? this.apply(rule.of, rest) : this.gap("ir");
      case "struct":
        return isElement ? this.field(rule.isNamed, step === "contained" ? undefined : indexIn(step), rest) : NOTHING;
      case "function": {
        const result = rule.from + Number(classOf(this.project, this.args[rule.from]) === "AttributeList");
        if (step === "result") return this.to(this.args[result], rest);
        return step[0] === "(" ? this.member(result + 1, indexIn(step), rest, rule.from > 0) : this.gap("ir");
      }
      default:
        return NOTHING;
    }
  }

  private follow({ operand, path, indexedBy }: Reference, rest: Path): Expansion {
    const expr = this.operand(operand);
    if (kindOf(this.project, expr) === "context") return this.gap("opaque");
    const argument = indexedBy === undefined ? undefined : this.args[indexedBy];
    if (!argument) return this.to(expr, [...path, ...rest]);
    const index =
      argument.kind === "list" && argument.items.length !== 1
        ? Number.NaN
        : this.oracle.numberOf(argument, argument.kind === "list" ? ["[0]"] : [], this.node);
    const last = path.at(-1);
    // What is not shown to be one number may be a list of them, which leads several levels down.
    const item = argument.kind === "list" ? (argument.items[0] ?? argument) : argument;
    const mayBeSeveral = this.row.name === "CreateExtractValue" && !isNumber(typeOf(this.project, item));
    if (
      Number.isNaN(index) ||
      mayBeSeveral ||
      typeOf(this.project, argument).container ||
      (last === "contained" && index === undefined)
    )
      return this.gap("index");
    const isFirstOfAny = last === "contained" && this.row.name === "getContainedType" && index === 0;
    const step: Selector = last === "()" ? `(${index ?? ""})` : isFirstOfAny ? "contained" : `#${index ?? ""}`;
    return this.to(expr, [...path.slice(0, -1), step, ...rest]);
  }

  private space(space: Space): Expansion {
    const constant = (value: number | undefined) => produces({ is: "number", value });
    if (typeof space === "string") return constant(space === "zero" ? 0 : undefined);
    const expr = this.operand(space.operand);
    // In `CreateAlloca(T, 0, Name)` the 0 is a null size; an address space is followed by a size, or is no literal 0.
    const next = typeof space.operand === "number" ? this.args[space.operand + 1] : undefined;
    const isSpace =
      expr &&
      isNumber(typeOf(this.project, expr)) &&
      (!isNull(expr) || (next !== undefined && (isNull(next) || kindOf(this.project, next) === "value")));
    if (space.orLayout && !isSpace) return constant(undefined);
    if (!expr) return constant(0);
    return DEFAULT_SPACE_GETTERS.has(calleeName(expr))
      ? constant(undefined)
      : this.to(expr, space.path.length > 0 ? space.path : ["number"]);
  }

  /** One of the types that are given from an argument on, as a list or one by one. */
  private member(from: number, index: number | undefined, rest: Path, isVariadic: boolean): Expansion {
    const first = this.args[from];
    if (!first || isNull(first)) return NOTHING;
    if (kindOf(this.project, first) !== "type") return this.to(first, [itemAt(index), ...rest]);
    const given = isVariadic
      ? this.args.slice(from).filter((each) => each.kind !== "literal" && kindOf(this.project, each) !== "other")
      : [first];
    if ((index ?? 0) >= given.length && !isVariadic) return this.gap("index");
    return joined((index === undefined ? given : given.slice(index, index + 1)).map((each) => this.to(each, rest)));
  }

  private field(isNamed: boolean, index: number | undefined, rest: Path): Expansion {
    const { project, args } = this;
    const isSetting = (expr: Expr) =>
      /^(?:context|other)$/.test(kindOf(project, expr) ?? "") || typeOf(project, expr).name === "string";
    const isUnclassified = (expr: Expr) => {
      if (kindOf(project, expr) || expr.kind === "list") return false;
      const { container, isArray } = typeOf(project, expr);
      return !container && !isArray;
    };
    const isContext = (expr: Expr, position: number) =>
      position === 0 && (this.row.name.endsWith("InContext") || (args.length > 1 && isUnclassified(expr)));
    const from =
      this.row.name === "LLVMStructCreateNamed"
        ? -1
        : args.findIndex((expr, position) => !isSetting(expr) && !isContext(expr, position));
    const isName = isNamed && from > 0 && from === args.length - 1 && isUnclassified(args[from] as Expr);
    if (from < 0 || isName) return isNamed ? this.oracle.bodyOf(this.node, index, rest) : NOTHING;
    // In `get(X, T)`, an X of unknown class may be the context or the first field.
    if (this.row.name === "get" && !kindOf(project, args[0]) && kindOf(project, args[1]) === "type")
      return this.gap("ir");
    return this.member(from, index, rest, this.row.owner !== "c");
  }

  private accessed(path: Path): Expansion {
    const { project, node, oracle } = this;
    const access = accessOf(project, node.expr as Call);
    if (!access || access.form === "unclear") return this.gap("ir");
    const { signature, form, type, pointer } = access;
    const fromPointee = (steps: Path) =>
      form === "typed" ? this.to(type, steps) : this.to(pointer, ["type", "pointee", ...steps]);
    if (signature.family === "load")
      return this.row.name === "CreateMaskedGather" && form !== "typed" ? this.gap("ir") : fromPointee(path);
    if (signature.family === "call") return fromPointee(["result", ...path]);
    const [step, ...rest] = path;
    if (step === "space") return this.to(pointer, ["type", "space"]);
    const indices = indicesOf(project, access, oracle, node);
    if (!indices) return this.gap("index");
    // With a vector as its base or as an index, a GEP gives a vector of pointers.
    const isScalar = () =>
      (signature.indices !== "list" && signature.indices !== "array") ||
      indices.every((index) => !index || oracle.isVector(index.expr, index.path, node) === false);
    if (step !== "pointee" && (!isScalar() || oracle.isVector(pointer, [], node))) return this.gap("index");
    if (step === undefined)
      return produces({ is: "type", rule: { is: "pointer", to: { is: "unknown" }, space: "unknown" } });
    if (step !== "pointee" && step !== "contained") return NOTHING;
    const elements = indices
      .slice(1)
      .map((index): Selector => `#${(index && oracle.numberOf(index.expr, index.path, node)) ?? ""}`);
    return fromPointee([...elements, ...rest]);
  }
}
