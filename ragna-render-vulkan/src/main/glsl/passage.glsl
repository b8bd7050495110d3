// What translucent cells and foliage do to the light that shines through them.

#include "material.glsl"

// The share of light that gets through a stretch of a material. A ray crosses one piece of it in
// several stretches, and is `entering` in the first.
vec3 passedBy(Material material, float voxels, bool entering) {
    if (material.kind == KIND_TRANSLUCENT) {
        return entering ? mix(material.colour, vec3(1), 0.1) : vec3(1);
    }
    return vec3(material.kind == KIND_LIQUID);
}
