// The translucent layers, on a device without 64-bit atomics. `run.mode` says which word is drawn.

#include "visibility.glsl"

// Plain words, as Metal cannot take the address of a vector's component for an atomic.
layout(buffer_reference, std430, buffer_reference_align = 8) buffer NarrowLayers {
    uint words[];
};

void insert(ivec2 pixel, uvec2 word) {
    for (uint layer = 0u; layer < TRANSLUCENT_PASS_LAYERS && word.y != 0u; layer++) {
        NarrowLayers layers = NarrowLayers(layer == 0u ? frame.layers : frame.deepLayers);
        uint lower = 2u * layerIndex(pixel, layer == 0u ? TRANSLUCENT : layer - 1u);
        if (run.mode < DRAW_CLUSTER_LISTS) {
            uint had = atomicMax(layers.words[lower + 1u], word.y);
            word.y = had == word.y ? 0u : min(had, word.y);
        } else if (layers.words[lower + 1u] == word.y) {
            atomicMax(layers.words[lower], word.x);
            word.y = 0u;
        }
    }
}
