// Enlarges the tone-mapped world to the picture's size, at a render scale below 1.

#include "picture.glsl"
#include "pixel.glsl"
#include "spline.glsl"

layout(binding = BINDING_COMPOSITE) uniform sampler2D toned;

vec3 linearAt(vec2 place) {
    return textureLod(toned, place / vec2(frame.size), 0.0).rgb;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(picture);
    if (any(greaterThanEqual(pixel, size))) {
        return;
    }
    float scale = float(frame.size.y) / float(size.y);
    vec2 place = (vec2(pixel) + 0.5 - 0.5 * vec2(size)) * scale + 0.5 * vec2(frame.size);

    // The spline overshoots at an edge. Within the four nearest texels it leaves no halo.
    vec3 low = vec3(MAX_RADIANCE);
    vec3 high = vec3(0);
    for (int i = 0; i < 4; i++) {
        ivec2 texel = ivec2(floor(place - 0.5)) + ivec2(i & 1, i >> 1);
        vec3 colour = texelFetch(toned, clamp(texel, ivec2(0), frame.size - 1), 0).rgb;
        low = min(low, colour);
        high = max(high, colour);
    }
    show(pixel, clamp(splineAt(place), low, high));
}
