/** Whether a copy of something, or a reference to it, can write the original. */
import { type CppType, elementOf, isConst, UNKNOWN_TYPE } from "../resolve/classes.js";
import { isItem, type Path } from "./paths.js";

function stepInto(type: CppType, step: string): CppType {
  return isItem(step) ? elementOf(type) : (type.args[Number(step === ".second")] ?? UNKNOWN_TYPE);
}

/** Whether something holds memory as bytes, whatever is in it. */
export const isPunned = ({ name, pointers }: CppType, path: Path): boolean =>
  pointers > 0 && path.length > 0 && /^(?:void|char)$/.test(name);

/** Whether a copy of something of this type can write what lies along a path from the original. */
export function shares(type: CppType, path: Path): boolean {
  const [step] = path;
  if (step === undefined) return false;
  const owns = type.pointers === 0 && type.container !== undefined && type.container !== "pointer";
  const inner = stepInto(type, step);
  return (!owns && !(type.pointers > 0 && isConst({ ...inner, isArray: false }))) || shares(inner, path.slice(1));
}

/** Whether something of this type that is initialized from a place can write what lies along a path from it. */
export const aliases = (type: CppType, path: Path): boolean =>
  (type.isReference === true && !isConst(type)) || shares(type, path);
