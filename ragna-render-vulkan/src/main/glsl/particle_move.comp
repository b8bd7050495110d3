// Gives birth to particles, moves and lights them, and makes a sprite of each that is in view. A
// work group has a page.

#include "lighting.glsl"
#include "particles.glsl"
#include "sky.glsl"

// A particle's light is found anew in one frame of this many.
const uint LIGHT_PERIOD = LOW ? 8u : 4u;

// A streak shows the way that its particle has come in this time.
const float STREAK_SECONDS = 1.0 / 50.0;

// No sprite is thinner than this; it is fainter instead.
const float LEAST_PIXELS = 0.9;

// Of sprites that are fainter than this only some are drawn, so that few meet in one tile.
const float FAINTEST = 0.04;

const float ENDED = 1e9;

// Two numbers from 0 to 1.
vec2 randomOf(uint seed, int draw) {
    return 0.5 + 0.5 * hashPair(ivec3(seed, draw, 71));
}

// The new particle has not moved yet, whatever its age.
Particle bear(Page page, Effect effect, uint place) {
    uint index = page.firstBirth;
    while (Births(particles.births).at[index].end <= place) {
        index++;
    }
    Birth birth = Births(particles.births).at[index];
    uint seed = birth.seed + place;
    float early = 1.0 - (birth.share + float(place) * birth.step);
    vec2 random = randomOf(seed, 0);
    vec3 direction = onSphere(randomOf(seed, 1) * vec2(0.5 - 0.5 * effect.spreadCosine, 1));
    vec3 inBall = onSphere(randomOf(seed, 2)) * effect.ball * pow(random.x + 1e-6, 1.0 / 3.0);
    float speed = mix(effect.speeds.x, effect.speeds.y, random.y) * birth.scale;
    return Particle(birth.voxel, birth.since + early * birth.seconds,
            birth.fraction + early * birth.trail + inBall * birth.scale, seed,
            rotate(birth.rotation, direction) * speed, birth.scale, uvec4(0));
}

vec3 positionOf(Particle particle) {
    return fromCamera(particle.voxel) + particle.offset;
}

// Returns the way that it goes, by the exact solution for a drag in proportion to speed.
vec3 fly(inout Particle particle, Effect effect, float seconds) {
    vec3 phase = particle.offset.yzx * (2.0 * METRES) + particle.age * vec3(1.3, 0.9, 1.7)
            + 2.0 * PI * vec3(randomOf(particle.seed, 4), randomOf(particle.seed, 5).x);
    vec3 air = effect.wind + effect.turbulence * particle.scale * sin(phase);
    vec3 acceleration = effect.drag * (air - particle.velocity)
            - vec3(0, effect.gravity * particle.scale, 0);
    float k = effect.drag * seconds;
    float once = k < 0.05 ? 1.0 - k / 2.0 + k * k / 6.0 : (1.0 - exp(-k)) / k;
    float twice = k < 0.05 ? 0.5 - k / 6.0 : (1.0 - once) / k;
    vec3 way = (particle.velocity + acceleration * (twice * seconds)) * seconds;
    particle.velocity += acceleration * (once * seconds);
    return way;
}

// Takes away the motion into a surface, gives back a share of it, and rubs off some of the rest.
vec3 rebound(vec3 motion, vec3 normal, float bounce) {
    float into = max(-dot(motion, normal), 0.0);
    vec3 along = motion + normal * into;
    return along * saturate(1.0 - 0.25 * into * (1.0 + bounce) / (length(along) + 1e-6))
            + normal * (into * bounce);
}

// A particle that is inside solid cells, as the dust of a blast may be, leaves them freely.
void travel(inout Particle particle, Effect effect, vec3 way) {
    for (int leg = 0; leg < 2 && way != vec3(0); leg++) {
        vec3 start = positionOf(particle);
        float span = length(way) + 1e-9;
        float gap = 0.02 + 2e-6 * length(start);
        // It looks a little further than it goes, so that it never comes to lie in a surface.
        int steps = effect.collision == COLLISION_NONE ? 0 : 64;
        Hit hit = trace(start, way / span, span + gap, steps, false);
        if (!hit.found || hit.distance <= 0.0) {
            particle.offset += way;
            return;
        }
        particle.offset += way * (hit.distance / span) + hit.normal * gap;
        particle.velocity = rebound(particle.velocity, hit.normal, effect.bounce);
        particle.age = effect.collision == COLLISION_VANISH ? ENDED : particle.age;
        way = rebound(way * saturate(1.0 - hit.distance / span), hit.normal, effect.bounce);
    }
}

// Returns one with no colour yet, and the share of its light that it has kept in growing to a pixel.
Sprite outlineOf(Particle particle, Effect effect, float life, out float coverage) {
    bool streak = effect.shape == SHAPE_STREAK;
    vec3 head = project(positionOf(particle));
    vec3 tail = project(positionOf(particle)
            - particle.velocity * (streak ? min(STREAK_SECONDS, particle.age) : 0.0));
    float radius = mix(effect.radii.x, effect.radii.y, life * (2.0 - life)) * particle.scale
            * (0.75 + 0.5 * randomOf(particle.seed, 3).y);
    float pixels = radius / (max(head.z, NEAR) * frame.pixelAngle);
    vec2 axis = tail.z > NEAR ? 0.5 * (tail.xy - head.xy) : vec2(0);
    axis *= min(1.0, 0.1 * float(frame.size.y) / (length(axis) + 1e-6));
    float drawn = max(pixels, LEAST_PIXELS);
    coverage = pixels * (pixels + length(axis)) / (drawn * (drawn + length(axis)))
            * smoothstep(0.3, 1.5, head.z / (radius + NEAR));
    Sprite sprite = Sprite(head.xy + axis, head.z, drawn, packHalf2x16(axis),
            effect.shape | (particle.seed << 8), uvec2(0));
    vec2 outside = abs(sprite.centre - 0.5 * vec2(frame.size)) - 0.5 * vec2(frame.size);
    coverage = head.z > NEAR && all(lessThan(outside, reachOf(sprite))) ? coverage : 0.0;
    return sprite;
}

