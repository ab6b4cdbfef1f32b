import { expect } from "vitest";

/** One small source of each family, before and after its migration. */
export const SAMPLES = {
  "emit.cpp": {
    before: '#include "llvm/IR/IRBuilder.h"\nllvm::Type *handle(llvm::IRBuilder<> &B) { return B.getInt8PtrTy(1); }\n',
    after: '#include "llvm/IR/IRBuilder.h"\nllvm::Type *handle(llvm::IRBuilder<> &B) { return B.getPtrTy(1); }\n',
  },
  "kernel.ll": {
    before: "declare void @kernel(i32 addrspace(4)*)\n",
    after: "declare void @kernel(ptr addrspace(4))\n",
  },
  "emit.ts": {
    before: 'export const puts: string = "declare i32 @puts(i8*)";\n',
    after: 'export const puts: string = "declare i32 @puts(ptr)";\n',
  },
};

export function writeSamples(project, samples = SAMPLES) {
  for (const [name, { before }] of Object.entries(samples)) project.write(name, before);
}

export function expectMigrated(project, samples = SAMPLES) {
  for (const [name, { after }] of Object.entries(samples)) expect(project.read(name), name).toBe(after);
}
