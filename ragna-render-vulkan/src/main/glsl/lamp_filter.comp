// Averages the share of the lamps' light that is not in shadow, along surfaces and over frames. The
// history is clamped to what the neighbours have now, so a shadow that moves leaves no trail. Stage
// 0 has no last frame.

#include "pixel.glsl"
#include "surface.glsl"

layout(binding = BINDING_RADIANCE) uniform sampler2D sampleImage;
layout(binding = BINDING_LAMP_SHARE_BEFORE) uniform sampler2D before;
layout(binding = BINDING_LAMP_SHARE_OUT, rgba16f) uniform writeonly image2D shareImage;

const int RADIUS = 2;
const int ACROSS = GROUP_WIDTH + 2 * RADIUS;
const int PLACES = ACROSS * (GROUP_HEIGHT + 2 * RADIUS);

shared vec4 samples[PLACES];
shared float depths[PLACES];

void loadTile() {
    ivec2 corner = ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy) - RADIUS;
    for (int i = int(gl_LocalInvocationIndex); i < PLACES; i += GROUP_WIDTH * GROUP_HEIGHT) {
        ivec2 pixel = clamp(corner + ivec2(i % ACROSS, i / ACROSS), ivec2(0), frame.size - 1);
        samples[i] = texelFetch(sampleImage, pixel, 0);
        depths[i] = samples[i].a < 0.0 ? 0.0 : depthAt(pixel);
    }
    barrier();
}

// The smaller step in depth to either neighbour, as the other may cross an outline.
float depthSlope(int own, int stride) {
    float ahead = depths[own + stride] - depths[own];
    float behind = depths[own] - depths[own - stride];
    return abs(ahead) < abs(behind) ? ahead : behind;
}

// The history between four texels, of those that had any light. The weight is 0 if none had.
vec4 recallShare(vec2 place, out float weight) {
    vec4 sum = vec4(0);
    weight = 0.0;
    for (int i = 0; i < 4; i++) {
        ivec2 side = ivec2(i & 1, i >> 1);
        ivec2 texel = clamp(ivec2(floor(place - 0.5)) + side, ivec2(0), frame.sizeBefore - 1);
        vec4 share = texelFetch(before, texel, 0);
        vec2 near = mix(1.0 - fract(place - 0.5), fract(place - 0.5), bvec2(side));
        float part = share.a < 0.0 ? 0.0 : near.x * near.y;
        sum += part * share;
        weight += part;
    }
    return sum / max(weight, 1e-6);
}

void main() {
    loadTile();
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    int own = (int(gl_LocalInvocationID.y) + RADIUS) * ACROSS + int(gl_LocalInvocationID.x) + RADIUS;
    if (!inPicture(pixel)) {
        return;
    }
    if (depths[own] == 0.0) {
        imageStore(shareImage, pixel, vec4(0, 0, 0, -1));
        return;
    }
    vec2 slope = vec2(depthSlope(own, 1), depthSlope(own, ACROSS));
    float slack = depths[own] * frame.pixelAngle * 2.0 * (frame.cellPixels + 1.0);
    vec4 wide = vec4(0);
    vec4 squares = vec4(0);
    vec4 close = vec4(0);
    vec2 total = vec2(0);
    vec2 trend = vec2(0);
    vec2 middle = vec2(0);
    vec2 spread = vec2(1e-6);
    for (int y = -RADIUS; y <= RADIUS; y++) {
        for (int x = -RADIUS; x <= RADIUS; x++) {
            int at = own + y * ACROSS + x;
            float off = abs(depths[at] - depths[own] - dot(slope, vec2(x, y))) / slack;
            float box = (abs(x) == RADIUS ? 0.5 : 1.0) * (abs(y) == RADIUS ? 0.5 : 1.0);
            vec2 weight = (depths[at] > 0.0 ? saturate(2.0 - off) : 0.0)
                    * vec2(box, exp2(-1.5 * float(x * x + y * y)));
            wide += weight.x * samples[at];
            squares += weight.x * samples[at] * samples[at];
            close += weight.y * samples[at];
            total += weight;
            trend += weight.x * vec2(x, y) * samples[at].g;
            middle += weight.x * vec2(x, y);
            spread += weight.x * vec2(x * x, y * y);
        }
    }
    wide /= total.x;
    vec4 deviation = sqrt(max(squares / total.x - wide * wide, 0.0));
    // A ramp explains most of the variance at a shadow's edge, and little of that of noise.
    trend -= middle * wide.g;
    float explained = dot(trend * trend, 1.0 / spread) / (total.x * square(deviation.g) + 1e-6);
    float edge = smoothstep(0.3, 0.65, explained);
    vec4 share = mix(wide, close / total.y, edge);

    Surface surface = surfaceAt(pixel, OPAQUE);
    vec3 position = positionAt(pixel, surface.depth);
    // The history lies on the pixels' middles, wherever the jitter put their samples.
    vec2 jitter = 0.5 * vec2(frame.size - 1) - frame.centre;
    vec2 place = projectBefore(positionBefore(surface, position)).xy - jitter;
    if (run.stage != 0 && inPictureBefore(place)) {
        float known;
        vec4 past = recallShare(place, known);
        vec4 reach = deviation * mix(0.8, 1.2, edge);
        float fresh = max(mix(0.12, 0.25, edge), 1.0 / float(frame.number + 1u));
        share = mix(clamp(past, wide - reach, wide + reach), share, known > 0.05 ? fresh : 1.0);
    }
    imageStore(shareImage, pixel, isFinite(share) ? max(share, 0.0) : vec4(0));
}
