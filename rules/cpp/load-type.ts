import { accessOf, type CppRule, manual, ofFamily, pointeeOf, supplyType } from "../../src/cpp/api.js";

export default {
  id: "load-type",
  summary: "Pass the loaded type to CreateLoad, LLVMBuildLoad and their relatives.",
  reason:
    "A load cannot take its type from the pointer any more. LLVM 14 removed the builder methods without a type, " +
    "and LLVM 16 LLVMBuildLoad.",
  minLlvm: 10,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
Value *read(IRBuilder<> &B, AllocaInst *Slot) { return B.CreateLoad(Slot); }
`,
    after: `using namespace llvm;
Value *read(IRBuilder<> &B, AllocaInst *Slot) { return B.CreateLoad(Slot->getAllocatedType(), Slot); }
`,
  },
  triggers: ofFamily("load"),

  visitCall(call, site) {
    const load = accessOf(site.project, call);
    if (load?.row.name !== "CreateMaskedGather" || load.form !== "typeless")
      return load && supplyType(site, load, "the loaded type");
    // A gather reads through a vector of pointers, and wants the type of the whole result.
    return {
      ...manual("Pass the vector type of the result as the first argument.", [pointeeOf(site, load.pointer)]),
      since: 13,
    };
  },
} satisfies CppRule;
