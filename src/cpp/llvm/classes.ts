import { byWord, wordSet } from "./words.js";

/** What a C++ class of LLVM's or Clang's stands for. */
export type Kind = "value" | "type" | "builder" | "context" | "module" | "address" | "callee" | "other";

/** How a pointer came to be, where that offers an accessor for its pointee. */
export type Maker = "alloca" | "global" | "function" | "gep";

export const KINDS: ReadonlyMap<string, Kind> = byWord<Kind>({
  value: `Value User Use Argument BasicBlock InlineAsm Instruction Operator GEPOperator BitCastOperator WeakVH WeakTrackingVH
    Constant ConstantInt ConstantFP ConstantExpr ConstantArray ConstantStruct ConstantVector ConstantPointerNull
    ConstantDataArray ConstantDataVector ConstantAggregateZero UndefValue PoisonValue BlockAddress
    GlobalValue GlobalObject GlobalVariable GlobalAlias GlobalIFunc Function
    AllocaInst LoadInst StoreInst GetElementPtrInst AtomicRMWInst AtomicCmpXchgInst CallBase CallInst InvokeInst CallBrInst
    IntrinsicInst MemIntrinsic MemCpyInst MemSetInst MemTransferInst CastInst BitCastInst AddrSpaceCastInst IntToPtrInst
    PtrToIntInst PHINode SelectInst BinaryOperator CmpInst ICmpInst ReturnInst BranchInst SwitchInst VAArgInst
    ExtractValueInst ExtractElementInst InsertElementInst LandingPadInst LLVMValueRef`,
  type: `Type IntegerType PointerType TypedPointerType StructType ArrayType VectorType FixedVectorType ScalableVectorType
    FunctionType TargetExtType LLVMTypeRef`,
  builder: "IRBuilder IRBuilderBase CGBuilderTy CGBuilderBaseTy BuilderTy PollyIRBuilder LLVMBuilderRef",
  context: "LLVMContext LLVMContextRef",
  module: "Module LLVMModuleRef",
  address: "Address RawAddress ConstantAddress",
  callee: "FunctionCallee",
  other: `DataLayout Twine StringRef Align MaybeAlign CharUnits QualType LValue RValue MachineIRBuilder DIBuilder OpBuilder
    AttrBuilder CodeGenFunction CodeGenModule InductionDescriptor`,
});

/** Names that mean Clang's own class, not LLVM's, when Clang's sources write them bare. */
export const CLANG_HOMONYMS = wordSet("Type PointerType ArrayType VectorType FunctionType Module BinaryOperator");

/** Namespaces whose classes share names with LLVM's. */
export const FOREIGN_NAMESPACES = wordSet("clang mlir sandboxir itanium_demangle ms_demangle abi lldb_private");

export const MAKERS: ReadonlyMap<string, Maker> = byWord<Maker>({
  alloca: "AllocaInst",
  global: "GlobalValue GlobalObject GlobalVariable GlobalAlias GlobalIFunc",
  function: "Function",
  gep: "GetElementPtrInst GEPOperator",
});

/** For each maker: the class to cast to, the accessor of its pointee, and the C API's. */
export const POINTEE_ACCESSORS: Readonly<Record<Maker, { owner: string; method: string; c?: string }>> = {
  alloca: { owner: "AllocaInst", method: "getAllocatedType", c: "LLVMGetAllocatedType" },
  global: { owner: "GlobalValue", method: "getValueType", c: "LLVMGlobalGetValueType" },
  function: { owner: "Function", method: "getFunctionType", c: "LLVMGlobalGetValueType" },
  gep: { owner: "GEPOperator", method: "getResultElementType" },
};

/** For each instruction that reads or writes memory: its address's operand number, and the way to the pointee. */
export const ACCESSED_TYPES: Readonly<Record<string, { operand: number; accessor: string }>> = {
  LoadInst: { operand: 0, accessor: "getType()" },
  StoreInst: { operand: 1, accessor: "getValueOperand()->getType()" },
  AtomicRMWInst: { operand: 0, accessor: "getValOperand()->getType()" },
  AtomicCmpXchgInst: { operand: 0, accessor: "getNewValOperand()->getType()" },
  GetElementPtrInst: { operand: 0, accessor: "getSourceElementType()" },
  GEPOperator: { operand: 0, accessor: "getSourceElementType()" },
};

