// All that a generated program includes, precompiled once for each target.
#include "llvm-c/Core.h"
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include <cstring>
#include <map>
#include <vector>
#endif

// Later API that a half-migrated program may use, on LLVM 13. See driver.cpp.
#ifdef ERASED
#define getPtrTy(...) getBFloatTy()->getPointerTo(__VA_ARGS__)
LLVM_C_EXTERN_C_BEGIN
LLVMTypeRef LLVMPointerTypeInContext(LLVMContextRef C, unsigned Space);
LLVMTypeRef LLVMGetGEPSourceElementType(LLVMValueRef GEP);
LLVM_C_EXTERN_C_END
#endif
