; RUN: opt -S -passes=verify < %s | FileCheck %s --check-prefixes=CHECK,GPU

; In C, the argument would be an int*.
; CHECK-LABEL: define i32 @first(i32 addrspace(1)* %words)
; GPU-NEXT: [[WORD:%.*]] = load i32, i32 addrspace({{[0-9]+}})* %words
; CHECK-NOT: store {{.*}}, i32*
define i32 @first(i32 addrspace(1)* %words) {
  %word = load i32, i32 addrspace(1)* %words
  ret i32 %word
}
