// The depth pyramid: the furthest depth within squares of 8, 16, 32 and more pixels.

#include "frame.glsl"

layout(std430, binding = BINDING_PYRAMID) buffer Pyramid {
    float pyramid[];
};

ivec2 pyramidSize(int level) {
    return ((frame.size - 1) >> (DRAW_PYRAMID_SHIFT + level)) + 1;
}

int pyramidIndex(ivec2 square, int level) {
    ivec2 base = pyramidSize(0);
    return (level * base.y + square.y) * base.x + square.x;
}
