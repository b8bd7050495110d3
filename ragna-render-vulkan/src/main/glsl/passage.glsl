// What translucent cells and foliage do to the light that shines through them.

#include "material.glsl"

// The share of light that one pane passes, however thick it is.
vec3 paneTint(Material glass) {
    return mix(glass.colour, vec3(1), 0.1);
}

// The share of light that gets through a stretch of a material. A ray crosses one piece of it in
// several stretches, and is `entering` in the first.
vec3 passedBy(Material material, float voxels, bool entering) {
    if (material.kind == KIND_TRANSLUCENT) {
        return entering ? paneTint(material) : vec3(1);
    }
    if (material.leafy) {
        vec3 hue = material.colour / (greatest(material.colour) + 1e-4);
        return (entering ? 0.4 + 0.3 * hue : vec3(1)) * exp(-voxels * METRES * (LOW ? 8.0 - 2.0 * hue : 5.0 - 1.2 * hue));
    }
    return vec3(material.kind == KIND_LIQUID);
}
