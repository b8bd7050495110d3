// The light at any point, on screen or off, for the passes that come after `ambient`. It is what
// falls on a matt white surface. lamps.glsl has that of the lamps.

#include "bounce.glsl"
#include "history.glsl"

// A normal of zero takes the mean over all sides.
vec3 sunlightAt(vec3 position, vec3 normal) {
    float facing = normal == vec3(0) ? ALL_SIDES : saturate(dot(normal, frame.key));
    return daylight.keyLight * facing * cloudShadow(position)
            * passedAlong(rayToSun(ON(EFFECT_SHADOWS) && facing > 0.0), position);
}

// The indirect light of a patch, or `unknown` for the frame that the cache needs to learn it. It
// reads a random patch nearby, unless a wall lies between, so that anti-aliasing blends them.
vec3 calmLightOf(Patch place, vec2 random, vec3 unknown) {
    vec3 light = unknown;
    uint facingBack = 0u;
    for (int turn = 0; ON(EFFECT_SKY_VISIBILITY) && turn < 2; turn++) {
        uint walls = wallsAround(place);
        uint slot = requestEntry(place, walls, frame.nextRound, turn == 0 ? 0u : DEEPEST);
        if (isLit(slot, frame.nextRound) && (walls & facingBack) == 0u) {
            light = unpackLight(entries[slot].calm);
        }
        ivec3 cell = place.cell;
        vec3 offset = fract(vec3(random, random.x + random.y) + 0.5) - 0.5;
        for (int axis = 0; axis < 3; axis++) {
            uint way = 2u * uint(axis) + uint(offset[axis] < 0.0);
            bool open = axis != int(place.face >> 1) && ((walls >> way) & 1u) == 0u;
            cell[axis] += open ? int(round(offset[axis] * float(1 << place.bits))) : 0;
            facingBack |= uint((cell[axis] ^ place.cell[axis]) >> place.bits != 0) << (way ^ 1u);
        }
        if (facingBack == 0u) {
            break;
        }
        place.volume = cell >> SECTION_SHIFT == place.cell >> SECTION_SHIFT ? place.volume : uvec2(0);
        place.position += rotate(rotationOf(place.instance), vec3(cell - place.cell))
                * cellVoxels(place.instance, place.level);
        place.cell = cell;
    }
    return light;
}

// The sky's and the bounced light at a point in the air: from the side of a face, or from all
// sides with IN_THE_AIR.
vec3 indirectLightAt(vec3 position, uint face, vec2 random) {
    Patch place = patchInTheAir(position);
    place.face = face;
    vec3 light = calmLightOf(place, random, vec3(-1));
    if (light.r >= 0.0) {
        return light;
    }
    Hit roof = trace(position, vec3(0, 1, 0), HORIZON, ON(EFFECT_SKY_VISIBILITY) ? 64 : 0, true);
    return roof.found ? vec3(0) : skyLight(face == IN_THE_AIR ? vec3(0) : normalOfFace(face));
}

// What a mirrored or refracted ray sees at its hit. `unknown` stands in for the indirect light.
vec3 radianceOf(Hit hit, vec3 position, vec2 random, vec3 unknown) {
    Material material = materialAt(materialIndexOf(hit));
    vec3 start = offFace(position, hit.normal);
    vec3 light = calmLightOf(patchOf(hit, start), random, unknown);
    vec3 direct = daylight.keyLight * saturate(dot(hit.normal, frame.key)) * cloudShadow(position);
    ShadowRay ray = rayToSun(ON(EFFECT_SHADOWS) && greatest(direct) > 0.0);
    LampChoice lamp = chooseLamp(Receiver(start, hit.normal, vec3(0), -1.0), random.yx);
    for (int turn = 0; turn < (lamp.chance > 0.0 ? 2 : 1); turn++) {
        light += direct * passedAlong(ray, start);
        direct = lamp.estimate.rgb;
        ray = rayTo(lamp, start);
    }
    return material.colour * (light + material.emission);
}

// The same with the haze on the way. Where the last frame showed the place, that has more detail.
vec3 mirroredAt(Hit hit, vec3 position, vec2 random, vec3 unknown) {
    vec4 known = recall(position, hit.normal);
    if (known.a > 0.0) {
        return known.rgb;
    }
    float lit = saturate(2.0 * luminance(unknown) / luminance(skyLight(vec3(0))));
    return throughHaze(radianceOf(hit, position, random, unknown), position, normalize(position), lit);
}
