import { describe } from "vitest";
import { changes, inC, inFile, inFunction, leaves, reports } from "./support.js";

/** A row in which only the last statement changes. */
const after = (setUp, title, before, result) => [title, `${setUp}\n${before}`, `${setUp}\n${result}`];

describe("loads, GEPs and calls", () => {
  const slot = "Value *A = B.CreateAlloca(T);";
  const pair = "StructType *S = StructType::create({T, ArrayType::get(U, 4)});\nValue *A = B.CreateAlloca(S);";
  changes(inFunction, [
    after(slot, "a volatile load", 'B.CreateLoad(A, true, "v");', 'B.CreateLoad(T, A, true, "v");'),
    after(slot, "an aligned load", "B.CreateAlignedLoad(A, Align(4));", "B.CreateAlignedLoad(T, A, Align(4));"),
    after(slot, "an instruction", 'new LoadInst(A, "v", block());', 'new LoadInst(T, A, "v", block());'),
    after(slot, "a null type", "B.CreateGEP(nullptr, A, I);", "B.CreateGEP(T, A, I);"),
    [
      "a null type in a variable",
      `${slot}\nType *E = nullptr;\nB.CreateGEP(E, A, I);`,
      `${slot}\nB.CreateGEP(T, A, I);`,
    ],
    after(slot, "a bare alignment", "B.CreateAlignedLoad(A, 4);", "B.CreateAlignedLoad(T, A, MaybeAlign(4));"),
    after(`${slot} Use &X = get();`, "an index that is a Use", "B.CreateGEP(A, X);", "B.CreateGEP(T, A, X.get());"),
    after(slot, "a difference", "B.CreatePtrDiff(A, P);", "B.CreatePtrDiff(T, A, P);"),
    after(
      slot,
      "one argument a line",
      "B.CreateGEP(A,\n            I);",
      "B.CreateGEP(T,\n            A,\n            I);",
    ),
    after(pair, "a field", "B.CreateLoad(B.CreateStructGEP(A, 0));", "B.CreateLoad(T, B.CreateStructGEP(S, A, 0));"),
    after(
      pair,
      "an element of a field",
      "B.CreateLoad(B.CreateGEP(S, A, {I, B.getInt32(1), I}));",
      "B.CreateLoad(U, B.CreateGEP(S, A, {I, B.getInt32(1), I}));",
    ),
    after(
      pair,
      "a field at an unknown index",
      "B.CreateLoad(B.CreateGEP(S, A, {I, I}));",
      "B.CreateLoad(GetElementPtrInst::getTypeAtIndex(S, I), B.CreateGEP(S, A, {I, I}));",
    ),
    after(
      "StructType *S = StructType::create(context());\nValue *A = B.CreateAlloca(S);",
      "a field of a struct whose body comes later",
      "B.CreateLoad(B.CreateStructGEP(S, A, 2));",
      "B.CreateLoad(S->getStructElementType(2), B.CreateStructGEP(S, A, 2));",
    ),
    [
      "an alloca held as a Value",
      "Value *A = B.CreateAlloca(next());\nB.CreateLoad(A);",
      "AllocaInst *A = B.CreateAlloca(next());\nB.CreateLoad(A->getAllocatedType(), A);",
    ],
    after(
      "auto *L = cast<LoadInst>(P);",
      "a load's address",
      "B.CreateLoad(L->getPointerOperand());",
      "B.CreateLoad(L->getType(), L->getPointerOperand());",
    ),
    after(
      "auto *Old = cast<CallInst>(P);",
      "a call's callee",
      "B.CreateCall(Old->getCalledOperand(), {I});",
      "B.CreateCall(Old->getFunctionType(), Old->getCalledOperand(), {I});",
    ),
    [
      "a pointer to a pointer",
      "Value *A = B.CreateAlloca(T->getPointerTo());\nB.CreateLoad(B.CreateLoad(A));",
      "Value *A = B.CreateAlloca(B.getPtrTy());\nB.CreateLoad(T, B.CreateLoad(B.getPtrTy(), A));",
    ],
    [
      "a function's parameter",
      "Function *F = Function::Create(FunctionType::get(U, {U, T->getPointerTo()}, false), linkage());\nB.CreateLoad(F->getArg(1));",
      "Function *F = Function::Create(FunctionType::get(U, {U, B.getPtrTy()}, false), linkage());\nB.CreateLoad(T, F->getArg(1));",
    ],
    [
      "a signature that is only a Type",
      "P = B.CreateBitCast(P, T->getPointerTo());\nB.CreateCall(P);",
      "B.CreateCall(cast<FunctionType>(T), P);",
    ],
  ]);
  leaves(inFunction, [
    ["calls that have their type", 'B.CreateLoad(T, P, "v"); B.CreateGEP(Unknown, P, I); B.CreateLoad(Unknown, P);'],
    [
      "callees that bring a signature",
      "Function *F = get(); FunctionCallee G = get(); B.CreateCall(F, {I}); B.CreateCall(G); B.CreateCall(unknown());",
    ],
    ["a type that a call fills in", "Type *E = nullptr; parse(E); B.CreateGEP(E, B.CreateAlloca(T), I);"],
    ["a copy of a call", "CallInst *Old = get(); CallInst::Create(Old, bundles());"],
  ]);
  leaves(inFile, [
    [
      "a free function of that name",
      "Value *CreateGEP(Value *P, Value *I);\nValue *f(Value *P) { return CreateGEP(P, P); }",
    ],
    [
      "a subclass's own overload",
      "struct Mine : IRBuilder<> { Value *CreateLoad(Value *); };\nValue *f(Mine &B, Value *P) { return B.CreateLoad(P); }",
    ],
  ]);
  reports(inFunction, "manual", [
    ["a parameter", "B.CreateLoad(P);", "`P` is a parameter of `f`"],
    ["an opaque pointer", "B.CreateLoad(B.CreateIntToPtr(I, B.getPtrTy()));", "already opaque"],
    ["indices out of sight", `${pair}\nB.CreateLoad(B.CreateGEP(S, A, indices()));`, "indices"],
    ["a gather", "B.CreateMaskedGather(P, Align(4), I);", "vector type"],
    ["a call through a value", "B.CreateCall(P, {I});", "function type"],
    ["a changed helper", "use(getPtrStride(PSE, P, loop()));", "accessed type"],
  ]);
  leaves(inFunction, [["a helper's new form", "use(getPtrStride(PSE, T, P, loop()), Legal->isConsecutivePtr(T, P));"]]);
});

