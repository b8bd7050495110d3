// The first step of temporal upscaling, for each drawn pixel: where it was in the last picture, and
// how far that picture can still be trusted there.
#include "material.glsl"
#include "sky.glsl"
#include "temporal.glsl"

layout(binding = BINDING_DEPTH_OUT, r32f) uniform writeonly image2D depthOut;
// The motion in the picture's pixels, the share of the history that no longer fits, and 1 beside an
// outline.
layout(binding = BINDING_MOTION_OUT, rgba16f) uniform writeonly image2D motionOut;
// The sample less KEPT_DETAIL of the history at its place.
layout(binding = BINDING_SAMPLES_OUT, rgba16f) uniform writeonly image2D samplesOut;
// The colours that the history may have there: the least and the greatest.
layout(binding = BINDING_LEAST_OUT, rgba16f) uniform writeonly image2D leastOut;
layout(binding = BINDING_GREATEST_OUT, rgba16f) uniform writeonly image2D greatestOut;

// With a guide: the surface's colour, and the share of the light that goes with it. That is below
// 0 where the guide does not know what is seen.
layout(binding = BINDING_ALBEDO_OUT, rgba16f) uniform writeonly image2D albedoOut;

// How far the history may differ from a flat neighbourhood, which calms the noise of dim light.
const float LEEWAY = 0.0005;

// What moves with the pixel: a liquid's surface, but not a window pane.
Surface carrierAt(ivec2 pixel) {
    Surface opaque = surfaceAt(pixel, OPAQUE);
    Surface front = surfaceAt(pixel, TRANSLUCENT);
    return front.depth > opaque.depth && materialOf(front).kind == KIND_LIQUID ? front : opaque;
}

vec2 inPictureFromDrawn(ivec2 pixel) {
    return (vec2(pixel) - frame.centre) / renderScale() + 0.5 * vec2(frame.pictureSize);
}

// A depth that no neighbour accounts for means that something has come or gone. The last frame had
// another jitter, so any of its four pixels around the place will do.
float disocclusion(vec3 before, vec2 depths) {
    float spread = log2(max(depths.y, LOWEST_DEPTH) / max(depths.x, LOWEST_DEPTH));
    float gap = 1e9;
    for (int i = 0; i < 4; i++) {
        ivec2 at = ivec2(floor(before.xy - 0.5)) + ivec2(i & 1, i >> 1);
        float z = texelFetch(depthBefore, clamp(at, ivec2(0), frame.sizeBefore - 1), 0).x;
        gap = min(gap, abs(log2(z / before.z)));
    }
    return smoothstep(1.0, 2.0, gap / (0.03 + 2.0 * spread));
}

vec4 guideFor(ivec2 pixel) {
    Surface surface = surfaceAt(pixel, OPAQUE);
    vec4 seen = texelFetch(composite, pixel, 0);
    Surface front = surfaceAt(pixel, TRANSLUCENT);
    if (front.depth > surface.depth || frame.liquid != 0u || seen.a > 0.1) {
        return vec4(1, 1, 1, -1);
    }
    vec3 position = positionAt(pixel, surface.depth);
    float haze = luminance(throughHaze(vec3(0), position, normalize(position), 1.0));
    float share = saturate(1.0 - haze / (luminance(seen.rgb) + 1e-6)) * (1.0 - edgeFade(position));
    return surface.depth > 0.0 ? vec4(albedoOf(surface, position), share) : vec4(1, 1, 1, 0);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) {
        return;
    }
    ivec2 source = ON(EFFECT_ANTI_ALIASING) ? acrossOutline(pixel, false) : pixel;
    // An outline moves with what is in front.
    ivec2 nearest = source;
    vec2 depths = vec2(depthAt(source));
    for (int i = 0; ON(EFFECT_ANTI_ALIASING) && i < 9; i++) {
        ivec2 other = clamp(source + ivec2(i % 3, i / 3) - 1, ivec2(0), frame.size - 1);
        float depth = depthAt(other);
        nearest = depth > depths.y ? other : nearest;
        depths = vec2(min(depths.x, depth), max(depths.y, depth));
    }
    Surface surface = carrierAt(nearest);
    vec3 position = positionAt(nearest, surface.depth);
    imageStore(depthOut, pixel, vec4(NEAR / max(carrierAt(pixel).depth, LOWEST_DEPTH)));
    if (!ON(EFFECT_ANTI_ALIASING)) {
        return;
    }
    vec3 before = projectBefore(positionBefore(surface, position));
    vec2 motion = clamp(inPictureFromBefore(before.xy) - inPictureFromDrawn(nearest), -3e4, 3e4);
    vec2 place = inPictureFromDrawn(pixel) + motion;

    vec3 mean = vec3(0);
    vec3 squares = vec3(0);
    vec3 low = vec3(1);
    vec3 high = vec3(-1);
    vec3 change = vec3(0);
    vec3 changeSquares = vec3(0);
    for (int i = 0; i < 9; i++) {
        ivec2 offset = clamp(source + ivec2(i % 3, i / 3) - 1, ivec2(0), frame.size - 1) - source;
        vec3 code = encode(texelFetch(composite, source + offset, 0).rgb);
        vec3 difference =
                LOW ? vec3(0) : code - historyAt(place + vec2(offset) / renderScale()).xyz;
        low = min(low, code);
        high = max(high, code);
        mean += code / 9.0;
        squares += code * code / 9.0;
        change += difference / 9.0;
        changeSquares += difference * difference / 9.0;
    }
    // At rest the history may hold what is too thin for this frame's samples to have met.
    vec3 deviation = sqrt(max(squares - mean * mean, 0.0));
    float moving = saturate(length(motion));
    vec3 reach = deviation * mix(2.5, 1.3, moving);
    low = max(mean - reach, low - deviation * (1.0 - saturate(8.0 * moving))) - LEEWAY;
    high = min(mean + reach, high + deviation * (1.0 - saturate(8.0 * moving))) + LEEWAY;
    // Jitter and noise push the nine samples both ways. When all go one way, the light has changed.
    float noise = length(sqrt(max(changeSquares - change * change, 0.0)));
    float changed = smoothstep(1.0, 3.0,
            length(change) / (noise + 0.02 * mean.x + 0.3 * deviation.x + LEEWAY));
    // On leaves and liquids, neighbours share their rays, and so their noise.
    Material material = materialOf(surface);
    changed *= float(!material.leafy && material.kind != KIND_LIQUID);

    vec4 own = texelFetch(composite, source, 0);
    float stale = max(max(disocclusion(before, depths), 0.5 * changed), saturate(own.a));
    vec3 past = clamp(historyAt(place).xyz, low, high);
    bool outline = depths.y > depths.x * (1.1 + 25.0 * frame.pixelAngle);
    imageStore(motionOut, pixel, vec4(motion, stale, outline));
    imageStore(samplesOut, pixel, vec4(encode(own.rgb) - KEPT_DETAIL * past, 0));
    imageStore(leastOut, pixel, vec4(low, 0));
    imageStore(greatestOut, pixel, vec4(high, 0));
    if (isGuided()) {
        imageStore(albedoOut, pixel, guideFor(pixel));
    }
}
