// Moving liquids, on a device with 64-bit atomics.

#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require

#include "insert.glsl"
#include "liquid.glsl"
