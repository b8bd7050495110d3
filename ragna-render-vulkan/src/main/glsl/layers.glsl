// Reads what the geometry pass drew.

#include "frame.glsl"
#include "surface.glsl"

layout(binding = BINDING_OPAQUE_SURFACE) uniform usampler2D opaqueSurface;
layout(binding = BINDING_OPAQUE_DEPTH) uniform sampler2D opaqueDepth;
layout(binding = BINDING_TRANSLUCENT_SURFACE) uniform usampler2D translucentSurface;
layout(binding = BINDING_TRANSLUCENT_DEPTH) uniform sampler2D translucentDepth;

// 0 for the sky, and beyond the picture's edge.
float depthAt(ivec2 pixel) {
    float depth = texelFetch(opaqueDepth, clamp(pixel, ivec2(0), frame.size - 1), 0).x;
    return inPicture(pixel) ? depth : 0.0;
}

// The sky comes out very far away, but finite.
vec3 positionAt(ivec2 pixel, float depth) {
    return rayAt(pixel) * (NEAR / max(depth, 1e-12));
}

// Octahedral, with +Y in the middle.
vec2 packNormal(vec3 normal) {
    vec3 n = normal / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    return n.y >= 0.0 ? n.xz : (1.0 - abs(n.zx)) * (step(0.0, n.xz) * 2.0 - 1.0);
}

vec3 unpackNormal(vec2 code) {
    vec3 n = vec3(code.x, 1.0 - abs(code.x) - abs(code.y), code.y);
    n.xz -= max(-n.y, 0.0) * (step(0.0, n.xz) * 2.0 - 1.0);
    return normalize(n);
}

// 0 for cells small enough to be a level of detail of some slope, and 1 for cells so large that
// they are meant as blocks.
float blockiness(float cell, float depth) {
    float pixels = cell * depth / (NEAR * frame.pixelAngle);
    return smoothstep(2.0, 5.0, pixels / frame.cellPixels);
}
