// The second step of temporal upscaling (TAAU), for each pixel of the picture: adds the frame's
// nearest samples to the history, each by how near it fell, and what the guide shows there.
#include "temporal.glsl"

layout(binding = BINDING_MOTION) uniform sampler2D motions;
layout(binding = BINDING_SAMPLES) uniform sampler2D samples;
layout(binding = BINDING_LEAST) uniform sampler2D lows;
layout(binding = BINDING_GREATEST) uniform sampler2D highs;
layout(binding = BINDING_ALBEDO) uniform sampler2D albedos;
layout(binding = BINDING_RESOLVED_OUT, rgba16f) uniform writeonly image2D resolved;

// The most frames that the history is worth. Each move blurs it a little.
const float FRAMES_AT_REST = 24.0;
const float FRAMES_IN_SLOW_MOTION = 14.0;
const float FRAMES_IN_FAST_MOTION = 6.0;
const float FAST_PIXELS = 8.0;

// `place` is in drawn pixels, with whole numbers at the samples.
vec3 drawnAt(sampler2D image, vec2 place) {
    place = clamp(place, vec2(0), vec2(frame.size - 1)) + 0.5;
    return textureLod(image, place / vec2(textureSize(image, 0)), 0.0).rgb;
}

// The places and weights of five bilinear taps that make up a Catmull-Rom spline.
struct Spline {
    vec2 places[5];
    float weights[5];
};

// Whole numbers are at the texels.
Spline splineAt(vec2 place) {
    vec2 base = floor(place);
    vec2 f = place - base;
    vec2 before = -0.5 * f * (1.0 - f) * (1.0 - f);
    vec2 after = -0.5 * f * f * (1.0 - f);
    vec2 inner = 1.0 - before - after;
    vec2 middle = base + (f * f * (3.0 - 2.0 * f) - before) / inner;
    vec4 outer = vec4(before, after) * inner.yxyx;
    outer /= inner.x * inner.y + dot(outer, vec4(1));
    return Spline(vec2[](middle, vec2(base.x - 1.0, middle.y), vec2(middle.x, base.y - 1.0),
            vec2(base.x + 2.0, middle.y), vec2(middle.x, base.y + 2.0)),
            float[](1.0 - dot(outer, vec4(1)), outer.x, outer.y, outer.z, outer.w));
}

// This frame alone. The spline overshoots at an edge, and is kept within its taps against halos.
vec3 enlarged(vec2 place) {
    Spline spline = splineAt(place);
    vec3 sum = vec3(0);
    vec3 low = vec3(MAX_RADIANCE);
    vec3 high = vec3(0);
    for (int i = 0; i < 5; i++) {
        vec3 colour = drawnAt(composite, spline.places[i]);
        sum += spline.weights[i] * colour;
        low = min(low, colour);
        high = max(high, colour);
    }
    return clamp(sum, low, high);
}

// The history is read through a Lanczos filter of 6 x 6 texels, less its corners. The cubic of low
// quality lets fine detail lag behind the motion, which smears it.
vec4 sharpHistoryAt(vec2 place) {
    if (LOW) {
        Spline spline = splineAt(place - 0.5);
        vec4 sum = vec4(0);
        for (int i = 0; i < 5; i++) {
            sum += spline.weights[i]
                    * textureLod(history, (spline.places[i] + 0.5) / frame.pictureSize, 0.0);
        }
        sum = max(sum, 0.0);
        return vec4(encode(sum.rgb), sum.a);
    }
    vec2 base = floor(place - 0.5) + 0.5;
    vec2 f = clamp(place - base, 1e-3, 1.0 - 1e-3);
    vec2 weights[6];
    vec2 total = vec2(0);
    // The filter's first sine is the same for every tap but for its sign, and so cancels.
    vec2 sine = sin(PI / 3.0 * f);
    vec2 cosine = cos(PI / 3.0 * f);
    for (int i = 0; i < 6; i++) {
        vec2 x = f - float(i - 2);
        float turn = PI / 3.0 * float(i - 2);
        weights[i] = float(1 - 2 * (i & 1)) * (sine * cos(turn) - cosine * sin(turn)) / (x * x);
        total += weights[i];
    }
    vec2 inner = weights[2] + weights[3];
    vec2 middle = base + weights[3] / inner;
    vec4 sum = historyAt(middle);
    vec3 centre = sum.xyz;
    for (int i = 0; i < 4; i++) {
        int k = i < 2 ? i : i + 2;
        vec2 at = base + float(k - 2);
        sum.xyz += weights[k].x / total.x * (historyAt(vec2(at.x, middle.y)).xyz - centre)
                + weights[k].y / total.y * (historyAt(vec2(middle.x, at.y)).xyz - centre);
    }
    return sum;
}

