// What light.comp leaves to mirror.comp at a glossy pixel.

#include "material.glsl"

struct Mirror {
    vec3 direction;
    vec3 slope;
    vec3 share; // Of what the ray sees, that reaches the camera.
    vec3 around; // The light that falls on the surface from all sides.
};

bool isMirror(Surface surface) {
    return ON(EFFECT_REFLECTIONS) && surface.depth > 0.0
            && mirrorShare(materialOf(surface).roughness) > 0.0;
}

// These images are free until `motion` runs.
layout(binding = BINDING_SAMPLES) uniform sampler2D directions;
layout(binding = BINDING_LEAST) uniform sampler2D shares;
layout(binding = BINDING_GREATEST) uniform sampler2D arounds;
layout(binding = BINDING_SAMPLES_OUT, rgba16f) uniform writeonly image2D directionsOut;
layout(binding = BINDING_LEAST_OUT, rgba16f) uniform writeonly image2D sharesOut;
layout(binding = BINDING_GREATEST_OUT, rgba16f) uniform writeonly image2D aroundsOut;

void storeMirror(ivec2 pixel, Mirror mirror) {
    imageStore(directionsOut, pixel, vec4(mirror.direction, mirror.slope.x));
    imageStore(sharesOut, pixel, vec4(mirror.share, mirror.slope.y));
    imageStore(aroundsOut, pixel, vec4(min(mirror.around, MAX_RADIANCE), mirror.slope.z));
}

Mirror loadMirror(ivec2 pixel) {
    vec4 direction = texelFetch(directions, pixel, 0);
    vec4 share = texelFetch(shares, pixel, 0);
    vec4 around = texelFetch(arounds, pixel, 0);
    return Mirror(direction.xyz, vec3(direction.w, share.w, around.w), share.rgb, around.rgb);
}
