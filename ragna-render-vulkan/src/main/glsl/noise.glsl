// Hashes and value noise.

#include "frame.glsl"

// Patterns tied to the world repeat after 2^20 voxels, which is 16,384 m.
const int WORLD_PERIOD_BITS = 20;

// Two values from -1 to 1.
vec2 hashPair(ivec3 cell) {
    uvec3 spread = uvec3(cell) * uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);
    uint h = spread.x + spread.y + spread.z + 0x27D4EB2Fu;
    h = (h ^ (h >> 15)) * 0x2C1B3C6Du;
    h = (h ^ (h >> 13)) * 0x297A2D39u;
    return vec2(ivec2(h, h * 0x632BE5ABu ^ (h << 19))) * exp2(-31.0);
}

float hash(ivec3 cell) {
    return hashPair(cell).x;
}

// The noise between the four corners of a square, then its two slopes.
vec3 latticeNoise(ivec3 cell, vec2 fraction, int mask) {
    float a = hash(cell & mask);
    float b = hash((cell + ivec3(1, 0, 0)) & mask);
    float c = hash((cell + ivec3(0, 0, 1)) & mask);
    float d = hash((cell + ivec3(1, 0, 1)) & mask);
    vec2 t = fraction * fraction * (3.0 - 2.0 * fraction);
    vec2 slope = vec2(mix(b - a, d - c, t.y), mix(c - a, d - b, t.x));
    return vec3(mix(mix(a, b, t.x), mix(c, d, t.x), t.y),
            6.0 * fraction * (1.0 - fraction) * slope);
}

vec3 planeNoise(vec2 place) {
    ivec2 cell = ivec2(floor(place));
    return latticeNoise(ivec3(cell.x, 0, cell.y), fract(place), -1);
}

// The random values of the cube of 2^bits voxels that holds a voxel.
vec2 cubeHash(ivec3 voxel, int bits) {
    return hashPair(((voxel & ((1 << WORLD_PERIOD_BITS) - 1)) >> bits) + 977 * bits);
}

struct Noise {
    vec2 value; // Two that are unrelated.
    vec3 slope; // Of the first, across one step of the lattice.
};

// Smooth noise with a lattice of 2^bits voxels, and half that upwards, as rock lies in beds.
Noise worldNoise(ivec3 voxel, int bits) {
    // Integer shears turn the lattice off the axes.
    ivec3 turned = ivec3(voxel.x + (voxel.z >> 1), 2 * voxel.y + (voxel.x >> 1),
            voxel.z - (voxel.x >> 1)) + bits * 7919;
    ivec3 cell = turned >> bits;
    vec3 fraction = vec3(turned & ((1 << bits) - 1)) / float(1 << bits);
    vec3 t = fraction * fraction * (3.0 - 2.0 * fraction);
    int mask = (1 << (WORLD_PERIOD_BITS - 1 - bits)) - 1;
    Noise sum = Noise(vec2(0), vec3(0));
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        vec2 value = hashPair((cell + corner) & mask);
        vec3 weight = mix(1.0 - t, t, bvec3(corner));
        sum.value += value * (weight.x * weight.y * weight.z);
        sum.slope += value.x * vec3(2 * corner - 1) * weight.yzx * weight.zxy;
    }
    sum.slope *= 6.0 * fraction * (1.0 - fraction);
    return sum;
}
