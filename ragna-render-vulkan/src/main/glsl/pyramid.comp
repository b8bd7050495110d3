// Makes the level `run.stage` of the depth pyramid, and the next ones that lie within a work group.

#include "pixel.glsl"
#include "pyramid.glsl"
#include "visibility.glsl"

shared float depths[GROUP_WIDTH * GROUP_HEIGHT];

float furthestIn(ivec2 square) {
    const int edge = 1 << DRAW_PYRAMID_SHIFT;
    float furthest = 1.0;
    if (run.stage == 0) {
        for (int i = 0; i < edge * edge; i++) {
            ivec2 pixel = min(square * edge + ivec2(i % edge, i / edge), frame.size - 1);
            furthest = min(furthest, surfaceAt(pixel, OPAQUE).depth);
        }
    } else {
        for (int i = 0; i < 4; i++) {
            ivec2 part = min(2 * square + ivec2(i & 1, i >> 1), pyramidSize(run.stage - 1) - 1);
            furthest = min(furthest, pyramid[pyramidIndex(part, run.stage - 1)]);
        }
    }
    return furthest;
}

void main() {
    ivec2 square = ivec2(gl_GlobalInvocationID.xy);
    bool inside = all(lessThan(square, pyramidSize(run.stage)));
    float furthest = inside ? furthestIn(square) : 1.0;
    uint own = gl_LocalInvocationIndex;
    for (int up = 0; up < min(DRAW_PYRAMID_LEVELS_A_RUN, DRAW_PYRAMID_LEVELS - run.stage); up++) {
        uint span = 1u << up;
        if (((square.x | square.y) & (span - 1u)) == 0u) {
            for (uint i = 1u; up > 0 && i < 4u; i++) {
                furthest = min(furthest, depths[own + span / 2u * ((i & 1u) + i / 2u * GROUP_WIDTH)]);
            }
            depths[own] = furthest;
            if (inside) {
                pyramid[pyramidIndex(square >> up, run.stage + up)] = furthest;
            }
        }
        barrier();
    }
}
