// What the two steps of temporal upscaling share. Colours are compressed, so that one bright
// sample cannot outweigh the others.
#include "history.glsl"
#include "outline.glsl"
#include "pixel.glsl"
#include "texture.glsl"

layout(binding = BINDING_COMPOSITE) uniform sampler2D composite;

// A sample lies beside the pixel that it joins, and would blur it. So it is first corrected by this
// share of how the history differs between the two places. At 1 edges would ring.
const float KEPT_DETAIL = 0.45;

// Luma and two chromas.
vec3 encode(vec3 colour) {
    colour /= 1.0 + greatest(colour);
    return colour * mat3(0.25, 0.5, 0.25, 0.5, 0, -0.5, -0.25, 0.5, -0.25);
}

vec3 decode(vec3 code) {
    vec3 colour = max(code.x + vec3(code.y - code.z, code.z, -code.y - code.z), 0.0);
    return colour / max(1.0 - greatest(colour), 1e-3);
}

// Drawn pixels across one of the picture's.
float renderScale() {
    return float(frame.size.y) / float(frame.pictureSize.y);
}

// `place` is in the picture's pixels.
vec4 historyAt(vec2 place) {
    vec4 value = textureLod(history, place / vec2(frame.pictureSize), 0.0);
    return vec4(encode(value.rgb), value.a);
}

bool isGuided() {
    return !LOW && frame.guideStart != 0u;
}

// The part of a surface's colour that is too fine for the drawn pixels. It is never 0.
vec3 albedoOf(Surface surface, vec3 position) {
    Material material = materialOf(surface);
    material.colour = colourAt(material, surface, position);
    vec2 grain = grainOf(voxelOf(surface, position), detailSizeOf(surface) / scaleOf(surface));
    return variedColour(material, grain, vec2(0)) + 0.01;
}
