import type { IrFile } from "../file.js";
import type { Statement } from "./statement.js";
import type { Pointer } from "./types.js";
import { INVALID_POINTEES } from "./vocabulary.js";

/** Why something that is shaped like a pointer type has no certain opaque form, if it has none. */
export function whyUnreadable(statement: Statement, pointer: Pointer, file: IrFile): string | undefined {
  const { first, last } = pointer;
  const lead = statement.at(first).text;
  const next = statement.at(first + 1).text;
  if (INVALID_POINTEES.has(lead) && (next === "*" || next === "addrspace")) {
    return `LLVM has never had a pointer to \`${lead}\`. If any pointer is meant, write \`${pointer.spelling}\`.`;
  }
  if (lead !== "ptr") return undefined;
  if (next === "*" && file.expectsParseError) return "`ptr*` is not a type; write `ptr`.";
  if (next === "addrspace" && statement.at(first + 2).partner === last - 1) {
    return (
      `\`${statement.opaqueText({ first, last: last - 1 })}*\` is half migrated: write \`${pointer.spelling}\` if the ` +
      "address space is this pointer's, and `ptr` if it is the pointee's."
    );
  }
  return undefined;
}
