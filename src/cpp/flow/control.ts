import { lastAtOrBefore } from "../../text/ranges.js";
import { NO_RETURN } from "../llvm/functions.js";
import { asCall, functionAround, offsetsOfWord, operatorOf, wordsIn } from "../syntax/forms.js";
import { contains, type Range } from "../syntax/mask.js";
import type { Node } from "../syntax/tree.js";

const LOOP = /^(for_statement|for_range_loop|while_statement|do_statement)$/;
const isBlock = ({ type }: Node): boolean => type === "compound_statement" || type === "case_statement";

/** A block right after a macro without a semicolon, as in `FOR_EACH(x) { ... }`, runs any number of times. */
function isMacroBlock(node: Node): boolean {
  if (node.type !== "compound_statement" || !node.parent) return false;
  if (node.parent.type === "function_definition") return functionAround(node) !== node.parent;
  if (!isBlock(node.parent) && node.parent.type !== "ERROR") return /_list$|_expression$/.test(node.parent.type);
  let before = node.start - 1;
  while (node.tree.code.charCodeAt(before) <= 0x20) before--;
  return /[\w)]/.test(node.tree.code[before] ?? "");
}

interface Jumps {
  readonly labels: readonly number[];
  /** From a label to a later `goto` that names it. */
  readonly cycles: readonly Range[];
  /** Words that look like macros, any of which may hide a `break`. */
  readonly macros: readonly number[];
}

const jumpTables = new WeakMap<Node, Jumps>();

