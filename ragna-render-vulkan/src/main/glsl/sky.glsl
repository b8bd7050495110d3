// The sky, as a function of direction alone, and the haze that joins the land to it.

#include "pixel.glsl"
#include "noise.glsl"

// Haze is thickest at and below a height of zero, and thins by e over this many metres.
const float HAZE_HEIGHT = 900.0;
const int CLOUD_OCTAVES = QUALITY == QUALITY_LOW ? 6 : 7;

// The clear sky. Below the horizon it is the colour of deep haze.
vec3 clearSky(vec3 direction) {
    float height = max(direction.y, 0.0);
    float low = 0.5 * exp2(-13.0 * height) + 0.5 * exp2(-3.8 * height);
    vec3 colour = mix(frame.zenith, frame.horizon, low);
    float away = 1.0 - dot(direction, frame.sun);
    float glow = (0.03 + 0.16 * low) / square(1.0 + 2.5 * away) + 0.22 / (1.0 + 200.0 * away)
            + 0.8 / square(1.0 + 2500.0 * away);
    return (colour + frame.sunlight * glow) * (1.0 - 0.22 * saturate(-2.5 * direction.y));
}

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
    if (direction.y <= 0.01) {
        return vec4(0);
    }
    vec2 place = direction.xz / (direction.y + 0.14) * 1.5 + vec2(37.2, 8.6);
    float density = cloudDensity(place, octaves) + 0.22 * planeNoise(place * 0.31).x - 0.13;
    float cover = smoothstep(0.0, 0.26, density) * smoothstep(0.01, 0.16, direction.y);
    float shade = 0.7 * smoothstep(0.05, 0.7, density);
    if (QUALITY != QUALITY_LOW && cover > 0.0) {
        // Brighter where the cloud thins towards the sun, or towards its top as the eye sees it.
        vec2 towards = 0.16 * frame.sun.xz - 0.14 * direction.xz;
        float gain = cloudDensity(place + towards, 3) - cloudDensity(place, 3);
        shade = saturate(0.1 + shade + 2.4 * gain);
    }
    float lining = 1.0 + 1.2 / (1.0 + 30.0 * (1.0 - dot(direction, frame.sun)));
    vec3 lit = frame.sunlight * mix(0.56 * lining, 0.08, shade);
    return vec4(lit + mix(frame.zenith, frame.horizon, 0.55) * 0.62, cover * 0.96);
}

vec3 cloudySky(vec3 direction, int octaves, float discBrightness) {
    const float radius = 0.011;
    float disc = saturate((radius - distance(direction, frame.sun)) / frame.pixelAngle + 0.5);
    vec3 sky = clearSky(direction)
            + frame.sunlight * discBrightness * disc * smoothstep(-0.004, 0.004, direction.y);
    vec4 cloud = clouds(direction, octaves);
    return mix(sky, cloud.rgb, cloud.a);
}

// The light of the whole sky, and of the sunlit ground, on a matt white surface.
vec3 skyLight(vec3 normal) {
    vec3 above = mix(frame.zenith, frame.horizon, 0.45) * 0.7 + 0.025 * frame.sunlight;
    vec3 below = (above + frame.sunlight * max(frame.sun.y, 0.0)) * vec3(0.10, 0.115, 0.08);
    // The sky is brighter on the sun's side, which gives shaded slopes their form.
    float side = 1.0 + 0.35 * dot(normal.xz, frame.sun.xz);
    return mix(below, above, 0.52 + 0.48 * normal.y) * side;
}

// The haze's density summed from a height of zero up to this one.
float hazeBelow(float height) {
    return height < 0.0 ? height : HAZE_HEIGHT * (1.0 - exp(-height / HAZE_HEIGHT));
}

// What reaches the camera of a colour at a position. Near the terrain's edge it gives way to the sky.
vec3 throughHaze(vec3 colour, vec3 position, vec3 direction) {
    vec3 metres = position * METRES;
    float from = frame.cameraHeightMetres;
    float density = abs(metres.y) < 8.0
            ? exp(-max(from + 0.5 * metres.y, 0.0) / HAZE_HEIGHT)
            : (hazeBelow(from + metres.y) - hazeBelow(from)) / metres.y;
    // Blue scatters most, so hills turn blue before they turn pale.
    vec3 clear = exp2(-length(metres) * frame.fogPerMetre * density * vec3(0.78, 1.0, 1.3));
    colour = mix(clearSky(direction), colour, clear);
    float fade = smoothstep(0.65, 0.98, length(metres.xz) * frame.edgePerMetre);
    return fade > 0.0 ? mix(colour, cloudySky(direction, CLOUD_OCTAVES, 0.0), fade) : colour;
}
