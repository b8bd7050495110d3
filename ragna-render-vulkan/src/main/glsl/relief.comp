// From depth alone: the normal of the slope that the cells' steps stand for, and the occlusion
// within a few cells. Neighbouring pixels look in different places, and the light pass averages
// them.

#include "pixel.glsl"
#include "surface.glsl"

layout(binding = BINDING_RELIEF_OUT, rgba16f) uniform writeonly image2D relief;

const float GOLDEN_ANGLE = 2.39996323;

vec2 turn(vec2 direction, float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * direction;
}

// An object and the ground that it stands on make no slope together.
float depthOnBody(uint origin, ivec2 pixel) {
    Surface other = surfaceAt(clamp(pixel, ivec2(0), frame.size - 1), OPAQUE);
    return inPicture(pixel) && isOneBody(origin, other.origin) ? other.depth : 0.0;
}

// Fits a plane to pairs of opposite pixels. Across a plane, reversed depth is linear in the
// picture.
vec3 slopeNormal(ivec2 pixel, Surface surface, vec3 faceNormal, vec2 direction, float jitter) {
    int pairs = LOW ? 3 : 6;
    // Weighted sums over the samples, whose offset is (x, y) and whose relative depth is z.
    float count = 1.0;
    vec3 mean = vec3(0);
    vec3 spread = vec3(0); // xx, yy, xy
    vec2 trend = vec2(0); // xz, yz
    for (int i = 0; i < pairs; i++) {
        float radius = frame.cellPixels * (LOW ? 1.6 : 1.0 + 0.4 * (float(i) + jitter));
        vec2 offset = round(direction * radius);
        direction = turn(direction, LOW ? PI / 3.0 : GOLDEN_ANGLE);
        vec2 depths = vec2(depthOnBody(surface.origin, pixel + ivec2(offset)),
                depthOnBody(surface.origin, pixel - ivec2(offset)));
        vec2 found = vec2(greaterThan(depths, vec2(0)));
        vec2 rise = depths / surface.depth - 1.0;
        // A side far steeper than the other has crossed an outline.
        float reach = radius * frame.pixelAngle;
        vec2 limit = 3.0 * (min(abs(rise.yx), mix(vec2(2.0 * reach), vec2(0.2), found.yx)) + reach);
        vec2 excess = min(rise * rise / (limit * limit), 1e4);
        vec2 weight = found / (1.0 + excess * excess * excess);
        count += weight.x + weight.y;
        mean += vec3((weight.x - weight.y) * offset, dot(weight, rise));
        spread += (weight.x + weight.y) * offset.xyx * offset.xyy;
        trend += (weight.x * rise.x - weight.y * rise.y) * offset;
    }
    spread -= mean.xyx * mean.xyy / count;
    trend -= mean.xy * mean.z / count;
    float determinant = spread.x * spread.y - spread.z * spread.z;
    if (determinant < square(square(frame.cellPixels))) {
        return faceNormal;
    }
    vec2 gradient = (spread.yx * trend - spread.z * trend.yx) / (determinant * frame.pixelAngle);
    vec3 tilt = frame.right * gradient.x - frame.up * gradient.y;
    return -normalize(tilt + frame.forward * (1.0 - dot(tilt, rayAt(pixel))));
}

// Samples at radii that grow by a constant factor, so forms of every size on the screen count
// alike.
float openness(ivec2 pixel, Surface surface, vec3 normal, vec2 direction, float jitter) {
    int samples = LOW ? 4 : HIGH ? 12 : 8;
    vec3 position = positionAt(pixel, surface.depth);
    float pixelSize = pixelSizeOf(surface);
    float nearest = max(frame.cellPixels, 2.0);
    float factor = pow(max(0.03 * float(frame.size.y) / nearest, 2.0), 1.0 / float(samples));
    float radius = nearest * pow(factor, jitter);
    float steps = 0.6 * min(cellOf(surface), frame.cellPixels * pixelSize);
    float hidden = 0.0;
    float counted = 0.5;
    for (int i = 0; i < samples; i++) {
        ivec2 other = pixel + ivec2(round(direction * radius));
        vec3 to = positionAt(other, depthAt(other)) - position;
        float span = length(to) + 1e-6;
        float near = 1.0 / (1.0 + square(square(min(span / (4.0 * radius * pixelSize), 1e3))));
        hidden += near * saturate((dot(to, normal) - steps) / span - 0.04);
        counted += mix(0.4, 1.0, near);
        direction = turn(direction, LOW ? 0.5 * PI : GOLDEN_ANGLE);
        radius *= factor;
    }
    return saturate(1.0 - 2.0 * hidden / counted);
}

// Darkens the foot of each step, where cells are large enough to tell apart.
float creases(ivec2 pixel, Surface surface, vec2 direction, float jitter) {
    int samples = LOW ? 4 : 6;
    vec3 position = positionAt(pixel, surface.depth);
    vec3 faceNormal = normalOf(surface);
    float cell = cellOf(surface);
    float radius = clamp(0.7 * cell / pixelSizeOf(surface), 1.5, 0.03 * float(frame.size.y) + 1.5);
    float hidden = 0.0;
    for (int i = 0; i < samples; i++) {
        float along = max(radius * (float(i) + jitter) / float(samples), 1.0);
        ivec2 other = pixel + ivec2(round(direction * along));
        vec3 to = positionAt(other, depthAt(other)) - position;
        float span = length(to) + 1e-6;
        hidden += saturate(dot(to, faceNormal) / span - 0.1) * saturate(2.0 - 0.8 * span / cell);
        direction = turn(direction, GOLDEN_ANGLE);
    }
    return 1.0 - min(1.5 * hidden / float(samples), 0.6) * saturate(3.0 * distinctness(surface));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) {
        return;
    }
    Surface surface = surfaceAt(pixel, OPAQUE);
    vec4 result = vec4(0, 0, 1, 1);
    if (surface.depth > 0.0) {
        vec2 random = dither(pixel);
        vec2 direction = turn(vec2(1, 0), 2.0 * PI * random.x);
        vec3 faceNormal = normalOf(surface);
        vec3 normal = slopeNormal(pixel, surface, faceNormal, direction, random.y);
        normal = normalize(mix(normal, faceNormal, blockiness(surface)) + 1e-5);
        result.xy = packNormal(normal);
        if (ON(EFFECT_AMBIENT_OCCLUSION)) {
            result.z = openness(pixel, surface, normal, direction, random.y);
            result.w = creases(pixel, surface, direction, random.y);
        }
    }
    imageStore(relief, pixel, result);
}
