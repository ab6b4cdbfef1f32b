import { describe, expect, test } from "vitest";
import { typeNameFor } from "../../src/cpp/spell/names.js";
import { changes, inC, inFile, migrateText } from "./support.js";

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
