// The rasteriser, on a device with 64-bit atomics.

#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require

#include "raster.glsl"

layout(buffer_reference, std430, buffer_reference_align = 8) buffer WideLayers {
    uint64_t words[];
};

void plot(uint index, uvec2 word) {
    atomicMax(WideLayers(frame.layers).words[index], packUint2x32(word));
}

void insert(ivec2 pixel, uvec2 word) {
    uint64_t comes = packUint2x32(word);
    uint64_t had = atomicMax(WideLayers(frame.layers).words[layerIndex(pixel, TRANSLUCENT)], comes);
    for (uint deeper = 0u; deeper < TRANSLUCENT_PASS_LAYERS - 1 && had != 0ul
            && (had >> 32) != (comes >> 32); deeper++) {
        comes = min(had, comes);
        had = atomicMax(WideLayers(frame.deepLayers).words[layerIndex(pixel, deeper)], comes);
    }
}