/** For each test of a parameter's attribute: the accessor of the type that the attribute carries. */
export const ATTRIBUTE_TYPES: Readonly<Record<string, string>> = {
  hasByValAttr: "getParamByValType",
  hasStructRetAttr: "getParamStructRetType",
  hasByRefAttr: "getParamByRefType",
  hasInAllocaAttr: "getParamInAllocaType",
  hasPointeeInMemoryValueAttr: "getPointeeInMemoryValueType",
  hasPassPointeeByValueCopyAttr: "getPointeeInMemoryValueType",
};

export const CALL_CLASSES = wordSet("CallBase CallInst InvokeInst CallBrInst IntrinsicInst");

/** What `CreateCall` takes without a function type. */
export const SELF_DESCRIBING_CALLEES = wordSet("Function InlineAsm FunctionCallee");

/** The classes whose own methods are LLVM's API, and so no sites. */
export const API_OWNERS =
  wordSet(`IRBuilder IRBuilderBase Type PointerType IntegerType CGBuilderTy Address ConstantAddress
  GetElementPtrInst LoadInst CallInst InvokeInst ConstantExpr LLVMContext`);

export const SMART_POINTERS = wordSet("unique_ptr shared_ptr optional Optional AssertingVH TrackingVH");

export const SEQUENCES = wordSet("vector array deque SmallVector SmallVectorImpl ArrayRef MutableArrayRef SetVector");

export const MAPS = wordSet("map unordered_map DenseMap SmallDenseMap MapVector ValueMap");

export const CHECKED_CASTS = wordSet("cast dyn_cast cast_or_null dyn_cast_or_null cast_if_present dyn_cast_if_present");

export const LANGUAGE_CASTS = wordSet("static_cast const_cast reinterpret_cast dynamic_cast");

/** Clang CodeGen's cached scalar types, with the name that the builder's getter gives each. */
export const CLANG_SCALARS = wordSet(`VoidTy Int8Ty Int16Ty Int32Ty Int64Ty HalfTy BFloatTy FloatTy DoubleTy
  IntTy CharTy IntPtrTy SizeTy PtrDiffTy`);

/** Clang CodeGen's cached pointer types: how many pointers lead to `i8`, and whether the address space is 0. */
export const CLANG_POINTERS: ReadonlyMap<string, { depth: number; isDefaultSpace: boolean }> = new Map([
  ["Int8PtrTy", { depth: 1, isDefaultSpace: true }],
  ["VoidPtrTy", { depth: 1, isDefaultSpace: true }],
  ["Int8PtrPtrTy", { depth: 2, isDefaultSpace: true }],
  ["VoidPtrPtrTy", { depth: 2, isDefaultSpace: true }],
  ["AllocaInt8PtrTy", { depth: 1, isDefaultSpace: false }],
  ["AllocaVoidPtrTy", { depth: 1, isDefaultSpace: false }],
  ["GlobalsInt8PtrTy", { depth: 1, isDefaultSpace: false }],
  ["GlobalsVoidPtrTy", { depth: 1, isDefaultSpace: false }],
  ["UnqualPtrTy", { depth: 0, isDefaultSpace: true }],
]);

/** Members of `CodeGenFunction` and its relatives, for when their headers are not at hand. */
export const CLANG_MEMBERS: ReadonlyMap<string, string> = byWord({
  CGBuilderTy: "Builder",
  CodeGenFunction: "CGF",
  CodeGenModule: "CGM",
  Address: "ReturnValue",
});

/** Functions of the C API that find a function or a global. */
export const C_LOOKUPS: ReadonlyMap<string, Maker> = byWord({
  function: "LLVMGetNamedFunction LLVMGetIntrinsicDeclaration LLVMGetBasicBlockParent",
  global: "LLVMGetNamedGlobal",
});

/** For each cast that may fail, the test that says whether it would. */
export const CAST_TESTS: ReadonlyMap<string, string> = byWord({
  isa: "dyn_cast",
  isa_and_nonnull: "dyn_cast_or_null dyn_cast_if_present",
});
