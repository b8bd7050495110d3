// Scatters the light of sun and moon through a planet's air: molecules, aerosols and ozone.
// Stage 0 fills the sky's table, and stage 1 sums it up. Lengths are in kilometres.

#include "daylight.glsl"
#include "pixel.glsl"

layout(binding = BINDING_SKY_OUT, rgba16f) uniform writeonly image2D table;

const float GROUND = 6360.0;
const float TOP = GROUND + 80.0;
const vec3 RAYLEIGH = vec3(6.2, 14.6, 31.0) * 1e-3;
const float MIE = 7e-3;
const vec3 OZONE = vec3(1.9, 1.75, 0.05) * 1e-3;

const vec3 SUNLIGHT = vec3(2.1, 2.15, 2.15);
// Far brighter and bluer than the real moon, as an eye that is used to the dark sees it.
const vec3 MOONLIGHT = vec3(0.034, 0.052, 0.1);

// Molecules, aerosols, ozone.
vec3 densities(vec3 point) {
    float height = max(length(point) - GROUND, 0.0);
    return vec3(exp(-height / vec2(8.0, 1.2)), max(1.0 - abs(height - 25.0) / 15.0, 0.0));
}

vec3 extinction(vec3 density) {
    return RAYLEIGH * density.x + 1.11 * MIE * density.y + OZONE * density.z;
}

float toSpace(vec3 point, vec3 direction) {
    float along = dot(point, direction);
    return sqrt(max(along * along - dot(point, point) + TOP * TOP, 0.0)) - along;
}

vec3 transmittance(vec3 point, vec3 direction) {
    const int steps = 10;
    float span = toSpace(point, direction);
    vec3 sum = vec3(0);
    for (int i = 0; i < steps; i++) {
        float t = (float(i) + 0.5) / float(steps);
        sum += densities(point + direction * (span * t * t)) * (2.0 * t * span / float(steps));
    }
    float radius = length(point);
    float horizon = -sqrt(max(1.0 - square(GROUND / radius), 0.0));
    return exp(-extinction(sum))
            * smoothstep(-0.015, 0.015, dot(point, direction) / radius - horizon);
}

vec3 scattered(vec3 eye, vec3 direction, vec3 light) {
    const int steps = 20;
    const float g = 0.78;
    float cosine = dot(direction, light);
    float rayleighPhase = 0.1875 * (1.0 + cosine * cosine);
    float miePhase = 0.25 * (1.0 - g * g) / pow(1.0 + g * g - 2.0 * g * cosine, 1.5);
    // Light that has scattered before comes from all around, and mostly from the high air.
    vec3 again = transmittance(vec3(0, GROUND + 14.0, 0), normalize(light + vec3(0, 0.07, 0)))
            * vec3(0.1, 0.135, 0.215) * mix(0.25, 1.0, smoothstep(-0.05, 0.45, light.y));
    float span = toSpace(eye, direction);
    vec3 sum = vec3(0);
    vec3 clear = vec3(1);
    for (int i = 0; i < steps; i++) {
        float t = (float(i) + 0.5) / float(steps);
        vec3 point = eye + direction * (span * t * t * t);
        vec3 density = densities(point);
        vec3 lost = extinction(density) + 1e-9;
        vec3 kept = exp(-lost * (3.0 * t * t * span / float(steps)));
        vec3 molecules = RAYLEIGH * density.x;
        float aerosols = MIE * density.y;
        vec3 gained =
                transmittance(point, light) * (molecules * rayleighPhase + aerosols * miePhase)
                + again * (molecules + aerosols);
        sum += clear * gained * (1.0 - kept) / lost;
        clear *= kept;
    }
    return sum;
}

// The eye opens as the day ends, by more than the exposure is allowed to.
float twilightGain() {
    return 1.0 + 0.7 * smoothFall(0.0, 0.3, frame.sun.y)
            + 4.5 * smoothFall(-0.14, 0.0, frame.sun.y);
}

vec3 moonlight() {
    return MOONLIGHT * smoothFall(-0.2, -0.03, frame.sun.y);
}

void fill(ivec2 texel, vec3 eye) {
    vec2 place = vec2(texel) / (SKY_SIZE - 1.0);
    float heading = 1.0 - 2.0 * place.x * place.x;
    // The ground under the horizon is haze too, so the lowest row looks a little up.
    float y = mix(0.012, 1.0, place.y * place.y);
    vec3 direction = vec3(heading, 0, sqrt(max(1.0 - heading * heading, 0.0))) * sqrt(1.0 - y * y);
    direction.y = y;
    vec3 sun = vec3(length(frame.sun.xz), frame.sun.y, 0);
    vec3 sky = vec3(0.0016, 0.0028, 0.006) * (1.6 - y);
    for (int i = 0; i < 2; i++) {
        vec3 light = i == 0 ? SUNLIGHT * 1.7 * twilightGain() : moonlight();
        sky += light * scattered(eye, direction, i == 0 ? sun : -sun);
    }
    imageStore(table, texel, vec4(sky, 0));
}

void sumUp(vec3 eye) {
    const int samples = 64;
    vec3 sum = vec3(0);
    for (int i = 0; i < samples; i++) {
        vec3 point = onSphere(vec2((float(i) + 0.5) / float(samples), float(i) * 0.618034));
        sum += clearSky(normalize(point + vec3(0, 1.001, 0)));
    }
    // Higher than the clouds are drawn, so that they glow on after sunset as high ones do.
    vec3 cloud = vec3(0, GROUND + mix(3.0, 16.0, smoothFall(-0.06, 0.03, frame.sun.y)), 0);
    vec3 sunlight = SUNLIGHT * twilightGain();
    daylight.meanSky = sum / float(samples);
    daylight.keyLight =
            transmittance(eye, frame.key) * (frame.key == frame.sun ? sunlight : moonlight());
    daylight.cloudLight = transmittance(cloud, frame.sun) * sunlight
            + transmittance(cloud, -frame.sun) * moonlight() * 0.6;
}

// `run.mode` is the eye's height in metres.
void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec3 eye = vec3(0, GROUND + 0.2 + 1e-3 * float(run.mode), 0);
    if (run.stage == 0) {
        fill(texel, eye);
    } else if (texel == ivec2(0)) {
        sumUp(eye);
    }
}
