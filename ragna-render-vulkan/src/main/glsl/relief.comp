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

// Where the samples have found faces, along the axes of the terrain or of an object's model.
struct Planes {
    vec3 first; // On each axis, the first face's coordinate.
    bool stepped; // Whether another lies a cell or two from it.
};

const float NO_PLANE = 1e30;

vec3 inBody(Surface surface, vec3 vector) {
    return isObject(surface) ? unrotate(instances[instanceOf(surface)].rotation, vector) : vector;
}

// An object and the ground that it stands on make no slope together.
float depthOnBody(Surface surface, ivec2 pixel, inout Planes planes) {
    Surface other = surfaceAt(clamp(pixel, ivec2(0), frame.size - 1), OPAQUE);
    if (!inPicture(pixel) || other.depth == 0.0 || !isOneBody(surface.origin, other.origin)) {
        return 0.0;
    }
    vec3 axis = vec3(equal(uvec3(other.face >> 1), uvec3(0, 1, 2)));
    float plane = dot(inBody(surface, positionAt(pixel, other.depth)), axis);
    float first = dot(planes.first, axis);
    float cells = abs(plane - first) / cellOf(surface);
    planes.stepped = planes.stepped || (cells > 0.4 && cells < 2.5);
    planes.first = mix(planes.first, vec3(plane), greaterThan(axis * first, vec3(0.5 * NO_PLANE)));
    return other.depth;
}

// Whether the face goes on for two cells to one side or the other: up or down, as a wall or a post
// does and a step's riser does not, or for a level face along both of its axes.
bool isWide(ivec2 pixel, Surface surface, vec3 faceNormal) {
    vec3 position = positionAt(pixel, surface.depth);
    float cell = cellOf(surface);
    uint wide = 0u;
    for (uint i = 0u; i < 4u; i++) {
        // The face that looks along one of the other axes, to one side.
        Surface across = surface;
        across.face = ((surface.face & 6u) + 2u + i) % 6u;
        ivec2 at = ivec2(floor(project(position + 2.0 * cell * normalOf(across)).xy));
        at = clamp(at, ivec2(0), frame.size - 1);
        Surface other = surfaceAt(at, OPAQUE);
        bool level = abs(dot(positionAt(at, other.depth) - position, faceNormal)) < 0.4 * cell;
        wide |= uint(level && other.face == surface.face) << (i >> 1);
    }
    uint needed = surface.face >> 1 == 0u ? 1u : surface.face >> 1 == 2u ? 2u : 3u;
    return (wide & needed) == needed;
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
    Planes planes = Planes(vec3(NO_PLANE), false);
    depthOnBody(surface, pixel, planes);
    // Cells that are finer than the quality asks for need less smoothing, which rounds ridges.
    float stepPixels = min(frame.cellPixels, 2.0 * cellOf(surface) / pixelSizeOf(surface));
    for (int i = 0; i < pairs; i++) {
        float radius = max(stepPixels, 1.25) * (LOW ? 1.6 : 1.0 + 0.4 * (float(i) + jitter));
        vec2 offset = round(direction * radius);
        direction = turn(direction, LOW ? PI / 3.0 : GOLDEN_ANGLE);
        vec2 depths = vec2(depthOnBody(surface, pixel + ivec2(offset), planes),
                depthOnBody(surface, pixel - ivec2(offset), planes));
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
    // Wide faces with no steps among them are walls and boxes, whose edges stay sharp.
    if (determinant < square(square(stepPixels))
            || (!planes.stepped && isWide(pixel, surface, faceNormal))) {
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
    float nearest = max(frame.cellPixels, 1.2);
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
