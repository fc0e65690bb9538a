#if defined(ALTERED)
RWBuffer<uint> Out : register(u0);
#elif defined(PEER_FAILS)
#error only the altered compiler takes this
#else
RWStructuredBuffer<uint> Out : register(u0);
#endif
[numthreads(1, 1, 1)] void main() { Out[0] = 1000; }
