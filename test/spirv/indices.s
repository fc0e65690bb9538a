; SPIR-V
; Version: 1.6
; Generator: Khronos; 0
; Bound: 28
; Schema: 0
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %1 "main" %8 %23
OpExecutionMode %1 LocalSize 1 1 1
OpName %1 "main"
OpName %19 "Pair"
OpMemberName %19 0 "first"
OpMemberName %19 1 "second"
OpMemberName %19 2 "turn"
OpMemberName %19 3 "last"
OpName %23 "Pairs"
OpDecorate %8 BuiltIn GlobalInvocationId
OpDecorate %14 ArrayStride 4
OpMemberDecorate %19 0 Offset 0
OpMemberDecorate %19 1 Offset 32
OpMemberDecorate %19 2 Offset 64
OpMemberDecorate %19 2 MatrixStride 8
OpMemberDecorate %19 2 ColMajor
OpMemberDecorate %19 3 Offset 80
OpDecorate %20 ArrayStride 96
OpMemberDecorate %21 0 Offset 0
OpDecorate %21 Block
OpDecorate %23 DescriptorSet 0
OpDecorate %23 Binding 0
%2 = OpTypeVoid
%3 = OpTypeFunction %2
%5 = OpTypeInt 32 0
%6 = OpTypeVector %5 3
%7 = OpTypePointer Input %6
%8 = OpVariable %7 Input
%11 = OpConstant %5 4294967288
%13 = OpConstant %5 8
%14 = OpTypeArray %5 %13
%15 = OpTypeFloat 32
%16 = OpTypeVector %15 2
%17 = OpTypeMatrix %16 2
%18 = OpTypeVector %5 4
%19 = OpTypeStruct %14 %14 %17 %18
%20 = OpTypeRuntimeArray %19
%21 = OpTypeStruct %20
%22 = OpTypePointer StorageBuffer %21
%23 = OpVariable %22 StorageBuffer
%24 = OpConstant %5 0
%25 = OpConstant %5 1
%26 = OpTypePointer StorageBuffer %5
%1 = OpFunction %2 None %3
%4 = OpLabel
%9 = OpLoad %6 %8
%10 = OpCompositeExtract %5 %9 0
%12 = OpIAdd %5 %10 %11
%27 = OpAccessChain %26 %23 %24 %24 %25 %12
OpStore %27 %25
OpReturn
OpFunctionEnd
