import { expect, test } from "vitest";
import { run } from "../support/migrate.js";

const inBlock = (code) => `def Op {\n  code builder = [{\n    ${code}\n  }];\n}\n`;

test.each([
  ["$res = builder.CreateLoad($addr);", "CreateLoad"],
  ["auto *inst = builder.CreateLoad($addr, $volatile_);", "CreateLoad"],
  ['Builder.CreateGEP(Ops[0], {Zero, Ops[1]}, "field");', "CreateGEP"],
  ["Builder.CreateGEP(nullptr, Ops[0], Ops[1]);", "CreateGEP"],
  ["builder.CreateMaskedLoad($data, llvm::Align($alignment), $mask, $pass_thru[0]);", "CreateMaskedLoad"],
  ["Ty = llvm::Type::getInt8PtrTy(Context);", "getInt8PtrTy"],
  ["Ty = ResultType->getPointerTo();", "getPointerTo"],
  ["Ty = llvm::PointerType::getUnqual(ResultType);", "getUnqual"],
  ["Ty = $data->getType()->getPointerElementType();", "getPointerElementType"],
])("notes %s", (code, name) => {
  const text = inBlock(code);
  const result = run("Ops.td", text);
  expect(result.text).toBe(text);
  expect(result.findings).toMatchObject([{ rule: "tablegen-call", status: "note", offset: text.indexOf(name) }]);
});

test("notes a call in a string", () => {
  const text = 'def Gep : Builder<"$res = builder.CreateGEP($base, $indices); // see http://x">;\n';
  expect(run("Ops.td", text).notes).toHaveLength(1);
});

test.each([
  "builder.CreateLoad($_resultType, $addr, $volatile_);",
  "builder.CreateLoad(element, $addr);",
  "builder.CreateGEP(elementType, $base, $indices);",
  "builder.CreateMaskedLoad($_resultType, $data, llvm::Align($alignment), $mask);",
  "Builder.CreateLoad(Address(Ops[0], Int8Ty, Align));",
  "Builder.getIntPtrTy(DL); Builder.getPtrTy();",
  "llvm::PointerType::get(CGM.getLLVMContext(), 0);",
  "spirv::PointerType::get(pointee, storage); LLVM::LLVMPointerType::get(pointee);",
  "// builder.CreateLoad($addr);",
  "/* builder.getInt8PtrTy() */",
  "builder.CreateLoad($addr",
  "SDTCisPtrTy<1>",
])("says nothing about %s", (code) => {
  expect(run("Ops.td", inBlock(code)).findings).toEqual([]);
});

const inIntrinsic = (type) => `def int_toy : Intrinsic<[], [${type}]>;\n`;

test.each([
  ["LLVMPointerType<llvm_i32_ty>", "llvm_ptr_ty"],
  ["LLVMAnyPointerType<LLVMMatchType<0>>", "llvm_anyptr_ty"],
  ["LLVMQualPointerType<LLVMVector<llvm_i8_ty, 4>, 3>", "LLVMQualPointerType<addrspace>"],
  ["llvm_ptrptr_ty", "llvm_ptr_ty"],
])("notes the type %s", (type, successor) => {
  expect(run("Toy.td", inIntrinsic(type)).findings).toMatchObject([
    { rule: "tablegen-type", status: "note", message: expect.stringContaining(`write \`${successor}\``) },
  ]);
});

test.each([
  inIntrinsic("LLVMQualPointerType<3>, llvm_ptr_ty, llvm_anyptr_ty"),
  "class LLVMPointerType<LLVMType elty> : LLVMType<iPTR>;\n",
  'def IsPointer : CPred<"$_self.isa<::mlir::LLVM::LLVMPointerType>()">;\n',
])("says nothing about the types in %s", (text) => {
  expect(run("Toy.td", text).findings).toEqual([]);
});