void relight(inout Particle particle, vec3 position) {
    vec2 random = randomOf(particle.seed, 8 + int(frame.number));
    Incident incident = incidentAt(patchInTheAir(position, IN_THE_AIR),
            Receiver(position, vec3(0), vec3(0), -1.0), true, random);
    if (incident.indirect.r < 0.0) {
        incident.indirect = guessInTheAir(IN_THE_AIR,
                trace(position, vec3(0, 1, 0), HORIZON, ROOF_STEPS, true));
    }
    vec4 around = vec4(incident.indirect + incident.lamps.rgb, 1);
    vec4 sun = vec4(daylight.keyLight * incident.sun, 0);
    float kept = 0.6 * unpackHalves(particle.light.xy).w;
    particle.light = uvec4(
            packHalves(mix(min(around, MAX_RADIANCE), unpackHalves(particle.light.xy), kept)),
            packHalves(mix(sun, unpackHalves(particle.light.zw), kept)));
}

void colourIn(inout Sprite sprite, Particle particle, Effect effect, float life, float opacity) {
    vec3 position = positionOf(particle);
    vec3 view = normalize(position);
    // Dust and drops scatter most of the light onwards.
    float towards = dot(view, frame.key);
    vec3 sun = unpackHalves(particle.light.zw).rgb
            * (0.45 - 0.1 * towards + 0.8 * pow(saturate(towards), 8.0));
    vec3 light = unpackHalves(particle.light.xy).rgb + sun;
    float glow = effect.emission * square(1.0 - life);
    vec3 colour = mix(effect.startColour, effect.endColour, life) * (light + glow)
            * (0.8 + 0.4 * randomOf(particle.seed, 5).y);
    float hides = 1.0 / (1.0 + 0.3 * glow);
    colour = frame.liquid == 0u ? throughHaze(colour / hides, position, view, 1.0) * hides : colour;
    sprite.colour = packHalves(min(vec4(colour, hides) * opacity, MAX_RADIANCE));
    if (effect.shape == SHAPE_PUFF) {
        vec2 sunwards = vec2(dot(frame.key, frame.right), -dot(frame.key, frame.up));
        sprite.axis =
                packHalf2x16(sunwards * 0.9 * luminance(sun) / (luminance(light) + glow + 1e-6));
    }
}

Sprite update(inout Particle particle, Effect effect, float seconds, bool lightIsDue) {
    float lifetime = mix(effect.lives.x, effect.lives.y, randomOf(particle.seed, 3).x);
    if (particle.age < lifetime) {
        vec3 way = fly(particle, effect, seconds);
        travel(particle, effect, way);
    }
    float life = min(particle.age / lifetime, 1.0);
    float coverage;
    Sprite sprite = outlineOf(particle, effect, life, coverage);
    float opacity = effect.opacity * coverage
            * smoothFall(effect.shape == SHAPE_PUFF ? 0.25 : 0.8, 1.0, life);
    float chance = saturate(opacity * (1.0 + effect.emission) / (FAINTEST * effect.opacity + 1e-9));
    chance = sprite.radius > LEAST_PIXELS ? float(opacity > 1e-3) : chance;
    if (randomOf(particle.seed, 6).x >= chance || !isFinite(vec4(sprite.centre, opacity, 0))) {
        particle.light = uvec4(0);
        sprite.z = 0.0;
        return sprite;
    }
    if (lightIsDue || particle.light.y == 0u) {
        relight(particle, positionOf(particle));
    }
    colourIn(sprite, particle, effect, life, opacity / chance);
    return sprite;
}

void main() {
    Page page = Pages(particles.pages).at[gl_WorkGroupID.x];
    uint place = gl_LocalInvocationIndex;
    uint index = gl_WorkGroupID.x * PLACES + place;
    if (place >= page.taken) {
        Sprites(particles.sprites).at[index].z = 0.0;
        return;
    }
    Effect effect = Effects(particles.effects).at[page.effect];
    Particle particle;
    float seconds;
    if (place < page.born) {
        particle = States(particles.states).at[page.number * PLACES + place];
        seconds = particles.seconds;
        particle.age += seconds;
    } else {
        particle = bear(page, effect, place);
        seconds = particle.age;
    }
    bool lightIsDue = (frame.number + page.number) % LIGHT_PERIOD == 0u;
    particle.light = frame.number == 0u ? uvec4(0) : particle.light;
    Sprite sprite = update(particle, effect, seconds, lightIsDue);
    States(particles.states).at[page.number * PLACES + place] = particle;
    Sprites(particles.sprites).at[index] = sprite;
    if (sprite.z > 0.0) {
        Sprites(particles.sorted).at[index].look =
                atomicAdd(Counters(particles.buckets).at[bucketOf(sprite.z) + 1u], 1u);
    }
}
