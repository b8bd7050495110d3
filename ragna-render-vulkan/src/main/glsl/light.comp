// Joins the opaque layer, the translucent layer, the haze and the sky.

#include "opaque.glsl"
#include "translucent.glsl"

layout(binding = BINDING_TRANSLUCENT_SURFACE) uniform usampler2D translucentSurface;
layout(binding = BINDING_TRANSLUCENT_DEPTH) uniform sampler2D translucentDepth;
layout(binding = BINDING_RADIANCE_OUT, rgba16f) uniform writeonly image2D radiance;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) {
        return;
    }
    vec3 view = normalize(rayAt(pixel));
    float depth = texelFetch(opaqueDepth, pixel, 0).x;
    float frontDepth = texelFetch(translucentDepth, pixel, 0).x;
    vec3 position = positionAt(pixel, depth);
    vec3 nearest = positionAt(pixel, max(depth, frontDepth));
    float fade = max(depth, frontDepth) > 0.0 ? edgeFade(nearest) : 1.0;

    vec3 sky = vec3(0);
    if (depth == 0.0 || fade > 0.0) {
        sky = cloudySky(view, QUALITY == QUALITY_LOW ? 4 : 7, depth == 0.0 ? 40.0 : 0.0);
    }
    vec3 colour = sky;
    if (fade < 1.0) {
        if (depth > 0.0) {
            colour = shadeOpaque(pixel, depth, position, view);
        }
        if (frontDepth > depth) {
            uint surface = texelFetch(translucentSurface, pixel, 0).x;
            if (depth > 0.0 && materialOf(idOf(surface)).kind != KIND_LIQUID) {
                colour = mix(throughHaze(colour, position, view), clearSky(view), edgeFade(position));
            }
            float thickness = distance(position, nearest) * METRES;
            colour = shadeTranslucent(surface, nearest, view, colour, thickness);
        }
        colour = mix(throughHaze(colour, nearest, view), sky, fade);
    }
    // The alpha is brightness as the eye judges it, for finding edges.
    colour = min(colour, 6e4);
    float bright = luminance(colour);
    imageStore(radiance, pixel, vec4(colour, sqrt(bright / (1.0 + bright))));
}
