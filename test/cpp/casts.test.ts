import { describe, expect, test } from "vitest";
import { changes, inC, inClang, inFile, inFunction, leaves, migrateText, reports } from "./support.js";

describe("bitcasts", () => {
  changes(inFunction, [
    ["to a pointer type", 'use(B.CreateBitCast(P, T->getPointerTo(), "p"));', "use(P);"],
    ["to a type in a variable", "Type *Bytes = B.getInt8PtrTy();\nuse(B.CreateBitCast(P, Bytes));", "use(P);"],
    ["nested", "use(B.CreateBitCast(B.CreateBitCast(P, T->getPointerTo()), B.getInt8PtrTy()));", "use(P);"],
    ["of a constant", "use(ConstantExpr::getBitCast(global(), B.getInt8PtrTy()));", "use(global());"],
    ["castToCStr", "use(castToCStr(P, B));", "use(P);"],
    [
      "a line that was broken for the cast",
      "Value *V =\n    B.CreateBitCast(P, B.getInt8PtrTy());\nuse(V);",
      "Value *V = P;\nuse(V);",
    ],
    ["a line comment", "use(B.CreateBitCast(P, // bytes\n  B.getInt8PtrTy()));", "use(P // bytes\n);"],
    [
      "auto keeps its class",
      "auto V = B.CreateBitCast(B.CreateAlloca(T), B.getInt8PtrTy());\nV = Q;",
      "Value *V = B.CreateAlloca(T);\nV = Q;",
    ],
    [
      "an arm beside a Value",
      "use(c ? B.CreateBitCast(B.CreateAlloca(T), B.getPtrTy()) : Q);",
      "use(c ? B.CreateAlloca(T) : Q);",
    ],
    [
      "an operand that needs parentheses",
      "use(B.CreateBitCast(c ? P : Q, B.getPtrTy())->getName());",
      "use((c ? P : Q)->getName());",
    ],
  ]);
  changes(inFunction, [
    ["no self-assignment is left", "  P = B.CreateBitCast(P, B.getInt8PtrTy());\n  use(P);", "  use(P);"],
    ["nor an empty if", "if (P->getType() != T) {\n  P = B.CreateBitCast(P, B.getInt8PtrTy());\n}\nuse(P);", "use(P);"],
    ["nor an empty else", "if (c)\n  use();\nelse\n  P = B.CreateBitCast(P, B.getInt8PtrTy());", "if (c)\n  use();"],
    ["nor an empty loop", "for (int i = 0; i < n; ++i)\n  P = B.CreateBitCast(P, B.getPtrTy());\nuse(P);", "use(P);"],
    ["nor two blank lines", "a();\n\nP = B.CreateBitCast(P, B.getPtrTy());\n\nb();", "a();\n\nb();"],
    ["a comment after it stays", "  P = B.CreateBitCast(P, B.getPtrTy()); // why\n  use(P);", "  // why\n  use(P);"],
  ]);
  changes(inC, [
    [
      "in C",
      'LLVMValueRef f(LLVMBuilderRef b, LLVMValueRef p, LLVMTypeRef t) { return LLVMBuildBitCast(b, p, LLVMPointerType(t, 0), ""); }',
      "LLVMValueRef f(LLVMBuilderRef b, LLVMValueRef p, LLVMTypeRef t) { return p; }",
    ],
  ]);
  leaves(inFunction, [
    ["a vector", "use(B.CreateBitCast(P, FixedVectorType::get(B.getPtrTy(), 2)));"],
    ["a vector of one pointer", "use(B.CreateBitCast(UndefValue::get(FixedVectorType::get(T, 1)), B.getPtrTy()));"],
    ["a splat", "use(B.CreateBitCast(B.CreateVectorSplat(1, P), B.getPtrTy()));"],
    ["an unknown type", "use(B.CreateBitCast(P, T));"],
    [
      "a type that is a pointer on one path",
      "Type *V = B.getInt64Ty();\nif (c) V = B.getPtrTy();\nuse(B.CreateBitCast(P, V));",
    ],
    ["an instruction", "use(new BitCastInst(P, B.getPtrTy()));"],
    ["what may be an integer", "use(B.CreateBitOrPointerCast(P, B.getPtrTy()));"],
  ]);
  leaves(inFile, [
    [
      "another class's method",
      "struct Mine { int CreateBitCast(Value *, PointerType *); };\nint f(Mine M, Value *V, PointerType *T) { return M.CreateBitCast(V, T); }",
    ],
  ]);
  reports(inFunction, "note", [
    [
      "arms that would differ",
      "use(c ? B.CreateBitCast(B.CreateAlloca(T), B.getPtrTy()) : global());",
      "another C++ class",
    ],
    [
      "a deduced return type",
      "auto g = [&] { return B.CreateBitCast(B.CreateAlloca(T), B.getPtrTy()); };",
      "another C++ class",
    ],
    [
      "a result that is taken for an instruction",
      "Value *V = B.CreateBitCast(P, B.getPtrTy());\ncast<Instruction>(V)->eraseFromParent();",
      "makes no instruction",
    ],
    [
      "the last use of a loop's variable",
      "for (PointerType *E : all()) use(B.CreateBitCast(P, E));",
      "last use of `E`",
    ],
    ["a name with a side effect", "use(B.CreateBitCast(P, B.getPtrTy(), nextName()));", "side effect"],
    ["a condition with a side effect", "if (next())\n  P = B.CreateBitCast(P, B.getPtrTy());", "needs a statement"],
  ]);
});

