// Code that compiles with opaque pointers, and then does something else.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { migrateAll, run } from "../support/migrate.js";
import { changes, HEAD, inC, inFile, inFunction, migrateText } from "./support.js";

const MARK = /\/\/ (args|has|lacks|expect|quiet|unchanged)(?:: (.*?))?\s*$/gm;

function optionsIn(flags) {
  const pairs = [...flags.matchAll(/--(min|max)-llvm (\d+)/g)];
  return Object.fromEntries(pairs.map(([, bound, release]) => [`${bound}Llvm`, Number(release)]));
}

describe("each case gets what its comments ask for", () => {
  const folder = new URL("../fixtures/findings/", import.meta.url);
  test.each(readdirSync(folder))("%s", (name) => {
    const text = readFileSync(new URL(name, folder), "latin1");
    const marks = [...text.matchAll(MARK)].map(({ 1: kind, 2: value, index }) => ({
      kind,
      value,
      line: text.slice(0, index).split("\n").length,
    }));
    const given = (wanted) => marks.filter(({ kind }) => kind === wanted);
    const result = run(`/p/${name}`, text, optionsIn(given("args")[0]?.value ?? ""));
    const code = result.text.replace(MARK, "");
    for (const { value } of given("has")) expect(code).toMatch(new RegExp(value, "m"));
    for (const { value } of given("lacks")) expect(code).not.toMatch(new RegExp(value, "m"));
    if (given("unchanged").length > 0) expect(result.text).toBe(text);
    for (const { value, line } of given("expect")) {
      const statuses = result.findings.filter((each) => each.line === line).map(({ status }) => status);
      expect(statuses, `line ${line}`).toContainEqual(expect.stringMatching(value));
    }
    const loud = [...result.manual, ...(given("quiet").length > 0 ? result.notes : [])];
    expect(loud.filter(({ line }) => !given("expect").some((mark) => mark.line === line))).toEqual([]);
  });
});

/** Each row is a title and a text. The rule reports the lines that end in `// manual` or `// note`, and no others. */
function marks(rule, wrap, rows, options = {}) {
  test.each(rows)("%s", (_, code) => {
    const text = wrap(code);
    const expected = text.split("\n").flatMap((line, index) => {
      const status = /\/\/ (manual|note)$/.exec(line)?.[1];
      return status ? `${index + 1} ${status}` : [];
    });
    const found = migrateText(text, options).findings.filter((each) => each.rule === rule);
    expect([...new Set(found.map(({ line, status }) => `${line} ${status}`))]).toEqual(expected);
  });
}

const BYTES = "B.getInt8PtrTy()";
const WORDS = "B.getInt32Ty()->getPointerTo()";

