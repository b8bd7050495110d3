// Sums the lights on each pixel, and samples the share of that which is not in shadow. Each work
// group remembers the lights that it found hidden, and spends fewer rays on them in the next frame.
// Stage 0 has no last frame.

#include "pixel.glsl"

// Lights whose numbers differ by a multiple of this many words' bits share one.
const uint HIDDEN_WORDS = 4u * LAMP_PASS_HIDDEN_TEXELS;
shared uint hiddenBefore[HIDDEN_WORDS];
shared uint blocked[HIDDEN_WORDS];
shared uint seen[HIDDEN_WORDS];

#define HIDDEN_AMONG(word) hiddenBefore[word % HIDDEN_WORDS]
#include "lamps.glsl"
#include "stairs.glsl"

layout(binding = BINDING_RELIEF) uniform sampler2D relief;
layout(binding = BINDING_HIDDEN_LAMPS_BEFORE) uniform usampler2D hiddenImageBefore;
layout(binding = BINDING_HIDDEN_LAMPS_OUT, rgba32ui) uniform writeonly uimage2D hiddenImage;

layout(binding = BINDING_LAMP_SUM_OUT, rgba16f) uniform writeonly image2D sumImage;

// This image is free until `light` runs. The alpha is -1 where no light reaches.
layout(binding = BINDING_RADIANCE_OUT, rgba16f) uniform writeonly image2D sampleImage;

const float MOST_SHARE = 32.0;

void recallHidden() {
    uint word = gl_LocalInvocationIndex;
    if (word < HIDDEN_WORDS) {
        ivec2 middle = ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy + gl_WorkGroupSize.xy / 2u);
        middle = min(middle, frame.size - 1);
        vec2 place = projectBefore(positionAt(middle, depthAt(middle))).xy;
        hiddenBefore[word] = 0u;
        if (run.stage != 0 && inPictureBefore(place)) {
            ivec2 texel = ivec2(place) / ivec2(gl_WorkGroupSize.xy);
            texel.x = texel.x * LAMP_PASS_HIDDEN_TEXELS + int(word / 4u);
            hiddenBefore[word] = texelFetch(hiddenImageBefore, texel, 0)[word % 4u];
        }
        blocked[word] = 0u;
        seen[word] = 0u;
    }
    barrier();
}

void keepHidden() {
    barrier();
    uint part = gl_LocalInvocationIndex;
    if (part < LAMP_PASS_HIDDEN_TEXELS) {
        uvec4 words;
        for (uint i = 0u; i < 4u; i++) {
            uint word = 4u * part + i;
            words[i] = (hiddenBefore[word] | blocked[word]) & ~seen[word];
        }
        ivec2 texel = ivec2(gl_WorkGroupID.x * LAMP_PASS_HIDDEN_TEXELS + part, gl_WorkGroupID.y);
        imageStore(hiddenImage, texel, words);
    }
}

// Two random numbers, of which any 4 x 4 pixels have one in each sixteenth. The filter averages just
// such a square, so no pattern is left.
vec2 interleaved(ivec2 pixel) {
    uvec2 strata =
            (bayerOf(pixel) * uvec2(1, 7) + frame.number * uvec2(7, 3) + frame.number / 16u) & 15u;
    vec2 within = vec2(0.5 + 0.49 * hash(ivec3(pixel, frame.number)),
            dither(ivec2(0), frame.number).y);
    return (vec2(strata) + within) / 16.0;
}

void lightPixel(ivec2 pixel) {
    Surface surface = surfaceAt(pixel, OPAQUE);
    vec4 sum = vec4(0);
    vec4 share = vec4(0, 0, 0, -1);
    if (surface.depth > 0.0) {
        vec3 position = positionAt(pixel, surface.depth);
        vec3 slope = unpackNormal(texelFetch(relief, pixel, 0).xy);
        vec3 normal = normalize(mix(slope, normalOf(surface), distinctness(surface)) + 1e-5);
        LampChoice choice = chooseLamp(
                Receiver(position, normal, normalize(position), materialOf(surface).roughness),
                interleaved(pixel));
        if (choice.chance > 0.0) {
            vec3 start = liftOff(surface, position, slope);
            ShadowRay ray = rayTo(choice, start);
            vec3 passed = passedAlong(ray, start);
            uint word = choice.index / 32u % HIDDEN_WORDS;
            if (greatest(passed) > 0.0) {
                atomicOr(seen[word], 1u << (choice.index % 32u));
            } else {
                atomicOr(blocked[word], 1u << (choice.index % 32u));
            }
            passed *= stairsShare(surface, slope, normalize(position), ray.direction);
            // A channel that no light has must not darken a neighbour's that has some.
            vec4 lit = vec4(passed, luminance(passed));
            share = mix(lit, lit * choice.estimate / max(choice.sum, 1e-20),
                    greaterThan(choice.sum, vec4(0)));
            share = min(share, MOST_SHARE);
            sum = min(choice.sum, MAX_RADIANCE);
        }
    }
    imageStore(sumImage, pixel, sum);
    imageStore(sampleImage, pixel, share);
}

void main() {
    recallHidden();
    if (inPicture(ivec2(gl_GlobalInvocationID.xy))) {
        lightPixel(ivec2(gl_GlobalInvocationID.xy));
    }
    keepHidden();
}
