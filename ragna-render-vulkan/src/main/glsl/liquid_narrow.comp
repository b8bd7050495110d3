// Moving liquids, on a device without 64-bit atomics.

#include "insert_narrow.glsl"
#include "liquid.glsl"
