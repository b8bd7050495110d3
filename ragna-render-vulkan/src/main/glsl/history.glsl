// The last frame's radiance at the picture's size, and its depth at the size that it was drawn at.
#include "frame.glsl"

// The alpha is how much the samples behind the colour weigh.
layout(binding = BINDING_RESOLVED_BEFORE) uniform sampler2D history;
layout(binding = BINDING_DEPTH_BEFORE) uniform sampler2D depthBefore;

// From a place among the last frame's pixels to one in its picture.
vec2 inPictureFromBefore(vec2 place) {
    return (place - 0.5 * vec2(frame.sizeBefore))
            * (float(frame.pictureSize.y) / float(frame.sizeBefore.y))
            + 0.5 * vec2(frame.pictureSize);
}

// The radiance that the last frame showed at a position, and 1 if it did show that position.
vec4 recall(vec3 position, vec3 normal) {
    vec3 place = projectBefore(position);
    // Not a branch on the frame's number alone, or lavapipe may compile the shader for each number.
    if (any(bvec3(frame.number == 0u, !inPictureBefore(place.xy), dot(position, normal) > 0.0))) {
        return vec4(0);
    }
    vec3 seen = textureLod(history, inPictureFromBefore(place.xy) / frame.pictureSize, 0.0).rgb;
    float z = texelFetch(depthBefore, ivec2(place.xy), 0).x;
    return abs(z / place.z - 1.0) < 0.03 ? vec4(seen, 1) : vec4(0);
}
