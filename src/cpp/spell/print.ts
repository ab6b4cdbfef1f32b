/** Writes a phrase at a position, if all its names mean there what they meant where it was made. */

import { BUILDER_SCALARS, cScalarName } from "../../llvm/scalars.js";
import { type Project, query } from "../index/project.js";
import { localAt, outermost, subexpressions, tokenAt } from "../lower/tree.js";
import { kindOf, typeOf } from "../resolve/meaning.js";
import { isOutOfScope } from "../resolve/names.js";
import { during } from "../solve/legs.js";
import type { SourceFile } from "../syntax/source-file.js";
import { writtenAs } from "../syntax/tokens.js";
import { cachedTypesAt } from "./cached-types.js";
import { type Maker, makerAt, makerIn } from "./contexts.js";
import { keeps } from "./keeps.js";
import { llvmName, type Position, seesDeclaration, seesLocal, seesSelf } from "./names.js";
import { asReceiver, type Constant, compose, type Part, type Phrase, phraseOf } from "./phrases.js";
import { flattened } from "./quoting.js";

/** A context for a type that is written at a position. Any value or type of the same statement knows the right one. */
function makerFor(project: Project, position: Position): Maker | undefined {
  const { near, api } = position;
  const isPrintable = (maker: Maker | undefined) => {
    const phrase = maker?.builder ?? maker?.context;
    const fits = phrase && (api === "cpp" || !maker?.builder) && keeps(project, phrase, during(outermost(near)));
    return fits && print(project, phrase, position) !== undefined ? maker : undefined;
  };
  const statement = outermost(near);
  const isGlobal =
    api === "c" &&
    near.body.tokens.some(({ text }) => /^LLVM(?:Int\d*|Void|Double|Float)Type$/.test(text)) &&
    !near.body.item.file.text.includes("InContext");
  if (isGlobal) return {};
  const found =
    isPrintable(makerIn(project, near.parent ?? near)) ??
    isPrintable(makerIn(project, statement)) ??
    isPrintable(makerAt(project, position));
  if (found) return found;
  for (const part of subexpressions(near.parent ?? near)) {
    const kind = kindOf(project, part);
    const isOperand =
      part.parent?.kind === "call" && part.parent.callee !== part && (part === near || part.parent === near);
    const subject = isOperand && (kind === "value" || kind === "type") ? phraseOf(project, part) : undefined;
    if (!subject) continue;
    const pieces =
      api === "c"
        ? ["LLVMGetTypeContext(", ...(kind === "value" ? ["LLVMTypeOf(", subject, ")"] : [subject]), ")"]
        : [asReceiver(subject), typeOf(project, part).pointers > 0 ? "->" : ".", "getContext()"];
    const maker = isPrintable({ context: compose(pieces, "LLVMContext") });
    if (maker) return maker;
  }
  const builder = subexpressions(statement).find((part) => api === "c" && kindOf(project, part) === "builder");
  const phrase = builder && phraseOf(project, builder);
  return (
    phrase &&
    isPrintable({
      context: compose(
        ["LLVMGetTypeContext(LLVMTypeOf(LLVMBasicBlockAsValue(LLVMGetInsertBlock(", phrase, "))))"],
        "LLVMContext",
      ),
    })
  );
}

