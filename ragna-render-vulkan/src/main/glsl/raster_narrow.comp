// The rasteriser, on a device without 64-bit atomics. It draws everything twice, for the same
// result: first the upper words, and then the lower word of each quad whose upper word has won.

#include "raster.glsl"

void plot(uint index, uvec2 word) {
    if (run.mode < DRAW_CLUSTER_LISTS) {
        atomicMax(Layers(frame.layers).words[index].y, word.y);
    } else if (Layers(frame.layers).words[index].y == word.y) {
        atomicMax(Layers(frame.layers).words[index].x, word.x);
    }
}