describe("pointer-comparison", () => {
  marks("pointer-comparison", inFunction, [
    ["a chain of tests", `if (T == ${BYTES}) a(); // manual\nelse if (${WORDS} == T) b(); // manual`],
    ["a chain of conditionals", `n = T == ${BYTES} ? 1 // manual\n: T != ${WORDS} ? 0 : 4; // manual`],
    [
      "pointees that are not known",
      "if (P->getType() == T->getPointerTo()) a(); // manual\nif (P->getType() == U->getPointerTo()) b(); // manual",
    ],
    [
      "a pointer and a pointer to it",
      `if (T == ${BYTES}) a(); // manual\nif (T == ${BYTES}->getPointerTo()) b(); // manual`,
    ],
    ["a table", `Type *All[] = {${BYTES}, ${WORDS}};\nfor (Type *One : All)\n  if (T == One) a(); // manual`],
    [
      "a value known to have another type",
      `P = B.CreateIntToPtr(I, ${WORDS});\nif (P->getType() == ${BYTES}) a(); // manual`,
    ],
    ["keys", `DenseMap<Type *, int> M;\nM[${BYTES}] = 1; // manual\nM.insert({${WORDS}, 4}); // manual\nuse(M[T]);`],
    ["keys in an initializer", `std::map<Type *, int> M = {\n{${BYTES}, 1}, // manual\n{${WORDS}, 4}}; // manual`],
    ["one key", `std::map<Type *, int> M;\nM[${BYTES}] = 1; // note\nM[B.getInt8Ty()] = 2;`],
    ["no values of a map", `std::map<int, Type *> M;\nM[1] = ${BYTES};\nM.insert({4, ${WORDS}});`],
    [
      "one type in two spellings",
      `if (T == ${BYTES}) a(); // note\nif (T == B.getIntNTy(8)->getPointerTo()) b(); // note`,
    ],
    ["alternatives", `if (T == ${BYTES} || T == ${WORDS}) a(); // note`],
    ["two subjects", `if (T == ${BYTES}) a(); // note\nif (U == ${WORDS}) b(); // note`],
    ["two address spaces", `if (T == B.getInt8PtrTy(1)) a(); // note\nif (T == ${WORDS}) b(); // note`],
    [
      "tests that spare a cast",
      `if (P->getType() != ${BYTES}) // note\n  P = B.CreateBitCast(P, ${BYTES});\nuse(P);\n` +
        `if (P->getType() != ${WORDS}) // note\n  P = B.CreateBitCast(P, ${WORDS});\nuse(P);`,
    ],
    ["no assertions", `assert(T == ${BYTES});\nassert(T != ${WORDS});`],
  ]);
  marks("pointer-comparison", inC, [
    [
      "members in C",
      `struct types { LLVMTypeRef bytes, words; };
      void init(struct types *t) { t->bytes = LLVMPointerType(LLVMInt8Type(), 0); t->words = LLVMPointerType(LLVMInt32Type(), 0); }
      int width(struct types *t, LLVMValueRef v) {
        if (LLVMTypeOf(v) == t->bytes) return 1; // manual
        return LLVMTypeOf(v) == t->words ? 4 : 0; // manual
      }
      int is_text(struct types *t, LLVMValueRef v) { return LLVMTypeOf(v) == t->bytes; } // note`,
    ],
  ]);
  marks("pointer-comparison", inFile, [
    [
      "a map that is a member",
      `struct Sizes {
        std::map<Type *, int> Of;
        void bytes(IRBuilder<> &B) { Of[${BYTES}] = 1; } // manual
        void words(IRBuilder<> &B) { Of.emplace(${WORDS}, 4); } // manual
      };`,
    ],
  ]);

  test("the types that are told apart stay, and another is rewritten", () => {
    const chain = `if (T == ${BYTES}) a();\nif (T == ${WORDS}) b();\n`;
    const { text } = migrateText(inFunction(`${chain}use(U == ${BYTES});`));
    expect(text).toBe(inFunction(`${chain}use(U == B.getPtrTy());`));
  });

  test("a comparison in one file is still reported after edits to it, for types that another file makes", () => {
    const files = {
      "/p/types.h": inC("extern LLVMTypeRef bytes, words;\n"),
      "/p/types.c": `#include "types.h"
        LLVMTypeRef bytes, words;
        void init(void) { bytes = LLVMPointerType(LLVMInt8Type(), 0); words = LLVMPointerType(LLVMInt32Type(), 0); }`,
      "/p/use.c": `#include "types.h"
        int width(LLVMTypeRef t) { return t == bytes ? 1 : t == words ? 4 : 0; }
        void read(LLVMBuilderRef b) { LLVMBuildLoad(b, LLVMBuildAlloca(b, LLVMInt8Type(), ""), ""); }`,
    };
    const { text, findings } = migrateAll(files)["/p/use.c"];
    expect(text).toContain("LLVMBuildLoad2");
    expect(findings.filter(({ status }) => status === "manual").map(({ rule }) => rule)).toEqual([
      "pointer-comparison",
      "pointer-comparison",
    ]);
  });
});

