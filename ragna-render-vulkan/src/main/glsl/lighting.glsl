// The light at any point, on screen or off, as the cache last had it. It is what falls on a matt
// white surface.

#include "bounce.glsl"
#include "history.glsl"

// The indirect light of a patch, or -1 for the frames that the cache needs to learn it. It
// reads a random patch nearby, unless a wall lies between, so that anti-aliasing blends them.
vec3 calmLightOf(Patch place, vec2 random) {
    vec3 light = vec3(-1);
    uint facingBack = 0u;
    for (int turn = 0; ON(EFFECT_SKY_VISIBILITY) && turn < 2; turn++) {
        uint walls = wallsAround(place);
        uint slot = requestEntry(place, walls, frame.nextRound, turn == 0 ? 0u : DEEPEST, false);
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

// The indirect light of a patch in the air until the cache has learnt it, from a ray straight up.
vec3 guessInTheAir(uint face, Hit roof) {
    return roof.found || roof.lost ? vec3(0)
            : skyLight(face == IN_THE_AIR ? vec3(0) : normalOfFace(face));
}

const int ROOF_STEPS = ON(EFFECT_SKY_VISIBILITY) ? 64 : 0;

// All that falls on a point.
struct Incident {
    vec3 indirect; // Below 0 until the cache has learnt it.
    vec3 sun; // The share that gets there.
    vec4 lamps; // Estimated from one of them, as in LampChoice.
    vec3 towardsLamp;
};

// The driver copies a function into each of its callers. So a shader should call this one in one
// place, and the two shadow rays take turns in a loop.
Incident incidentAt(Patch place, Receiver receiver, bool sunward, vec2 random) {
    Incident incident;
    incident.indirect = calmLightOf(place, random);
    LampChoice lamp = chooseLamp(receiver, random.yx);
    ShadowRay ray = rayToSun(ON(EFFECT_SHADOWS) && sunward);
    incident.lamps = lamp.estimate;
    for (int turn = 0; turn < (lamp.chance > 0.0 ? 2 : 1); turn++) {
        vec3 passed = passedAlong(ray, place.position);
        if (turn == 0) {
            incident.sun = passed;
            ray = rayTo(lamp, place.position);
        } else {
            incident.lamps.rgb *= passed;
        }
    }
    incident.sun *= sunward ? cloudShadow(place.position) : 0.0;
    incident.towardsLamp = ray.direction;
    return incident;
}

// What a mirrored ray sees of a matt place, with the haze on the way. `unknown` stands in for the
// indirect light.
vec3 radianceOf(Material material, Receiver place, Incident incident, vec3 unknown) {
    vec3 light = (incident.indirect.r < 0.0 ? unknown : incident.indirect) + incident.lamps.rgb
            + daylight.keyLight * incident.sun * saturate(dot(place.normal, frame.key));
    float lit = saturate(2.0 * luminance(unknown) / luminance(skyLight(vec3(0))));
    return throughHaze(material.colour * (light + material.emission), place.position,
            normalize(place.position), lit);
}

Receiver receiverOf(Hit hit, vec3 position) {
    return Receiver(offFace(position, hit.normal), hit.normal, vec3(0), -1.0);
}
