// Temporal anti-aliasing: blends the frame into the history, as far as that still fits it.

#include "history.glsl"
#include "material.glsl"
#include "spline.glsl"

layout(binding = BINDING_COMPOSITE) uniform sampler2D composite;
layout(binding = BINDING_RESOLVED_OUT, rgba16f) uniform writeonly image2D resolved;

const float LEEWAY = 0.002;

// Luma and two chromas, compressed so that one bright sample cannot outweigh the others.
vec3 encode(vec3 colour) {
    colour /= 1.0 + greatest(colour);
    return colour * mat3(0.25, 0.5, 0.25, 0.5, 0, -0.5, -0.25, 0.5, -0.25);
}

vec3 decode(vec3 code) {
    vec3 colour = max(code.x + vec3(code.y - code.z, code.z, -code.y - code.z), 0.0);
    return colour / max(1.0 - greatest(colour), 1e-3);
}

// The history is read through a spline, which keeps it sharp as it moves.
vec3 linearAt(vec2 place) {
    return encode(textureLod(history, place / vec2(frame.size), 0.0).rgb);
}

// What moves with the pixel: a liquid's surface, but not a window pane.
Surface carrierAt(ivec2 pixel) {
    Surface opaque = surfaceAt(pixel, OPAQUE);
    Surface front = surfaceAt(pixel, TRANSLUCENT);
    return front.depth > opaque.depth && materialOf(front).kind == KIND_LIQUID ? front : opaque;
}

// How far the history may differ from a flat neighbourhood. That calms the noise of dim light, but
// would keep a trace of a moving object's shade.
float leewayAt(ivec2 pixel) {
    return LEEWAY;
}

float metresAt(float z) {
    return min(z * METRES, MAX_METRES);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) {
        return;
    }
    vec3 colour = texelFetch(composite, pixel, 0).rgb;
    if (!ON(EFFECT_ANTI_ALIASING)) {
        float z = NEAR / max(carrierAt(pixel).depth, LOWEST_DEPTH);
        imageStore(resolved, pixel, vec4(colour, metresAt(z)));
        return;
    }
    vec3 mean = vec3(0);
    vec3 squares = vec3(0);
    vec4 smoothed = vec4(0);
    ivec2 nearest = pixel;
    vec2 depths = vec2(depthAt(pixel));
    vec2 jitter = 0.5 * vec2(frame.size - 1) - frame.centre;
    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1;
        ivec2 other = clamp(pixel + offset, ivec2(0), frame.size - 1);
        vec3 code = encode(texelFetch(composite, other, 0).rgb);
        mean += code / 9.0;
        squares += code * code / 9.0;
        smoothed += vec4(code, 1) * exp2(-5.5 * dot(vec2(offset) + jitter, vec2(offset) + jitter));
        float depth = depthAt(other);
        nearest = depth > depths.y ? other : nearest;
        depths = vec2(min(depths.x, depth), max(depths.y, depth));
    }
    // An outline moves with what is in front.
    Surface surface = carrierAt(nearest);
    vec3 position = positionAt(nearest, surface.depth);
    vec3 before = projectBefore(positionBefore(surface, position));
    vec2 motion = before.xy - (vec2(nearest) + 0.5 + jitter);
    vec2 place = vec2(pixel) + 0.5 + motion;

    vec3 code = smoothed.xyz / smoothed.w;
    if (frame.number > 0u && inPicture(place)) {
        // A depth that no neighbour accounts for means that something has come or gone here.
        float gap = abs(log2(texelFetch(history, ivec2(place), 0).a / metresAt(before.z)));
        float spread = log2(max(depths.y, LOWEST_DEPTH) / max(depths.x, LOWEST_DEPTH));
        float stale = smoothstep(1.0, 2.0, gap / (0.03 + 2.0 * spread));
        float moving = saturate(length(motion));
        vec3 reach = (sqrt(max(squares - mean * mean, 0.0)) + leewayAt(pixel))
                * mix(2.2, 1.3, moving);
        vec3 past = clamp(splineAt(place), mean - reach, mean + reach);
        float share = max(mix(0.05, 0.1, moving), 1.0 / float(frame.number + 1u));
        code = mix(past, code, mix(share, 0.7, stale));
    }
    vec4 result = vec4(decode(code), metresAt(dot(position, frame.forward)));
    imageStore(resolved, pixel, isFinite(result) ? result : vec4(colour, MAX_METRES));
}
