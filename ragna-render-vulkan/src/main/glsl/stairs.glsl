// A slope of voxels too small to see is lit as a smooth one, but it is a flight of stairs, and sends
// less light back. All vectors here are along the axes of the voxels.

#include "frame.glsl"

// The share of what a smooth slope of this colour would send back that finds its way out.
vec3 stairsEscape(vec3 slope, vec3 colour) {
    float open = 1.0 / dot(abs(slope), vec3(1));
    return open / (1.0 - colour * (1.0 - open));
}

// The same for light from one direction, of which the eye sees most when it looks along with it.
vec3 stairsReturn(vec3 slope, vec3 colour, vec3 view, vec3 towardsLight) {
    vec3 seen = max(-view * slope, 0.0);
    vec3 facing = max(towardsLight * sign(slope), 0.0);
    float first = dot(seen, facing) / (dot(seen, vec3(1)) * dot(abs(slope), facing) + 1e-6);
    return first + colour * (1.0 - 1.0 / dot(abs(slope), vec3(1))) * stairsEscape(slope, colour);
}
