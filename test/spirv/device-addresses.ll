; A pointer in address space 1 is a buffer device address.
; REQUIRES: vulkan
; RUN: address-values %s %spirv-plugin
target triple = "spirv1.6-unknown-vulkan1.3-compute"
%Node = type { ptr addrspace(1), i32, i32 }
@base = external addrspace(13) global { ptr addrspace(1) }
attributes #1 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
attributes #4 = { "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" }

define internal ptr addrspace(1) @at(i32 %byte) {
  %base = load ptr addrspace(1), ptr addrspace(13) @base
  %at = getelementptr i8, ptr addrspace(1) %base, i32 %byte
  ret ptr addrspace(1) %at
}

; From an integer in a bound buffer, with a negative index.
; BEFORE: @20 1 2 3 4
; AFTER:  @20 13 12 11 10
%Longs = type target("spirv.VulkanBuffer", [0 x i64], 12, 0)
define void @main() #4 {
  %h = call %Longs @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Longs %h, i32 0)
  %number = load i64, ptr addrspace(11) %first
  %last = inttoptr i64 %number to ptr addrspace(1)
  %id = call i32 @llvm.spv.thread.id(i32 0)
  %back = sub i32 0, %id
  %own = getelementptr i32, ptr addrspace(1) %last, i32 %back
  %value = add i32 %id, 10
  store i32 %value, ptr addrspace(1) %own
  ret void
}

; A list that starts in a bound buffer and ends with null. Each node gets the sum so far.
; BEFORE: @32 1 0  0 0 100 0  @16 20 0
; AFTER:  @32 1 0  0 0 100 120  @16 20 20
%Nodes = type target("spirv.VulkanBuffer", [0 x %Node], 12, 0)
define void @main() #1 {
entry:
  %h = call %Nodes @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %head = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Nodes %h, i32 0)
  %first = load ptr addrspace(1), ptr addrspace(11) %head
  br label %loop
loop:
  %at = phi ptr addrspace(1) [ %first, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %node = load %Node, ptr addrspace(1) %at
  %next = extractvalue %Node %node, 0
  %value = extractvalue %Node %node, 1
  %more = add i32 %sum, %value
  %total = getelementptr %Node, ptr addrspace(1) %at, i32 0, i32 2
  store i32 %more, ptr addrspace(1) %total
  %done = icmp eq ptr addrspace(1) %next, null
  br i1 %done, label %end, label %loop
end:
  ret void
}

; In a local array, chosen, ordered, subtracted, masked and stored; and null stored.
; BEFORE: @0 1 7 7 7 7 7
; AFTER:  @16 1 23 1 5 0 0
define void @main() #1 {
  %table = alloca [2 x ptr addrspace(1)]
  %base = call ptr addrspace(1) @at(i32 0)
  %far = call ptr addrspace(1) @at(i32 23)
  store ptr addrspace(1) %base, ptr %table
  %second = getelementptr ptr addrspace(1), ptr %table, i32 1
  store ptr addrspace(1) %far, ptr %second
  %at8 = call ptr addrspace(1) @at(i32 8)
  %which = load i32, ptr addrspace(1) %at8
  %slot = getelementptr ptr addrspace(1), ptr %table, i32 %which
  %found = load ptr addrspace(1), ptr %slot
  %x = ptrtoint ptr addrspace(1) %found to i32
  %y = ptrtoint ptr addrspace(1) %base to i32
  %distance = sub i32 %x, %y
  %at12 = call ptr addrspace(1) @at(i32 12)
  store i32 %distance, ptr addrspace(1) %at12
  %above = icmp ugt ptr addrspace(1) %found, %base
  %flag = zext i1 %above to i32
  %rounded = call ptr addrspace(1) @llvm.ptrmask(ptr addrspace(1) %found, i64 -8)
  store i32 %flag, ptr addrspace(1) %rounded
  %chosen = select i1 %above, ptr addrspace(1) %rounded, ptr addrspace(1) null
  store ptr addrspace(1) %chosen, ptr addrspace(1) %base
  %generic = addrspacecast ptr addrspace(1) %chosen to ptr
  %after = getelementptr i32, ptr %generic, i32 1
  store i32 5, ptr %after
  %at24 = call ptr addrspace(1) @at(i32 24)
  store ptr addrspace(1) null, ptr addrspace(1) %at24
  ret void
}

