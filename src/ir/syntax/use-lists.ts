/** A `uselistorder` lists every use of a value, and LLVM rejects it once their number has changed. */

import { append } from "../../text/groups.js";
import type { IrFile } from "../file.js";
import { newNameOf } from "../intrinsics/renames.js";
import { intrinsicUseAt, renaming } from "../intrinsics/uses.js";
import { folding, noOpConstantAt, pointerTypeAt } from "./constants.js";
import type { Statement } from "./statement.js";
import { typeEnd } from "./types.js";

/** Constants that have a twin for each type. */
const UNIQUED = /^(?:null|undef|poison)$/;

/** Where a value stands: how it is spelled there, and which value that is once pointers are opaque. */
interface Mention {
  readonly typed: string;
  readonly opaque: string;
  /** Whether the mention itself becomes a use of another value. */
  readonly moves: boolean;
}

function mentionAt(statement: Statement, first: number): Mention | undefined {
  const type = pointerTypeAt(statement, first);
  const index = type ? type.last + 1 : first;
  const { kind, text } = statement.at(index);
  const constant = noOpConstantAt(statement, index);
  if (constant) {
    const { operand } = folding(statement, constant);
    return { typed: statement.slice(constant.expression), opaque: statement.opaqueText(operand), moves: true };
  }
  if (type && UNIQUED.test(text))
    return { typed: statement.slice({ first, last: index }), opaque: `${type.text} ${text}`, moves: false };
  if (kind !== "global") return undefined;
  const use = text.startsWith("@llvm.") ? intrinsicUseAt(statement, index) : undefined;
  const opaque = use ? `@${newNameOf({ name: use.name, edits: renaming(statement, use) })}` : text;
  return { typed: text, opaque, moves: false };
}

/** The offsets of the directives whose values gain or lose uses. */
export function outdatedUseLists(file: IrFile): number[] {
  const orders: { offset: number; mention: Mention }[] = [];
  const spellings = new Map<string, Mention[]>();
  for (const region of file.regionsMatching(/[*@]|uselistorder/g)) {
    if (region.kind !== "code") continue;
    const statement = file.code(region);
    if (statement.at(0).text === "uselistorder") {
      const mention = mentionAt(statement, pointerTypeAt(statement, 1) ? 1 : typeEnd(statement.tokens, 1) + 1);
      if (mention) orders.push({ offset: statement.at(0).start, mention });
      continue;
    }
    for (let index = 0; index < statement.tokens.length; index++) {
      const mention = mentionAt(statement, index);
      // A value after its type has been read with it.
      index = mention ? (pointerTypeAt(statement, index)?.last ?? index - 1) + 1 : index;
      if (mention) append(spellings, mention.opaque, mention);
    }
  }
  const isOutdated = ({ typed, opaque, moves }: Mention) => {
    const others = (spellings.get(opaque) ?? []).filter((other) => other.typed !== typed);
    // A constant is one use of its operand, however often it is written.
    const isRepeated = new Set(others.map((other) => other.typed)).size < others.length;
    return moves || isRepeated || others.some((other) => !other.moves);
  };
  return orders.filter(({ mention }) => isOutdated(mention)).map(({ offset }) => offset);
}
