import { byWord, wordSet, words } from "./words.js";

const FLOATING_TYPES = "Half BFloat Float Double X86_FP80 FP128 PPC_FP128";

/** `Type::getInt8PtrTy` and its family. */
export const TYPED_POINTER_GETTERS = words(`Int1 Int8 Int16 Int32 Int64 IntN ${FLOATING_TYPES} X86_MMX X86_AMX`).map(
  (pointee) => `get${pointee}PtrTy`,
);

/** Scalars that `Type` has a getter for, such as `getInt8Ty`. */
export const SCALARS = wordSet(`Void Int1 Int8 Int16 Int32 Int64 Int128 ${FLOATING_TYPES} X86_MMX X86_AMX`);

/** Those of them that the builder has a getter for too. */
export const BUILDER_SCALARS = wordSet("Void Int1 Int8 Int16 Int32 Int64 Int128 Half BFloat Float Double");

/** Calls that answer only while a pointer has a pointee. */
export const POINTEE_QUERIES = wordSet("getPointerElementType getNonOpaquePointerElementType");

/** Calls that ask for a pointee when their subject is a pointer type, and are right for other types. */
export const ELEMENT_QUERIES = wordSet("getElementType getContainedType LLVMGetElementType");

/** Casts that keep the address space, so that one to a pointer type does nothing. */
export const BITCASTS = wordSet("CreateBitCast getBitCast LLVMBuildBitCast LLVMConstBitCast");

/** Casts to `i8 *` in the operand's address space. */
export const BYTE_POINTER_CASTS = wordSet("castToCStr EmitCastToVoidPtr");

/** Casts that also convert between address spaces. */
export const POINTER_CASTS = wordSet(`CreatePointerCast CreatePointerBitCastOrAddrSpaceCast CreateAddrSpaceCast
  getPointerCast getPointerBitCastOrAddrSpaceCast LLVMBuildPointerCast LLVMConstPointerCast`);

/** Other calls of the form `(value, type)` whose result has that type. */
export const CONVERSIONS =
  wordSet(`CreateBitOrPointerCast CreateIntToPtr CreatePtrToInt CreateTrunc CreateZExt CreateSExt
  CreateIntCast CreateZExtOrTrunc CreateSExtOrTrunc CreateTruncOrBitCast CreateZExtOrBitCast CreateSExtOrBitCast CreateVAArg
  getIntToPtr getPtrToInt getAddrSpaceCast BitCastInst IntToPtrInst AddrSpaceCastInst PtrToIntInst
  LLVMBuildIntToPtr LLVMBuildPtrToInt LLVMBuildAddrSpaceCast LLVMBuildTrunc LLVMBuildZExt LLVMBuildSExt
  LLVMConstIntToPtr LLVMConstPtrToInt LLVMConstAddrSpaceCast`);