describe("the C API", () => {
  const inCFunction = (body) =>
    inC(`void f(LLVMBuilderRef b, LLVMModuleRef m, LLVMTypeRef t, LLVMValueRef v) {\n${body}\n}`);
  changes(inCFunction, [
    after('v = LLVMBuildAlloca(b, t, "");', "a load", 'LLVMBuildLoad(b, v, "");', 'LLVMBuildLoad2(b, t, v, "");'),
    after(
      'v = LLVMGetNamedFunction(m, "g");',
      "a function by name",
      'LLVMBuildCall(b, v, NULL, 0, "");',
      'LLVMBuildCall2(b, LLVMGlobalGetValueType(v), v, NULL, 0, "");',
    ),
    after('v = LLVMAddGlobal(m, t, "g");', "a query", "use(LLVMGetElementType(LLVMTypeOf(v)));", "use(t);"),
    after(
      'LLVMValueRef at[2];\nat[0] = at[1] = LLVMConstInt(t, 0, 0);\nv = LLVMAddGlobal(m, LLVMArrayType(t, 2), "g");',
      "indices in an array",
      'LLVMBuildLoad(b, LLVMConstGEP(v, at, 2), "");',
      'LLVMBuildLoad2(b, t, LLVMConstGEP2(LLVMGlobalGetValueType(v), v, at, 2), "");',
    ),
    ["an alias", 'LLVMAddAlias(m, LLVMPointerType(t, 1), v, "a");', 'LLVMAddAlias2(m, t, 1, v, "a");'],
  ]);
  const compiler = `typedef struct compiler { LLVMTypeRef i8; LLVMTypeRef word; } compiler;
void init(compiler *c) { c->i8 = LLVMInt8Type(); c->word = LLVMInt64Type(); }
void f(compiler *c, LLVMBuilderRef b) { use(c->word); LLVMValueRef s = LLVMBuildGlobalStringPtr(b, "s", "");`;
  changes(inC, [
    after(
      compiler,
      "a scalar, and not a member that may be unset",
      'LLVMBuildLoad(b, s, ""); }',
      'LLVMBuildLoad2(b, LLVMInt8TypeInContext(LLVMGetTypeContext(LLVMTypeOf(s))), s, ""); }',
    ),
  ]);
  leaves(inCFunction, [
    ["LLVMPointerType, which is still right", "use(LLVMPointerType(t, 0));"],
    ["the element of an array", "use(LLVMGetElementType(LLVMArrayType(t, 2)), LLVMGetElementType(t));"],
    ["the new alias", 'LLVMAddAlias2(m, t, 0, v, "a");'],
  ]);
  reports(inCFunction, "manual", [
    ["an unknown pointer", 'LLVMBuildLoad(b, v, "");', "Call LLVMBuildLoad2"],
    [
      "a type that is tested to be a pointer",
      "if (LLVMGetTypeKind(t) == LLVMPointerTypeKind) use(LLVMGetElementType(t));",
      "no element type",
    ],
  ]);
  reports(inCFunction, "note", [["the type of any value", "use(LLVMGetElementType(LLVMTypeOf(v)));", "crashes if"]]);
});

