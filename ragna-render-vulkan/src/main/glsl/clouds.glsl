// A layer of drifting cumulus that stays as high above the camera however that climbs.
// Lengths are in kilometres. A cloud comes back as its light, and how much of the sky it hides.

#include "daylight.glsl"
#include "noise.glsl"
#include "pixel.glsl"

const float CLOUD_BASE = 1.5;
const float CLOUD_THICKNESS = 0.9;

// The layer is a shell around a planet far smaller than the Earth, which brings its horizon near.
const float CLOUD_PLANET = 500.0;

float distanceToHeight(vec3 direction, float height) {
    float along = CLOUD_PLANET * direction.y;
    return height * (2.0 * CLOUD_PLANET + height)
            / (sqrt(along * along + height * (2.0 * CLOUD_PLANET + height)) + along);
}

vec2 overGround(vec3 direction, float span) {
    return direction.xz * span + frame.cloudOffset;
}

// Above 0 where there is cloud, and higher where it is heaped up.
float cloudCover(vec2 place, int octaves) {
    float sum = 0.26 * planeNoise(place * 0.11).x - 0.1;
    float weight = 0.55;
    place *= 0.5;
    for (int i = 0; i < octaves; i++) {
        sum += weight * planeNoise(place).x;
        place = mat2(1.72, 1.27, -1.27, 1.72) * place + 11.3;
        weight *= 0.48;
    }
    return sum;
}

// The share of the sun's or the moon's light that the clouds let through to a position.
float cloudShadow(vec3 position) {
    if (!ON(EFFECT_CLOUDS) || !ON(EFFECT_CLOUD_SHADOWS)) {
        return 1.0;
    }
    // The shadows lie as the camera would see them from a height of zero, so they stay put.
    vec3 from = 1e-3 * (position * METRES + vec3(0, frame.cameraHeightMetres, 0));
    vec3 key = vec3(frame.key.x, max(frame.key.y, 0.05), frame.key.z);
    float span = distanceToHeight(key, CLOUD_BASE + 0.25) - from.y / key.y;
    float cover = cloudCover(overGround(key, span) + from.xz, LOW ? 3 : 4);
    return 1.0 - 0.72 * smoothstep(0.08, 0.2, cover) * smoothstep(0.05, 0.2, key.y);
}

// Noise in space, from two planes of it.
float billow(vec3 place) {
    ivec3 cell = ivec3(floor(place));
    vec3 f = fract(place);
    return mix(latticeNoise(cell, f.xz, -1).x, latticeNoise(cell + ivec3(0, 1, 0), f.xz, -1).x,
            f.y * f.y * (3.0 - 2.0 * f.y));
}

// How deep in a cloud a point is, with `rise` from 0 at the layer's base to 1 at its top.
float heap(vec2 place, float rise) {
    return cloudCover(place, 3) - 0.55 * rise * rise - 0.25 * smoothFall(0.0, 0.12, rise)
            - smoothstep(0.85, 1.0, rise);
}

// `shade` is how much cloud the light has come through.
vec3 cloudColour(vec3 direction, float shade, float rise) {
    float away = 1.0 - dot(direction, frame.key);
    float direct = exp(-shade) * (0.5 + 0.9 / (1.0 + 18.0 * away)) + 0.2 * exp(-0.22 * shade);
    return daylight.cloudLight * direct + daylight.meanSky * mix(0.55, 1.1, rise)
            + daylight.keyLight * 0.05 * saturate(frame.key.y);
}

// Far clouds sink into the haze.
vec4 throughAir(vec3 direction, vec4 cloud) {
    float span = distanceToHeight(direction, CLOUD_BASE);
    cloud.rgb = mix(clearSky(direction) * cloud.a, cloud.rgb, exp(-span / 24.0));
    return cloud * smoothstep(0.005, 0.06, direction.y);
}

// From one look at the layer: for reflections and low quality.
vec4 flatClouds(vec3 direction) {
    if (!ON(EFFECT_CLOUDS) || direction.y <= 0.005) {
        return vec4(0);
    }
    float cover = cloudCover(overGround(direction, distanceToHeight(direction, CLOUD_BASE + 0.25)),
            LOW ? 6 : 4);
    vec3 colour = cloudColour(direction, 0.3 + 6.0 * max(cover - 0.06, 0.0), 0.6);
    return throughAir(direction, vec4(colour, 1) * smoothstep(0.0, 0.16, cover));
}

// From steps through the layer, of which `jitter` shifts the first.
vec4 heapedClouds(vec3 direction, float jitter) {
    if (!ON(EFFECT_CLOUDS) || direction.y <= 0.005) {
        return vec4(0);
    }
    int steps = HIGH ? 40 : 24;
    float near = distanceToHeight(direction, CLOUD_BASE);
    float span = distanceToHeight(direction, CLOUD_BASE + CLOUD_THICKNESS) - near;
    vec4 sum = vec4(0);
    for (int i = 0; i < steps && sum.a < 0.99; i++) {
        float rise = (float(i) + jitter) / float(steps);
        vec2 place = overGround(direction, near + span * rise);
        float depth = heap(place, rise);
        if (depth > 0.0) {
            vec3 point = vec3(place.x, rise * CLOUD_THICKNESS, place.y);
            float lumps = 0.17 * abs(billow(point * 4.5)) + 0.09 * abs(billow(point * 11.0))
                    + 0.04 * abs(billow(point * 27.0)) - 0.15;
            float density = saturate((depth + lumps * saturate(0.45 + 3.0 * rise) - 0.1) * 14.0)
                    * square(smoothstep(0.0, 0.17, depth));
            vec3 sunwards = frame.key * 0.22;
            float shade = 7.0 * max(heap(place + sunwards.xz, rise + sunwards.y / CLOUD_THICKNESS)
                    - 0.06, 0.0)
                    + 5.0 * max(-lumps - 0.02, 0.0);
            float hides = 1.0 - exp(-density * 22.0 * span / float(steps));
            sum += vec4(cloudColour(direction, shade, rise), 1) * hides * (1.0 - sum.a);
        }
    }
    return throughAir(direction, sum);
}
