// The last frame's radiance, with its depth in metres.

#include "frame.glsl"

layout(binding = BINDING_RESOLVED_BEFORE) uniform sampler2D history;

// The radiance that the last frame showed at a position, and 1 if it did show that position.
vec4 recall(vec3 position, vec3 normal) {
    vec3 place = projectBefore(position);
    if (frame.number == 0u || !inPictureBefore(place.xy) || dot(position, normal) > 0.0) {
        return vec4(0);
    }
    vec4 seen = texelFetch(history, ivec2(place.xy), 0);
    return abs(seen.a / (place.z * METRES) - 1.0) < 0.03 ? vec4(seen.rgb, 1) : vec4(0);
}
