// The tiles in which a liquid moves, and its voxels are out of date. LiquidMesh.java has the layout.

#include "hulls.glsl"
#include "visibility.glsl"

// The table of tiles, and after it the quads.
layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer LiquidMesh {
    ivec4 words[];
};

bool isMovingAt(vec3 position, uint id) {
    ivec3 voxel = frame.cameraVoxel + ivec3(floor(position + frame.cameraFraction));
    ivec2 tile = voxel.xz >> LIQUID_PASS_TILE_LEVEL;
    for (uint slot = uint(tile.x + LIQUID_PASS_ROW_SLOTS * tile.y);; slot++) {
        ivec4 entry = LiquidMesh(frame.liquidMesh).words[slot & (frame.liquidSlots - 1u)];
        if (entry.w == 0 || (entry.xy == tile && uint(entry.w & 0xFFFF) == id)) {
            return uint(voxel.y - entry.z) < uint(entry.w >> 16);
        }
    }
}

// Whether a terrain's face lies in a hull, or gives way to the mesh of moving liquid, as it does
// with that on any side.
bool isLeftOut(Surface surface, ivec2 pixel) {
    if ((frame.liquidSlots | frame.hullCount) == 0u || surface.origin >= FIRST_INSTANCE) {
        return false;
    }
    vec3 position = positionAt(pixel, surface.depth);
    vec3 across = 0.5 * vec3(equal(uvec3(surface.face >> 1), uvec3(0, 1, 2)));
    return isInHull(position) || (frame.liquidSlots != 0u
            && (isMovingAt(position - across, surface.id)
                    || (across.y == 0.0 && isMovingAt(position + across, surface.id))));
}
