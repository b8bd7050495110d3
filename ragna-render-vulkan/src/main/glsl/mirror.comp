// Adds what glossy opaque faces mirror of the world.

#include "lighting.glsl"
#include "mirror.glsl"

layout(binding = BINDING_RADIANCE) uniform sampler2D radiance;
layout(binding = BINDING_RADIANCE_OUT, rgba16f) uniform writeonly image2D radianceOut;

// What a ray sees at its hit. Where the last frame showed the place, that has more detail.
vec3 mirroredAt(Hit hit, vec3 position, vec2 random, vec3 unknown) {
    vec4 known = recall(position, hit.normal);
    if (known.a > 0.0) {
        return known.rgb;
    }
    Receiver place = receiverOf(hit, position);
    Incident incident = incidentAt(patchOf(hit, place.position), place,
            dot(hit.normal, frame.key) > 0.0, random);
    return radianceOf(materialAt(materialIndexOf(hit)), place, incident, unknown);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    Surface surface = surfaceAt(min(pixel, frame.size - 1), OPAQUE);
    if (!inPicture(pixel) || !isMirror(surface)) {
        return;
    }
    Mirror mirror = loadMirror(pixel);
    float spread = square(materialOf(surface).roughness);
    vec3 start = liftOff(surface, positionAt(pixel, surface.depth), mirror.slope);
    vec3 direction = normalize(mirror.direction + spread * onSphere(dither(pixel)));
    Hit hit = traceTinted(start, direction, HORIZON, 160);
    vec3 seen = hit.lost ? mirror.around : skyFrom(direction);
    if (hit.found) {
        seen = mirroredAt(hit, start + direction * hit.distance, dither(pixel + 5), mirror.around);
        // A rough surface has too few rays for a small bright source.
        seen *= min(1.0, 1.0 / max(greatest(seen) * spread, 1e-6));
    }
    vec4 sum = texelFetch(radiance, pixel, 0) + vec4(mirror.share * seen * hit.through, 0);
    imageStore(radianceOut, pixel, min(sum, MAX_RADIANCE));
}
