; What cannot be done with a device address.
; RUN: ir-errors %s %llc
target triple = "spirv1.6-unknown-vulkan1.3-compute"
@push = external addrspace(13) global { ptr addrspace(1), i32 }
@own = internal addrspace(3) global i32 poison
attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }

; ERROR: at '%either': a pointer into a variable or a bound buffer has no device address
define void @main() #0 {
  %device = load ptr addrspace(1), ptr addrspace(13) @push
  %which = load i1, ptr addrspace(1) %device
  %either = select i1 %which, ptr addrspace(1) %device, ptr addrspace(1) addrspacecast (ptr addrspace(3) @own to ptr addrspace(1))
  store i32 1, ptr addrspace(1) %either
  ret void
}

; ERROR: at '%made': a pointer into a variable or a bound buffer has no device address
define void @main() #0 {
  %offset = load i64, ptr addrspace(13) @push
  %number = add i64 ptrtoint (ptr addrspace(3) @own to i64), %offset
  %made = inttoptr i64 %number to ptr addrspace(1)
  store i32 1, ptr addrspace(1) %made
  ret void
}

; ERROR: a device address can be kept in memory only as a 'ptr addrspace(1)'
define void @main() #0 {
  %device = load ptr addrspace(1), ptr addrspace(13) @push
  %generic = addrspacecast ptr addrspace(1) %device to ptr
  store ptr %generic, ptr addrspace(1) %device
  ret void
}

; ERROR: a buffer device address is a pointer in address space 1
define void @main() #0 {
  %device = load ptr addrspace(1), ptr addrspace(13) @push
  %generic = load ptr, ptr addrspace(1) %device
  store i32 1, ptr %generic
  ret void
}

; ERROR: at '%old': ...aligned
define void @main() #0 {
  %device = load ptr addrspace(1), ptr addrspace(13) @push
  %old = atomicrmw add ptr addrspace(1) %device, i32 1 monotonic, align 2
  ret void
}
