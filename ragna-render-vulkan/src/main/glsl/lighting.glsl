// The light at any point, on a matt white surface. A zero normal takes it from all sides.

#include "history.glsl"
#include "sky.glsl"
#include "trace.glsl"

struct Lamp {
    vec3 position;
    float range;
    vec3 light; // At a metre.
};

layout(std430, binding = BINDING_LIGHTS) readonly buffer Lights {
    Lamp lamps[];
};

vec3 sunlightAt(vec3 position, vec3 normal) {
    return daylight.keyLight * saturate(dot(normal, frame.key))
            * traceShadow(position, frame.key, HORIZON, ON(EFFECT_SHADOWS) ? 200 : 0).through;
}

vec3 unshadowed(Lamp lamp, vec3 position) {
    float span = distance(lamp.position, position);
    return lamp.light * 2.5 * square(saturate(1.0 - square(square(span / lamp.range))))
            / (square(span * METRES) + 0.25);
}

vec3 lamplightAt(vec3 position, vec3 normal, vec2 random) {
    vec3 sum = vec3(0);
    for (uint i = 0u; i < frame.lightCount; i++) {
        sum += 0.5 * unshadowed(lamps[i], position);
    }
    return sum;
}

vec3 indirectLightAt(vec3 position) {
    bool roofed =
            trace(position, vec3(0, 1, 0), HORIZON, ON(EFFECT_SKY_VISIBILITY) ? 200 : 0, true).found;
    return skyLight(vec3(0, 1, 0)) * (roofed ? 0.1 : 1.0);
}

vec3 radianceOf(Hit hit, vec3 position, vec2 random) {
    vec4 known = recall(position, hit.normal);
    vec3 guess = throughHaze(0.6 * groundLight(), position, normalize(position), 1.0);
    return mix(guess, min(known.rgb, 8.0), known.a);
}