describe("class-test", () => {
  const cast = `P = B.CreateBitCast(P, ${BYTES});`;
  const global = 'auto *G = new GlobalVariable(T, true, GlobalValue::PrivateLinkage, nullptr, "g");';
  marks("class-test", inFunction, [
    ["a cast", `${cast}\nif (auto *L = dyn_cast<LoadInst>(P)) use(L); // manual`],
    ["a cast on one path", `if (c) ${cast}\nuse(isa<AllocaInst>(P)); // manual`],
    ["a GEP of zeros", `${global}\nP = B.CreateConstGEP2_32(T, G, 0, 0);\nuse(isa<GlobalVariable>(P)); // manual`],
    ["no other GEP", `${global}\nP = B.CreateConstGEP2_32(T, G, 0, 1);\nuse(isa<GlobalVariable>(P));`],
    ["no test before the cast", `use(isa<AllocaInst>(P));\n${cast}\nuse(P);`],
    ["no test after another assignment", `${cast}\nuse(P);\nP = Q;\nuse(isa<AllocaInst>(P));`],
    ["no class that a cast keeps", `${cast}\nuse(isa<Constant>(P), isa<UndefValue>(P));`],
    ["no class that the operand lacks too", `P = B.CreateAlloca(T);\n${cast}\nuse(isa<Function>(P));`],
    [
      "no class that a call's result lacks too",
      `P = B.CreateCall(callee());\n${cast}\nuse(isa<AllocaInst>(P), isa<Instruction>(P));`,
    ],
    ["no cast to another address space", "P = B.CreatePointerCast(P, B.getInt8PtrTy(3));\nuse(isa<LoadInst>(P));"],
    [
      "no code that looks through the cast",
      `${cast}\nif (auto *C = dyn_cast<BitCastInst>(P)) P = C->getOperand(0);\nuse(isa<LoadInst>(P));`,
    ],
    ["no cast of a number", "P = B.CreateBitCast(P, B.getFloatTy());\nuse(isa<LoadInst>(P));"],
    ["no cast that is opaque already", "P = B.CreateBitCast(P, B.getPtrTy());\nuse(isa<LoadInst>(P));"],
  ]);
  marks("class-test", inC, [
    [
      "in C, through a parameter",
      `static int is_slot(LLVMValueRef v) { return LLVMIsAAllocaInst(v) != NULL; } // manual
      int f(LLVMBuilderRef b, LLVMValueRef p) { return is_slot(LLVMBuildBitCast(b, p, LLVMPointerType(LLVMInt8Type(), 0), "")); }`,
    ],
  ]);
  test("the cast stays", () => {
    const text = inFunction(`${cast}\nuse(isa<AllocaInst>(P));`);
    expect(migrateText(text).text).toBe(text);
  });
});

describe("table-reader", () => {
  const inTable = (name) => (body) =>
    inFile(`void f(Module &M, Value *V) {
      auto *List = cast<ConstantArray>(M.getNamedGlobal("${name}")->getInitializer());\n${body}\n}\n`);
  const inRow = (body) =>
    inTable("llvm.global.annotations")(`auto *Row = cast<ConstantStruct>(List->getOperand(0));\n${body}`);
  changes(inRow, [
    [
      "strips an annotation's text",
      "use(dyn_cast<GlobalVariable>(Row->getOperand(1)->getOperand(0)));",
      "use(dyn_cast<GlobalVariable>(Row->getOperand(1)->stripPointerCasts()));",
    ],
    [
      "drops the cast to the wrapper",
      "use(cast<Function>(cast<ConstantExpr>(Row->getOperand(0))->getOperand(0)));",
      "use(cast<Function>(Row->getOperand(0)->stripPointerCasts()));",
    ],
  ]);
  marks("table-reader", inRow, [
    ["an operand that may be no global", "use(dyn_cast<Function>(Row->getOperand(0)->getOperand(0))); // manual"],
    ["a wrapper, once", "auto *E = dyn_cast<ConstantExpr>(Row->getOperand(0)); // manual\nuse(E->getOperand(0));"],
    ["no reader that is right", "use(cast<GlobalVariable>(Row->getOperand(1)->stripPointerCasts())->getOperand(0));"],
    [
      "no reader that takes both forms",
      "Value *E = Row->getOperand(0);\nif (auto *C = dyn_cast<ConstantExpr>(E)) E = C->getOperand(0);\nuse(dyn_cast<Function>(E));",
    ],
    ["no other value", "use(Row->getOperand(0), cast<ConstantExpr>(V)->getOperand(0));"],
  ]);
  marks("table-reader", inTable("llvm.used"), [
    ["a range of uses", "for (Use &U : List->operands())\n  use(dyn_cast<ConstantExpr>(U.get())); // manual"],
  ]);
  marks("table-reader", inTable("my.table"), [["no other table", "use(dyn_cast<ConstantExpr>(List->getOperand(0)));"]]);
  marks("table-reader", inFile, [
    [
      "only where the name has been found equal",
      `void f(GlobalVariable *G) {
        if (G->getName() == "my.table") use(cast<ConstantExpr>(G->getInitializer()->getOperand(0)));
        if (G->getName() != "llvm.used" && !G->getName().equals("llvm.compiler.used")) return;
        use(cast<ConstantExpr>(G->getInitializer()->getOperand(0))); // manual
      }`,
    ],
    [
      "a table found by its name, and read by a helper",
      `static void read(Value *Entry) { use(dyn_cast<ConstantExpr>(Entry)); } // manual
      void f(Module &M) {
        for (GlobalVariable &G : M.globals())
          if (G.getName() == "llvm.compiler.used") read(G.getInitializer()->getOperand(0));
      }`,
    ],
  ]);
  marks("table-reader", inC, [
    [
      "in C",
      `LLVMValueRef first(LLVMModuleRef m) {
        LLVMValueRef entry = LLVMGetOperand(LLVMGetInitializer(LLVMGetNamedGlobal(m, "llvm.used")), 0);
        return LLVMGetOperand(entry, 0); // manual
      }`,
    ],
  ]);
});

