import { writesOfVariable } from "../flow/members.js";
import { variableOf } from "../program/classes.js";
import type { Entity } from "../program/outline.js";
import type { Program } from "../program/program.js";
import { unitOf } from "../program/unit.js";
import { asCall, functionAround, oneLine } from "../syntax/forms.js";
import { isUsableAt, localOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";

/** The value of a field that the project assigns in just one place. */
function onlyValueOf(program: Program, field: Entity): Node | undefined {
  const writes = writesOfVariable(program, field);
  return writes?.length === 1 ? writes[0]?.value : undefined;
}

/**
 * C programs keep their scalar types in a struct, as in `c->i8`. Such a field is sure to be set where
 * the code has read another that the same block sets.
 */
export function cachedScalarAt(program: Program, site: Node, scalar: string): string | undefined {
  const body = functionAround(site);
  if (!body) return undefined;
  const accesses = program.memo("field accesses", body, () => {
    const firsts = new Map(
      Array.from(body.code.matchAll(/\b\w+(?:->|\.)\w+/g))
        .reverse()
        .map((match) => [match[0], match.index + match[0].length - 1]),
    );
    return [...firsts.values()].flatMap((offset) => body.at(body.start + offset).parent ?? []);
  });
  const blockOf = (value: Node | undefined) => value?.closest(({ type }) => type === "compound_statement")?.key;
  for (const access of accesses) {
    const [object, name] = access.type === "field_expression" && access.start < site.end ? access.children : [];
    const local = object && localOf(object);
    const read = local?.isParameter && isUsableAt(local, site) ? variableOf(program, access) : undefined;
    if (!name || read?.type.name !== "LLVMTypeRef") continue;
    const block = blockOf(onlyValueOf(program, read));
    const fields = [...new Set(read.declaration.parent?.parent?.code.match(/\w+(?=\s*[;,])/g))].flatMap((word) =>
      unitOf(read.nameNode).outline().entitiesNamed(word),
    );
    const cached = fields.find((field) => {
      const isAlike = block && field.owner === read.owner && field.type.name === read.type.name && field.isPublic;
      const value = isAlike ? onlyValueOf(program, field) : undefined;
      return asCall(value)?.name.replace(/InContext$/, "") === `LLVM${scalar}Type` && blockOf(value) === block;
    });
    if (cached) return oneLine(access, access.start, name.start) + cached.name;
  }
  return undefined;
}
