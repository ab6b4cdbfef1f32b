import type { BinaryExpression, Node, SourceFile } from "ts-morph";
import type { Range } from "../../text/ranges.js";
import { escapedPieces, type Piece } from "../embedded.js";
import { tsMorph, walk } from "./parse.js";
import { isPure } from "./purity.js";

/** A string or template literal, or a `+` chain that holds one. */
export interface StringExpression {
  readonly node: Node;
  readonly pieces: readonly Piece[];
}

/** Literal text without its delimiters, or an expression whose value goes between two such texts. */
type Part = (Range & { readonly kind: "literal" }) | { readonly kind: "value"; readonly node: Node };

function isSum(node: Node | undefined): node is BinaryExpression {
  const { Node, SyntaxKind } = tsMorph();
  return Node.isBinaryExpression(node) && node.getOperatorToken().isKind(SyntaxKind.PlusToken);
}

function isLiteral(node: Node): boolean {
  const { Node } = tsMorph();
  return Node.isStringLiteral(node) || Node.isNoSubstitutionTemplateLiteral(node) || Node.isTemplateExpression(node);
}

function operandsOf(sum: Node): Node[] {
  const operands: Node[] = [];
  let rest = sum;
  for (; isSum(rest); rest = rest.getLeft()) operands.push(rest.getRight());
  return [rest, ...operands.reverse()];
}

function partsOf(operand: Node, text: string): Part[] {
  const inside = (token: Node): Part => {
    const end = token.getEnd();
    return { kind: "literal", start: token.getStart() + 1, end: end - (text.endsWith("${", end) ? 2 : 1) };
  };
  if (!isLiteral(operand)) return [{ kind: "value", node: operand }];
  if (!tsMorph().Node.isTemplateExpression(operand)) return [inside(operand)];
  const spans = operand.getTemplateSpans();
  return [
    inside(operand.getHead()),
    ...spans.flatMap((span): Part[] => [{ kind: "value", node: span.getExpression() }, inside(span.getLiteral())]),
  ];
}

const ENDS_WITH_A_TYPE = /(?:\b(?:i\d+|half|bfloat|float|double|\w*fp\d+)|%[\w.]+ |[\]>}*]) *$/;
const ARITHMETIC = /^(?: +\*|\*(?:\w|$))/;

/**
 * Whether a hole before a star may hold something other than the pointee: the address space in
 * `i8 ${space}*` and `${type}${space}*`, or a factor in `${a} * ${b}`.
 */
function mayNotBePointee(before: string, after: string, followsHole: boolean, precedesHole: boolean): boolean {
  if (!/^ *\*/.test(after)) return false;
  if (ARITHMETIC.test(after) && (after !== "*" || precedesHole)) return true;
  return ENDS_WITH_A_TYPE.test(before.slice(-40)) || (followsHole && before.trim() === "");
}

/** A hole reaches from one literal's text to the next one's, so `" + type + "` goes or stays as `${type}` does. */
function piecesOf(parts: readonly Part[], text: string, isRaw: boolean): Piece[] {
  const pieces: Piece[] = [];
  let previous: Range | undefined;
  let values: Node[] = [];
  let followsHole = false;
  for (const [index, part] of parts.entries()) {
    if (part.kind === "value") {
      values.push(part.node);
      continue;
    }
    const [value] = values;
    if (value && !previous) pieces.push({ kind: "hole", start: value.getStart(), end: part.start, isPure: false });
    if (value && previous) {
      const [start, end] = [previous.end, part.start];
      const source = text.slice(start, end);
      const isBalanced = source.startsWith("${") || source[0] === source.at(-1);
      const [before, after] = [text.slice(previous.start, start), text.slice(end, part.end)];
      const isDoubtful = mayNotBePointee(before, after, followsHole, parts[index + 1]?.kind === "value");
      const canGo = isBalanced && !isDoubtful && values.length === 1 && !/\/[/*]/.test(source) && isPure(value);
      pieces.push({ kind: "hole", start, end, isPure: canGo });
    }
    for (const piece of isRaw ? [{ ...part, kind: "text" } as const] : escapedPieces(text, part)) pieces.push(piece);
    followsHole = value !== undefined;
    previous = part;
    values = [];
  }
  const last = values.at(-1);
  if (last && previous) pieces.push({ kind: "hole", start: previous.end, end: last.getEnd(), isPure: false });
  return pieces;
}

/** The strings that a file spells. `text` is the file's own, which the parser saw masked. */
export function stringsIn(file: SourceFile, text: string): StringExpression[] {
  const { Node } = tsMorph();
  const strings: StringExpression[] = [];
  walk(file, (node) => {
    if (!isLiteral(node) && !isSum(node)) return;
    const parent = node.getParent();
    // A sum on the right of another is in parentheses, so a sum's child is always part of its chain.
    if (isSum(parent)) return;
    const isRaw = Node.isTaggedTemplateExpression(parent) && parent.getTag().getText() === "String.raw";
    const parts = operandsOf(node).flatMap((operand) => partsOf(operand, text));
    const pieces = piecesOf(parts, text, isRaw);
    if (pieces.length > 0) strings.push({ node, pieces });
  });
  return strings;
}
