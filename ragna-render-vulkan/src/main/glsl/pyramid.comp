// Makes the level `run.stage` of the depth pyramid.

#include "pixel.glsl"
#include "pyramid.glsl"
#include "visibility.glsl"

void main() {
    ivec2 square = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(square, pyramidSize(run.stage)))) {
        return;
    }
    const int edge = 1 << DRAW_PYRAMID_SHIFT;
    float furthest = 1.0;
    for (int i = 0; run.stage == 0 && i < edge * edge; i++) {
        ivec2 pixel = square * edge + ivec2(i % edge, i / edge);
        furthest = min(furthest, depthAt(min(pixel, frame.size - 1)));
    }
    for (int i = 0; run.stage > 0 && i < 4; i++) {
        ivec2 part = min(2 * square + ivec2(i & 1, i >> 1), pyramidSize(run.stage - 1) - 1);
        furthest = min(furthest, pyramid[pyramidIndex(part, run.stage - 1)]);
    }
    pyramid[pyramidIndex(square, run.stage)] = furthest;
}
