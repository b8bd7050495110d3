// Sends rays over each surface's hemisphere, for the sky's light and one bounce, and from the air
// in front of it to the sun, for shafts. Their results join a running mean.

#include "ambient.glsl"
#include "history.glsl"
#include "sky.glsl"
#include "trace.glsl"

layout(binding = BINDING_RELIEF) uniform sampler2D relief;
layout(binding = BINDING_AMBIENT_BEFORE) uniform sampler2D before;
layout(binding = BINDING_AMBIENT_OUT, rgba16f) uniform writeonly image2D ambient;

const float MAX_SAMPLES = 24.0;
const float SAMPLES_NEAR_MOTION = 3.0;
const int SAMPLES_AFTER_A_CUT = 6;

// The volumes know no materials. This stands for those that the last frame did not show.
const vec3 UNSEEN_COLOUR = vec3(0.22, 0.22, 0.13);

shared uint passings;

// After the ray to the sky comes one to the sun: in turns from where the first ended, and from the
// air.
bool isShaftTurn(uint turn) {
    return ON(EFFECT_LIGHT_SHAFTS) && (turn & 1u) == 1u;
}

// Whether a ray from a surface has met another body, and one that moves.
bool isPassing(Surface surface, int instance) {
    if (instance < 0 || isOneBody(surface.origin, FIRST_INSTANCE + uint(instance))) {
        return false;
    }
    return distance(instances[instance].position, instances[instance].positionBefore) > 0.1
            || distance(instances[instance].rotation, instances[instance].rotationBefore) > 1e-3;
}

// One ray seldom meets an object that shades its texel a little, so the work group counts together.
uint countPassings(bool passed) {
    if (frame.instanceCount == 0u) {
        return 0u;
    }
    if (gl_LocalInvocationIndex == 0u) {
        passings = 0u;
    }
    barrier();
    if (passed) {
        atomicAdd(passings, 1u);
    }
    barrier();
    return passings;
}

// Both rays are in one loop, so that the code that follows them is there only once.
vec4 sampleLight(Surface surface, vec3 position, vec3 slope, vec3 front, vec2 random, bool shaft,
        inout bool passed) {
    vec3 light = vec3(0);
    float lit = 0.0;
    vec3 start = liftOff(surface, position, slope);
    vec3 direction = normalize(slope * 1.001 + onSphere(random));
    float reach = 4096.0 + 0.25 * length(position);
    vec3 sunlit = vec3(0);
    bool wanted = ON(EFFECT_SKY_VISIBILITY) && surface.depth > 0.0;
    for (int ray = 0; ray < 2; ray++) {
        if (ray == 1 && shaft) {
            float along = fract(random.x + 3.0 * random.y);
            start = front * (along * min(0.99, SHAFT_METRES / (length(front) * METRES)));
            direction = frame.key;
            reach = HORIZON;
            wanted = true;
        }
        Hit hit = trace(start, direction, reach, !wanted ? 0 : HIGH ? 160 : 96, ray == 1);
        if (ray == 1 && shaft) {
            lit = float(!hit.found);
        } else if (ray == 1) {
            light += hit.found ? vec3(0) : sunlit;
        } else if (!hit.found) {
            light = direction.y > 0.0 ? skyFrom(direction) : groundLight();
            wanted = false;
        } else {
            passed = passed || isPassing(surface, hit.instance);
            start += direction * hit.distance;
            vec4 seen = recall(start, hit.normal);
            light = min(seen.rgb, 6.0);
            // Small steps face every way, so a face counts as lit by some of the sun in any case.
            float sunward = mix(saturate(dot(hit.normal, frame.key)), 0.3, 0.4);
            sunlit = UNSEEN_COLOUR * daylight.keyLight * sunward * (1.0 - seen.a)
                    * (ON(EFFECT_LIGHT_SHAFTS) ? 2.0 : 1.0);
            start += hit.normal * (0.05 + length(start) * frame.pixelAngle * frame.cellPixels);
            direction = frame.key;
            reach = HORIZON;
            wanted = seen.a == 0.0;
        }
    }
    return vec4(light, lit);
}

