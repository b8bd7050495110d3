// A slope of voxels too small to see is lit as a smooth one, but it is a flight of stairs. That
// sends less light back, and least to an eye that sees other faces than the light does.

#include "material.glsl"

// What the stairs return of light from one direction, as a share of what the smooth slope would.
vec3 stairsShare(Surface surface, vec3 slope, vec3 view, vec3 towardsLight) {
    vec4 turn = isObject(surface) ? instances[instanceOf(surface)].rotation : vec4(0, 0, 0, 1);
    slope = unrotate(turn, slope);
    vec3 seen = max(-unrotate(turn, view) * slope, 0.0);
    vec3 facing = max(unrotate(turn, towardsLight) * sign(slope), 0.0);
    float first = dot(seen, facing) / (dot(seen, vec3(1)) * dot(abs(slope), facing) + 1e-6);
    // The rest goes to and fro between the steps, and some of it finds its way out.
    float open = 1.0 / dot(abs(slope), vec3(1));
    vec3 trapped = materialOf(surface).colour * (1.0 - open);
    return mix(min(first + trapped * open / (1.0 - trapped), 2.0), vec3(1), distinctness(surface));
}
