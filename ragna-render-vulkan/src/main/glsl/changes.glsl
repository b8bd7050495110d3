// Where edits and switched lamps have just changed the light, as LightChanges.java notes it.

#include "frame.glsl"

layout(buffer_reference, std430, buffer_reference_align = 4) readonly buffer Changes {
    uint times[];
};

bool isChanging(vec3 position) {
    if (frame.changing == 0u) {
        return false;
    }
    ivec3 slices = ((frame.cameraVoxel + ivec3(position)) >> CHANGES_SLICE_SHIFT)
            & (CHANGES_SLICES - 1);
    Changes changes = Changes(frame.changes);
    return (changes.times[slices.x] & changes.times[CHANGES_SLICES + slices.y]
            & changes.times[2 * CHANGES_SLICES + slices.z]) != 0u;
}