// The running mean at the place where a point was, and how many samples it is worth.
Ambient recallAmbient(vec3 position, vec3 normal) {
    Ambient sum = Ambient(vec3(0), 0.0, 0.0, 0.0, normal, false);
    vec3 place = projectBefore(position);
    if (frame.number == 0u || !inPictureBefore(place.xy)) {
        return sum;
    }
    vec2 inTexels = (place.xy - 0.5) / float(AMBIENT_STRIDE);
    float total = 1e-30;
    for (int i = 0; i < 4; i++) {
        ivec2 side = ivec2(i & 1, i >> 1);
        ivec2 texel = clamp(ivec2(floor(inTexels)) + side, ivec2(0), ambientSize() - 1);
        Ambient other = ambientAt(before, texel);
        vec2 offset =
                (vec2(pixelOf(texel)) + 0.5 - 0.5 * vec2(frame.size)) * frame.pixelAngleBefore;
        vec3 ray = frame.forwardBefore + frame.rightBefore * offset.x - frame.upBefore * offset.y;
        vec3 there = ray * other.metres / METRES - frame.moved;
        vec2 share = mix(1.0 - fract(inTexels), fract(inTexels), bvec2(side));
        float weight =
                (share.x * share.y + 0.01) * likeness(position, normal, there, other.normal).x;
        sum.light += weight * other.light;
        sum.lit += weight * other.lit;
        sum.samples += weight * other.samples;
        total += weight;
    }
    sum.light /= total;
    sum.lit /= total;
    sum.samples *= saturate(20.0 * total) / total;
    return sum;
}

void main() {
    ivec2 texel = min(ivec2(gl_GlobalInvocationID.xy), ambientSize() - 1);
    ivec2 pixel = pixelOf(texel);
    Surface surface = surfaceAt(pixel, OPAQUE);
    vec3 position = ambientPosition(pixel, surface.depth);
    vec3 front = ambientPosition(pixel, max(surface.depth, surfaceAt(pixel, TRANSLUCENT).depth));
    vec3 slope =
            surface.depth > 0.0 ? unpackNormal(texelFetch(relief, pixel, 0).xy) : -frame.forward;

    int count = frame.number == 0u ? SAMPLES_AFTER_A_CUT : HIGH ? 2 : 1;
    vec4 sum = vec4(0);
    float shaftRays = 0.0;
    bool passed = false;
    for (int i = 0; i < count; i++) {
        uint turn = frame.number * uint(count) + uint(i);
        sum += sampleLight(surface, position, slope, front, dither(texel, turn), isShaftTurn(turn),
                passed);
        shaftRays += float(isShaftTurn(turn));
    }
    uint passes = countPassings(passed);
    if (texel != ivec2(gl_GlobalInvocationID.xy)) {
        return;
    }
    Ambient mean = recallAmbient(positionBefore(surface, position), slope);
    // The shade of a moving object must not trail behind it: the deeper, the shorter the mean.
    mean.disturbed = passes > 0u;
    mean.samples = min(mean.samples, max(MAX_SAMPLES / float(1u + passes), SAMPLES_NEAR_MOTION));
    float shaftShare =
            max(shaftRays / (shaftRays + 0.5 * mean.samples + 1e-6), float(mean.samples == 0.0));
    mean.samples = min(mean.samples + float(count), MAX_SAMPLES);
    float share = float(count) / mean.samples;
    mean.light = mix(mean.light, sum.rgb / float(count), share);
    mean.lit = mix(mean.lit, shaftRays > 0.0 ? sum.a / shaftRays : 0.5, shaftShare);
    mean.metres = dot(position, frame.forward) * METRES;
    if (!isFinite(vec4(mean.light, mean.samples))
            || !isFinite(vec4(mean.lit, mean.metres, slope.xy))) {
        mean = Ambient(vec3(0), 1.0, 0.0, MAX_METRES, vec3(0, 1, 0), false);
    }
    STORE_AMBIENT(ambient, texel, mean);
}
