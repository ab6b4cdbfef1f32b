import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { migrateAll } from "../support/migrate.js";

const ROOT = join(import.meta.dirname, "hazards");

function migrated(folder) {
  const names = readdirSync(join(ROOT, folder));
  const files = Object.fromEntries(
    names.map((name) => [`/p/${name}`, readFileSync(join(ROOT, folder, name), "latin1")]),
  );
  const results = Object.values(migrateAll(files));
  return {
    before: Object.values(files).join(""),
    after: results.map(({ text }) => text).join(""),
    manual: results.flatMap(({ findings }) => findings).filter(({ status }) => status === "manual"),
  };
}

test.each([
  ["type-replaces-itself", "LLVMTypeRef elem_type = t;\n  return LLVMBuildLoad2(b, elem_type, r,"],
  ["moved", "Type *PElemTy = N->Ty;"],
  ["freed", "LLVMTypeRef p_type = LLVMStructType(t, n, 0);"],
  ["string-grows", "LLVMTypeRef p_type = LLVMArrayType("],
  ["map-grows", "ArrayType *PElemTy = ArrayType::get("],
  ["element-removed", "Type *PElemTy = Top.Ty;"],
  ["owner-ends", "PElemTy = N->Ty;"],
  ["null-global", "G ? G->getValueType() : nullptr"],
  ["null-arm", "loadIt(B, I ? I->Ty : nullptr, I ? Raw : nullptr);"],
  ["null-in-c", "slot ? LLVMGetAllocatedType(slot) : NULL"],
  ["mutable-member", "mutable Type *CacheElemTy"],
  ["same-object", "B.getPtrTy());\n  Dst.PtrElemTy = B.getDoubleTy();"],
  ["throwing-call", "P = checked(Maybe);\n    PElemTy = B.getDoubleTy();"],
  ["alias-in-reference", "Keep = Typed;"],
  ["void-pointer", "B.CreateLoad(cast<GlobalVariable>(Found)->getValueType(),"],
  ["first-field", "B.CreateLoad(Pair->getStructElementType(0),"],
  ["static-in-constructor", "Type *PElemTy = Target::Word;"],
  ["pair-field", "B.CreateLoad(B.getInt64Ty(), Raw);"],
  ["two-aliases", "IsLocal ? Slot : Far"],
  ["signature-of-call", "B.CreateCall(Call->getFunctionType(), Again);"],
  ["const-type", "B.CreateLoad(const_cast<Type *>(T), Raw);"],
  ["const-method", "return PointerType::getUnqual(T->getContext());"],
  ["copying-lambda", "PointerType::get(T->getContext(), Space);"],
  ["namesake-globals", "host::read(B, Word, Raw);"],
  ["member-in-free-function", "fetch(B, Word, Raw);"],
  ["const-callee", "B.CreateLoad(Mod->getDataLayout()"],
  ["member-list", "B.CreateLoad(OldElemTy, Raw);"],
  ["view", "B.CreateLoad(OldElemTy, Raw);"],
  ["sorted", "Type *PElemTy = Tag.Ty;"],
  ["cleared", "b, LLVMDoubleTypeInContext("],
  ["sizeof-local", "LLVMBuildLoad2(b, p_type, raw,"],
  ["index-array", "B.CreateLoad(Cell->getType(), Slot);"],
  ["signature-and-attributes", "B.CreateLoad(B.getDoubleTy(), Slot);"],
  ["attributes-first", "B.CreateLoad(First, Slot);"],
  ["field-of-unknown-class", "PElemTy = Box->getStructElementType(1);"],
  ["outliving-lambda", "PointerType::getUnqual(T->getContext())"],
  ["two-builders", "PointerType::getUnqual(T->getContext())"],
  ["null-undefined", "LLVMTypeRef p_type = 0;"],
  ["dependent-base", "PointerType::getUnqual(T->getContext())"],
  ["layout-changes", "B.CreateLoad(PElemTy, Raw);"],
  ["namesake-objects", "B.CreateLoad(V->AddrElemTy, V->Addr);"],
  ["zero-global", "Cell->getStructElementType(PayloadField)"],
  ["zero-elements", "LLVMStructGetTypeAtIndex(LLVMGetAllocatedType(slot), path[1])"],
  ["count-as-flag", "Layout->getStructElementType(HasTable)"],
  ["layout-assigned", "B.CreateLoad(DeviceElemTy, Raw);"],
  ["layout-in-c", "LLVMBuildLoad2(b, p_type, raw,"],
  ["accumulate", "B.CreateBitCast(Slot, B.getPtrTy()), Step);"],
  ["view-of-local", "ArrayRef<Value *> Args = Bytes;"],
  ["else-past-loop", "else\n        {}\n  else"],
  ["element-replaced", "B.CreateLoad(Stack[0]->AddrElemTy,"],
  ["released", "LLVMBuildLoad2(b, LLVMDoubleTypeInContext("],
  ["default-argument", "Type *T = PointerType::getUnqual(Word->getContext())"],
  ["variable-named-type", "llvm::Type *PElemTy"],
  ["outliving-this", "PointerType::getUnqual(T->getContext())"],
  ["using-in-block", "B.CreateLoad(PElemTy, P);"],
  ["array-of-indices", "GetElementPtrInst::getIndexedType(Pair, Path)"],
  ["member-from-stream", "B.CreateLoad(FromElemTy, Raw)"],
  ["parsed-member", "B.CreateLoad(FromElemTy, Raw)"],
  ["output-array", "LLVMBuildLoad2(b, p_type, raw,"],
  ["next-byte", "B.CreateLoad(PElemTy, Raw)"],
  ["completed-struct", "B.CreateLoad(PElemTy, Raw)"],
  ["helper-counts", "B.CreateLoad(TableElemTy, Raw)"],
  ["shared-type", "B.CreateLoad(PtrElemTy, Ptr)"],
  ["field-of-array", "Row->getAllocatedType()->getArrayElementType()"],
  ["snapshot-of-pair", "B.CreateLoad(P.PtrElemTy, P.Ptr)"],
  ["emplaced-element", "Views.try_emplace(I, B.CreateBitCast(Views[0],"],
  ["count-before-body", "B.CreateLoad(PElemTy, Raw);"],
  ["enumerator-hides-global", "getStructElementType(Data)"],
  ["using-hides-global", "getStructElementType(Slot)"],
  ["qualified-global", "B.CreateLoad(B.getDoubleTy(),"],
  ["inherited-class-hides-global", "B.CreateLoad(E.AddrElemTy, E.Addr);"],
  ["member-of-named-base", "X.Out::AddrElemTy = B.getDoubleTy();"],
  ["list-fills-base", "getStructElementType(D.Field)"],
  ["type-from-iterator", "B.CreateLoad(PElemTy, P);"],
  ["local-module-ends", "B.CreateLoad(PElemTy, Raw);"],
  ["apint-index-changes", "GetElementPtrInst::getTypeAtIndex("],
  ["nested-namesake-classes", "B.CreateLoad(V.AddrElemTy, V.Addr);"],
  ["alias-beside-writer", "use(B, Bytes, advance(B, P));"],
  ["type-beside-writer", "B.CreateLoad(PElemTy,"],
  ["member-type-beside-writer", "B.CreateLoad(PElemTy,"],
  ["type-through-namespace-alias", "B.CreateLoad(B.getInt32Ty(), Raw);"],
  ["compared-casts", "B.CreateBitCast(A, B.getPtrTy()) != B.CreateBitCast(G, B.getPtrTy())"],
  ["overload-by-reference", "keep(B, B.CreateBitCast(V, B.getPtrTy()));"],
  ["reference-to-cast", "&Bytes = B.CreateBitCast(V, B.getPtrTy());"],
  ["array-typedef", "LLVMBuildLoad2(b, p_type, raw,"],
  ["body-set-later", "B.CreateLoad(Point->getStructElementType(0),"],
  ["converted-object-changes", "Type *PElemTy = Operand;"],
  ["default-argument-acts", "Type *PElemTy = R.field();"],
  ["guard-in-braces", "Type *PElemTy = Current;"],
  ["guard-without-arguments", "B.CreateLoad(PElemTy, Raw);"],
  ["initializer-counts", "B.CreateLoad(PElemTy, Raw);"],
  ["lambda-reads-local", "*PElemTy = chunk();"],
  ["object-watches-local", "Type *PElemTy = Plan.next();"],
  ["throwing-pointee", "lower(B, 128)->getContext()"],
])("%s is fixed without changing what runs", (name, expected) => {
  const { after, manual } = migrated(`fixed/${name}`);
  expect(after).toContain(expected);
  expect(manual).toEqual([]);
});

test.each([
  ["pack-of-indices", "B.CreateLoad(Element);"],
  ["test-of-general-cast", "B.CreateBitOrPointerCast(Slot, B.getInt8PtrTy())"],
  ["index-from-stream", "B.CreateLoad(Regs[1]);"],
  ["global-by-name-of-array", "FunctionType::get(B.getInt32Ty(), false)->getPointerTo()"],
  ["global-by-name-typed-elsewhere", "Type::getFloatPtrTy(C)"],
])("%s is reported, though other calls in it are fixed", (name, kept) => {
  const { after, manual } = migrated(`partly-fixed/${name}`);
  expect(manual).not.toEqual([]);
  expect(after).toContain(kept);
});

test.each(readdirSync(join(ROOT, "reported")))("%s is reported, and keeps its records", (name) => {
  const { before, after, manual } = migrated(`reported/${name}`);
  expect(manual).not.toEqual([]);
  expect(after).toBe(before);
});
