/* Branches, loops, struct fields and helpers through the C API. */
#include <llvm-c/Core.h>
#include <stdio.h>

struct compiler {
  LLVMContextRef ctx;
  LLVMBuilderRef b;
  LLVMValueRef counter;
};

static LLVMValueRef read_counter(struct compiler *c) { return LLVMBuildLoad(c->b, c->counter, ""); }

static LLVMValueRef view_as(struct compiler *c, LLVMValueRef raw, LLVMTypeRef type) {
  return LLVMBuildBitCast(c->b, raw, LLVMPointerType(type, 0), "");
}

static void widen(struct compiler *c, LLVMTypeRef *type) { *type = LLVMInt64TypeInContext(c->ctx); }

LLVMValueRef address_escapes(struct compiler *c, LLVMTypeRef type) {
  LLVMValueRef slot = LLVMBuildAlloca(c->b, type, "");
  widen(c, &type);
  return LLVMBuildZExt(c->b, LLVMBuildLoad(c->b, slot, ""), type, "");
}

LLVMValueRef cases_disagree(struct compiler *c, int kind) {
  LLVMValueRef slot;
  switch (kind) {
  case 0:
    slot = LLVMBuildAlloca(c->b, LLVMFloatTypeInContext(c->ctx), "");
    break;
  default:
    slot = LLVMBuildAlloca(c->b, LLVMInt16TypeInContext(c->ctx), "");
  }
  return LLVMBuildLoad(c->b, slot, "");
}

void previous_iteration(struct compiler *c) {
  LLVMValueRef previous = NULL;
  for (unsigned bits = 8; bits <= 32; bits *= 2) {
    LLVMTypeRef type = LLVMIntTypeInContext(c->ctx, bits);
    if (previous)
      LLVMBuildLoad(c->b, previous, "");
    previous = LLVMBuildAlloca(c->b, type, "");
  }
}

int main(void) {
  struct compiler c;
  c.ctx = LLVMContextCreate();
  c.b = LLVMCreateBuilderInContext(c.ctx);
  LLVMModuleRef mod = LLVMModuleCreateWithNameInContext("c_flow", c.ctx);
  LLVMTypeRef i8 = LLVMInt8TypeInContext(c.ctx), i32 = LLVMInt32TypeInContext(c.ctx);
  LLVMTypeRef bytes = LLVMPointerType(i8, 0);
  LLVMValueRef fn = LLVMAddFunction(mod, "f", LLVMFunctionType(LLVMVoidTypeInContext(c.ctx), &bytes, 1, 0));
  LLVMPositionBuilderAtEnd(c.b, LLVMAppendBasicBlockInContext(c.ctx, fn, "entry"));
  c.counter = LLVMAddGlobal(mod, LLVMInt16TypeInContext(c.ctx), "counter");

  read_counter(&c);
  address_escapes(&c, i8);
  cases_disagree(&c, 0);
  cases_disagree(&c, 1);
  previous_iteration(&c);

  LLVMTypeRef fields[] = {i8, LLVMPointerType(i32, 0), LLVMDoubleTypeInContext(c.ctx)};
  LLVMTypeRef record = LLVMStructTypeInContext(c.ctx, fields, 3, 0);
  LLVMValueRef object = view_as(&c, LLVMGetParam(fn, 0), record);
  LLVMValueRef words = LLVMBuildLoad(c.b, LLVMBuildStructGEP(c.b, object, 1, ""), "");
  LLVMBuildLoad(c.b, words, "");
  LLVMValueRef path[] = {LLVMConstInt(i32, 1, 0), LLVMConstInt(i32, 2, 0)};
  LLVMBuildLoad(c.b, LLVMBuildInBoundsGEP(c.b, object, path, 2, ""), "");

  LLVMTypeRef signature = LLVMFunctionType(i32, NULL, 0, 0);
  LLVMBuildCall(c.b, view_as(&c, LLVMGetParam(fn, 0), signature), NULL, 0, "");

  LLVMBuildRetVoid(c.b);
  puts(LLVMPrintModuleToString(mod));
  return 0;
}
