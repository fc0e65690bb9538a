#include "dxil/program/flags.h"

#include "support/vec.h"

uint64_t feature_bits(uint64_t flags)
{
    static const struct {
        enum flag flag;
        uint64_t bit;
    } features[] = {
        {DOUBLES, 0x1},
        {UAVS_AT_EVERY_STAGE, 0x4},
        {MANY_UAVS, 0x8},
        {DOUBLE_EXTENSIONS, 0x20},
        {TILED_RESOURCES, 0x100},
        {MORE_LOAD_FORMATS, 0x800},
        {ROVS, 0x1000},
        {WAVE_OPERATIONS, 0x4000},
        {INT_64, 0x8000},
        {INNER_COVERAGE, 0x400},
        {STENCIL_REFERENCE, 0x200},
        {BARYCENTRICS, 0x20000},
        {COMPARED_GRADIENTS, 0x80000000},
        {DRAW_PARAMETERS, 0x100000000},
        {TYPED_ATOMIC_64, 0x400000},
        {GROUPSHARED_ATOMIC_64, 0x800000},
        {MESH_DERIVATIVES, 0x1000000},
        {WRITABLE_MSAA, 0x40000000},
        {ADVANCED_TEXTURES, 0x20000000},
        {LAYER_FROM_ANY_STAGE, 0x2000},
    };
    enum { MINIMUM_PRECISION = 0x10, NATIVE_16_BITS = 0x40000 };
    uint64_t bits = flags >> NATIVE_LOW_PRECISION & 1 ? NATIVE_16_BITS : MINIMUM_PRECISION;
    bits *= flags >> LOW_PRECISION & 1;
    EACH_ROW (feature, features)
        bits |= flags >> feature->flag & 1 ? feature->bit : 0;
    return bits;
}
