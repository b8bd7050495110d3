// A coarse, conservative shadow map of the terrain's sections. A texel holds how far towards the sun
// any of their boxes reaches, so a ray to the sun may stop there. Texels grow with their distance
// from the camera's own line to the sun.

#include "frame.glsl"

layout(buffer_reference, std430, buffer_reference_align = 4) buffer SunBounds {
    uint texels[];
};

// Three times the real sun's, for softer shadows.
const float SUN_RADIUS = 0.016;

// The map holds for rays that stray from the sun's middle by up to this slope.
const float SUN_BOUNDS_SPREAD = 1.1 * SUN_RADIUS;

// Added to a distance in voxels, so that a texel of 0 lies behind everything.
const float SUN_BOUNDS_BIAS = float(1 << 22);

const int SUN_BOUNDS_EDGE = SUN_BOUNDS_PASS_EDGE;
const uint SUN_BOUNDS_TEXELS = SUN_BOUNDS_EDGE * SUN_BOUNDS_EDGE;

// Finer texels save hardly any more steps, and take many times longer to draw.
const float SUN_EVEN_VOXELS = 512.0;
const float SUN_TEXELS_AN_OCTAVE = 2.0;

// Two axes across the light, and the one towards it.
mat3 sunAxes() {
    vec2 heading = abs(frame.key.x) + abs(frame.key.z) < 1e-6 ? vec2(1, 0) : normalize(frame.key.xz);
    vec3 across = vec3(-heading.y, 0, heading.x);
    return mat3(across, cross(across, frame.key), frame.key);
}

ivec2 sunTexelAt(vec2 place) {
    vec2 octaves = log2(1.0 + abs(place) / SUN_EVEN_VOXELS) * sign(place);
    return ivec2(clamp(0.5 * SUN_BOUNDS_EDGE + SUN_TEXELS_AN_OCTAVE * octaves, 0.0,
            SUN_BOUNDS_EDGE - 1));
}

uint indexOfSunTexel(ivec2 texel) {
    return frame.sunBoundsStart + uint(texel.y * SUN_BOUNDS_EDGE + texel.x);
}

// How far a ray goes before it has left all terrain behind, if it is one to the sun.
float sunBoundOf(vec3 start, vec3 direction) {
    vec3 from = start * sunAxes();
    vec3 way = direction * sunAxes();
    if (length(way.xy) >= SUN_BOUNDS_SPREAD * way.z) {
        return 1e30;
    }
    ivec2 texel = sunTexelAt(from.xy - way.xy * (from.z / way.z));
    uint bound = SunBounds(frame.sunBounds).texels[indexOfSunTexel(texel)];
    return (float(bound) - SUN_BOUNDS_BIAS - from.z) / way.z;
}