describe("string-reader", () => {
  const reading = (body) =>
    inFile(`void f(CallInst *Call) {\n${body}\nuse(cast<ConstantDataArray>(G->getInitializer()));\n}\n`);
  marks("string-reader", reading, [
    [
      "an argument",
      "auto *E = dyn_cast<GEPOperator>(Call->getArgOperand(1)); // manual\nauto *G = cast<GlobalVariable>(E->getPointerOperand());",
    ],
    ["an annotation call", "auto *G = cast<GlobalVariable>(cast<User>(Call->getOperand(1))->getOperand(0)); // manual"],
    [
      "another constant",
      "auto *E = cast<ConstantExpr>(init()); // note\nauto *G = cast<GlobalVariable>(E->getOperand(0));",
    ],
    ["no stripped argument", "auto *G = cast<GlobalVariable>(Call->getArgOperand(1)->stripPointerCasts());"],
    ["no argument as it is", "auto *G = cast<GlobalVariable>(Call->getOperand(0));"],
    [
      "no reader that takes both forms",
      "Value *V = Call->getArgOperand(1);\nif (auto *E = dyn_cast<ConstantExpr>(V)) V = E->getOperand(0);\nauto *G = cast<GlobalVariable>(V);",
    ],
  ]);
});

describe("callee-cast", () => {
  marks(
    "callee-cast",
    (body) => inFile(`void f(CallInst *Call) {\nValue *V = Call->getCalledOperand();\n${body}\n}\n`),
    [
      ["through a local", "use(Call->getCalledFunction());\nuse(dyn_cast<ConstantExpr>(V)); // note"],
      ["not if the function is looked for too", "use(dyn_cast<Function>(V));\nuse(dyn_cast<ConstantExpr>(V));"],
    ],
  );
});

