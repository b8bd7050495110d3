// One bounce of light: a ray from a surface, and another from where it lands to the sun. The lamps
// and all further bounces there come from the radiance cache.

#include "cache.glsl"
#include "lamps.glsl"
#include "sky.glsl"

// Chance finds of emissive voxels are held to this, as a whole, so that they keep their hue.
const float BRIGHTEST_FIND = 8.0;
const float BRIGHTEST_FIND_OUT_OF_RANGE = 2.0;

// A far surface that sends back less than this stands for three bounces, so its light is worked out
// less often and to no further depth. Near the camera, the eye may have adapted to such faint light.
const float DIM_ALBEDO = 0.3;

// The light is `known`, and `albedo` times that of the cache's entry.
struct Bounce {
    vec3 known;
    vec3 albedo;
    uint slot;
    int instance; // What was met, as in Hit.
    bool lost; // Then the ray says nothing.
    vec3 passed; // Along the caller's own shadow ray.
};

// Where rays leave a hit: just off its face, by more than rounding can take back.
vec3 offFace(vec3 position, vec3 normal) {
    return position + normal * (0.02 + 2e-6 * length(position));
}

// The part of a hit's emission that its surroundings do not get from the list of lights.
vec3 unlistedEmission(Hit hit, Material material) {
    vec3 emitted = material.colour * material.emission;
    if (material.emission > EMITTERS_DIM_EMISSION) {
        ivec3 corner = (hit.cell & ~(SECTION_CELLS - 1)) << hit.level;
        vec3 source = hit.instance >= 0 ? instances[hit.instance].position
                : fromCamera(corner + (SECTION_CELLS / 2 << hit.level));
        float range = emitterRangeOf(hit.volume) * cellVoxels(hit.instance, hit.level);
        if (length(source) < frame.emitterReach && range > 0.0) {
            emitted *= (1.0 - rangeWindow(square(hit.distance), range))
                    * min(1.0, BRIGHTEST_FIND_OUT_OF_RANGE / max(greatest(emitted), 1e-6));
        }
    }
    return emitted * min(1.0, BRIGHTEST_FIND / max(greatest(emitted), 1e-6));
}

ShadowRay rayToSun(bool wanted) {
    return ShadowRay(frame.key, HORIZON, !wanted ? 0 : HIGH ? 192 : 128, NO_BULB);
}

// Also follows a shadow ray of the caller's. The rays take turns in one loop, so that the code that
// follows them is there only once.
Bounce bounceFrom(vec3 start, vec3 direction, bool wanted, uint round, uint depth, vec3 ownStart,
        ShadowRay own) {
    Bounce bounce = Bounce(vec3(0), vec3(0), NO_SLOT, -1, !wanted, vec3(1));
    // A pass lasts as long as its longest ray, and those of the cache matter less.
    int steps = (HIGH ? 160 : LOW ? 64 : 96) * (depth == 0u ? 2 : 1) / 2;
    ShadowRay ray =
            ShadowRay(direction, 4096.0 + 0.25 * length(start), wanted ? steps : 0, NO_BULB);
    vec3 awaited = vec3(0); // The light that counts if the second ray is clear.
    for (int turn = 0; turn < (own.steps > 0 ? 3 : 2); turn++) {
        // Foliage stops these rays to the sun, which saves many steps.
        Hit hit = follow(start, ray.direction, ray.reach, ray.steps, turn > 0,
                ray.bulb.from < NO_BULB.from ? RAY_SHADOW : RAY_TINTED, ray.bulb);
        vec3 passed = hit.lost || (hit.found && turn > 0) ? vec3(0) : hit.through;
        if (turn == 2) {
            bounce.passed = passed;
        } else if (turn == 1) {
            bounce.known += awaited * passed;
            start = ownStart;
            ray = own;
        } else {
            vec3 end = start + direction * hit.distance;
            bounce.lost = bounce.lost || hit.lost;
            ray = rayToSun(true);
            if (!hit.found && !bounce.lost) {
                // A ray that ends under a roof is in a hall or a cave that is larger than its reach.
                awaited = passed * (direction.y > 0.0 ? skyFrom(direction) : groundLight());
                start = end;
                ray.direction = vec3(0, 1, 0);
            } else if (hit.found && hit.distance > 0.0) {
                Material material = materialAt(materialIndexOf(hit));
                start = offFace(end, hit.normal);
                Patch place = patchOf(hit, start);
                bounce.albedo = passed * material.colour;
                bool dim = greatest(material.colour) < DIM_ALBEDO && length(start) > NEAR_VOXELS;
                bounce.slot = requestEntry(place, wallsAround(place), round,
                        dim && depth > 0u ? depth + 2u : depth, !dim);
                bounce.instance = hit.instance;
                bounce.known = passed * unlistedEmission(hit, material);
                awaited = bounce.albedo * daylight.keyLight * saturate(dot(hit.normal, frame.key))
                        * cloudShadow(start);
            }
            ray.steps = greatest(awaited) > 0.0 ? min(ray.steps, steps) : 0;
        }
    }
    return bounce;
}

vec3 cachedLight(uint slot) {
    return unpackLight(entries[slot].lamplight) + unpackLight(entries[slot].indirect);
}
