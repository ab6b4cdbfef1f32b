import { describe, expect, test } from "vitest";
import { typeNameFor } from "../../src/cpp/spell/names.js";
import { changes, inC, inFile, inFunction, migrateText } from "./support.js";

test.each([
  ["ty", "cpp", "elemTy"],
  ["ptrType", "cpp", "elemType"],
  ["PtrTy", "cpp", "ElemTy"],
  ["ArgPtrTy", "cpp", "ArgElemTy"],
  ["ElemPtrTy", "cpp", "ElemPtrTyElemTy"],
  ["Empty", "cpp", "EmptyElemTy"],
  ["msg_type_ptr", "c", "msg_type"],
  ["object", "c", "object_type"],
])("the type beside %s", (name, api, wanted) => {
  expect(typeNameFor(name, api, false)).toBe(wanted);
});

test("a name that is taken gives way to another word before a number", () => {
  const { text } = migrateText(
    inC(`void f(LLVMBuilderRef b, LLVMTypeRef t, LLVMTypeRef u, LLVMValueRef n, int object_type) {
  LLVMValueRef object = LLVMBuildMalloc(b, t, "");
  if (object_type) {
    object = LLVMBuildMalloc(b, u, "");
  }
  LLVMBuildLoad(b, object, "");
}
`),
  );
  expect(text).toContain('LLVMBuildLoad2(b, object_elem_type, object, "")');
});

describe("a pointer to a builder", () => {
  changes(
    (body) => inFile(`Value *f(IRBuilder<> *B, Value *I, Type *T, bool c) {\n  use(T);\n  ${body}\n}\n`),
    [
      [
        "makes the type that it is given",
        "return B->CreateIntToPtr(I, T->getPointerTo());",
        "return B->CreateIntToPtr(I, B->getPtrTy());",
      ],
      [
        "may be null elsewhere",
        "return c ? B->CreateNeg(I) : get(T->getPointerTo());",
        "return c ? B->CreateNeg(I) : get(PointerType::getUnqual(T->getContext()));",
      ],
    ],
  );
});

const bytes = (value) => `B.CreateBitCast(${value}, B.getInt8PtrTy())`;

describe("a copy of a member", () => {
  const inMethod = (body) =>
    inFile(
      `struct G {\n  Value *Ctx;\n  void reset() { Ctx = nullptr; }\n  void f(IRBuilder<> &B, Value *V) {\n${body}\n  }\n};\n`,
    );
  const copy = `Value *C = ${bytes("Ctx")};\n`;
  changes(inMethod, [
    ["goes", `${copy}B.CreateStore(V, C);`, "B.CreateStore(V, Ctx);"],
    ...[
      "reset();\nB.CreateStore(V, C);",
      "B.CreateStore(C, (reset(), V));",
      "{ Value *Ctx = V; B.CreateStore(Ctx, C); }",
    ].map((rest) => [`stays before ${rest}`, copy + rest, `Value *C = Ctx;\n${rest}`]),
  ]);
});

describe("what two dropped casts leave", () => {
  const store = "\nB.CreateStore(I, P, c);";
  changes(inFunction, [
    ["a choice between equals goes", `P = c ? ${bytes("Q")} : Q;${store}`, `P = Q;${store}`],
    ["an assignment to itself goes", `P = c ? ${bytes("P")} : P;${store}`, store.trim()],
    ["a condition with an effect stays", `P = n++ ? ${bytes("Q")} : Q;${store}`, `P = n++ ? Q : Q;${store}`],
    ["the author's own stay", `P = P;\nP = c ? Q : Q;\nuse(${bytes("I")});`, "P = P;\nP = c ? Q : Q;\nuse(I);"],
  ]);
});

describe("a new local", () => {
  const rest = "if (c)\n  R = B.CreateBitCast(Q, U->getPointerTo());\nB.CreateLoad(R);";
  const first = "R = B.CreateBitCast(P, T->getPointerTo());\n";
  const migrated = (body) => migrateText(inFunction(body)).text;

  test("is declared with the value that it gets at once", () => {
    expect(migrated(`Value *R;\n${first}${rest}`)).toContain("Value *R;\nType *RElemTy = T;\nR = P;");
  });

  test("is not declared past a label", () => {
    expect(migrated(`Value *R;\nagain:\n${first}${rest}\nif (n--) goto again;`)).toContain("again:\nRElemTy = T;");
  });

  test.each([
    ["  if (n)\n  {\n    use(n);\n  }\n", "  if (c)\n  {\n    RElemTy = U;\n    R = Q;\n  }\n  else\n"],
    ["  if (n) {\n    use(n);\n  }\n", "  if (c) {\n    RElemTy = U;\n    R = Q;\n  } else\n"],
  ])("gets braces like those of %j", (sample, wanted) => {
    const branch = "  if (c)\n    R = B.CreateBitCast(Q, U->getPointerTo());\n  else\n    use(c);\n";
    expect(migrated(`${sample}  Value *${first}${branch}  B.CreateLoad(R);`)).toContain(wanted);
  });
});

test("a twin that no write would set is not added", () => {
  const scalars = ["Int8", "Int16", "Int32", "Int64", "Float", "Double"].map(
    (name) => `  s->plain = LLVM${name}Type();\n`,
  );
  const { text } = migrateText(
    inC(`struct S { LLVMTypeRef plain; LLVMTypeRef use; };
void scalar(struct S *s) {
${scalars.join("").repeat(4)}}
void choose(struct S *s, LLVMTypeRef t, int c) {
  if (c) s->use = s->plain;
  else s->use = LLVMPointerType(t, 0);
}
void load(struct S *s, LLVMBuilderRef b, LLVMValueRef v) {
  LLVMBuildLoad(b, LLVMBuildBitCast(b, v, s->use, ""), "");
}
`),
  );
  expect(text).not.toContain("plain_type");
});
