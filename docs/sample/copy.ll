; RUN: opt -S < %s | FileCheck %s

; CHECK: call void @llvm.memcpy.p1i8.p0i8.i64(i8 addrspace(1)* %to, i8* %from,
define void @copy(i8 addrspace(1)* %to, i8* %from) {
  call void @llvm.memcpy.p1i8.p0i8.i64(i8 addrspace(1)* %to, i8* %from, i64 8, i1 false)
  ret void
}

declare void @llvm.memcpy.p1i8.p0i8.i64(i8 addrspace(1)*, i8*, i64, i1)
