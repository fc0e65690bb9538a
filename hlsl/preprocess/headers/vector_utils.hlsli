// `slice<first, count>(v)` gives that many lanes of a vector; `slice<count>(v)` starts with lane 0.
#pragma once

#include <enable_if>

#if __HLSL_VERSION >= 2021
namespace hlsl {
template <int first, int count, typename Lane, int length>
typename enable_if<(count <= length - first), vector<Lane, count>>::type slice(vector<Lane, length> whole)
{
    vector<Lane, count> part;
    [unroll] for (int lane = first; lane != first + count; lane++)
        part[lane - first] = whole[lane];
    return part;
}

template <int count, typename Lane, int length> vector<Lane, count> slice(vector<Lane, length> whole)
{
    return (vector<Lane, count>)whole;
}
} // namespace hlsl
#endif
