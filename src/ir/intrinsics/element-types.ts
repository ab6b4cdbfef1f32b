import { elementTypeArgument } from "../../llvm/intrinsics.js";
import type { IrFile } from "../file.js";
import { type PointerOperand, pointerOperandAt } from "../syntax/operands.js";
import type { Statement } from "../syntax/statement.js";
import { findOutsideBrackets, itemsIn, type Span } from "../syntax/tokens.js";
import { PARAMETER_ATTRIBUTES } from "../syntax/vocabulary.js";
import { declarationAround, intrinsicUseAt } from "./uses.js";

/** An argument that lacks the `elementtype` attribute which the verifier requires of it. */
interface ElementTypeOperand extends PointerOperand {
  /** The type that the attribute needs, if the text records it. */
  readonly elementType: string | undefined;
  /** The token that the attribute follows in the order in which LLVM prints attributes. */
  readonly anchor: number;
}

/** Those of the call whose callee, or whose list of constraints, is the token at `index`. */
export function elementTypeOperands(statement: Statement, index: number, file: IrFile): ElementTypeOperand[] {
  const { tokens } = statement;
  const { kind, text } = statement.at(index);
  if (kind === "string") {
    const items = isConstraintList(statement, index) ? itemsIn(tokens, index + 1) : [];
    return indirectArguments(text.slice(1, -1)).flatMap((position) => operandOf(statement, items[position], file));
  }
  const use = intrinsicUseAt(statement, index);
  const position = use && elementTypeArgument(use.name);
  if (!use || position === undefined || use.open < 0) return [];
  if (statement.at(0).text === "declare" || declarationAround(statement, use)) return [];
  return operandOf(statement, itemsIn(tokens, use.open)[position], file, /(?:ex|xr)\.p\d+(i\d+)$/.exec(use.name)?.[1]);
}

function operandOf(
  statement: Statement,
  argument: Span | undefined,
  file: IrFile,
  typeInName?: string,
): ElementTypeOperand[] {
  if (!argument || findOutsideBrackets(statement.tokens, argument, "elementtype") >= 0) return [];
  const operand = pointerOperandAt(statement, argument.first, file);
  if (!operand || (!operand.pointer && statement.setting !== "code")) return [];
  const elementType = operand.pointee ?? typeInName;
  return [{ ...operand, elementType, anchor: anchorAfter(statement, operand.type.last) }];
}

function isConstraintList(statement: Statement, index: number): boolean {
  if (statement.at(index + 1).text !== "(") return false;
  const before = statement.at(index - 1);
  return (
    index === 0 ||
    before.kind === "pattern" ||
    (before.text === "," && /^(?:string|pattern)$/.test(statement.at(index - 2).kind))
  );
}

/** Direct outputs, clobbers and labels take no argument. */
function indirectArguments(constraints: string): number[] {
  // A block may hide any number of constraints.
  const [literal = ""] = constraints.split(/\{\{|\[\[/);
  const withArgument = literal.split(",").filter((constraint) => !/^(?:[~!]|=(?!\*))/.test(constraint));
  return withArgument.flatMap((constraint, index) => (/^=?\*/.test(constraint) ? [index] : []));
}

/** Attributes with a type come after those with no value, and before those with a number. */
function anchorAfter(statement: Statement, typeEnd: number): number {
  let anchor = typeEnd;
  const isFlag = (index: number) => {
    const { text } = statement.at(index);
    return PARAMETER_ATTRIBUTES.has(text) && text !== "align" && statement.at(index + 1).text !== "(";
  };
  while (isFlag(anchor + 1)) anchor++;
  return anchor;
}
