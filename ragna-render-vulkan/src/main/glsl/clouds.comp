// Draws the clouds wherever the sky shows. A thread has 2 x 2 pixels, which take turns: it marches
// through the layer for one, and reprojects the last frame's clouds for the others.
#include "sky.glsl"
#include "visibility.glsl"

layout(binding = BINDING_CLOUDS_BEFORE) uniform sampler2D before;
layout(binding = BINDING_CLOUDS_OUT, rgba16f) uniform writeonly image2D clouds;

const vec4 UNKNOWN = vec4(0, 0, 0, -1);

// Without the jitter, which the history does not have either.
vec3 directionAt(ivec2 pixel) {
    vec2 offset = (vec2(pixel) + 0.5 - 0.5 * vec2(frame.size)) * frame.pixelAngle;
    return normalize(frame.forward + frame.right * offset.x - frame.up * offset.y);
}

vec4 reprojected(ivec2 pixel) {
    vec3 direction = directionAt(pixel);
    vec3 point = direction * distanceToHeight(direction, CLOUD_BASE + 0.25);
    point.xz += frame.cloudsMoved;
    vec2 place = projectBefore(point * (1e3 / METRES) - frame.moved).xy;
    vec2 at = clamp(place, vec2(0.5), vec2(frame.sizeBefore) - 0.501) / textureSize(before, 0);
    vec4 alphas = textureGather(before, at, 3);
    bool known = inPictureBefore(place) && all(greaterThanEqual(alphas, vec4(0)));
    return known ? max(textureLod(before, at, 0.0), 0.0) : UNKNOWN;
}

ivec2 pixelOf(uint turn) {
    return 2 * ivec2(gl_GlobalInvocationID.xy) + ivec2(turn & 1u, (turn ^ (turn >> 1)) & 1u);
}

void main() {
    bool shows = false;
    for (uint turn = 0u; turn < 4u; turn++) {
        ivec2 pixel = pixelOf(turn);
        float depth = depthAt(pixel);
        shows = shows
                || (inPicture(pixel) && (depth == 0.0 || edgeFade(positionAt(pixel, depth)) > 0.0));
    }
    vec4 marched = UNKNOWN;
    for (uint i = 0u; i < 4u; i++) {
        ivec2 pixel = pixelOf(frame.number + i);
        bool marches = shows && (i == 0u || frame.number == 0u);
        if (marches) {
            float jitter = dither(pixel, ON(EFFECT_ANTI_ALIASING) ? frame.number >> 2 : 0u).y;
            vec3 direction = directionAt(pixel);
            marched = LOW ? flatClouds(direction) : heapedClouds(direction, jitter);
        }
        vec4 past = shows && frame.number > 0u ? reprojected(pixel) : UNKNOWN;
        vec4 cloud = past.a < 0.0 ? marched : marches ? mix(past, marched, 0.5) : past;
        if (inPicture(pixel)) {
            imageStore(clouds, pixel, isFinite(cloud) ? cloud : vec4(0));
        }
    }
}
