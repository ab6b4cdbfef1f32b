import type { IrFile } from "../file.js";
import type { Statement } from "./statement.js";
import { continuesName, type Span } from "./tokens.js";
import { type Pointer, typeEnd, typeStart } from "./types.js";
import { PARAMETER_ATTRIBUTES } from "./vocabulary.js";

/** The type of an argument or parameter, if it is a pointer. */
export interface PointerOperand {
  readonly type: Span;
  /** Absent if it is spelled `ptr`, or by a name. */
  readonly pointer: Pointer | undefined;
  /** What it points to, with pointers opaque, if the text records that. */
  readonly pointee: string | undefined;
}

/** The pointee of each name that `%name = type T*` gives to a pointer type. One for `ptr` has none. */
function pointerAliases(file: IrFile): ReadonlyMap<string, string | undefined> {
  const aliases = new Map<string, string | undefined>();
  for (const region of file.regionsMatching(/=\s*type\b/g)) {
    const statement = region.kind === "code" ? file.code(region) : undefined;
    const pointer = statement?.pointerAt(3);
    if (statement?.at(2).text !== "type") continue;
    const [name, body] = [statement.at(0).text, statement.at(3).text];
    if (pointer?.pointee) aliases.set(name, statement.opaqueText(pointer.pointee));
    else if (typeEnd(statement.tokens, 3) !== statement.tokens.length - 1 || statement.tokens.at(-1)?.partner === 4)
      continue;
    else if (body === "ptr" || aliases.has(body)) aliases.set(name, aliases.get(body));
  }
  return aliases;
}

/** With no `file`, the name of a type is not looked up. */
export function pointerOperandAt(statement: Statement, first: number, file?: IrFile): PointerOperand | undefined {
  const pointer = statement.pointerAt(first);
  if (pointer) return { type: pointer, pointer, pointee: pointer.pointee && statement.opaqueText(pointer.pointee) };
  const { kind, text } = statement.at(first);
  const aliases = kind === "local" ? file?.fact(pointerAliases) : undefined;
  if (text !== "ptr" && !aliases?.has(text)) return undefined;
  return { type: { first, last: typeEnd(statement.tokens, first) }, pointer, pointee: aliases?.get(text) };
}

/** The operand to which the parameter attribute at `index` belongs. */
export function ownerOfAttribute(statement: Statement, index: number, file: IrFile): PointerOperand | undefined {
  let last = index - 1;
  for (;;) {
    const { kind, text, partner } = statement.at(last);
    if (text === ")" && PARAMETER_ATTRIBUTES.has(statement.at(partner - 1).text)) last = partner - 2;
    else if (PARAMETER_ATTRIBUTES.has(text) || kind === "number" || kind === "string" || text === "=") last--;
    else if (kind === "pattern" && !continuesName(statement.tokens, last)) last--;
    else break;
  }
  const first = typeStart(statement.tokens, last);
  return first < 0 ? undefined : pointerOperandAt(statement, first, file);
}
