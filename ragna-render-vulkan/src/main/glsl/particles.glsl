// What the shaders of particles share. ParticleTables.java and ParticlePass.java fill it. Lengths
// are voxels.

#include "frame.glsl"

// A particle lies at an offset from the voxel of its birth, so it is exact anywhere in the world.
struct Particle {
    ivec3 voxel;
    float age;
    vec3 offset;
    uint seed;
    vec3 velocity;
    float scale;
    uvec4 light; // Halves: from all sides, then 1 if it is known; from the sun.
};

// Its places up to `born` hold particles, and those from there to `taken` are to be filled.
struct Page {
    uint number;
    uint effect;
    uint born;
    uint taken;
    uint firstBirth;
    uint unused;
};

struct Effect {
    vec3 startColour;
    float opacity;
    vec3 endColour;
    float emission;
    vec3 wind;
    float turbulence;
    vec2 radii;
    vec2 speeds;
    float ball;
    float gravity;
    vec2 lives;
    float spreadCosine;
    float drag;
    float bounce;
    uint shape;
    uint collision;
};

// The particles of a page up to the place `end`, from an emitter that has come along a trail.
struct Birth {
    vec4 rotation;
    ivec3 voxel;
    uint end;
    vec3 fraction;
    float scale;
    vec3 trail; // From the emitter back to where it was.
    uint seed;
    float share; // How far along the trail place 0 was born,
    float step; // and how much further each next one.
    float seconds; // How long the trail took.
    float since; // How long ago it ended.
};

// A particle in the picture.
struct Sprite {
    vec2 centre;
    float z; // 0 if it is not in view.
    float radius; // In pixels.
    uint axis; // Halves: from a streak's middle to its end, or how a puff brightens across it.
    uint look; // The shape, and from bit 8 a seed.
    uvec2 colour; // Halves: the light of its middle, and how much that hides.
};

layout(buffer_reference, std430, buffer_reference_align = 16) buffer States {
    Particle at[];
};

layout(buffer_reference, std430, buffer_reference_align = 8) readonly buffer Pages {
    Page at[];
};

layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Effects {
    Effect at[];
};

layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Births {
    Birth at[];
};

layout(buffer_reference, std430, buffer_reference_align = 16) buffer Sprites {
    Sprite at[];
};

layout(buffer_reference, std430, buffer_reference_align = 8) buffer SortKeys {
    uvec2 at[];
};

layout(buffer_reference, std430, buffer_reference_align = 4) buffer Counters {
    uint at[];
};

// A line is a column of tiles, or after those a row. A sprite covers the tiles whose two lines both
// have its bit, so no list can overflow, and the bits come in the order of depth.
// As a storage buffer this would crash lavapipe, which reads zeros from it in divergent code.
layout(std140, binding = BINDING_PARTICLES) uniform Particles {
    uvec2 states;
    uvec2 pages;
    uvec2 effects;
    uvec2 births;
    uvec2 masks; // For each line, a bit for each sorted sprite.
    uvec2 batches; // For each line, a bit for each batch of those that is not empty.
    uvec2 buckets;
    uvec2 sprites;
    uvec2 sorted;
    uvec2 keys;
    uint columns;
    uint maskWords;
    float seconds; // Since the last frame.
} particles;

const uint PLACES = PARTICLE_PASS_PLACES;
const uint BUCKETS = PARTICLE_PASS_BUCKETS;

// The same number of buckets for each doubling of depth, up to 16 km.
uint bucketOf(float z) {
    const uint one = 0x3F800000u;
    return min((max(floatBitsToUint(z), one) - one) / ((20u << 23) / BUCKETS), BUCKETS - 1u);
}

// Half the size of the box around a sprite.
vec2 reachOf(Sprite sprite) {
    bool streak = (sprite.look & 0xFFu) == SHAPE_STREAK;
    return sprite.radius + (streak ? abs(unpackHalf2x16(sprite.axis)) : vec2(0));
}

uvec2 packHalves(vec4 v) {
    return uvec2(packHalf2x16(v.xy), packHalf2x16(v.zw));
}

vec4 unpackHalves(uvec2 words) {
    return vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y));
}
