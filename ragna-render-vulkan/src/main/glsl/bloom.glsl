// The bloom's levels, each half the size of the one before, lie one above the other in one image.

#include "frame.glsl"

layout(binding = BINDING_BLOOM) uniform sampler2D bloom;

ivec2 bloomSize(int level) {
    return ((frame.pictureSize - 1) >> (level + 1)) + 1;
}

// Each level has a row to spare, for the rounding of its size.
int bloomRow(int level) {
    return frame.pictureSize.y - (frame.pictureSize.y >> level) + level;
}

// `place` is in texels of the level.
vec3 bloomAt(vec2 place, int level) {
    place = clamp(place, vec2(0.5), vec2(bloomSize(level)) - 0.5) + vec2(0, bloomRow(level));
    return textureLod(bloom, place / vec2(textureSize(bloom, 0)), 0.0).rgb;
}
