// The sky with its clouds and stars, and the haze that joins the land to it.

#include "clouds.glsl"
#include "daylight.glsl"
#include "noise.glsl"
#include "pixel.glsl"

// Haze is thickest at and below a height of zero, and thins by e over this many metres.
const float HAZE_HEIGHT = 900.0;

// The sky lights the ground a little more than it should, as eyes see more in shadows than film
// does.
const float SKY_GAIN = 1.25;

// Shadows fall on this much of the air in front of the camera.
const float SHAFT_METRES = 96.0;

vec3 stars(vec3 direction) {
    const float cells = 110.0;
    vec3 place = direction * cells;
    ivec3 cell = ivec3(floor(place));
    vec2 random = hashPair(cell);
    vec3 star = vec3(cell) + 0.5 + 0.25 * vec3(hashPair(cell + 101), random.y);
    float radius = max(0.07, 0.7 * frame.pixelAngle * cells);
    float spot = exp2(-2.0 * square(distance(normalize(star) * cells, place) / radius));
    float brightness = 0.8 * pow(saturate(random.x), 60.0) * (0.15 + square(square(random.y)))
            * square(0.07 / radius);
    return mix(vec3(1, 0.8, 0.6), vec3(0.7, 0.85, 1), 0.5 + 0.5 * random.y) * spot * brightness;
}

float disc(vec3 direction, vec3 middle, float radius) {
    return saturate((radius - distance(direction, middle)) / frame.detailAngle + 0.5);
}

// The sun, the moon and the stars.
vec3 heavens(vec3 direction) {
    float night = smoothFall(-0.22, -0.06, frame.sun.y);
    vec2 face = (direction + frame.sun).xz * 160.0 + direction.y * 90.0;
    float seas = 0.75 + 0.25 * planeNoise(face).x + 0.1 * planeNoise(face * 2.7).x;
    vec3 moon = vec3(0.85, 0.9, 1) * seas * smoothFall(-0.1, 0.05, frame.sun.y);
    vec3 light = mix(stars(direction) * night, moon, disc(direction, -frame.sun, 0.016))
            + daylight.cloudLight * 60.0 * disc(direction, frame.sun, 0.011);
    return light * smoothstep(-0.004, 0.03, direction.y);
}

layout(binding = BINDING_CLOUDS) uniform sampler2D cloudImage;

// What clouds.comp has drawn, for a pixel that shows the sky.
vec4 cloudsAt(ivec2 pixel) {
    return ON(EFFECT_CLOUDS) ? max(texelFetch(cloudImage, pixel, 0), 0.0) : vec4(0);
}

// The sky behind a cloud, given as its light and how much it hides.
vec3 behindCloud(vec3 direction, vec4 cloud, vec3 beyond) {
    return (clearSky(direction) + beyond * square(1.0 - cloud.a)) * (1.0 - cloud.a) + cloud.rgb;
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
    return mix(groundLight(), above, 0.52 + 0.48 * normal.y)
            * (1.0 + 0.3 * dot(normal.xz, frame.key.xz));
}

// The haze's density summed from a height of zero up to this one.
float hazeBelow(float height) {
    return height < 0.0 ? height : HAZE_HEIGHT * (1.0 - exp(-height / HAZE_HEIGHT));
}

// The light that the near air scatters towards the eye, mostly from ahead.
vec3 shafts(vec3 direction, float metres, float lit) {
    const float g = 0.62;
    float phase =
            0.25 * (1.0 - g * g) / pow(1.0 + g * g - 2.0 * g * dot(direction, frame.key), 1.5);
    float mist = 1.0 - exp(-min(metres, SHAFT_METRES) * min(3.5 * frame.fogPerMetre, 4e-3));
    return ON(EFFECT_LIGHT_SHAFTS) ? daylight.keyLight * phase * mist * lit : vec3(0);
}

// The share of each colour at a position that gets through the haze to the camera.
vec3 clearnessTo(vec3 position) {
    vec3 metres = position * METRES;
    float from = frame.cameraHeightMetres;
    float density = abs(metres.y) < 8.0
            ? exp(-max(from + 0.5 * metres.y, 0.0) / HAZE_HEIGHT)
            : (hazeBelow(from + metres.y) - hazeBelow(from)) / metres.y;
    // Blue scatters most, so hills turn blue before they turn pale.
    return exp2(-length(metres) * frame.fogPerMetre * density * vec3(0.62, 1.0, 1.65));
}

// What reaches the camera of a colour at a position, where `lit` is the share of the near air that
// is in the light.
vec3 throughHaze(vec3 colour, vec3 position, vec3 direction, float lit) {
    vec3 clear = clearnessTo(position);
    float share = mix(1.0, lit, saturate(SHAFT_METRES / length(position * METRES)));
    return colour * clear + clearSky(direction) * (1.0 - clear) * share;
}

// How far a position has given way to the sky, as the terrain's edge draws near.
float edgeFade(vec3 position) {
    return smoothstep(0.65, 0.98, length(position.xz) * METRES * frame.edgePerMetre);
}
