; RUN: opt -S -passes=verify < %s | FileCheck %s

; CHECK-LABEL: @read(
; CHECK-NEXT: [[CAST:%.*]] = bitcast i8* %raw to i32*
; CHECK-NEXT: [[WORD:%.*]] = load i32, i32* [[CAST]]
; CHECK-NEXT: ret i32 [[WORD]]
define i32 @read(i8* %raw) {
  %1 = bitcast i8* %raw to i32*
  %2 = load i32, i32* %1
  ret i32 %2
}