/** The class of what a method of LLVM's returns. A builder's other `Create` methods return a `Value`. */
export const RESULT_CLASSES: ReadonlyMap<string, string> = byWord({
  Value: `getOperand getArgOperand getPointerOperand getValueOperand getValOperand getCalledOperand getCalledValue getCallee
    getIncomingValue stripPointerCasts getRawDest getRawSource getDest getSource getArraySize getCondition getReturnValue
    getLoadStorePointerOperand castToCStr`,
  Argument: "getArg arg_begin",
  Use: "getOperandUse getArgOperandUse",
  AllocaInst: "CreateAlloca",
  LoadInst: "CreateLoad CreateAlignedLoad CreateDefaultAlignedLoad",
  StoreInst: "CreateStore CreateAlignedStore",
  CallInst: "CreateCall CreateIntrinsic CreateMemCpy CreateMemSet CreateMaskedLoad CreateMaskedGather",
  InvokeInst: "CreateInvoke",
  PHINode: "CreatePHI",
  AtomicRMWInst: "CreateAtomicRMW",
  AtomicCmpXchgInst: "CreateAtomicCmpXchg",
  Constant: "CreateGlobalStringPtr getOrInsertGlobal getInitializer getAliasee getNullValue getAllOnesValue",
  ConstantInt: "getInt1 getInt8 getInt16 getInt32 getInt64 getIntN getTrue getFalse",
  GlobalVariable: "CreateGlobalString getGlobalVariable getNamedGlobal",
  GlobalValue: "getNamedValue",
  Function: "getFunction getCalledFunction getDeclaration getOrInsertDeclaration",
  FunctionCallee: "getOrInsertFunction",
  BasicBlock: "GetInsertBlock",
  Module: "getModule",
  LLVMContext: "getContext",
  DataLayout: "getDataLayout",
  StringRef: "getName",
  Type: `getType getElementType getPointerElementType getNonOpaquePointerElementType getContainedType getScalarType
    getAllocatedType getValueType getSourceElementType getResultElementType getReturnType getParamType getTypeAtIndex
    getStructElementType getArrayElementType getParamByValType getParamStructRetType getParamElementType
    getPointerOperandType getDestTy getSrcTy getLoadStoreType getIndexType`,
  IntegerType: "getIntPtrTy getIntPtrType getIntNTy",
  PointerType: `getPointerTo getPtrTy ${TYPED_POINTER_GETTERS.join(" ")}`,
  FunctionType: "getFunctionType",
  StructType: "getTypeByName",
});

/** The same for Clang CodeGen, whatever the receiver. */
export const CLANG_RESULT_CLASSES: ReadonlyMap<string, string> = byWord({
  Value: "EmitScalarExpr EmitCastToVoidPtr EmitLoadOfScalar EmitToMemory getScalarVal emitRawPointer getBasePointer",
  Type: "ConvertType ConvertTypeForMem convertTypeForMemory",
  Address: `EmitPointerWithAlignment CreateMemTemp CreateIRTemp CreateDefaultAlignTempAlloca GetAddrOfLocalVar getAddress
    getAggregateAddress CreateElementBitCast withElementType EmitVAListRef EmitMSVAListRef EmitArrayToPointerDecay
    CreateConstByteGEP CreateConstInBoundsByteGEP CreateConstArrayGEP CreateConstGEP CreateConstInBoundsGEP`,
  Function: "getIntrinsic",
  FunctionCallee: "CreateRuntimeFunction",
  LLVMContext: "getLLVMContext",
});

/** Methods of Clang's builder that return an `Address` when they are given one. */
export const ADDRESS_OVERLOADS =
  wordSet(`CreateBitCast CreateAddrSpaceCast CreatePointerBitCastOrAddrSpaceCast CreateStructGEP
  CreateConstInBoundsGEP2_32 CreateGEP CreateInBoundsGEP CreateLoad`);

/** Accessors and type constructors, which may be dropped or repeated. Any `get` or `is` without arguments may be too. */
export const PURE_FUNCTIONS = wordSet(`getPointerTo getPtrTy getIntPtrTy getIntPtrType getIntNTy getIndexType
  ${TYPED_POINTER_GETTERS.join(" ")} ${[...SCALARS].map((scalar) => `get${scalar}Ty`).join(" ")}
  getOperand getArgOperand getArg getParamType getElementType getStructElementType getContainedType getTypeAtIndex
  getIncomingValue getParamByValType getParamStructRetType getParamElementType getLoadStoreType getLoadStorePointerOperand
  getTypeAllocSize getTypeStoreSize getTypeSizeInBits getTypeStoreSizeInBits getTypeAllocSizeInBits getPointerSizeInBits
  getInt1 getInt8 getInt16 getInt32 getInt64 getIntN getNullValue getGlobalVariable getNamedGlobal getFunction
  isIntegerTy isa hasByValAttr stripPointerCasts size empty str c_str data front back at arg_size arg_begin
  ConvertType ConvertTypeForMem getTypeSize getTypeSizeInChars getTargetAddressSpace getPointerType toBits
  Twine StringRef string to_string makeArrayRef ArrayRef wrap unwrap GetInsertBlock
  LLVMTypeOf LLVMPointerType LLVMPointerTypeInContext LLVMArrayType LLVMVectorType LLVMFunctionType LLVMStructType
  LLVMStructTypeInContext LLVMIntType LLVMIntTypeInContext LLVMGetElementType LLVMGetReturnType LLVMGetParam
  LLVMStructGetTypeAtIndex LLVMGlobalGetValueType LLVMGetAllocatedType LLVMGetTypeContext LLVMGetModuleContext
  LLVMGetPointerAddressSpace LLVMGetTypeKind LLVMConstInt LLVMGetNamedFunction LLVMGetNamedGlobal`);

