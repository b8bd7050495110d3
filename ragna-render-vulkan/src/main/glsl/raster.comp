// The rasteriser, on a device with 64-bit atomics.

#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require

#include "raster.glsl"
#include "insert.glsl"

void plot(uint index, uvec2 word) {
    atomicMax(WideLayers(frame.layers).words[index], packUint2x32(word));
}
