import { wordSet, words } from "./words.js";

const FLOATING = "Half BFloat Float Double X86_FP80 FP128 PPC_FP128";

/** The scalars that `Type` has a getter for, as in `getInt8Ty`. */
export const SCALARS = words(`Void Int1 Int8 Int16 Int32 Int64 Int128 ${FLOATING} X86_MMX X86_AMX`);

/** Those that the builder has a getter for too. */
export const BUILDER_SCALARS = wordSet("Void Int1 Int8 Int16 Int32 Int64 Int128 Half Float Double");

/** A scalar's name in the C API, as in `LLVMX86FP80Type`. */
export const cScalarName = (scalar: string): string => scalar.replace("_", "");

export const classOfScalar = (scalar: string): string => (scalar.startsWith("Int") ? "IntegerType" : "Type");
