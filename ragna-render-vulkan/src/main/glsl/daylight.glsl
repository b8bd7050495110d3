// The sky's light as atmosphere.comp leaves it, and the exposure.
// A matt white surface that faces a light of 1 has a radiance of 1.

#include "frame.glsl"

layout(std430, binding = BINDING_DAYLIGHT) buffer Daylight {
    vec3 keyLight; // Of the sun or the moon, on the ground.
    float exposure;
    vec3 cloudLight; // Of both, where the clouds are.
    vec3 meanSky; // What the whole sky gives a level surface.
} daylight;

layout(binding = BINDING_SKY) uniform sampler2D skyTable;

const vec2 SKY_SIZE = vec2(SKY_PASS_WIDTH, SKY_PASS_HEIGHT);

// The sun's heading, on the ground.
vec2 sunHeading() {
    return normalize(frame.sun.xz + vec2(1e-6, 0));
}

// The table runs from the sun's heading to its opposite, and from the horizon up. It is finest at
// the horizon. Below that, the sky is the colour of deep haze.
vec3 clearSky(vec3 direction) {
    float heading = dot(normalize(direction.xz + vec2(1e-6, 0)), sunHeading());
    vec2 place = sqrt(max(vec2(0.5 - 0.5 * heading, direction.y), 0.0));
    return textureLod(skyTable, (place * (SKY_SIZE - 1.0) + 0.5) / SKY_SIZE, 0.0).rgb;
}
