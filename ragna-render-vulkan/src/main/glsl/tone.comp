// Smooths edges along their direction, fits radiance to the display, and dithers.

#include "pixel.glsl"
#include "noise.glsl"

layout(binding = BINDING_COMPOSITE) uniform sampler2D radiance;
layout(binding = BINDING_PICTURE_OUT, rgba8) uniform writeonly image2D picture;

vec4 radianceAt(vec2 place) {
    return textureLod(radiance, place / vec2(frame.size), 0.0);
}

// Nearly linear up to the knee, then a shoulder on which bright colours keep their hue and pale.
vec3 toneMap(vec3 colour) {
    const float knee = 0.55;
    // As on film, each channel takes a little of the others, and shadows have a toe.
    float bright = luminance(colour);
    colour = mix(colour, vec3(bright), 0.05) * (1.08 * (bright + 0.02) / (bright + 0.04));
    float peak = max(colour.r, max(colour.g, colour.b));
    if (peak <= knee) {
        return colour;
    }
    float fitted = 1.0 - square(1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(fitted), colour * (fitted / peak), 1.0 / (1.0 + 0.2 * (peak - fitted)));
}

vec3 smoothed(ivec2 pixel) {
    vec3 centre = toneMap(texelFetch(radiance, pixel, 0).rgb);
    if (QUALITY == QUALITY_LOW) {
        return centre;
    }
    vec2 place = vec2(pixel) + 0.5;
    float falling = radianceAt(place + 0.5).a - radianceAt(place - 0.5).a;
    float rising = radianceAt(place + vec2(0.5, -0.5)).a - radianceAt(place + vec2(-0.5, 0.5)).a;
    vec2 along = vec2(rising - falling, falling + rising);
    float contrast = length(along);
    float amount = smoothstep(0.02, 0.1, contrast);
    if (amount == 0.0) {
        return centre;
    }
    along /= contrast;
    // The nearer an edge is to an axis, the longer its stairs.
    along *= min(0.5 / (min(abs(along.x), abs(along.y)) + 1e-3), 2.0);
    vec3 sum = toneMap(radianceAt(place + 0.4 * along).rgb)
            + toneMap(radianceAt(place - 0.4 * along).rgb)
            + toneMap(radianceAt(place + along).rgb) + toneMap(radianceAt(place - along).rgb);
    return mix(centre, 0.25 * sum, 0.85 * amount);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) {
        return;
    }
    vec3 colour = max(smoothed(pixel), 0.0);
    vec3 srgb = mix(1.055 * pow(colour, vec3(1.0 / 2.4)) - 0.055, 12.92 * colour,
            lessThan(colour, vec3(0.0031308)));
    imageStore(picture, pixel, vec4(srgb + hash(ivec3(pixel, 0)) * (0.5 / 255.0), 1));
}
