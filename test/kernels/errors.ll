; What a kernel cannot do gets one error, which names the cause and the callee or the value.
; RUN: ir-errors %s %opt -passes='dxil-lower-kernels,dxil-lower,dxil-verify' -disable-output
; RUN: ir-errors %s %opt -passes='spirv-lower-kernels,spirv-legalize<direct>' -disable-output
target triple = "x86_64-unknown-linux-gnu"

; ERROR: with 'kernel='; there are 'first', 'second'
define void @first() {
  ret void
}
define void @second() {
  ret void
}

; ERROR: defines no external function
declare void @kernel()

; ERROR: in function 'kernel': a kernel returns nothing
define i32 @kernel() {
  ret i32 0
}

; ERROR: the parameter 'pair' is a struct
define void @kernel(ptr byval({ i64, i64, i64 }) %pair) {
  ret void
}

; ERROR: the parameter 'wide' must be a pointer, or a number of at most 64 bits
define void @kernel(i128 %wide) {
  ret void
}

; ERROR: in variable 'total': threads cannot share a variable outside a buffer
@total = internal global i32 0
define void @kernel() {
  store i32 1, ptr @total
  ret void
}

; ERROR: in function 'get_global_id': declare it with one integer parameter
declare i32 @get_global_id()
define void @kernel() {
  call i32 @get_global_id()
  ret void
}

; ERROR: this calls 'printf', which the module does not define
@text = private constant [3 x i8] c"%d\00"
declare i32 @printf(ptr, ...)
define void @kernel(ptr %out) {
  call i32 (ptr, ...) @printf(ptr @text, i32 1)
  ret void
}

; ERROR: this calls 'malloc', which the module does not define
declare ptr @malloc(i64)
define void @kernel(ptr %out) {
  %heap = call ptr @malloc(i64 4)
  %value = load i32, ptr %heap
  store i32 %value, ptr %out
  ret void
}

; ERROR: this calls 'core::slice::sort::<u32>', which the module does not define; if it is generic
declare void @_RINvNtCs1_4core5slice4sortmE(ptr)
define void @kernel(ptr %out) {
  call void @_RINvNtCs1_4core5slice4sortmE(ptr %out)
  ret void
}

; ERROR: this needs the address of the result of 'malloc', which is no variable or resource
declare ptr @malloc(i64)
define void @kernel(ptr %out) {
  %heap = call ptr @malloc(i64 4)
  %number = ptrtoint ptr %heap to i64
  store i64 %number, ptr %out
  ret void
}

; ERROR: at '%next...': resource 'list' holds only numbers; keep an index there
define void @kernel(ptr %list) {
  %next = load ptr, ptr %list
  store i32 1, ptr %next
  ret void
}

; ERROR: a pointer made of a number that is no address of a variable or a resource
define void @kernel(i64 %number) {
  %pointer = inttoptr i64 %number to ptr
  store i32 1, ptr %pointer
  ret void
}

; ERROR: a pointer made of a number that is no address of a variable or a resource
define void @kernel() {
  store i32 1, ptr inttoptr (i64 1048576 to ptr)
  ret void
}

; ERROR: this calls '__cxa_throw', which may throw, and a shader cannot catch exceptions
declare void @__cxa_throw(ptr, ptr, ptr) noreturn
declare i32 @personality(...)
define void @kernel(ptr %out) personality ptr @personality {
  invoke void @__cxa_throw(ptr null, ptr null, ptr null) to label %never unwind label %caught
never:
  unreachable
caught:
  landingpad { ptr, i32 } catch ptr null
  store i32 1, ptr %out
  ret void
}

; ERROR: shaders cannot make indirect calls
define void @kernel(ptr %callback) {
  call void %callback()
  ret void
}

; ERROR: in function 'barrier': an optimizer has taken this for a plain call
declare void @barrier(i32 noundef)
define void @kernel() {
  call void @barrier(i32 1)
  ret void
}

; ERROR: threads cannot share a 'restrict' pointer's memory across a barrier
declare void @barrier(i32 noundef) convergent
define void @kernel(ptr noalias %words) {
  call void @barrier(i32 1)
  ret void
}

; ERROR: shaders have no 'x86_fp80', as for 'long double'
define void @kernel(ptr %out, double %x) {
  %long = fpext double %x to x86_fp80
  %square = fmul x86_fp80 %long, %long
  %short = fptrunc x86_fp80 %square to double
  store double %short, ptr %out
  ret void
}

; ERROR: in function 'meet': an optimizer has taken this for a plain call
declare void @barrier(i32 noundef) convergent
define internal void @meet() noinline {
  call void @barrier(i32 1)
  ret void
}
define void @kernel() {
  call void @meet()
  ret void
}

; ERROR: this HLSL has a processor's data layout; give it to llvm-link first
target datalayout = "e-p:64:64"
define void @main() "hlsl.shader"="compute" "no-trapping-math"="true" {
  ret void
}