describe("own-type", () => {
  const tag = (type) => `Call->addParamAttr(0, Attribute::get(B.getContext(), Attribute::ElementType, ${type}));`;
  const slot = "P = B.CreateAlloca(B.getInt32Ty());";
  marks("own-type", inFunction, [
    ["a field", "use(B.CreateStructGEP(P->getType(), P, 1)); // manual"],
    ["a stride through a local", `${slot}\nType *Own = P->getType();\nuse(B.CreateGEP(Own, P, I)); // manual`],
    [
      "the type of the cast",
      `Type *To = ${WORDS};\nP = B.CreateBitCast(P, To);\nuse(B.CreateGEP(To, P, I)); // manual`,
    ],
    ["a difference", "use(B.CreatePtrDiff(P->getType(), P, Q)); // note"],
    [
      "an attribute",
      `${slot}\nCallInst *Call = make();\nValue *A = Call->getArgOperand(0);\n${tag("A->getType()")} // note`,
    ],
    ["a load of a number", `${slot}\nuse(B.CreateLoad(P->getType(), P)); // note`],
    ["no other load", "use(B.CreateLoad(P->getType(), P));"],
    ["no table of pointers", "P = B.CreateAlloca(B.getPtrTy(), I);\nuse(B.CreateGEP(P->getType(), P, I));"],
    [
      "no other element's type",
      "auto g = [&](ArrayRef<Value *> S) { return B.CreateGEP(S[1]->getType(), S[0], I); };\nuse(g);",
    ],
    ["no other value's type", "use(B.CreateGEP(Q->getType(), P, I));"],
    [
      "no earlier value's type",
      "Type *Old = P->getType();\nP = B.CreateAlloca(Old);\nuse(B.CreateStructGEP(Old, P, 1));",
    ],
    ["no stored value's type", `CallInst *Call = make();\n${tag("Call->getArgOperand(1)->getType()")}`],
  ]);
  marks("own-type", inC, [
    [
      "an attribute in C",
      `void f(LLVMContextRef c, LLVMValueRef call, unsigned kind, unsigned i) {
        LLVMAttributeRef own = LLVMCreateTypeAttribute(c, kind, LLVMTypeOf(LLVMGetOperand(call, i))); // note
        LLVMAddCallSiteAttribute(call, i + 1, own);
        LLVMAddCallSiteAttribute(call, 2, LLVMCreateTypeAttribute(c, kind, LLVMTypeOf(LLVMGetOperand(call, 0))));
      }`,
    ],
    [
      "a signature",
      'void f(LLVMBuilderRef b, LLVMValueRef g) { LLVMBuildCall2(b, LLVMTypeOf(g), g, 0, 0, ""); } // manual',
    ],
  ]);
});

describe("changed-signature", () => {
  const withSlot = (body) => inFunction(`AllocaInst *A = B.CreateAlloca(T);\n${body}`);
  changes(withSlot, [
    ["a linked load", "use(TLI->emitLoadLinked(B, A, Order));", "use(TLI->emitLoadLinked(B, T, A, Order));"],
    [
      "a matrix",
      "use(MB.CreateColumnMajorLoad(A, Al, I, c, 2, 2));",
      "use(MB.CreateColumnMajorLoad(T, A, Al, I, c, 2, 2));",
    ],
    ["a list", "use(sortPtrAccesses({A, A}, DL, SE, Order));", "use(sortPtrAccesses({A, A}, T, DL, SE, Order));"],
    [
      "a statepoint",
      "B.CreateGCStatepointCall(0, 0, B.CreateIntToPtr(I, U->getPointerTo()), {}, {}, {});",
      "B.CreateGCStatepointCall(0, 0, FunctionCallee(cast<FunctionType>(U), B.CreateIntToPtr(I, B.getPtrTy())), {}, {}, {});",
    ],
    [
      "a type too many",
      "use(GetElementPtrInst::getGEPReturnType(T, A, {I}));",
      "use(GetElementPtrInst::getGEPReturnType(A, {I}));",
    ],
  ]);
  marks("changed-signature", withSlot, [
    ["a stride, whose result changes too", "use(getPtrStride(PSE, A, loop())); // manual"],
    ["a pointee that is not known", "use(Legal->isConsecutivePtr(P)); // manual"],
    ["a function that went", "use(ConstantFoldLoadThroughGEPIndices(init(), Indices)); // manual"],
    ["an atomic operand", "OpenMPIRBuilder::AtomicOpValue X = {A, false, false}; // manual\nuse(X);"],
    ["an atomic operand by its fields", "OpenMPIRBuilder::AtomicOpValue X; // manual\nX.Var = A;\nuse(X);"],
    [
      "no atomic operand with a type",
      "OpenMPIRBuilder::AtomicOpValue X = {A, T}, Y;\nY.Var = A;\nY.ElemTy = T;\nuse(X, Y);",
    ],
  ]);
  marks("changed-signature", inFile, [
    [
      "methods with common names",
      `void f(RuntimePointerChecking &Checks, Ledger &Other, const SCEVUnknown *S, Value *P, Type *T) {
        Checks.insert(L, P, true, 0, 0, Strides, PSE); // manual
        Other.insert(L, P, true, 0, 0, Strides, PSE);
        use(S->isSizeOf(T)); // manual
      }`,
    ],
    [
      "a back end's hook",
      `struct Toy : TargetLowering {
        Value *emitLoadLinked(IRBuilder<> &B, Value *Addr, AtomicOrdering Order) const; // manual
      };
      struct Ported : TargetLowering {
        Value *emitLoadLinked(IRBuilderBase &B, Type *T, Value *Addr, AtomicOrdering Order) const;
      };
      // emitLoadLinked(B, Addr, Order)
      Value *Toy::emitLoadLinked(IRBuilder<> &B, Value *Addr, AtomicOrdering) const { return Addr; } // manual`,
    ],
    [
      "fields and enumerators",
      `void f(lto::Config &Conf, Flags &Own, int Kind) {
        Conf.OpaquePointers = true; // manual
        Own.OpaquePointers = true;
        use(Kind == Intrinsic::IITDescriptor::PtrToElt); // manual
      }`,
    ],
  ]);
  test("a call stays as it is until the oldest release has the new form", () => {
    const text = withSlot("use(Legal->isConsecutivePtr(A));");
    expect(migrateText(text, { minLlvm: 13 }).text).toBe(text);
  });
});

