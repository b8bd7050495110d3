// Sends a ray over each texel's hemisphere, and now and then one from the air in front of it to the
// sun, for shafts. The stage counts the frame's rounds, and the list is the cache's round.

#include "gathered.glsl"
#include "stairs.glsl"

layout(binding = BINDING_RELIEF) uniform sampler2D relief;

// After a shorter frame the texels take turns, which still gives each 60 rays a second.
const float SHORT_FRAME_SECONDS = 1.0 / 120.0;

// Whether a ray from a surface has met another body, and one that moves.
bool isPassing(Surface surface, int instance) {
    if (instance < 0 || isOneBody(surface.origin, FIRST_INSTANCE + uint(instance))) {
        return false;
    }
    return distance(instances[instance].position, instances[instance].positionBefore) > 0.1
            || distance(instances[instance].rotation, instances[instance].rotationBefore) > 1e-3;
}

void main() {
    uvec2 spread = uvec2(AMBIENT_PASS_SPREAD);
    ivec2 texel = ivec2((gl_WorkGroupID.xy / spread * gl_WorkGroupSize.xy + gl_LocalInvocationID.xy)
            * spread + gl_WorkGroupID.xy % spread);
    if (any(greaterThanEqual(texel, ambientSize()))) {
        return;
    }
    ivec2 pixel = pixelOf(texel);
    Surface surface = surfaceAt(pixel, OPAQUE);
    vec3 position = ambientPosition(pixel, surface.depth);
    vec3 slope =
            surface.depth > 0.0 ? unpackNormal(texelFetch(relief, pixel, 0).xy) : -frame.forward;
    uint round = uint(run.list);
    bool halved = !HIGH && frame.deltaSeconds < SHORT_FRAME_SECONDS;
    bool rests = halved && ((round + gl_WorkGroupID.x + gl_WorkGroupID.y) & 1u) != 0u;
    // The rays of a work group leave in much the same direction, and so take about as long. Any
    // 4 x 4 texels have all directions.
    vec2 random = fract(vec2(bayerOf(texel) * uvec2(1, 7)) / 16.0
            + 0.1 * dither(texel / AMBIENT_PASS_SPREAD, 0u)
            + dither(ivec2(0), halved ? round / 2u : round));

    // Whole work groups take turns, so that every frame has the same share of these rays.
    uint turn = round + gl_WorkGroupID.x + 2u * gl_WorkGroupID.y;
    bool shaft = ON(EFFECT_LIGHT_SHAFTS) && turn % 4u == 0u;
    vec3 front = ambientPosition(pixel, max(surface.depth, surfaceAt(pixel, TRANSLUCENT).depth));
    float along = dither(texel, turn / 4u).x * min(0.99, SHAFT_METRES / (length(front) * METRES));

    vec3 direction = normalize(slope * 1.001 + onSphere(random));
    Bounce bounce = bounceFrom(liftOff(surface, position, slope), direction,
            ON(EFFECT_SKY_VISIBILITY) && surface.depth > 0.0 && !rests, round, 0u, front * along,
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
