// The two visibility layers, opaque and translucent. A pixel is 64 bits, of which the greatest
// wins: from the top, 28 bits of depth, 17 of origin, 3 of face and 16 of id. An origin is a
// terrain section's detail, or FIRST_INSTANCE plus an instance. A translucent face that loses
// goes on to the deeper layers, which sheets.glsl reads.

#include "frame.glsl"

layout(buffer_reference, std430, buffer_reference_align = 8) buffer Layers {
    uvec2 words[];
};

const uint OPAQUE = 0u;
const uint TRANSLUCENT = 1u;
const uint FIRST_INSTANCE = 2u * TABLE_REFINABLE;

// The faces of moving liquid: the top of a body of it, and a sheet in the air. See flow.glsl.
const uint FLOWING = 6u;
const uint FALLING = 7u;

// Depths need only the 32 exponents up to 1, so they lose no bit.
const uint LOWEST_DEPTH_BITS = 96u << 23;
const float LOWEST_DEPTH = 1e-9;

struct Surface {
    float depth; // 0 for the sky.
    uint id;
    uint face;
    uint origin;
};

uint layerIndex(ivec2 pixel, uint layer) {
    return (layer * uint(frame.size.y) + uint(pixel.y)) * uint(frame.size.x) + uint(pixel.x);
}

uint guideIndex(ivec2 pixel) {
    return frame.guideStart + uint(pixel.y) * uint(frame.pictureSize.x) + uint(pixel.x);
}

uvec2 packTag(uint origin, uint face, uint id) {
    return uvec2((origin << 19) | (face << 16) | id, origin >> 13);
}

uint originOf(uvec2 word) {
    return (word.x >> 19) | ((word.y & 15u) << 13);
}

uint packDepth(float depth) {
    return (floatBitsToUint(depth) - LOWEST_DEPTH_BITS) << 4;
}

float unpackDepth(uint word) {
    return word == 0u ? 0.0 : uintBitsToFloat((word >> 4) + LOWEST_DEPTH_BITS);
}

// Moving liquid counts as the top of the terrain's finest cells. flow.glsl knows more of it.
Surface unpackSurface(uvec2 word) {
    uint face = (word.x >> 16) & 7u;
    return Surface(unpackDepth(word.y), word.x & 0xFFFFu, face < FLOWING ? face : 2u,
            face < FLOWING ? originOf(word) : 0u);
}

Surface surfaceAt(ivec2 pixel, uint layer) {
    return unpackSurface(Layers(frame.layers).words[layerIndex(pixel, layer)]);
}

// The opaque face at one of the picture's pixels, if there is a guide.
Surface guideAt(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), frame.pictureSize - 1);
    return unpackSurface(Layers(frame.layers).words[guideIndex(pixel)]);
}

vec3 guidePositionAt(ivec2 pixel, float depth) {
    vec2 offset = (vec2(pixel) - frame.guideCentre) * frame.detailAngle;
    return (frame.forward + frame.right * offset.x - frame.up * offset.y)
            * (NEAR / max(depth, LOWEST_DEPTH));
}

// The opaque layer's; 0 for the sky, and beyond the picture's edge.
float depthAt(ivec2 pixel) {
    uint index = layerIndex(clamp(pixel, ivec2(0), frame.size - 1), OPAQUE);
    return inPicture(pixel) ? unpackDepth(Layers(frame.layers).words[index].y) : 0.0;
}

// The sky comes out very far away, but finite.
vec3 positionAt(ivec2 pixel, float depth) {
    return rayAt(pixel) * (NEAR / max(depth, LOWEST_DEPTH));
}
