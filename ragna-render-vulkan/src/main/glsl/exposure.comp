// Moves the exposure towards what suits the picture. It goes only part of the way to middle grey,
// so that night and caves stay dark.

#include "daylight.glsl"
#include "pixel.glsl"

layout(binding = BINDING_RESOLVED) uniform sampler2D resolved;

const int THREADS = GROUP_WIDTH * GROUP_HEIGHT;
const int SAMPLES = 32;

shared vec2 sums[THREADS];

void main() {
    vec2 sum = vec2(0);
    for (int i = 0; i < SAMPLES; i++) {
        int index = i * THREADS + int(gl_LocalInvocationIndex);
        vec2 place = vec2((float(index) + 0.5) / float(SAMPLES * THREADS),
                fract(float(index) * 0.618034));
        float weight = exp2(-5.0 * dot(place - 0.5, place - 0.5));
        // The mean of roots follows the bright parts more than that of logarithms would.
        sum += weight * vec2(sqrt(min(luminance(textureLod(resolved, place, 0.0).rgb), 3.0)), 1);
    }
    sums[gl_LocalInvocationIndex] = sum;
    barrier();
    if (gl_LocalInvocationIndex != 0u) {
        return;
    }
    for (int i = 1; i < THREADS; i++) {
        sum += sums[i];
    }
    float wanted = clamp(pow(0.23 / (square(sum.x / sum.y) + 1e-5), 0.55), 0.6, 5.0);
    daylight.exposure = frame.adaptation < 1.0
            ? exp2(mix(log2(daylight.exposure), log2(wanted), frame.adaptation)) : wanted;
}
