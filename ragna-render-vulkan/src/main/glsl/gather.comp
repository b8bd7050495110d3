// Sends a ray over each texel's hemisphere, and now and then one from the air in front of it to the
// sun, for shafts. The stage counts the frame's rounds, and the list is the cache's round.

#include "gathered.glsl"
#include "stairs.glsl"

layout(binding = BINDING_RELIEF) uniform sampler2D relief;

// Whether a ray from a surface has met another body, and one that moves.
bool isPassing(Surface surface, int instance) {
    if (instance < 0 || isOneBody(surface.origin, FIRST_INSTANCE + uint(instance))) {
        return false;
    }
    return distance(instances[instance].position, instances[instance].positionBefore) > 0.1
            || distance(instances[instance].rotation, instances[instance].rotationBefore) > 1e-3;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, ambientSize()))) {
        return;
    }
    ivec2 pixel = pixelOf(texel);
    Surface surface = surfaceAt(pixel, OPAQUE);
    vec3 position = ambientPosition(pixel, surface.depth);
    vec3 slope =
            surface.depth > 0.0 ? unpackNormal(texelFetch(relief, pixel, 0).xy) : -frame.forward;
    uint round = uint(run.list);
    vec2 random = dither(texel, round);

    // Whole work groups take turns, so that every frame has the same share of these rays.
    uint turn = round + gl_WorkGroupID.x + 2u * gl_WorkGroupID.y;
    bool shaft = ON(EFFECT_LIGHT_SHAFTS) && turn % 4u == 0u;
    vec3 front = ambientPosition(pixel, max(surface.depth, surfaceAt(pixel, TRANSLUCENT).depth));
    float along = dither(texel, turn / 4u).x * min(0.99, SHAFT_METRES / (length(front) * METRES));

    vec3 direction = normalize(slope * 1.001 + onSphere(random));
    Bounce bounce = bounceFrom(liftOff(surface, position, slope), direction,
            ON(EFFECT_SKY_VISIBILITY) && surface.depth > 0.0, round, 0u, front * along,
            rayToSun(shaft));

    Gathered sum = run.stage == 0 ? Gathered(vec3(0), 0u, -1.0, false) : loadGathered(texel, round);
    // After a cut, the first rounds have too few bounces.
    if (run.stage == 2) {
        sum = Gathered(vec3(0), 0u, sum.lit, sum.passed);
    }
    vec3 share = stairsShare(surface, slope, normalize(position), direction);
    sum.light += share * bounce.known * float(!bounce.lost);
    sum.rays += uint(!bounce.lost);
    sum.lit = shaft ? luminance(bounce.passed) : sum.lit;
    sum.passed = sum.passed || isPassing(surface, bounce.instance);
    storeGathered(texel, sum, share * bounce.albedo, bounce.slot);
}
