%pair = type { i32, i8* }

@origin = global %pair zeroinitializer
@alias = global i8* bitcast (%pair* @origin to i8*)
@text = constant [4 x i8] c"i8*\00"

declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare void @llvm.lifetime.start.p0i32(i64, i32*)

define void @fill(%pair* sret %out, i32* %flag) {
  call void @llvm.lifetime.start.p0i32(i64 4, i32* %flag)
  call void asm "movl $$1, $0", "=*m"(i32* %flag)
  ret void
}
