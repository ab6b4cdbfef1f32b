/** Groups of functions and classes that the analysis knows by name alone, in the C++ API and the C API alike. */
import { wordSet } from "./words.js";

/** The C API's types, which are pointers without a star. */
export const C_HANDLES = /^LLVM\w+Ref$/;

/** Before a class's name, the C API's test for that class. It gives its argument or null. */
export const C_CLASS_TEST = "LLVMIsA";

export const TYPE_GETTERS = wordSet("getType LLVMTypeOf");
export const NAME_GETTERS = wordSet("getName LLVMGetValueName LLVMGetValueName2");

/** Calls that give the operand at the index which is their last argument. */
export const OPERAND_AT = wordSet("getOperand LLVMGetOperand");

/** Calls that give a call's argument, or a function's parameter, at an index. */
export const ARGUMENT_AT = wordSet("getOperand getArgOperand getArg LLVMGetOperand LLVMGetParam");

/** Calls that cast a pointer, and those that look through such casts. */
export const POINTER_CASTS = /(?:Bit|Pointer|Space)Cast/;
export const CAST_STRIPPERS = /^strip\w*Casts/;

/** What a cast or a GEP is with typed pointers. */
export const CAST_CLASSES = wordSet("CastInst BitCastInst Operator BitCastOperator GEPOperator ConstantExpr");

/** Calls that say which kind of type a type is. */
export const KIND_QUERIES = wordSet("LLVMGetTypeKind getTypeID");

/** Calls that give a named struct its members. */
export const BODY_SETTERS = wordSet("setBody LLVMStructSetBody");

/** Calls that give back what was put into the IR as an operand, and those that give what a signature declares. */
export const OPERAND_READERS = /Operand|Incoming|RawDest|RawSource|ReturnValue|Initializer/;
export const SIGNATURE_READERS =
  /^(?:getArg|arg_begin|args|getFunction|getCalledFunction|getGlobalVariable|getNamed\w+|LLVMGet(?:Named\w+|BasicBlockParent))$/;

/** The classes of the values that can be asked for their pointee. */
export const SELF_DESCRIBING_POINTERS = ["AllocaInst", "GlobalValue", "InlineAsm"];

/** Calls that give the arguments of a function in the IR. */
export const ARGUMENT_GETTERS = /^(?:LLVMGet(?:First|Next|Last)?Param|getArg|arg_begin|args)$/;

/** Calls that give the type of a struct's field. */
export const FIELD_TYPE_GETTERS = wordSet("getStructElementType LLVMStructGetTypeAtIndex");

/** Calls that only an array or a vector type answers. */
export const LENGTH_GETTERS = wordSet("LLVMGetArrayLength LLVMGetArrayLength2 LLVMGetVectorSize");

/** Casts and lookups that give null when they fail. */
export const MAY_FAIL = /dyn_cast|_or_null|_if_present|^(?:dynamic_cast|lookup|LLVMIsA\w+)$/;