describe("mlir-pointer", () => {
  marks("mlir-pointer", (body) => `using namespace mlir;\nvoid f(Type t, OpBuilder &b) {\n${body}\n}\n`, [
    ["a pointee and a space", "use(LLVM::LLVMPointerType::get(t, 3)); // note"],
    ["a query of a variable", "auto p = dyn_cast<LLVM::LLVMPointerType>(t);\nuse(p.getElementType()); // note"],
    ["no context", "use(LLVM::LLVMPointerType::get(b.getContext(), 3), LLVM::LLVMPointerType::get(ctx));"],
    ["no other type", "auto v = cast<VectorType>(t);\nuse(isa<LLVM::LLVMPointerType>(t), v.getElementType());"],
    ["no comment", "// LLVM::LLVMPointerType::get(t)\nuse(t);"],
  ]);
});

describe("the first step shows, as notes, what still works on its release", () => {
  test.each([
    ["pointer-comparison", inFunction(`if (T == ${BYTES}) a();\nif (T == ${WORDS}) b();`)],
    ["pointer-comparison", inFunction(`use(T == ${BYTES});`)],
    ["bitcast-match", inFunction("use(dyn_cast<BitCastInst>(P));")],
    ["class-test", inFunction(`use(isa<AllocaInst>(B.CreateBitCast(P, ${BYTES})));`)],
    ["gep-type", inFunction("use(B.CreatePtrDiff(P, Q));")],
    ["gep-type", inC("LLVMValueRef f(LLVMValueRef p, LLVMValueRef i) { return LLVMConstGEP(p, &i, 1); }")],
    [
      "table-reader",
      `${HEAD}bool f(Module &M) { return isa<ConstantExpr>(M.getNamedGlobal("llvm.used")->getInitializer()->getOperand(0)); }`,
    ],
  ])("%s in %#", (rule, before) => {
    const { text, manual, notes } = migrateText(before, { minLlvm: 13 });
    expect({ text, manual }).toEqual({ text: before, manual: [] });
    expect(notes.map((each) => each.rule)).toContain(rule);
  });
});

describe("a comparison whose branches both cast", () => {
  const project = (other) =>
    inFunction(`if (I->getType() == T->getPointerTo())
  use(B.CreateBitCast(P, T->getPointerTo()));
else
  use(B.CreateBitCast(Q, ${other}->getPointerTo()));`);

  test("is manual if they cast to different types, which stay", () => {
    const { text, manual } = migrateText(project("U"));
    expect(text).toBe(project("U"));
    expect(manual).toMatchObject([{ rule: "pointer-comparison" }]);
  });

  test("is not if they cast to the same", () => {
    expect(migrateText(project("T")).manual).toEqual([]);
  });
});
