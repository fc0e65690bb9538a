// Both sides of a link use these resources, and the result has each of them once.
// REQUIRES: dxc, dxv
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: for model in 6_5 6_6; do \
// RUN:   hlslc -T lib_$model %s -Fo ours && dxv ours && dxc -T lib_$model -DCALLER %s -Fo theirs && \
// RUN:   dxc -link -T cs_$model -E main 'theirs;ours' -Fo linked && dxc -dumpbin linked > listing && \
// RUN:   sed -n '/Resource Bindings/,/^target/p' listing | grep -E '^; [$a-zA-Z].*[0-9]$' | cut -d' ' -f2 | \
// RUN:     LC_ALL=C sort | xargs | grep -xF 'Columns Feedback Filter Inner Mixed Out Picture Rough material.picture' && \
// RUN:   hlslc -T lib_$model -DTEXTURE_BUFFER %s -Fo ours && dxv ours || exit; \
// RUN: done

RWStructuredBuffer<float> Out;
Texture2D<float> Picture;
Texture2D<min16float4> Rough;
SamplerState Filter;
FeedbackTexture2D<SAMPLER_FEEDBACK_MIP_REGION_USED> Feedback;
cbuffer Columns { float3x1 Column; row_major float1x2 Row; };
cbuffer Mixed { Texture2D<float> Inner; float Scale; };
struct Material { Texture2D<float> picture; };
Material material;

static float use_all()
{
    Feedback.WriteSamplerFeedbackLevel(Picture, Filter, 0, 0);
    return Rough[uint2(0, 0)].x + Column._21 + Row._12 + material.picture[uint2(0, 0)] +
           Inner[uint2(0, 0)] * Scale;
}

#ifdef CALLER
float callee();
[shader("compute")] [numthreads(1, 1, 1)]
void main() { Out[0] = use_all() + callee(); }
#else
export float callee() { return use_all(); }
#endif

#ifdef TEXTURE_BUFFER
tbuffer Wide { float4 List[3]; };
export float listed(uint i) { return List[i].y; }
#endif