// The weighted sum of the four samples around a place, and of their weights. `width` is the
// standard deviation of the filter, in drawn pixels.
vec4 gather(vec2 place, float width) {
    vec4 sum = vec4(0);
    for (int i = 0; i < 4; i++) {
        ivec2 at = ivec2(floor(place)) + ivec2(i & 1, i >> 1);
        vec2 offset = vec2(at) - place;
        sum += vec4(texelFetch(samples, clamp(at, ivec2(0), frame.size - 1), 0).xyz, 1)
                * exp(-0.5 * dot(offset, offset) / square(width));
    }
    return sum;
}

// From the picture's pixels, whose middles are at halves, to the drawn ones.
vec2 inDrawn(vec2 place) {
    return (place - 0.5 * vec2(frame.pictureSize)) * renderScale() + frame.centre;
}

// What the guide makes of one of the picture's pixels in this frame alone.
struct Guided {
    vec3 code;
    float trust; // 0 where glass, water or particles hide what the guide shows.
    vec2 motion;
    vec3 before; // As projectBefore() has it.
};

// Lights the guide's own surface colour by the nearest samples that lie on the same face.
Guided guidedAt(ivec2 pixel) {
    ivec2 source = acrossOutline(pixel, true);
    Surface surface = guideAt(source);
    vec3 position = guidePositionAt(source, surface.depth);
    vec3 albedo = surface.depth > 0.0 ? albedoOf(surface, position) : vec3(1);
    vec2 unjitter = 0.5 * vec2(frame.pictureSize) - frame.guideCentre;
    vec2 place = inDrawn(vec2(source) + unjitter);
    vec4 sum = vec4(0);
    float trust = 0.0;
    float distinct = distinctness(surface);
    for (int i = 0; i < 4; i++) {
        ivec2 side = ivec2(i & 1, i >> 1);
        ivec2 at = clamp(ivec2(floor(place)) + side, ivec2(0), frame.size - 1);
        Surface other = surfaceAt(at, OPAQUE);
        vec4 its = texelFetch(albedos, at, 0);
        vec2 near = mix(1.0 - fract(place), fract(place), bvec2(side));
        float apart = abs(other.depth - surface.depth) / (max(other.depth, surface.depth) + 1e-12);
        float weight = (near.x * near.y + 0.04) / (1.0 + square(apart * 30.0))
                * (other.face == surface.face ? 1.0 : mix(0.6, 0.05, distinct))
                * (other.id == surface.id ? 1.0 : 0.1);
        vec3 tint = surface.depth > 0.0 ? clamp(albedo / its.rgb, 0.2, 5.0) : vec3(1);
        tint = mix(vec3(1), tint, max(its.a, 0.0));
        sum += weight * vec4(texelFetch(composite, at, 0).rgb * tint, 1);
        trust += its.a < 0.0 ? 0.0 : weight;
    }
    // An outline moves with what is in front.
    for (int i = 0; i < 4; i++) {
        ivec2 at = pixel + ivec2(i - 1, i - 2) * ivec2(~i & 1, i & 1);
        Surface other = guideAt(at);
        if (other.depth > surface.depth) {
            surface = other;
            source = at;
        }
    }
    position = positionBefore(surface, guidePositionAt(source, surface.depth));
    vec3 before = projectBefore(position);
    vec2 motion = inPictureFromBefore(before.xy) - vec2(source) - unjitter;
    return Guided(encode(sum.rgb / sum.a), trust / (sum.a + 2e-4), motion, before);
}