; Each thread writes its own byte and half of shared words.
; BEFORE: 0x04030201 0 0 0
; AFTER:  0x04030201 0x08060402 0x00020001 0x00040003
define void @main() #4 {
  %id = call i32 @llvm.spv.thread.id(i32 0)
  %from = call ptr addrspace(1) @at(i32 %id)
  %byte = load i8, ptr addrspace(1) %from
  %twice = shl i8 %byte, 1
  %to = getelementptr i8, ptr addrspace(1) %from, i32 4
  store i8 %twice, ptr addrspace(1) %to
  %halves = call ptr addrspace(1) @at(i32 8)
  %own = getelementptr i16, ptr addrspace(1) %halves, i32 %id
  %half = zext i8 %byte to i16
  store i16 %half, ptr addrspace(1) %own
  ret void
}

; Less aligned than their numbers.
; BEFORE: 0x33221100 0x77665544 0xbbaa9988 -1 -1 -1 -1 -1
; AFTER:  0x33221100 0x77665544 0xbbaa9988 0x2211ffff 0xffff4433 0x443322ff 0x88776655 0xffffff99
define void @main() #1 {
  %at1 = call ptr addrspace(1) @at(i32 1)
  %word = load i32, ptr addrspace(1) %at1, align 1
  %at14 = call ptr addrspace(1) @at(i32 14)
  store i32 %word, ptr addrspace(1) %at14, align 2
  %at2 = call ptr addrspace(1) @at(i32 2)
  %long = load i64, ptr addrspace(1) %at2, align 2
  %at21 = call ptr addrspace(1) @at(i32 21)
  store i64 %long, ptr addrspace(1) %at21, align 1
  ret void
}

; Vectors of any length, and a double that is aligned as a word.
; BEFORE: 1 2 3 4 5 6 7 0 0x40000000 0x3f800000 0x40000000 0x40400000
; AFTER:  2 4 6 8 10 12 7 0 0x40100000 0x40000000 0x40800000 0x40c00000
define void @main() #1 {
  %at0 = call ptr addrspace(1) @at(i32 0)
  %six = load <6 x i32>, ptr addrspace(1) %at0, align 4
  %twice = add <6 x i32> %six, %six
  store <6 x i32> %twice, ptr addrspace(1) %at0, align 4
  %at28 = call ptr addrspace(1) @at(i32 28)
  %double = load double, ptr addrspace(1) %at28, align 4
  %square = fmul double %double, %double
  store double %square, ptr addrspace(1) %at28, align 4
  %at36 = call ptr addrspace(1) @at(i32 36)
  %three = load <3 x float>, ptr addrspace(1) %at36, align 4
  %sum = fadd <3 x float> %three, %three
  store <3 x float> %sum, ptr addrspace(1) %at36, align 4
  ret void
}

; Atomics, also on addresses: one thread of four wins the exchange.
; BEFORE: @0 @0 5 0 -1 0
; AFTER:  @8 @4 17 1 3 1
define void @main() #4 {
  %id = call i32 @llvm.spv.thread.id(i32 0)
  %at0 = call ptr addrspace(1) @at(i32 0)
  %at4 = call ptr addrspace(1) @at(i32 4)
  %at8 = call ptr addrspace(1) @at(i32 8)
  %at16 = call ptr addrspace(1) @at(i32 16)
  %at20 = call ptr addrspace(1) @at(i32 20)
  %at24 = call ptr addrspace(1) @at(i32 24)
  %pair = cmpxchg ptr addrspace(1) %at0, ptr addrspace(1) %at0, ptr addrspace(1) %at8 acq_rel acquire
  %old = extractvalue { ptr addrspace(1), i1 } %pair, 0
  %won = extractvalue { ptr addrspace(1), i1 } %pair, 1
  %saw = icmp eq ptr addrspace(1) %old, %at0
  %both = and i1 %won, %saw
  %count = zext i1 %both to i32
  atomicrmw add ptr addrspace(1) %at20, i32 %count monotonic
  store atomic ptr addrspace(1) %at4, ptr addrspace(1) %at8 release, align 8
  atomicrmw add ptr addrspace(1) %at16, i32 3 monotonic
  atomicrmw add ptr addrspace(1) %at24, i64 1 monotonic
  ret void
}

