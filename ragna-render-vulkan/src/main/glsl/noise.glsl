// Hashes and value noise.

#include "frame.glsl"

// Patterns tied to the world repeat after 2^20 voxels, which is 16,384 m.
const int WORLD_PERIOD_BITS = 20;

// From -1 to 1.
float hash(ivec3 cell) {
    uvec3 spread = uvec3(cell) * uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);
    uint h = spread.x + spread.y + spread.z + 0x27D4EB2Fu;
    h = (h ^ (h >> 15)) * 0x2C1B3C6Du;
    h = (h ^ (h >> 13)) * 0x297A2D39u;
    return float(int(h)) * exp2(-31.0);
}

// The noise between the four corners of a square, then its two slopes.
vec3 latticeNoise(ivec3 cell, vec2 fraction, int mask) {
    float a = hash(cell & mask);
    float b = hash((cell + ivec3(1, 0, 0)) & mask);
    float c = hash((cell + ivec3(0, 0, 1)) & mask);
    float d = hash((cell + ivec3(1, 0, 1)) & mask);
    vec2 t = fraction * fraction * (3.0 - 2.0 * fraction);
    vec2 slope = vec2(mix(b - a, d - c, t.y), mix(c - a, d - b, t.x));
    return vec3(mix(mix(a, b, t.x), mix(c, d, t.x), t.y), 6.0 * fraction * (1.0 - fraction) * slope);
}

vec3 planeNoise(vec2 place) {
    ivec2 cell = ivec2(floor(place));
    return latticeNoise(ivec3(cell.x, 0, cell.y), fract(place), -1);
}

// The random value of a voxel.
float voxelHash(ivec3 voxel) {
    return hash(voxel & ((1 << WORLD_PERIOD_BITS) - 1));
}

// Smooth noise with a lattice of 2^bits voxels. Integer shears turn the lattice off the axes.
float worldNoise(ivec3 voxel, int bits) {
    ivec3 turned = ivec3(voxel.x + (voxel.z >> 1), 2 * voxel.y, voxel.z - (voxel.x >> 1));
    turned += bits * 7919;
    ivec3 cell = turned >> bits;
    vec3 fraction = vec3(turned & ((1 << bits) - 1)) / float(1 << bits);
    int mask = (1 << (WORLD_PERIOD_BITS - 1 - bits)) - 1;
    float below = latticeNoise(cell, fraction.xz, mask).x;
    float above = latticeNoise(cell + ivec3(0, 1, 0), fraction.xz, mask).x;
    return mix(below, above, smoothstep(0.0, 1.0, fraction.y));
}

ivec3 voxelAt(vec3 position) {
    return frame.cameraVoxel + ivec3(floor(position + frame.cameraFraction));
}
