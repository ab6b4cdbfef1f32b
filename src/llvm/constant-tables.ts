/** Globals whose initializers held other globals inside casts and GEPs, and the ways in which code reads them. */
import { wordSet } from "./words.js";

/** How many operands down from each table its globals are. The initializer is the first. */
export const TABLE_DEPTHS: ReadonlyMap<string, number> = new Map([
  ["llvm.global.annotations", 3],
  ["llvm.used", 2],
  ["llvm.compiler.used", 2],
]);

export const GLOBAL_LOOKUPS = wordSet("getGlobalVariable getNamedGlobal getNamedValue LLVMGetNamedGlobal");

/** Calls that give an operand of a constant, or a range of them. */
export const OPERAND_GETTERS = wordSet(`getInitializer getOperand getOperandUse getAggregateElement operands
  operand_values op_begin LLVMGetInitializer LLVMGetOperand LLVMGetAggregateElement`);

/** The classes that a global had inside a constant cast or GEP. */
export const CONSTANT_WRAPPERS = wordSet("ConstantExpr GEPOperator BitCastOperator Operator");
