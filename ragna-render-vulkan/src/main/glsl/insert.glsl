// The translucent layers, on a device with 64-bit atomics.

#include "visibility.glsl"

layout(buffer_reference, std430, buffer_reference_align = 8) buffer WideLayers {
    uint64_t words[];
};

// Sorts a face into a pixel's translucent layers. Each keeps the nearer of what it has and what
// comes, and hands the other on, so the order of drawing makes no difference.
void insert(ivec2 pixel, uvec2 word) {
    uint64_t comes = packUint2x32(word);
    uint64_t had = atomicMax(WideLayers(frame.layers).words[layerIndex(pixel, TRANSLUCENT)], comes);
    for (uint deeper = 0u; deeper < TRANSLUCENT_PASS_LAYERS - 1 && had != 0ul
            && (had >> 32) != (comes >> 32); deeper++) {
        comes = min(had, comes);
        had = atomicMax(WideLayers(frame.deepLayers).words[layerIndex(pixel, deeper)], comes);
    }
}