/** Pure, but with an answer that moves as IR is built, so that a later call may not stand for an earlier one. */
export const MOVING_ACCESSORS =
  wordSet(`GetInsertBlock getGlobalVariable getNamedGlobal getFunction LLVMGetNamedFunction
  LLVMGetNamedGlobal getTerminator getNextNode getPrevNode size back front empty`);

/** Methods after which a value's accessors may answer differently. */
export const MUTATORS = /^(mutate|replace|erase|delete|set(Operand|ArgOperand|Called|Incoming|\w*Type$))/;

/** Functions of LLVM and the standard library that take a pointer variable by value. */
export const BY_VALUE_FUNCTIONS =
  wordSet(`assert isa push_back emplace_back insert count find erase lookup contains make_pair
  make_tuple addIncoming replaceAllUsesWith replaceUsesOfWith takeName insertBefore insertAfter moveBefore moveAfter
  SetInsertPoint Insert Create create get printf fprintf sizeof LLVM_DEBUG`);

/** Statements after which control does not go on. */
export const NO_RETURN = wordSet("llvm_unreachable report_fatal_error abort exit __builtin_unreachable");

/** Attributes that carry a type, with the constructor that takes it. */
export const TYPED_ATTRIBUTES: Readonly<Record<string, string>> = {
  ByVal: "getWithByValType",
  StructRet: "getWithStructRetType",
  InAlloca: "getWithInAllocaType",
};

/** Calls that look a function up, or declare it, by name. */
export const FUNCTION_LOOKUPS = wordSet(`getFunction getOrInsertFunction getNamedValue Create CreateRuntimeFunction
  LLVMAddFunction LLVMGetNamedFunction`);

/** Methods that move, rewire or delete the instruction that they are called on. */
export const INSTRUCTION_HANDLERS = wordSet(
  "eraseFromParent removeFromParent moveBefore moveAfter setOperand deleteValue",
);

/** Methods that change a value's type or pointee in place. */
export const RETYPERS = wordSet(
  "mutateType setAllocatedType setSourceElementType setResultElementType mutateFunctionType",
);

/** The builder's methods, for a receiver whose class is not in sight. */
export const BUILDER_METHODS = new RegExp(
  `^Create(?:\\w*(?:Load|Store|GEP\\w*|Cast|Cmp\\w*|Ext\\w*|Trunc\\w*|Element|Value|Alloca|Add|Sub|Mul|Div|Rem|Neg|Sh[lr]|Br)|` +
    `Call|Invoke|Ret|And|Or|Xor|Not|Select|Switch|PHI|Intrinsic|Mem\\w+|Atomic\\w+|Masked\\w+|Lifetime\\w+|Is(?:Not)?Null|` +
    `Ptr\\w+|IntToPtr|\\w+To(?:FP|[SU]I)|ShuffleVector|VectorSplat|BinOp)$`,
);

/** Calls that make a vector. */
export const VECTOR_MAKERS = wordSet(`CreateVectorSplat CreateInsertElement CreateShuffleVector getSplat
  LLVMBuildInsertElement LLVMBuildShuffleVector LLVMConstVector`);

/** The data layout's default address spaces, which say no more than leaving the space out. */
export const DEFAULT_SPACE_GETTERS = wordSet("getAllocaAddrSpace getProgramAddressSpace getDefaultGlobalsAddressSpace");
