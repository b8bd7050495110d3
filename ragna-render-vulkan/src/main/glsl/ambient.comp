// Adds what the frame's rays have gathered to a running mean. The mean is long while the light is
// steady, and short where a work group's samples keep falling on one side of it. The list is the
// cache's last round.

#include "changes.glsl"
#include "gathered.glsl"

layout(binding = BINDING_RELIEF) uniform sampler2D relief;
layout(binding = BINDING_AMBIENT_BEFORE) uniform usampler2D before;
layout(binding = BINDING_AMBIENT_OUT, rgba32ui) uniform writeonly uimage2D ambient;

const float MAX_SAMPLES = HIGH ? 40.0 : 24.0;
const float SAMPLES_IN_A_CHANGE = 2.0;
const float SAMPLES_NEAR_MOTION = 2.0;
const float SAMPLES_NEAR_AN_EDIT = HIGH ? 12.0 : 6.0;

const uint THREADS = GROUP_WIDTH * GROUP_HEIGHT;
shared vec4 terms[THREADS];
shared vec4 rows[GROUP_HEIGHT];

vec4 sumOverGroup(vec4 term) {
    terms[gl_LocalInvocationIndex] = term;
    barrier();
    if (gl_LocalInvocationIndex < GROUP_HEIGHT) {
        vec4 row = vec4(0);
        for (uint i = gl_LocalInvocationIndex; i < THREADS; i += GROUP_HEIGHT) {
            row += terms[i];
        }
        rows[gl_LocalInvocationIndex] = row;
    }
    barrier();
    vec4 sum = vec4(0);
    for (uint i = 0u; i < GROUP_HEIGHT; i++) {
        sum += rows[i];
    }
    return sum;
}

// The running mean at the place where a point was, and how many samples it is worth.
Ambient recallAmbient(vec3 position, vec3 normal) {
    Ambient sum = Ambient(vec3(0), 0.0, 0.0, 0.0, 0.0, 0.0, normal);
    vec3 place = projectBefore(position);
    if (frame.number == 0u || !inPictureBefore(place.xy)) {
        return sum;
    }
    vec2 inTexels = (place.xy - 0.5) / float(AMBIENT_STRIDE);
    float total = 1e-30;
    for (int i = 0; i < 4; i++) {
        ivec2 side = ivec2(i & 1, i >> 1);
        ivec2 texel = clamp(ivec2(floor(inTexels)) + side, ivec2(0),
                (frame.sizeBefore - 1) / AMBIENT_STRIDE);
        Ambient other = ambientAt(before, texel);
        vec2 offset = (vec2(pixelOf(texel)) + 0.5 - 0.5 * vec2(frame.sizeBefore))
                * frame.pixelAngleBefore;
        vec3 ray = frame.forwardBefore + frame.rightBefore * offset.x - frame.upBefore * offset.y;
        vec3 there = ray * other.metres / METRES - frame.moved;
        vec2 share = mix(1.0 - fract(inTexels), fract(inTexels), bvec2(side));
        float weight =
                (share.x * share.y + 0.01) * likeness(position, normal, there, other.normal).x;
        // That is the other side of a thin wall.
        weight *= step(-0.5, dot(normal, other.normal));
        sum.light += weight * other.light;
        sum.lit += weight * other.lit;
        sum.samples += weight * other.samples;
        sum.deviation += weight * square(other.deviation);
        sum.trend += weight * other.trend;
        total += weight;
    }
    sum.light /= total;
    sum.lit /= total;
    sum.deviation = sqrt(sum.deviation / total);
    sum.trend /= total;
    sum.samples *= smoothstep(0.01, 0.06, total) / total;
    return sum;
}

void main() {
    ivec2 texel = min(ivec2(gl_GlobalInvocationID.xy), ambientSize() - 1);
    bool inside = texel == ivec2(gl_GlobalInvocationID.xy);
    ivec2 pixel = pixelOf(texel);
    Surface surface = surfaceAt(pixel, OPAQUE);
    vec3 position = ambientPosition(pixel, surface.depth);
    vec3 slope =
            surface.depth > 0.0 ? unpackNormal(texelFetch(relief, pixel, 0).xy) : -frame.forward;
    Gathered found = loadGathered(texel, uint(run.list));
    Ambient mean = recallAmbient(positionBefore(surface, position), slope);

    float rays = float(found.rays);
    vec3 light = found.rays > 0u ? found.light / rays : mean.light;
    float change = inside && mean.samples >= 1.0 ? luminance(light - mean.light) : 0.0;
    vec4 sums = sumOverGroup(
            vec4(change, square(change), square(mean.deviation), found.passed) * float(inside));
    if (!inside) {
        return;
    }
    // In standard errors. Rare bright samples count in the past's variance when none comes now.
    float surprise = sums.x * inversesqrt(max(sums.y, sums.z) + 1e-12);
    mean.trend = mix(mean.trend, surprise, 0.3 * sqrt(framePace()));
    float longest = MAX_SAMPLES / framePace()
            * pow(SAMPLES_IN_A_CHANGE / MAX_SAMPLES, smoothstep(1.1, 3.0, abs(mean.trend)));
    // The shade of a moving object must not trail behind it: the deeper, the shorter the mean.
    longest = min(longest, max(MAX_SAMPLES / (1.0 + 6.0 * sums.w), SAMPLES_NEAR_MOTION));
    longest = isChanging(position) ? min(longest, SAMPLES_NEAR_AN_EDIT) : longest;
    mean.samples = min(mean.samples, longest);

    if (mean.samples < 0.5) {
        mean.lit = found.lit >= 0.0 ? found.lit : mean.lit;
        mean.deviation = luminance(light);
    } else if (found.lit >= 0.0) {
        mean.lit = mix(mean.lit, found.lit, max(0.2, 4.0 / (4.0 + mean.samples)));
    }
    // A texel of the sky has no rays, but its shafts age all the same.
    mean.samples += surface.depth > 0.0 ? rays : 1.0;
    float share = rays / max(mean.samples, 1e-3);
    mean.deviation = sqrt(mix(square(mean.deviation), square(change), min(share, 0.5)));
    mean.light = mix(mean.light, light, share);
    mean.metres = dot(position, frame.forward) * METRES;
    if (!isFinite(vec4(mean.light, mean.samples)) || !isFinite(vec4(mean.lit, mean.metres, slope.xy))
            || !isFinite(vec4(mean.deviation, mean.trend, 0, 0))) {
        mean = Ambient(vec3(0), 1.0, 0.0, 0.0, 0.0, MAX_METRES, vec3(0, 1, 0));
    }
    imageStore(ambient, texel, packAmbient(mean));
}
