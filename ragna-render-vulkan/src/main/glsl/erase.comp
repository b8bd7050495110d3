// Empties the layers wherever an opaque face would be drawn, so that it then wins at any depth.

#include "raster.glsl"

void plot(uint index, uvec2 word) {
    Layers(frame.layers).words[index] = uvec2(0);
    Layers(frame.layers).words[index + TRANSLUCENT * grid.layerWords] = uvec2(0);
    for (uint deeper = 0u; !grid.guide && deeper < TRANSLUCENT_PASS_LAYERS - 1; deeper++) {
        Layers(frame.deepLayers).words[index + deeper * grid.layerWords] = uvec2(0);
    }
}

void insert(ivec2 pixel, uvec2 word) {}
