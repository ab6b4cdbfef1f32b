// Object-like macros and statement macros hide nothing.
#include <llvm-c/Core.h>
#include <stddef.h>

typedef struct { LLVMTypeRef word, word_ptr; } Kinds;
typedef struct { LLVMBuilderRef builder; Kinds kinds; } Unit;
#define WORD_PTR unit->kinds.word_ptr
#define VIEW(type) do { if (!(at = LLVMBuildBitCast(unit->builder, at, type, "at"))) goto fail; } while (0) // expect: note
static void init_kinds(Kinds *k, LLVMContextRef c) {
  k->word = LLVMInt32TypeInContext(c);
  k->word_ptr = LLVMPointerType(k->word, 0);
}
static LLVMValueRef read_word(Unit *unit, LLVMValueRef at) {
  VIEW(WORD_PTR);
  return LLVMBuildLoad(unit->builder, at, "value");
fail:
  return NULL;
}
void build(LLVMModuleRef m, LLVMBuilderRef b) {
  Unit unit;
  unit.builder = b;
  init_kinds(&unit.kinds, LLVMGetModuleContext(m));
  read_word(&unit, LLVMBuildAlloca(b, LLVMDoubleTypeInContext(LLVMGetModuleContext(m)), ""));
}
