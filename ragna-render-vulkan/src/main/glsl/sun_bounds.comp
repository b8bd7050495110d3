// Draws the box of each shown section into the frame's map, and clears the next frame's.

#include "pixel.glsl"
#include "sections.glsl"
#include "sun_bounds.glsl"
#include "volume.glsl"

void main() {
    const uint threads = GROUP_WIDTH * GROUP_HEIGHT;
    uint slot = gl_WorkGroupID.x * threads + gl_LocalInvocationIndex;
    for (uint i = slot; i < SUN_BOUNDS_TEXELS; i += gl_NumWorkGroups.x * threads) {
        SunBounds(frame.sunBounds).texels[SUN_BOUNDS_TEXELS - frame.sunBoundsStart + i] = 0u;
    }
    if (slot >= frame.sectionSlots || sections[slot].shownGroups == 0u) {
        return;
    }
    mat2x3 opaque = boundsOf(sections[slot].occupancy);
    mat2x3 clear = boundsOf(clearTreeOf(sections[slot].occupancy));
    mat2x3 cells = mat2x3(min(opaque[0], clear[0]), max(opaque[1], clear[1]))
            * float(1 << sectionLevel(slot));
    mat3 axes = sunAxes();
    vec3 middle = (fromCamera(sections[slot].corner) + 0.5 * (cells[0] + cells[1])) * axes;
    vec3 extent = 0.5 * (cells[1] - cells[0]) * mat3(abs(axes[0]), abs(axes[1]), abs(axes[2])) + 2.0;
    // A ray is looked up where it passes the camera, and strays from there on.
    extent.xy += SUN_BOUNDS_SPREAD * (abs(middle.z) + extent.z);
    ivec2 low = sunTexelAt(middle.xy - extent.xy);
    ivec2 high = sunTexelAt(middle.xy + extent.xy);
    uint bound = uint(clamp(middle.z + extent.z + SUN_BOUNDS_BIAS, 0.0, 4e9));
    for (int y = low.y; y <= high.y; y++) {
        for (int x = low.x; x <= high.x; x++) {
            atomicMax(SunBounds(frame.sunBounds).texels[indexOfSunTexel(ivec2(x, y))], bound);
        }
    }
}
