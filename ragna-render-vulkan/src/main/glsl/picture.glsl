// The finished picture, whose values are sRGB-encoded.

#include "noise.glsl"

layout(binding = BINDING_PICTURE_OUT, rgba8) uniform writeonly image2D picture;

// The dither keeps a gradient from showing the steps of 8 bits.
void show(ivec2 pixel, vec3 srgb) {
    imageStore(picture, pixel, vec4(srgb + hash(ivec3(pixel, 0)) * (0.5 / 255.0), 1));
}