// Whether something stood in front of a place in the last frame.
bool wasCovered(vec3 before) {
    ivec2 at = clamp(ivec2(before.xy), ivec2(0), frame.sizeBefore - 1);
    return texelFetch(depthBefore, at, 0).x < 0.95 * before.z;
}

vec4 accumulate(ivec2 pixel, vec2 place) {
    vec4 motion = texelFetch(motions, clamp(ivec2(place + 0.5), ivec2(0), frame.size - 1), 0);
    float moving = saturate(4.0 * length(motion.xy));
    vec3 low = drawnAt(lows, place);
    vec3 high = drawnAt(highs, place);
    Guided guided = Guided(low, 0.0, motion.xy, vec3(0));
    if (isGuided()) {
        guided = guidedAt(pixel);
    }
    if (guided.trust > 0.5) {
        // The samples move with an outline that is passing by, and may have uncovered this pixel.
        float parallax = distance(guided.motion, motion.xy);
        float uncovered = parallax > 1.5 && wasCovered(guided.before) ? 1.0
                : 0.5 * motion.w * smoothstep(0.03, 0.7, parallax);
        motion.xyz = vec3(guided.motion, max(motion.z, uncovered));
    }
    vec2 before = vec2(pixel) + 0.5 + motion.xy;
    vec4 past = sharpHistoryAt(before);
    past.xyz = clamp(past.xyz, min(low, guided.code), max(high, guided.code));

    bool outside = any(notEqual(before, clamp(before, vec2(0), vec2(frame.pictureSize))));
    float stale = outside || frame.number == 0u ? 1.0 : motion.z;
    // The history's weight is counted in frames, so that it outlasts a change of the render scale.
    float inMotion = mix(FRAMES_IN_SLOW_MOTION, FRAMES_IN_FAST_MOTION,
            saturate(length(motion.xy) / FAST_PIXELS));
    float frames = 1.0 / mix(1.0 / FRAMES_AT_REST, 1.0 / inMotion, moving);
    float kept = min(min(past.a, frames), (1.0 - stale) / (stale + 1e-3));

    // Where the history is short, a narrow filter would show the grid of the samples.
    float width = mix(0.39 * pow(renderScale(), 0.8), 0.53, saturate(4.0 * stale + 0.4 * moving));
    vec4 fresh = gather(place, width) / (2.0 * PI * square(width));
    fresh.xyz += KEPT_DETAIL * past.xyz * fresh.a;
    // Given time, the samples also bring out the fine light that the guide cannot know of.
    fresh = mix(fresh, vec4(guided.code, 1), guided.trust * mix(0.3, 0.75, moving));
    vec4 sum = vec4(past.xyz, 1) * (kept + 1e-6) + fresh;
    vec3 code = sum.xyz / sum.a;
    // A short history has had too few samples to fill the gaps between them.
    float young = saturate(1.0 - 0.5 * kept);
    if (young > 0.0) {
        code = mix(code, mix(encode(enlarged(place)), guided.code, guided.trust), young * young);
        sum.a = kept + mix(fresh.a, 1.0, young);
    }
    return vec4(decode(code), sum.a);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.pictureSize))) {
        return;
    }
    vec2 place = inDrawn(vec2(pixel) + 0.5);
    vec4 result;
    if (ON(EFFECT_ANTI_ALIASING) && (frame.number > 0u || isGuided())) {
        result = accumulate(pixel, place);
    } else {
        bool scaled = frame.size != frame.pictureSize;
        result = vec4(scaled ? enlarged(place) : texelFetch(composite, pixel, 0).rgb, 1);
    }
    imageStore(resolved, pixel, isFinite(result) ? result : vec4(0));
}
