// Sharpens, adds the bloom, exposes, fits radiance to the display, and dithers.
#include "bloom.glsl"
#include "daylight.glsl"
#include "noise.glsl"
#include "pixel.glsl"

layout(binding = BINDING_RESOLVED) uniform sampler2D resolved;
// Its values are sRGB-encoded.
layout(binding = BINDING_PICTURE_OUT, rgba8) uniform writeonly image2D picture;

// Linear up to the knee, and then ever flatter.
vec3 shoulder(vec3 value) {
    const float knee = 0.5;
    return mix(value, 1.0 - square(1.0 - knee) / max(value + 1.0 - 2.0 * knee, 0.1),
            greaterThan(value, vec3(knee)));
}

// Between a curve that keeps the hue and one on each channel, by which a fire's heart turns yellow.
vec3 toneMap(vec3 colour) {
    // As on film, shadows have a toe.
    float bright = luminance(colour);
    colour *= 1.08 * (bright + 0.02) / (bright + 0.03);
    float peak = greatest(colour) + 1e-6;
    return mix(colour * (shoulder(vec3(peak)) / peak), shoulder(colour),
            1.0 - 0.55 / (1.0 + 0.3 * peak));
}

// Gives back some of the detail that anti-aliasing has averaged away. A pixel with a short history
// has noise in its place, and is blended with its neighbours.
vec3 sharpened(ivec2 pixel) {
    vec4 own = texelFetch(resolved, pixel, 0);
    if (!ON(EFFECT_ANTI_ALIASING) || frame.number == 0u) {
        return own.rgb;
    }
    // Roots are averaged, so that a bright neighbour does not outweigh the others.
    vec3 around = vec3(0);
    for (int i = 0; i < 4; i++) {
        ivec2 other = pixel + ivec2(i - 1, i - 2) * ivec2(~i & 1, i & 1);
        other = clamp(other, ivec2(0), frame.pictureSize - 1);
        around += 0.25 * sqrt(texelFetch(resolved, other, 0).rgb);
    }
    float contrast =
            clamp((luminance(own.rgb) + 1e-4) / (luminance(around * around) + 1e-4), 0.7, 1.4);
    float age = smoothstep(1.0, 9.0, own.a);
    // An upscaled picture needs more, and has no noise to bring out once it is at rest.
    float lacking = 1.0 - float(frame.size.y) / float(frame.pictureSize.y);
    float amount = mix(0.8 * age, 1.0 + lacking, smoothstep(14.0, 22.0, own.a));
    vec3 root =
            mix(sqrt(own.rgb * pow(contrast, frame.sharpness * amount)), around, 0.55 * (1.0 - age));
    return root * root;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.pictureSize))) {
        return;
    }
    vec3 colour = sharpened(pixel);
    if (ON(EFFECT_BLOOM)) {
        colour = mix(colour, bloomAt(0.5 * (vec2(pixel) + 0.5), 0), 0.06);
    }
    // In the dark, eyes lose colour and see bluish.
    float dim = 0.6 * smoothFall(0.0, 0.03, greatest(colour)) * smoothFall(-0.15, 0.0, frame.sun.y);
    colour = mix(colour, luminance(colour) * vec3(0.65, 1.0, 1.7), dim);
    colour *= frame.exposure * (ON(EFFECT_AUTO_EXPOSURE) ? daylight.exposure : 1.0);
    colour = max(toneMap(colour), 0.0);
    vec3 srgb = mix(1.055 * pow(colour, vec3(1.0 / 2.4)) - 0.055, 12.92 * colour,
            lessThan(colour, vec3(0.0031308)));
    // The dither keeps a gradient from showing the steps of 8 bits.
    imageStore(picture, pixel, vec4(srgb + hash(ivec3(pixel, 0)) * (0.5 / 255.0), 1));
}
