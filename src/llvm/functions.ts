/** The one table of LLVM's and Clang's functions, and what is known of those that have no row. */
import { groupBy } from "../text/groups.js";
import { C_API } from "./c-api.js";
import { CHANGED_SIGNATURES } from "./changed-signatures.js";
import { CLANG_API } from "./clang.js";
import { CPP_API } from "./cpp-api.js";
import type { Effect, LlvmFunction, Role, Signature } from "./model.js";
import { wordSet } from "./words.js";

export const ALL_FUNCTIONS: readonly LlvmFunction[] = [...CPP_API, ...C_API, ...CLANG_API, ...CHANGED_SIGNATURES];

export const FUNCTIONS: ReadonlyMap<string, readonly LlvmFunction[]> = groupBy(ALL_FUNCTIONS, ({ name }) => name);

/** The word that shows a call of a function in the text. A static function's own name is often as common as `get`. */
export function triggerOf({ name, owner }: LlvmFunction): string {
  return owner.endsWith("::") && /^(?:get|create|Create)$/.test(name) ? owner + name : name;
}

export function triggersWhere(test: (row: LlvmFunction) => unknown): string[] {
  return [...new Set(ALL_FUNCTIONS.filter(test).map(triggerOf))];
}

export const withRole = (...roles: Role[]): string[] => triggersWhere(({ role }) => role && roles.includes(role));

export const ofFamily = (...families: Signature["family"][]): string[] =>
  triggersWhere(({ signature }) => signature && families.includes(signature.family));

const EFFECTS_BY_NAME: readonly (readonly [RegExp, Effect])[] = [
  [/^(?:LLVM)?(?:[gG]etOr|GetIntrinsicDecl)/, "builds"],
  [/^(?:get|is|has|LLVM(?:Get|Is|Count|Const|\w+Of|\w*Type(?:InContext)?$))|^(?:size|empty|str|c_str|data)$/, "finds"],
  [/(?:^|_)(?:begin|end|size|empty)$|^(?:args|operands|users|uses|front|back|elements|params)$/, "finds"],
  [/^(?:Create|create|Insert|insert|add|copy|move|dump|print|take|save|restore|Clear)/, "builds"],
  [/^[sS]et(?!Operand|ArgOperand|Called|Incoming|Initializer|Aliasee|\w*Type$)/, "builds"],
  [/^LLVM(?:Build|Add|Append|Insert|Position|Move|Create|MD|DI|Dump|Print|Set(?!Operand|Initializer))/, "builds"],
];

/** The effect of a function of LLVM's that has no row. One that is not known to be harmless may change anything. */
export function effectByName(name: string): Effect {
  return EFFECTS_BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? "changes";
}

/** Questions to a type whose answers no `setBody` or `setName` changes. */
const FIXED_QUERIES =
  /^is\w+(?:Ty|Type)$|SizeInBits$|BitWidth$|^get(?:Array|Vector)NumElements$|Param|VarArg$|^getTypeID$/;

/** The same for a method of a type. Only a struct changes once it is made. */
export function effectOnType(name: string, className: string | undefined): Effect {
  const effect = effectByName(name);
  const isFixed = FIXED_QUERIES.test(name) || !/^(?:Struct)?Type$/.test(className ?? "Type");
  return effect === "finds" && isFixed ? "constructs" : effect;
}

/** The builder's methods that have no row, for a receiver whose class is not in sight. */
export const BUILDER_METHODS = new RegExp(
  `^(?:SetInsertPoint|Create(?:\\w*(?:Store|Cast|Cmp\\w*|Ext\\w*|Trunc\\w*|Element|Add|Sub|Mul|Div|Rem|Neg|Sh[lr]|Br)|` +
    `Ret|RetVoid|Not|Switch|Masked\\w+|Lifetime\\w+|Is(?:Not)?Null|Ptr\\w+|\\w+To(?:FP|[SU]I)|BinOp|Unreachable))$`,
);

/** Methods whose names only LLVM's values have, for a receiver whose class is not in sight. */
export const VALUE_METHODS = wordSet(`addIncoming replaceAllUsesWith replaceUsesOfWith takeName insertBefore insertAfter
  moveBefore moveAfter setOperand setArgOperand setInitializer eraseFromParent addCase`);

/** Calls that look a function up, or declare it, by name. */
export const FUNCTION_LOOKUPS = wordSet(`getFunction getOrInsertFunction getNamedValue Function::Create
  CreateRuntimeFunction LLVMAddFunction LLVMGetNamedFunction`);

/** Methods that move, rewire or delete the instruction that they are called on. */
export const INSTRUCTION_HANDLERS = wordSet(
  "eraseFromParent removeFromParent moveBefore moveAfter setOperand deleteValue",
);

/** The data layout's default address spaces, which say no more than leaving the space out. */
export const DEFAULT_SPACE_GETTERS = wordSet("getAllocaAddrSpace getProgramAddressSpace getDefaultGlobalsAddressSpace");

/** Functions of the C API that write through a pointer that they are given. */
export const C_OUTPUTS =
  /^LLVM(?:Get(?:Params|ParamTypes|StructElementTypes|Subtypes|BasicBlocks|MDNodeOperands)|Parse)/;

/** Functions with no row that only read a list that they are given. */
export const LIST_READERS =
  /^(?:[cC]reate|get$|LLVM(?:Build|Const(?!RealGet)|Add|Set|MDNode|DIBuilder|IntrinsicGetType|TargetExtType))/;

/** Methods that take a `Type *&`. */
export const TYPE_OUTPUTS = wordSet("getGEPIndicesForOffset getGEPIndexForOffset");

/** Functions with no row that are known not to write a number or a string that they are given. */
export const TAKES_BY_VALUE = /^(?:[cC]reate|[sS]et|add|remove|has|LLVM)|^get$/;

/** Names that only LLVM uses, and that no longer compile: worth a word even where nothing else is known. */
export const UNMISTAKABLE = /^(?:get(?:Int\d+|Float|Double)PtrTy|getPointerElementType|LLVMBuild(?:Load|\w*GEP|Call))$/;
