// Makes the level `run.list` of the bloom: at stage 0 by shrinking the one before, and at stage 1
// by blending in the one after.

#include "bloom.glsl"
#include "pixel.glsl"

layout(binding = BINDING_RESOLVED) uniform sampler2D resolved;
layout(binding = BINDING_BLOOM_OUT, rgba16f) uniform writeonly image2D bloomOut;

vec3 larger(vec2 place, int level) {
    return level > 0 ? bloomAt(place, level - 1)
            : min(textureLod(resolved, place / vec2(frame.pictureSize), 0.0).rgb, 40.0);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    int level = run.list;
    if (any(greaterThanEqual(texel, bloomSize(level)))) {
        return;
    }
    vec2 place = vec2(texel) + 0.5;
    vec3 sum = vec3(0);
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1) * 2.0 - 1.0;
        sum += 0.25 * (run.stage == 0 ? larger(2.0 * place + corner, level)
                : bloomAt(0.5 * place + 0.6 * corner, level + 1));
    }
    texel.y += bloomRow(level);
    sum = run.stage == 0 ? sum : mix(texelFetch(bloom, texel, 0).rgb, sum, 0.72);
    imageStore(bloomOut, texel, vec4(sum, 0));
}
