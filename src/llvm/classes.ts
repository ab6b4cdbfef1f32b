import { byWord, wordSet } from "./words.js";

/** What a C++ class of LLVM's or Clang's stands for. */
export type Kind = "value" | "type" | "builder" | "context" | "module" | "address" | "callee" | "layout" | "other";

/** The class that each one derives from. */
const BASES: ReadonlyMap<string, string> = byWord({
  Value: "User Argument BasicBlock InlineAsm",
  User: "Instruction Operator Constant",
  Operator: "GEPOperator BitCastOperator AddrSpaceCastOperator",
  Constant: `ConstantInt ConstantFP ConstantExpr ConstantArray ConstantStruct ConstantVector ConstantPointerNull
    ConstantDataArray ConstantDataVector ConstantDataSequential ConstantAggregateZero UndefValue PoisonValue BlockAddress
    GlobalValue`,
  GlobalValue: "GlobalObject GlobalAlias GlobalIFunc",
  GlobalObject: "GlobalVariable Function",
  Instruction: `AllocaInst LoadInst StoreInst GetElementPtrInst AtomicRMWInst AtomicCmpXchgInst CallBase CastInst PHINode
    SelectInst BinaryOperator UnaryOperator CmpInst ReturnInst BranchInst SwitchInst VAArgInst ExtractValueInst
    InsertValueInst ExtractElementInst InsertElementInst ShuffleVectorInst LandingPadInst UnreachableInst`,
  CmpInst: "ICmpInst FCmpInst",
  CallBase: "CallInst InvokeInst CallBrInst",
  CallInst: "IntrinsicInst",
  IntrinsicInst: "MemIntrinsic MemCpyInst MemSetInst MemTransferInst",
  CastInst: "BitCastInst AddrSpaceCastInst IntToPtrInst PtrToIntInst TruncInst ZExtInst SExtInst",
  Type: "IntegerType PointerType TypedPointerType StructType ArrayType VectorType FunctionType TargetExtType",
  VectorType: "FixedVectorType ScalableVectorType",
  IRBuilderBase: "IRBuilder",
  IRBuilder: "CGBuilderTy CGBuilderBaseTy BuilderTy PollyIRBuilder",
  Address: "ConstantAddress",
});

/** These convert to a `Value *`, and may come to hold another value without an assignment. */
export const HANDLES = wordSet("Use WeakVH WeakTrackingVH AssertingVH TrackingVH PoisoningVH");

const ROOT_KINDS: ReadonlyMap<string, Kind> = byWord<Kind>({
  value: `Value LLVMValueRef ${[...HANDLES].join(" ")}`,
  type: "Type LLVMTypeRef",
  builder: "IRBuilderBase LLVMBuilderRef",
  context: "LLVMContext LLVMContextRef",
  module: "Module LLVMModuleRef",
  address: "Address RawAddress",
  callee: "FunctionCallee",
  layout: "DataLayout LLVMTargetDataRef",
  other: `Twine StringRef Align MaybeAlign APInt CharUnits QualType AttrBuilder AttributeMask Attribute AttributeList
    MachineIRBuilder DIBuilder OpBuilder MatrixBuilder InductionDescriptor LLVMBasicBlockRef DebugLoc MDNode`,
});

export function isSubclass(name: string | undefined, base: string): boolean {
  return name !== undefined && (name === base || isSubclass(BASES.get(name), base));
}

export function kindOfClass(name: string): Kind | undefined {
  const base = BASES.get(name);
  return base ? kindOfClass(base) : ROOT_KINDS.get(name);
}

/** Names that mean another project's class, not LLVM's, when its sources write them bare. */
export const HOMONYMS = wordSet(`Type PointerType ArrayType VectorType FunctionType Module BinaryOperator UnaryOperator
  ConstantExpr`);

/** Namespaces whose classes share names with LLVM's. */
export const FOREIGN_NAMESPACES = wordSet("clang mlir sandboxir itanium_demangle ms_demangle abi lldb_private");

/** How to ask a value for its pointee. */
export interface Accessor {
  /** The class that has it. */
  readonly owner: string;
  readonly method: string;
  readonly c?: string;
  readonly returns: string;
}

