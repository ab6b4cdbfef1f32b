import type { Edit } from "../../text/edits.js";
import type { Statement } from "./statement.js";
import { findOutsideBrackets, itemsIn } from "./tokens.js";

/** The edits that turn the trailing `blockaddress` arguments of a `callbr` into label constraints. */
export function labelConstraintEdits(statement: Statement, keyword: number): Edit[] | undefined {
  const { tokens } = statement;
  const rest = { first: keyword, last: tokens.length - 1 };
  const to = findOutsideBrackets(tokens, rest, "to");
  const open = tokens.findIndex(({ text }, i) => i > keyword && text === "(" && statement.at(i - 1).kind === "string");
  const list = findOutsideBrackets(tokens, { ...rest, first: Math.max(to, keyword) }, "[");
  if (open < 0 || to < open || list < 0) return undefined;

  const labels = itemsIn(tokens, list).map(({ last }) => statement.at(last).text);
  const items = itemsIn(tokens, open);
  const kept = items.length - labels.length;
  const isAddressOf = (label: string, i: number) => {
    const { last = -1 } = items[kept + i] ?? {};
    return (
      statement.at(statement.at(last).partner - 1).text === "blockaddress" && statement.at(last - 1).text === label
    );
  };
  const constraints = statement.at(open - 1);
  if (labels.length === 0 || !labels.every(isAddressOf) || /!|\{\{|\[\[/.test(constraints.text)) return undefined;

  const withArgument = [...constraints.text.matchAll(/(?<=^"|,)(?:=\*|[^~=,"])/g)];
  if (withArgument.length !== items.length) return undefined;
  const marks = withArgument.slice(kept).map(({ index }) => constraints.start + index);
  const { end } = statement.at(items[kept - 1]?.last ?? open);
  return [
    ...marks.map((start) => ({ start, end: start, text: "!" })),
    ...statement.replaceRange(end, statement.at(statement.at(open).partner).start, ""),
  ];
}
