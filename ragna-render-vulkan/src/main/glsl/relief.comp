// From depth alone: the normal of the slope that the cells' steps stand for, how open the sky is,
// and whether the sun gets through. Each pixel of a 4 x 4 tile looks in other places, and the light
// pass averages the tile.

#include "pixel.glsl"
#include "layers.glsl"

layout(binding = BINDING_RELIEF_OUT, rgba16f) uniform writeonly image2D relief;

const bool LOW = QUALITY == QUALITY_LOW;
const float GOLDEN_ANGLE = 2.39996323;

vec2 turn(vec2 direction, float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * direction;
}

// Fits a plane to pairs of opposite pixels. Across a plane, reversed depth is linear in the picture.
vec3 slopeNormal(ivec2 pixel, float depth, vec3 faceNormal, vec2 direction, float jitter) {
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
        vec2 depths = vec2(depthAt(pixel + ivec2(offset)), depthAt(pixel - ivec2(offset)));
        vec2 found = vec2(greaterThan(depths, vec2(0)));
        vec2 rise = depths / depth - 1.0;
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

// Samples at radii that grow by a constant factor, so forms of every size on the screen count alike.
float openness(ivec2 pixel, vec3 position, vec3 normal, float cell, vec2 direction, float jitter) {
    int samples = LOW ? 4 : QUALITY == QUALITY_MEDIUM ? 14 : 24;
    float pixelSize = dot(position, frame.forward) * frame.pixelAngle;
    float nearest = 1.5 * frame.cellPixels;
    float furthest = max((LOW ? 0.08 : 0.16) * float(frame.size.y), nearest);
    float factor = pow(furthest / nearest, 1.0 / float(samples));
    float radius = nearest * pow(factor, jitter);
    float steps = 0.6 * min(cell, frame.cellPixels * pixelSize);
    float hidden = 0.0;
    float counted = 0.5;
    for (int i = 0; i < samples; i++) {
        ivec2 other = pixel + ivec2(round(direction * radius));
        vec3 to = positionAt(other, depthAt(other)) - position;
        float span = length(to) + 1e-6;
        float near = 1.0 / (1.0 + square(square(span / (4.0 * radius * pixelSize))));
        hidden += near * saturate((dot(to, normal) - steps) / span - 0.04);
        counted += mix(0.4, 1.0, near);
        direction = turn(direction, LOW ? 0.5 * PI : GOLDEN_ANGLE);
        radius *= factor;
    }
    return square(saturate(1.0 - 2.0 * hidden / counted));
}

// Walks towards the sun for as long as the picture shows what is there.
float sunVisibility(vec3 position, vec3 normal, float cell, float jitter) {
    int samples = QUALITY == QUALITY_MEDIUM ? 24 : 40;
    float z = dot(position, frame.forward);
    float steps = min(cell, frame.cellPixels * z * frame.pixelAngle) + z * frame.pixelAngle;
    vec3 start = position + normal * steps;
    float factor = pow(0.4 * z / steps, 1.0 / float(samples));
    float travelled = 1.5 * steps * pow(factor, jitter);
    float visible = 1.0;
    for (int i = 0; i < samples; i++) {
        vec3 place = project(start + frame.sun * travelled);
        float behind = place.z - NEAR / max(depthAt(ivec2(floor(place.xy))), 1e-12);
        // Depth shows only the front of things. Take what is further along to be thicker.
        float thickness = 0.7 * travelled + 2.0 * steps;
        vec2 margin = min(place.xy, vec2(frame.size) - place.xy) / (0.04 * float(frame.size.y));
        float blocked = saturate(behind / steps - 0.5) * saturate(3.0 - 3.0 * behind / thickness);
        visible = min(visible, 1.0 - blocked * saturate(min(margin.x, margin.y)));
        travelled *= factor;
    }
    return visible;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) {
        return;
    }
    float depth = depthAt(pixel);
    vec4 result = vec4(0, 0, 1, 1);
    if (depth > 0.0) {
        uint surface = texelFetch(opaqueSurface, pixel, 0).x;
        vec3 position = positionAt(pixel, depth);
        float cell = cellOf(surface);

        // The pixel's rank in a 4 x 4 Bayer matrix. Low quality averages no tile, so it has no noise.
        int mixed = pixel.x ^ pixel.y;
        int rank = (mixed & 1) * 8 + (pixel.y & 1) * 4 + (mixed & 2) + ((pixel.y & 2) >> 1);
        float jitter = LOW ? 0.5 : (float(rank) + 0.5) / 16.0;
        vec2 direction = turn(vec2(1, 0), LOW ? 0.5 : float(rank) * GOLDEN_ANGLE);

        vec3 normal = slopeNormal(pixel, depth, normalOf(surface), direction, jitter);
        normal = normalize(mix(normal, normalOf(surface), blockiness(cell, depth)) + 1e-5);
        result.xy = packNormal(normal);
        result.z = openness(pixel, position, normal, cell, direction, jitter);
        if (!LOW && frame.sun.y > -0.1) {
            result.w = sunVisibility(position, normal, cell, jitter);
        }
    }
    imageStore(relief, pixel, result);
}
