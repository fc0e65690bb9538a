StructuredBuffer<float> In : register(t0);
RWStructuredBuffer<float> Out : register(u0, space1);
[numthreads(1, 1, 1)] void main() { Out[0] = In[0] + 1; }
