import { CLANG_HOMONYMS, FOREIGN_NAMESPACES } from "../llvm/classes.js";
import type { Program } from "./program.js";
import type { Unit } from "./unit.js";

const LLVM_USE =
  /#\s*include\s*["<](?:llvm|clang)(?:-c)?\/|\b(?:llvm|clang)::|\bnamespace\s+(?:llvm|clang)\b|\bLLVM\w+Ref\b/;

export function usesLlvm(program: Program, unit: Unit): boolean {
  const isUsedIn = (each: Unit) => LLVM_USE.test(each.text) || (each === unit && isClangCodeGen(program, unit));
  return program.memo("uses LLVM", unit, () => isUsedIn(unit) || program.visibleFrom(unit).some(isUsedIn));
}

export function isClangCodeGen(program: Program, unit: Unit): boolean {
  return program.memo("is CodeGen", unit, () => {
    if (!unit.text.includes("CodeGen")) return false;
    const namespaces = unit.namespaces();
    const hasHeader = unit.includes().some((name) => /^(CodeGen(Function|Module)|CGBuilder)\.h$/.test(name));
    return hasHeader || (namespaces.has("clang") && namespaces.has("CodeGen"));
  });
}

function importsFromLlvm(program: Program, name: string, unit: Unit): boolean {
  return program.visibleFrom(unit).some((each) => each.importedFromLlvm().has(name));
}

/** Whether the project has a class of its own that this bare name can mean. */
export function isProjectClass(program: Program, name: string, unit: Unit): boolean {
  return program.memo("is project class", `${unit.id} ${name}`, () => {
    const enclosing = program.classNamed(name, unit)?.enclosing;
    if (enclosing === undefined || enclosing === "llvm" || importsFromLlvm(program, name, unit)) return false;
    return enclosing === "" || unit.namespaces().has(enclosing);
  });
}

/** Whether a name of LLVM's, written bare, means some other class. */
export function isShadowed(program: Program, name: string, unit: Unit): boolean {
  return program.memo("is shadowed", `${unit.id} ${name}`, () => {
    const isForeign = CLANG_HOMONYMS.has(name) && [...unit.namespaces()].some((each) => FOREIGN_NAMESPACES.has(each));
    return isProjectClass(program, name, unit) || (isForeign && !importsFromLlvm(program, name, unit));
  });
}

/** Whether new code in a file can leave `llvm::` off a name. */
export function mayBeBare(program: Program, name: string, unit: Unit): boolean {
  return program.memo("may be bare", `${unit.id} ${name}`, () => {
    if (isShadowed(program, name, unit)) return false;
    // A directive inside a function covers only that function, and such a one is indented.
    const opens = (other: Unit) =>
      other.text.includes("using namespace llvm") && /^using namespace llvm;/m.test(other.masked.code);
    const isInside = /\bnamespace llvm\b[\w:\s]*\{(?!\s*(?:(?:class|struct)\s+\w+;\s*)+\})/.test(unit.masked.code);
    return isInside || importsFromLlvm(program, name, unit) || program.visibleFrom(unit).some(opens);
  });
}

/** A name of LLVM's, as the author of a file would write it. */
export function llvmName(program: Program, name: string, unit: Unit): string {
  return program.memo("spelling", `${unit.id} ${name}`, () => {
    const count = (pattern: string) => unit.masked.code.match(new RegExp(pattern, "g"))?.length ?? 0;
    const leaning = (word: string) => count(`(?<![:\\w])${word}\\b`) - count(`(?<!using )llvm::${word}\\b`);
    const prefersBare = (leaning(name) || leaning("(?:Value|Type|Function)")) >= 0;
    const isFreeFunction = /^[a-z]/.test(name) && unit.namespaces().has("clang");
    return isFreeFunction || (prefersBare && mayBeBare(program, name, unit)) ? name : `llvm::${name}`;
  });
}

const IR_USE =
  /llvm\/(?:IR|Transforms|Analysis)\/|llvm::(?:\w*Type|Value|Constant\w*|Global\w+|Function|Module|\w+Inst|IRBuilder)\b|\bCreate(?:Load|\w*GEP|\w*Cast)\(/;

/** Most of Clang never touches IR, and has types of its own with methods of the same names. */
export function isClangFrontEnd(program: Program, unit: Unit): boolean {
  const { text } = unit;
  return program.memo(
    "is front end",
    unit,
    () =>
      /\bnamespace clang\b/.test(text) &&
      !/\bnamespace (?:clang::)?CodeGen\b|CodeGen\w+\.h/.test(text) &&
      !IR_USE.test(text),
  );
}
