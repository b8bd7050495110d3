// The rasteriser, on a device without 64-bit atomics. It draws everything twice, for the same
// result: first the upper words, and then the lower word of each quad whose upper word has won.

#include "raster.glsl"
#include "insert_narrow.glsl"

void plot(uint index, uvec2 word) {
    uint lower = 2u * index;
    if (run.mode < DRAW_CLUSTER_LISTS) {
        atomicMax(NarrowLayers(frame.layers).words[lower + 1u], word.y);
    } else if (NarrowLayers(frame.layers).words[lower + 1u] == word.y) {
        atomicMax(NarrowLayers(frame.layers).words[lower], word.x);
    }
}