function jumpsIn(body: Node): Jumps {
  let jumps = jumpTables.get(body);
  if (jumps) return jumps;
  const gotos = (wordsIn(body).get("goto") ?? []).flatMap((offset) => {
    const name = body.at(offset).child("label")?.code ?? "";
    const label = wordsIn(body)
      .get(name)
      ?.find((at) => body.at(at).parent?.type === "labeled_statement");
    return label === undefined ? [] : { start: label, end: offset };
  });
  const cycles: Range[] = [];
  for (const { start, end } of gotos.filter((jump) => jump.start < jump.end).sort((a, b) => a.start - b.start)) {
    const overlapped = start <= (cycles.at(-1)?.end ?? -1) ? cycles.pop() : undefined;
    cycles.push({ start: overlapped?.start ?? start, end: Math.max(end, overlapped?.end ?? 0) });
  }
  jumps = {
    labels: gotos.map(({ start }) => start).sort((a, b) => a - b),
    cycles,
    macros: Array.from(body.code.matchAll(/\b[A-Z][A-Z\d_]{2,}(?=\s*[(;])/g), ({ index }) => body.start + index),
  };
  jumpTables.set(body, jumps);
  return jumps;
}

export function hasBetween(offsets: readonly number[] | undefined, start: number, end: number): boolean {
  return offsets !== undefined && (offsets[lastAtOrBefore(offsets, end)] ?? -1) >= start;
}

/** The stretches of code around a node that may run again. */
export function loopsAround(node: Node): Range[] {
  const body = functionAround(node);
  const loops: Range[] = body ? jumpsIn(body).cycles.filter((cycle) => contains(cycle, node)) : [];
  for (let inner = node; inner.parent && inner !== body; inner = inner.parent) {
    const { parent } = inner;
    if (isMacroBlock(inner)) loops.push(inner);
    if (!LOOP.test(parent.type) || inner.field === "initializer" || inner.field === "right") continue;
    // What a `for` statement declares outlives its iterations.
    loops.push({ start: parent.child("initializer")?.end ?? parent.start, end: parent.end });
  }
  return loops;
}

/** How a statement always leaves, if it does. */
export function exitOf(statement: Node | undefined): "return" | "break" | "continue" | undefined {
  if (!statement) return undefined;
  if (isBlock(statement) || statement.type === "else_clause") {
    const last = statement.children.at(-1);
    return last && statement.file.branches.accompanies(last.start, statement.start) ? exitOf(last) : undefined;
  }
  const kind = /^(return|throw|break|continue)_statement$/.exec(statement.type)?.[1];
  if (kind) return kind === "break" || kind === "continue" ? kind : "return";
  if (statement.type === "if_statement") {
    const exit = exitOf(statement.child("consequence"));
    return exit && exit === exitOf(statement.child("alternative")) ? exit : undefined;
  }
  return statement.type === "expression_statement" && NO_RETURN.has(asCall(statement.children[0])?.name ?? "")
    ? "return"
    : undefined;
}

/** Whether control can get from one node to a later one without going round a loop. */
export function mayPrecede(first: Node, second: Node): boolean {
  if (first.file.branches.areExclusive(first.start, second.start)) return false;
  const body = functionAround(first);
  if (!body || hasBetween(jumpsIn(body).labels, first.end, second.start)) return true;
  const mayThrow = wordsIn(body).has("try") && first.closest(({ type }) => type === "try_statement") !== undefined;
  let inner = first;
  for (; inner.parent && !contains(inner.parent, second); inner = inner.parent) {
    const block = inner.parent;
    const exit = isBlock(block) ? exitOf(block) : undefined;
    if (!exit || mayThrow || block.parent?.type === "lambda_expression") continue;
    const target = (jump: string) =>
      block.closest(({ type }) => LOOP.test(type) || (jump === "break" && type === "switch_statement"));
    const holdsSecond = (jump: string) => {
      const statement = target(jump);
      return (
        statement !== undefined &&
        contains(statement, second) &&
        !(jump === "continue" && statement.type === "do_statement")
      );
    };
    const jumpsOut = (jump: string) =>
      [wordsIn(body).get(jump), jumpsIn(body).macros].some((offsets) => hasBetween(offsets, first.end, block.end)) &&
      (target(jump) !== undefined || loopsAround(block).length > 0) &&
      !holdsSecond(jump);
    if (!jumpsOut("break") && !jumpsOut("continue")) return false;
  }
  const alternative = inner.field === "consequence" ? inner.parent?.child("alternative") : undefined;
  return !(alternative && contains(alternative, second));
}

function alwaysRuns(child: Node): boolean {
  const { parent, field } = child;
  if (!parent || isMacroBlock(child)) return false;
  if (parent.type === "binary_expression") return field === "left" || !/^(&&|\|\||and|or)$/.test(operatorOf(parent));
  if (/^((if|while|switch)_statement|conditional_expression)$/.test(parent.type)) return field === "condition";
  if (parent.type === "for_statement") return field === "initializer";
  if (parent.type === "for_range_loop") return field !== "body";
  if (parent.type === "call_expression")
    return asCall(parent)?.name !== "assert" && !/^[A-Z_]+$/.test(asCall(parent)?.name ?? "");
  return !/^(case_statement|else_clause|do_statement|try_statement|catch_clause|lambda_expression|ERROR)$/.test(
    parent.type,
  );
}

/** The ancestor of `first` that stands beside `second`, or beside one of its ancestors. */
export function besideOf(first: Node, second: Node): Node {
  let inner = first;
  while (inner.parent && !contains(inner.parent, second)) inner = inner.parent;
  return inner;
}

/** Whether every way to `second` leads through `first`. */
export function dominates(first: Node, second: Node): boolean {
  const body = functionAround(first);
  if (!body || !first.file.branches.accompanies(first.start, second.start)) return false;
  if (hasBetween(jumpsIn(body).labels, first.end, second.start)) return false;
  const beside = besideOf(first, second);
  for (let inner = first; inner !== beside && inner.parent; inner = inner.parent) if (!alwaysRuns(inner)) return false;
  if (beside.type === "case_statement" || beside.field === "consequence") return false;
  if (beside.field === "update" || (beside.parent?.type === "try_statement" && beside.field === "body")) return false;
  if (beside.parent?.type === "do_statement")
    return !hasBetween(wordsIn(body).get("continue"), beside.start, first.start);
  // A `case` label in between lets control in from the side.
  return !(
    beside.parent?.parent?.type === "switch_statement" &&
    offsetsOfWord(first.tree.code, "case", first.end, second.start).length > 0
  );
}

/** Whether a statement cannot finish without running one of some nodes. */
export function alwaysRunsOneOf(statement: Node | undefined, nodes: readonly Node[]): boolean {
  if (!statement) return false;
  if (exitOf(statement) === "return") return true;
  if (!nodes.some((node) => contains(statement, node))) return false;
  const within = (inner: Node) =>
    statement.file.branches.accompanies(inner.start, statement.start) && alwaysRunsOneOf(inner, nodes);
  switch (statement.type) {
    case "if_statement":
      return ["consequence", "alternative"].every((field) => alwaysRunsOneOf(statement.child(field), nodes));
    case "switch_statement": {
      const cases = statement.child("body")?.children ?? [];
      const isEmpty = (each: Node) => each.children.every(({ field }) => field === "value") && each !== cases.at(-1);
      return cases.some((each) => !each.child("value")) && cases.every((each) => isEmpty(each) || within(each));
    }
    case "else_clause":
    case "case_statement":
    case "compound_statement": {
      const runner = statement.children.find(within);
      return (
        runner !== undefined &&
        !/\b(break|continue|goto)\b/.test(statement.tree.code.slice(statement.start, runner.start))
      );
    }
    default:
      return statement.type === "expression_statement" && nodes.some((node) => node.parent === statement);
  }
}