describe("pointer casts", () => {
  changes(inFunction, [
    [
      "in the operand's own space",
      "unsigned AS = P->getType()->getPointerAddressSpace();\nuse(B.CreatePointerCast(P, T->getPointerTo(AS)));",
      "use(P);",
    ],
    [
      "between equal numbers",
      "P = B.CreateIntToPtr(I, B.getPtrTy(3));\nuse(B.CreatePointerCast(P, B.getPtrTy(3)));",
      "P = B.CreateIntToPtr(I, B.getPtrTy(3));\nuse(P);",
    ],
  ]);
  const unproven = [
    ["another space", "use(B.CreatePointerCast(P, B.getPtrTy(4)));"],
    [
      "a source that is elsewhere",
      "P = B.CreateIntToPtr(I, B.getPtrTy(3));\nuse(B.CreatePointerCast(P, B.getPtrTy()));",
    ],
    ["an alloca elsewhere", "use(B.CreatePointerCast(B.CreateAlloca(T, 5, nullptr), B.getPtrTy()));"],
    [
      "the space of an older value",
      "unsigned AS = P->getType()->getPointerAddressSpace();\nP = Q;\nuse(B.CreatePointerCast(P, B.getPtrTy(AS)));",
    ],
    ["an integer", "use(B.CreatePointerCast(P, B.getInt64Ty()));"],
  ];
  leaves(inFunction, [
    ...unproven,
    ["an alloca, which need not be in space 0", "use(B.CreatePointerCast(B.CreateAlloca(T), B.getPtrTy()));"],
  ]);

  describe("with --assume-same-address-space", () => {
    const options = { assumeSameAddressSpace: true };
    changes(
      inFunction,
      [
        [
          "from the data layout's default",
          "P = new AllocaInst(T, DL.getAllocaAddrSpace());\nuse(B.CreatePointerCast(P, B.getPtrTy()));",
          "P = new AllocaInst(T, DL.getAllocaAddrSpace());\nuse(P);",
        ],
        ["to space 0", "use(B.CreatePointerCast(P, B.getInt8PtrTy()));", "use(P);"],
      ],
      options,
    );
    leaves(
      inFunction,
      [
        ...unproven.map((row) => (/elsewhere/.test(row[0]) ? [...row, "another address space"] : row)),
        [
          "a bitcast that shows the space",
          "use(B.CreatePointerCast(B.CreateBitCast(P, B.getPtrTy(3)), B.getPtrTy()));",
          "another address space",
          "Kept as the record",
        ],
      ],
      options,
    );
    test("is advertised without it", () => {
      expect(migrateText(inFunction("use(B.CreatePointerCast(P, B.getPtrTy()));")).hints.assumable).toBe(1);
    });
  });
});

describe("Clang CodeGen", () => {
  changes(inClang, [
    ["a cached pointer type", "use(Builder.CreateBitCast(V, CGM.Int8PtrTy), EmitCastToVoidPtr(V));", "use(V, V);"],
    [
      "an Address gets its element type",
      "use(Builder.CreateBitCast(A, Int8PtrTy));",
      "use(A.withElementType(Int8Ty));",
    ],
    ["an element cast", 'use(Builder.CreateElementBitCast(A, Int32Ty, "x"));', "use(A.withElementType(Int32Ty));"],
    [
      "a constructor",
      "Address B(Builder.CreateBitCast(V, Int32Ty->getPointerTo()), Align);",
      "Address B(V, Int32Ty, Align);",
    ],
    [
      "a constructor that looks like a declaration",
      "V = A.getPointer();\nAddress B(V, Align);",
      "V = A.getPointer();\nAddress B(V, A.getElementType(), Align);",
    ],
    [
      "an address-space cast",
      "use(Builder.CreatePointerBitCastOrAddrSpaceCast(A, VoidPtrTy));",
      "use(Builder.CreatePointerBitCastOrAddrSpaceCast(A, VoidPtrTy, Int8Ty));",
    ],
  ]);
  leaves(inClang, [
    [
      "the overloads for an Address",
      "use(Builder.CreateLoad(A), Builder.CreateStructGEP(A, 1), Address(V, Int8Ty, Align));",
    ],
    ["Clang's own PointerType", "const PointerType *P = get();\nuse(P->getElementType());"],
  ]);
  leaves(inClang, [["element casts before 17", "use(Builder.CreateElementBitCast(A, Int32Ty));"]], { minLlvm: 16 });
  changes(
    inClang,
    [
      [
        "a bitcast before 17",
        "use(Builder.CreateBitCast(A, Int8PtrTy));",
        "use(Builder.CreateElementBitCast(A, Int8Ty));",
      ],
    ],
    { minLlvm: 15 },
  );
  leaves(inFile, [["an Address outside Clang", "Address f(Value *V) { return Address(V, 4); }"]]);
  reports(inClang, "note", [
    ["a cast of what may be an Address", "use(Builder.CreateBitCast(unknown(), Int8PtrTy));", "withElementType"],
    ["a load of it", "use(Builder.CreateLoad(unknown()));", "Unless"],
  ]);
  reports(inClang, "manual", [["an Address of an unknown pointer", "use(Address(V, Align));", "`V` is a parameter"]]);
});