function printConstant(project: Project, constant: Constant, position: Position): string | undefined {
  const maker = makerFor(project, position);
  if (!maker) return undefined;
  const name = (word: string) => llvmName(project, word, position.body.item);
  const builder = maker.builder && print(project, maker.builder, position);
  const ofBuilder = builder === undefined ? undefined : `${builder}getContext()`;
  const context = maker.context ? print(project, maker.context, position) : ofBuilder;
  const inC = (each: Constant): string => {
    const made = (stem: string, ...args: unknown[]) =>
      context ? `${stem}InContext(${[context, ...args].join(", ")})` : `${stem}(${args})`;
    if (each.is === "scalar") return made(`LLVM${cScalarName(each.name)}Type`);
    if (each.is === "integer") return made("LLVMIntType", each.bits);
    if (each.is !== "pointer")
      return `LLVM${each.is === "array" ? "Array" : "Vector"}Type(${inC(each.of)}, ${each.length})`;
    return each.to
      ? `LLVMPointerType(${inC(each.to)}, ${each.space})`
      : `LLVMPointerTypeInContext(${context ?? "LLVMGetGlobalContext()"}, ${each.space})`;
  };
  const inCpp = (each: Constant): string => {
    if (each.is === "scalar")
      return builder !== undefined && BUILDER_SCALARS.has(each.name)
        ? `${builder}get${each.name}Ty()`
        : `${name("Type")}::get${each.name}Ty(${context})`;
    if (each.is === "integer")
      return builder === undefined
        ? `${name("Type")}::getIntNTy(${context}, ${each.bits})`
        : `${builder}getIntNTy(${each.bits})`;
    if (each.is !== "pointer")
      return `${name(each.is === "array" ? "ArrayType" : "FixedVectorType")}::get(${inCpp(each.of)}, ${each.length})`;
    if (each.to) return `${inCpp(each.to)}->getPointerTo(${each.space || ""})`;
    if (builder !== undefined) return `${builder}getPtrTy(${each.space || ""})`;
    return each.space === 0
      ? `${name("PointerType")}::getUnqual(${context})`
      : `${name("PointerType")}::get(${context}, ${each.space})`;
  };
  return position.api === "c" ? inC(constant) : inCpp(constant);
}

function printPart(project: Project, part: Part, position: Position): string | undefined {
  if (typeof part === "string") return part;
  const { body, at } = position;
  const when = (holds: boolean, text: string) => (holds ? text : undefined);
  if ("local" in part) return when(seesLocal(position, part.local), part.local.name);
  if ("beside" in part)
    return when(seesLocal(position, part.beside) && position.callable === part.beside.callable, part.text);
  if ("self" in part) return when(part.self === body && seesSelf(project, position), part.isExplicit ? "this" : "");
  if ("unresolved" in part)
    return when(
      part.unresolved === body && !localAt(body, part.text, at) && !isOutOfScope(project, body, part.text, at),
      part.text,
    );
  if ("llvm" in part) return llvmName(project, part.llvm, body.item);
  if ("constant" in part) {
    const cached = part.origin ? cachedTypesAt(project, position, part.origin) : [];
    const named = cached.map((phrase) => print(project, phrase, position)).find((text) => text !== undefined);
    return named ?? printConstant(project, part.constant, position);
  }
  if ("declaration" in part)
    return when(seesDeclaration(project, position, part.declaration, part.isQualified), part.text);
  const { before, text } = part;
  const scope = before.parent?.kind === "block" ? before.parent : before;
  return when(
    part.body === body &&
      before.first <= at &&
      at <= scope.last &&
      body.steps.every(
        (each) => each.kind !== "lambda" || each.first > at || each.last < at || each.first < before.first,
      ),
    text,
  );
}

/** The object-like macros that a file sees, by their bodies. */
const macrosByBody = query((project, file: SourceFile) => {
  const macros = [...project.visibleFrom(file)]
    .flatMap(({ definitions }) => definitions)
    .filter(({ parameters, body }) => !parameters && body.length > 2);
  return new Map(macros.reverse().map(({ name, body }) => [body.map(({ text }) => text).join(""), name]));
});

export function print(project: Project, { parts, source }: Phrase, position: Position): string | undefined {
  const texts = parts.map((part) => printPart(project, part, position));
  if (texts.includes(undefined)) return undefined;
  const { body, at } = position;
  const { frame, anchor } = tokenAt(body, at);
  // What stands in a macro's body is written in its words, so that it can be right for every expansion.
  const candidates = source?.body === body ? writtenAs(tokenAt(body, source.first), tokenAt(body, source.last)) : [];
  const written =
    candidates.findLast((each) => each.frame.expansion === frame.expansion) ??
    candidates.findLast((each) => !each.frame.expansion);
  if (written) return flattened(written.frame.file, written.start, written.end);
  const named = (text: string) => {
    const macro = macrosByBody(project, frame.file).get(text);
    return macro && project.macrosAt(body.item.file, macro, anchor).length === 1 ? macro : text;
  };
  return texts
    .join("")
    .split(/( [?:] )/)
    .map(named)
    .join("");
}