; Copies through a local, of bytes, and a fill.
; BEFORE: 0x33221100 0x77665544 0 0 0 0 0
; AFTER:  0x33221100 0x77665544 0x33221100 0x77665544 0x22110000 0x09554433 0x0909
define void @main() #1 {
  %local = alloca [2 x i32]
  %at0 = call ptr addrspace(1) @at(i32 0)
  %at1 = call ptr addrspace(1) @at(i32 1)
  %at8 = call ptr addrspace(1) @at(i32 8)
  %at18 = call ptr addrspace(1) @at(i32 18)
  %at23 = call ptr addrspace(1) @at(i32 23)
  call void @llvm.memcpy(ptr align 4 %local, ptr addrspace(1) align 4 %at0, i64 8, i1 false)
  call void @llvm.memcpy(ptr addrspace(1) align 4 %at8, ptr align 4 %local, i64 8, i1 false)
  call void @llvm.memcpy(ptr addrspace(1) %at18, ptr addrspace(1) %at1, i64 5, i1 false)
  call void @llvm.memset(ptr addrspace(1) %at23, i8 9, i64 3, i1 false)
  ret void
}

; Moves of a length that is read, up and down.
; BEFORE: 3 1 2 3 4 5 6 7 8
; AFTER:  3 1 1 2 3 6 7 8 8
define void @main() #1 {
  %at0 = call ptr addrspace(1) @at(i32 0)
  %words = load i32, ptr addrspace(1) %at0
  %bytes = shl i32 %words, 2
  %at4 = call ptr addrspace(1) @at(i32 4)
  %at8 = call ptr addrspace(1) @at(i32 8)
  %at20 = call ptr addrspace(1) @at(i32 20)
  %at24 = call ptr addrspace(1) @at(i32 24)
  call void @llvm.memmove(ptr addrspace(1) align 4 %at8, ptr addrspace(1) align 4 %at4, i32 %bytes, i1 false)
  call void @llvm.memmove(ptr addrspace(1) align 4 %at20, ptr addrspace(1) align 4 %at24, i32 %bytes, i1 false)
  ret void
}

; Offsets have 64 bits: this one starts from a constant, and another from null.
; BEFORE: 0 0
; AFTER:  1 2
define void @main() #1 {
  %base = call ptr addrspace(1) @at(i32 0)
  %number = ptrtoint ptr addrspace(1) %base to i64
  %less = sub i64 %number, 1099511627776
  %first = getelementptr i8, ptr addrspace(1) inttoptr (i64 1099511627776 to ptr addrspace(1)), i64 %less
  store i32 1, ptr addrspace(1) %first
  %second = getelementptr i8, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) null, i64 4), i64 %number
  store i32 2, ptr addrspace(1) %second
  ret void
}

; Atomics that Vulkan lacks: on floats and on bytes.
; BEFORE: 0x3f800000 0x01020304
; AFTER:  0x40a00000 0x01060304
define void @main() #4 {
  %at0 = call ptr addrspace(1) @at(i32 0)
  %at6 = call ptr addrspace(1) @at(i32 6)
  atomicrmw fadd ptr addrspace(1) %at0, float 1.0 monotonic
  atomicrmw add ptr addrspace(1) %at6, i8 1 monotonic
  ret void
}

; In a static struct, in groupshared memory and in a vector, beside a pointer to a local.
; BEFORE: 1 0 0 0 0
; AFTER:  1 5 6 7 8
@static = internal addrspace(10) global [2 x %Node] zeroinitializer
@shared = internal addrspace(3) global ptr addrspace(1) poison
define void @main() #1 {
  %local = alloca i32
  %slots = alloca [2 x ptr]
  %at0 = call ptr addrspace(1) @at(i32 0)
  %one = load i32, ptr addrspace(1) %at0
  %at4 = call ptr addrspace(1) @at(i32 4)
  store ptr addrspace(1) %at4, ptr addrspace(10) getelementptr (%Node, ptr addrspace(10) @static, i32 1)
  %node = getelementptr %Node, ptr addrspace(10) @static, i32 %one
  %kept = load ptr addrspace(1), ptr addrspace(10) %node
  store i32 5, ptr addrspace(1) %kept
  %at8 = call ptr addrspace(1) @at(i32 8)
  store volatile ptr addrspace(1) %at8, ptr addrspace(3) @shared
  %read = load volatile ptr addrspace(1), ptr addrspace(3) @shared
  store volatile i32 6, ptr addrspace(1) %read
  %both = getelementptr i32, ptr addrspace(1) %at0, <2 x i32> <i32 0, i32 3>
  %lane = extractelement <2 x ptr addrspace(1)> %both, i32 %one
  store i32 7, ptr addrspace(1) %lane
  %second = getelementptr ptr, ptr %slots, i32 1
  store ptr %local, ptr %second
  %slot = getelementptr ptr, ptr %slots, i32 %one
  %own = load ptr, ptr %slot
  store i32 8, ptr %own
  %eight = load i32, ptr %local
  %at16 = call ptr addrspace(1) @at(i32 16)
  store i32 %eight, ptr addrspace(1) %at16
  ret void
}
