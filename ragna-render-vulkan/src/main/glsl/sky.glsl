// The sky with its clouds and stars, and the haze that joins the land to it.

#include "daylight.glsl"
#include "noise.glsl"
#include "pixel.glsl"

// Haze is thickest at and below a height of zero, and thins by e over this many metres.
const float HAZE_HEIGHT = 900.0;
const int CLOUD_OCTAVES = LOW ? 5 : 7;

// The sky lights the ground a little more than it should, as eyes see more in shadows than film does.
const float SKY_GAIN = 1.25;

// Shadows fall on this much of the air in front of the camera.
const float SHAFT_METRES = 96.0;

float cloudDensity(vec2 place, int octaves) {
    float sum = 0.0;
    float weight = 0.55;
    for (int i = 0; i < octaves; i++) {
        sum += weight * planeNoise(place).x;
        place = mat2(1.72, 1.27, -1.27, 1.72) * place + 11.3;
        weight *= 0.5;
    }
    return sum;
}

// A layer of cloud on a shallow dome: its colour, and how much of the sky it covers.
vec4 clouds(vec3 direction, int octaves) {
    if (!ON(EFFECT_CLOUDS) || direction.y <= 0.01) {
        return vec4(0);
    }
    vec2 place = direction.xz / (direction.y + 0.14) * 1.5 + vec2(37.2 + 0.006 * frame.seconds, 8.6);
    float density = cloudDensity(place, octaves) + 0.22 * planeNoise(place * 0.31).x - 0.13;
    float cover = smoothstep(0.0, 0.26, density) * smoothstep(0.01, 0.16, direction.y);
    float shade = 0.7 * smoothstep(0.05, 0.7, density);
    if (!LOW && cover > 0.0) {
        // Brighter where the cloud thins towards the sun, or towards its top as the eye sees it.
        vec2 towards = 0.16 * frame.key.xz - 0.14 * direction.xz;
        float gain = cloudDensity(place + towards, 3) - cloudDensity(place, 3);
        shade = saturate(0.1 + shade + 2.4 * gain);
    }
    float lining = 1.0 + 1.6 / (1.0 + 20.0 * (1.0 - dot(direction, frame.key)));
    vec3 lit = daylight.cloudLight * mix(0.42 * lining, 0.06, shade);
    vec3 colour = mix(clearSky(direction), lit + daylight.meanSky, 1.0 - 0.8 * exp2(-9.0 * direction.y));
    return vec4(colour, cover * 0.96);
}

vec3 stars(vec3 direction) {
    const float cells = 110.0;
    vec3 place = direction * cells;
    ivec3 cell = ivec3(floor(place));
    vec2 random = hashPair(cell);
    vec3 star = vec3(cell) + 0.5 + 0.25 * vec3(hashPair(cell + 101), random.y);
    float radius = max(0.07, 0.7 * frame.pixelAngle * cells);
    float spot = exp2(-2.0 * square(distance(normalize(star) * cells, place) / radius));
    float brightness = 0.8 * pow(saturate(random.x), 60.0) * (0.15 + square(square(random.y))) * square(0.07 / radius);
    return mix(vec3(1, 0.8, 0.6), vec3(0.7, 0.85, 1), 0.5 + 0.5 * random.y) * spot * brightness;
}

float disc(vec3 direction, vec3 middle, float radius) {
    return saturate((radius - distance(direction, middle)) / frame.pixelAngle + 0.5);
}

// The sun, the moon and the stars.
vec3 heavens(vec3 direction) {
    float night = smoothstep(-0.06, -0.22, frame.sun.y);
    vec2 face = (direction + frame.sun).xz * 160.0 + direction.y * 90.0;
    float seas = 0.75 + 0.25 * planeNoise(face).x + 0.1 * planeNoise(face * 2.7).x;
    vec3 moon = vec3(0.85, 0.9, 1) * seas * smoothstep(0.05, -0.1, frame.sun.y);
    vec3 light = mix(stars(direction) * night, moon, disc(direction, -frame.sun, 0.016))
            + daylight.cloudLight * 60.0 * disc(direction, frame.sun, 0.011);
    return light * smoothstep(-0.004, 0.03, direction.y);
}

vec3 cloudySky(vec3 direction, int octaves, vec3 beyond) {
    vec4 cloud = clouds(direction, octaves);
    return mix(clearSky(direction) + beyond * square(1.0 - cloud.a), cloud.rgb, cloud.a);
}

// The sky as it lights the ground, with its clouds averaged in.
vec3 skyFrom(vec3 direction) {
    return mix(clearSky(direction), daylight.meanSky + 0.4 * daylight.cloudLight, 0.22) * SKY_GAIN;
}

// What level, open ground of a middling colour sends back.
vec3 groundLight() {
    return vec3(0.16, 0.16, 0.11) * (daylight.meanSky + daylight.keyLight * max(frame.key.y, 0.0));
}

// The light of the whole sky, and of the sunlit ground, on a matt white surface in the open.
vec3 skyLight(vec3 normal) {
    vec3 above = (daylight.meanSky + 0.09 * daylight.cloudLight) * SKY_GAIN;
    return mix(groundLight(), above, 0.52 + 0.48 * normal.y) * (1.0 + 0.3 * dot(normal.xz, frame.key.xz));
}

// The haze's density summed from a height of zero up to this one.
float hazeBelow(float height) {
    return height < 0.0 ? height : HAZE_HEIGHT * (1.0 - exp(-height / HAZE_HEIGHT));
}

// The light that the near air scatters towards the eye, mostly from ahead.
vec3 shafts(vec3 direction, float metres, float lit) {
    const float g = 0.62;
    float phase = 0.25 * (1.0 - g * g) / pow(1.0 + g * g - 2.0 * g * dot(direction, frame.key), 1.5);
    float mist = 1.0 - exp(-min(metres, SHAFT_METRES) * min(3.5 * frame.fogPerMetre, 4e-3));
    return ON(EFFECT_LIGHT_SHAFTS) ? daylight.keyLight * phase * mist * lit : vec3(0);
}

// What reaches the camera of a colour at a position, where `lit` is the share of the near air that is
// in the light. Near the terrain's edge the colour gives way to the sky.
vec3 throughHaze(vec3 colour, vec3 position, vec3 direction, float lit) {
    vec3 metres = position * METRES;
    float span = length(metres);
    float from = frame.cameraHeightMetres;
    float density = abs(metres.y) < 8.0
            ? exp(-max(from + 0.5 * metres.y, 0.0) / HAZE_HEIGHT)
            : (hazeBelow(from + metres.y) - hazeBelow(from)) / metres.y;
    // Blue scatters most, so hills turn blue before they turn pale.
    vec3 clear = exp2(-span * frame.fogPerMetre * density * vec3(0.62, 1.0, 1.65));
    float share = mix(1.0, lit, saturate(SHAFT_METRES / span));
    colour = colour * clear + clearSky(direction) * (1.0 - clear) * share;
    float fade = smoothstep(0.65, 0.98, length(metres.xz) * frame.edgePerMetre);
    return fade > 0.0 ? mix(colour, cloudySky(direction, CLOUD_OCTAVES, vec3(0)), fade) : colour;
}
