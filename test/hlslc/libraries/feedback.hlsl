// RDAT says of sampler feedback with implicit derivatives what the validator expects.
// REQUIRES: dxv
// RUN: for version in 1.7 1.8; do \
// RUN:   hlslc -T lib_6_5 -validator-version $version %s -Fo %t.lib && dxv %t.lib || exit; done

FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> Feedback;
Texture2D Picture;
SamplerState Filter;

export void note(float2 at) { Feedback.WriteSamplerFeedbackBias(Picture, Filter, at, 1); }
[shader("pixel")] void main(float2 at : AT) { Feedback.WriteSamplerFeedback(Picture, Filter, at); }
