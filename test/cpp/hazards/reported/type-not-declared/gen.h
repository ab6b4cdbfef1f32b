#pragma once
namespace llvm { class Value; }
struct Slot {
  llvm::Value *Ptr;
};
