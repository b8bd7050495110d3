// Sends one ray from each pixel to a point of the sun or the moon.

#include "pixel.glsl"
#include "surface.glsl"
#include "trace.glsl"

layout(binding = BINDING_RELIEF) uniform sampler2D relief;

// The share of the light that gets through, and for the rest, how far the shadow's edge may be
// blurred.
layout(binding = BINDING_SHADOW_OUT, rgba8) uniform writeonly image2D shadow;

// Three times the real sun's, for softer shadows.
const float SUN_RADIUS = 0.016;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) {
        return;
    }
    Surface surface = surfaceAt(pixel, OPAQUE);
    vec3 slope = unpackNormal(texelFetch(relief, pixel, 0).xy);
    vec4 result = vec4(0);
    if (surface.depth > 0.0 && (materialOf(surface).leafy
            || max(dot(slope, frame.key) + 0.2, dot(normalOf(surface), frame.key)) > 0.0)) {
        vec3 start = liftOff(surface, positionAt(pixel, surface.depth), slope);
        vec3 direction = normalize(frame.key + SUN_RADIUS * onSphere(dither(pixel)));
        Hit hit = traceShadow(start, direction, HORIZON, LOW ? 160 : 320);
        float penumbraPixels = hit.distance * SUN_RADIUS / pixelSizeOf(surface);
        result = vec4(hit.through, saturate(penumbraPixels / 3.0) * (1.0 - least(hit.through)));
    }
    imageStore(shadow, pixel, result);
}
