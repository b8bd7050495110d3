// Sends one ray from each pixel to a point of the sun or the moon.

#include "pixel.glsl"
#include "surface.glsl"
#include "trace.glsl"

layout(binding = BINDING_RELIEF) uniform sampler2D relief;

// Whether the light gets through, and if not, how far the shadow's edge may be blurred.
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
    vec2 result = vec2(0);
    if (surface.depth > 0.0
            && max(dot(slope, frame.key) + 0.2, dot(normalOf(surface), frame.key)) > 0.0) {
        vec3 start = liftOff(surface, positionAt(pixel, surface.depth), slope);
        vec3 direction = normalize(frame.key + SUN_RADIUS * onSphere(dither(pixel)));
        Hit hit = trace(start, direction, HORIZON, LOW ? 160 : 320, true);
        float penumbraPixels = hit.distance * SUN_RADIUS / pixelSizeOf(surface);
        result = hit.found ? vec2(0, saturate(penumbraPixels / 3.0)) : vec2(1, 0);
    }
    imageStore(shadow, pixel, vec4(result, 0, 0));
}