/** The most derived class comes first. No builder is sure to make a GEP an instruction, so only a declared one counts. */
export const POINTEE_ACCESSORS: readonly Accessor[] = [
  { owner: "AllocaInst", method: "getAllocatedType", c: "LLVMGetAllocatedType", returns: "Type" },
  { owner: "Function", method: "getFunctionType", c: "LLVMGlobalGetValueType", returns: "FunctionType" },
  { owner: "GlobalValue", method: "getValueType", c: "LLVMGlobalGetValueType", returns: "Type" },
  { owner: "InlineAsm", method: "getFunctionType", returns: "FunctionType" },
  { owner: "GetElementPtrInst", method: "getResultElementType", returns: "Type" },
  { owner: "GEPOperator", method: "getResultElementType", returns: "Type" },
];

/** For each instruction that reads or writes memory: its address's operand number, and the way to the pointee. */
export const ACCESSED_TYPES: Readonly<Record<string, { operand: number; accessor: string }>> = {
  LoadInst: { operand: 0, accessor: "getType()" },
  StoreInst: { operand: 1, accessor: "getValueOperand()->getType()" },
  AtomicRMWInst: { operand: 0, accessor: "getValOperand()->getType()" },
  AtomicCmpXchgInst: { operand: 0, accessor: "getNewValOperand()->getType()" },
  GetElementPtrInst: { operand: 0, accessor: "getSourceElementType()" },
  GEPOperator: { operand: 0, accessor: "getSourceElementType()" },
};

/** For each test of a parameter's attribute: the accessor of the type that the attribute carries, and its release. */
export const ATTRIBUTE_TYPES: Readonly<Record<string, { accessor: string; since: number }>> = {
  hasByValAttr: { accessor: "getParamByValType", since: 10 },
  hasStructRetAttr: { accessor: "getParamStructRetType", since: 12 },
  hasByRefAttr: { accessor: "getParamByRefType", since: 12 },
  hasInAllocaAttr: { accessor: "getParamInAllocaType", since: 13 },
  hasPointeeInMemoryValueAttr: { accessor: "getPointeeInMemoryValueType", since: 12 },
  hasPassPointeeByValueCopyAttr: { accessor: "getPointeeInMemoryValueType", since: 12 },
};

/** Attributes that carry a type, with the constructor that takes it and its release. */
export const TYPED_ATTRIBUTES: Readonly<Record<string, { maker: string; since: number }>> = {
  ByVal: { maker: "getWithByValType", since: 10 },
  StructRet: { maker: "getWithStructRetType", since: 12 },
  InAlloca: { maker: "getWithInAllocaType", since: 13 },
};

/** What `CreateCall` takes without a function type. */
export const SELF_DESCRIBING_CALLEES = wordSet("Function InlineAsm FunctionCallee");

/** For each cast that checks the class, the test that says whether it would succeed. */
export const CHECKED_CASTS: ReadonlyMap<string, string> = byWord({
  isa: "cast dyn_cast",
  isa_and_nonnull: "cast_or_null dyn_cast_or_null cast_if_present dyn_cast_if_present",
});

/** Base classes of LLVM's that projects derive from, and the methods of a derived class that LLVM itself calls. */
export const FRAMEWORK_BASES = /^(?:\w*Pass|\w*InfoMixin|InstVisitor)$/;
export const FRAMEWORK_HOOKS = /^(?:run|visit|do[A-Z]|getAnalysisUsage|print|Insert)/;

/** The classes whose own methods are LLVM's API, and so no sites. */
export const API_OWNERS =
  wordSet(`IRBuilder IRBuilderBase Type PointerType IntegerType CGBuilderTy Address ConstantAddress
  GetElementPtrInst LoadInst CallInst InvokeInst ConstantExpr LLVMContext`);

/** A value is of one of these classes with a cast around it just when it is without: the cast folds, or is of no pointer. */
export const CLASSES_THAT_CASTS_KEEP = wordSet(`Value Constant UndefValue PoisonValue ConstantPointerNull ConstantInt
  ConstantFP ConstantArray ConstantStruct ConstantVector ConstantDataArray ConstantDataVector ConstantDataSequential
  ConstantAggregateZero BasicBlock StoreInst BinaryOperator UnaryOperator CmpInst ICmpInst FCmpInst ReturnInst BranchInst
  SwitchInst PtrToIntInst TruncInst ZExtInst SExtInst InsertValueInst InsertElementInst ShuffleVectorInst`);

/** The second template argument of a builder that does nothing but insert. */
export const DEFAULT_INSERTER = "IRBuilderDefaultInserter";
