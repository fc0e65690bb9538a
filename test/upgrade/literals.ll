; LLVM 23's literals keep their bits. Those expected are IEEE 754's encodings.
; RUN: ll-upgrade %s | FileCheck %s

; CHECK: @half = global [4 x half] [half 0xH2E66, half 0xH3555, half 0xHFC00, half 0xH7E00]
@half = global [4 x half] [half 9.997550e-02, half f0x3555, half -inf, half +qnan]
; CHECK: @float = global <3 x float> <float 0x3FB99999A0000000, float 0x400921FB60000000, float 0x36A0000000000000>
@float = global <3 x float> <float 1.000000e-01, float f0x40490FDB, float 1.401300e-45>
; CHECK: @nan = global <2 x float> <float 0x7FF4000020000000, float 0xFFF8000020000000>
@nan = global <2 x float> <float +snan(0x200001), float -nan(0x1)>
; CHECK: @double = global <3 x double> <double 1.000000e-01, double 0x3FD5555555555555, double 0x7FF0000000000000>
@double = global <3 x double> <double 1.000000e-01, double f0x3FD5555555555555, double +inf>
; CHECK: @text = global { float, [8 x i8] } { float 5.000000e-01, [8 x i8] c"0.1 +inf" }
@text = global { float, [8 x i8] } { float 0.5, [8 x i8] c"0.1 +inf" }
