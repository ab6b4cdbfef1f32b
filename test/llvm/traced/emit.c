/* Builds a module in several threads and processes. `expect:` gives the types that a line's site sees. */
#define _GNU_SOURCE
#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#if LLVM_VERSION_MAJOR < 14
#define LLVMBuildGEP2(b, type, pointer, indices, count, name) LLVMBuildGEP(b, pointer, indices, count, name)
#endif

static LLVMValueRef counted(LLVMValueRef value, int *count) {
  ++*count;
  return value;
}

static void *emit(void *prints) {
  LLVMContextRef c = LLVMContextCreate();
  LLVMModuleRef m = LLVMModuleCreateWithNameInContext("m", c);
  LLVMBuilderRef b = LLVMCreateBuilderInContext(c);
  LLVMTypeRef i32 = LLVMInt32TypeInContext(c);
  LLVMTypeRef fields[2] = {i32, LLVMPointerType(i32, 3)};
  LLVMTypeRef pair = LLVMStructCreateNamed(c, "Pair");
  LLVMTypeRef signature = LLVMFunctionType(i32, fields, 0, 1);
  LLVMValueRef f = LLVMAddFunction(m, "f", signature);
  int count = 0;
  LLVMStructSetBody(pair, fields, 2, 0);
  LLVMPositionBuilderAtEnd(b, LLVMAppendBasicBlockInContext(c, f, "entry"));
  LLVMValueRef slot = LLVMBuildAlloca(b, pair, "slot");
  LLVMValueRef word = LLVMBuildAlloca(b, i32, "word");
  for (int i = 0; i < (prints ? 1 : 2000); i++) {
    LLVMBuildStructGEP(b, slot, 1, "field"); /* expect: %Pair { i32, ptr addrspace(3) } */
    LLVMBuildLoad(b, word, "value"); /* expect: i32 */
    LLVMBuildCall(b, f, NULL, 0, "result"); /* expect: i32 (...) */
  }
  LLVMBuildLoad2(b, i32, counted(word, &count), "again"); /* expect: i32 */
  LLVMBuildGEP2(b, i32, word, NULL, 0, "same"); /* expect: i32 */
  if (count != 1) LLVMBuildLoad2(b, i32, word, "never");
  if (prints) printf("%s%d\n", LLVMPrintModuleToString(m), __LINE__);
  return NULL;
}

int main(void) {
  pthread_t threads[4];
  pid_t child = fork();
  for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, emit, NULL);
  for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
  if (child == 0) _exit(0);
  wait(NULL);
  emit(stdout);
  fflush(stdout);
  if (getenv("CRASH")) abort();
  return 0;
}