describe("queries", () => {
  changes(inFunction, [
    after(
      "GlobalVariable *G = get();",
      "getElementType of a pointer",
      "use(G->getType()->getElementType());",
      "use(G->getValueType());",
    ),
    after(
      "AllocaInst *A = get();",
      "getContainedType",
      "use(A->getType()->getContainedType(0));",
      "use(A->getAllocatedType());",
    ),
    after(
      "Function *F = get();",
      "auto keeps its class",
      "auto *S = F->getType()->getPointerElementType(); S = T;",
      "Type *S = F->getFunctionType(); S = T;",
    ),
    after(
      "Function *F = get();",
      "a cast to the class that it now has",
      "use(cast<FunctionType>(F->getType()->getElementType()));",
      "use(F->getFunctionType());",
    ),
    after(
      "Argument *A = get();",
      "byval",
      "if (A->hasByValAttr()) use(A->getType()->getPointerElementType());",
      "if (A->hasByValAttr()) use(A->getParamByValType());",
    ),
    ["the mode", "if (!B.getContext().supportsTypedPointers()) use(T->isOpaquePointerTy());", "use(T->isPointerTy());"],
    [
      "an assertion that always holds",
      'assert(cast<PointerType>(T)->isOpaqueOrPointeeTypeMatches(U) && "x");\nuse();',
      "use();",
    ],
    ["the switch", "B.getContext().setOpaquePointers(true);\nuse();", "use();"],
  ]);
  leaves(inFunction, [
    [
      "other types' elements",
      "use(cast<ArrayType>(T)->getElementType(), T->getContainedType(0), unknown()->getElementType());",
    ],
    ["an opaque struct", "use(cast<StructType>(T)->isOpaque());"],
  ]);
  reports(inFunction, "manual", [
    ["a PointerType", "use(cast<PointerType>(T)->getElementType());", "`T` is a parameter"],
    [
      "a type that an early return tests",
      "if (!T->isPointerTy()) return;\nuse(T->getContainedType(0));",
      "no element type",
    ],
    [
      "a case for pointers",
      "switch (T->getTypeID()) { case Type::PointerTyID: use(T->getContainedType(0)); }",
      "no element type",
    ],
    [
      "a type that a load shows to be a pointer",
      "B.CreateLoad(P->getType()->getContainedType(0), P);",
      "no element type",
    ],
    ["a tested type", "if (T->isPointerTy()) use(T->getContainedType(0));", "no element type"],
    ["typed mode", "B.getContext().setOpaquePointers(c);", "cannot be selected"],
  ]);
});

describe("code that compiles and then crashes", () => {
  const assembly = (constraints) =>
    `Value *A = B.CreateAlloca(T);\nInlineAsm *F = InlineAsm::get(signature(), "", "${constraints}", true);`;
  changes(inFunction, [
    after(
      assembly("=r,r,*m,~{memory}"),
      "an indirect operand",
      "Value *V = B.CreateCall(F, {I, A});",
      "Value *V = B.CreateCall(F, {I, A});\ncast<CallInst>(V)->addParamAttr(1, Attribute::get(V->getContext(), Attribute::ElementType, T));",
    ),
    after(
      "Function *F = Function::Create(FunctionType::get(U, {B.CreateAlloca(T)->getType()}, false), linkage());",
      "byval",
      "F->addParamAttr(0, Attribute::ByVal);",
      "F->addParamAttr(0, Attribute::getWithByValType(F->getContext(), T));",
    ),
    [
      "an intrinsic's name",
      'StringRef N = "llvm.memset.p0i8.i64";\nM->getFunction(N);',
      'StringRef N = "llvm.memset.p0.i64";\nM->getFunction(N);',
    ],
  ]);
  leaves(inFunction, [
    ["direct operands", `${assembly("=r,r")}\nB.CreateCall(F, {A});`],
    [
      "a test for an attribute, and a mask",
      "use(F->hasParamAttribute(0, Attribute::ByVal));\nAttributeMask K; K.addAttribute(Attribute::ByVal);",
    ],
    ["an opaque name", 'M->getFunction("llvm.memset.p0.i64");'],
  ]);
  reports(inFunction, "manual", [
    [
      "an exclusive store keeps its cast",
      "P = B.CreateBitCast(P, T->getPointerTo());\nuse(B.CreateCall(Intrinsic::getDeclaration(M, c ? Intrinsic::arm_stlex : Intrinsic::arm_strex), {I, P}));",
      "where T is `T`",
    ],
    ["sret", "AttrBuilder A; A.addAttribute(Attribute::StructRet);", "getWithStructRetType"],
  ]);
  reports(inFunction, "note", [
    ["a name that is only compared", 'use(name() == "llvm.memcpy.p0i8.p0i8.i64");', "llvm.memcpy.p0.p0.i64"],
    ["a match on a cast", "if (auto *C = dyn_cast<BitCastInst>(P)) use(C->getSrcTy()->isPointerTy());", "No bitcast"],
    ["a folded GEP", 'use(cast<ConstantExpr>(B.CreateGlobalStringPtr("s")));', "the global itself"],
    [
      "a conflict that no longer shows",
      'if (!isa<Function>(M->getOrInsertFunction("g", T).getCallee())) fail();',
      "without a cast",
    ],
  ]);
});
