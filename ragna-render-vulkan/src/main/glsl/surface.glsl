// What follows from a pixel of the visibility layers.

#include "sections.glsl"
#include "visibility.glsl"

bool isObject(Surface surface) {
    return surface.origin >= FIRST_INSTANCE;
}

// 0 for the terrain, so that it can always be read from.
uint instanceOf(Surface surface) {
    return isObject(surface) ? surface.origin - FIRST_INSTANCE : 0u;
}

// Whether both are terrain, or sections of one object, which share its position.
bool isOneBody(uint origin, uint other) {
    if (origin == other || min(origin, other) < FIRST_INSTANCE) {
        return origin == other || max(origin, other) < FIRST_INSTANCE;
    }
    return instances[origin - FIRST_INSTANCE].position
            == instances[other - FIRST_INSTANCE].position;
}

int levelOf(Surface surface) {
    return isObject(surface) ? instances[instanceOf(surface)].level
            : int(surface.origin) & ~TABLE_REFINABLE;
}

// The edge of the surface's own voxels, in those of the world.
float scaleOf(Surface surface) {
    return isObject(surface) ? instances[instanceOf(surface)].scale : 1.0;
}

// The edge of the surface's cells, in voxels.
float cellOf(Surface surface) {
    return float(1 << levelOf(surface)) * scaleOf(surface);
}

vec3 normalOf(Surface surface) {
    vec3 normal = vec3(equal(uvec3(surface.face >> 1), uvec3(0, 1, 2)))
            * ((surface.face & 1u) == 0u ? 1.0 : -1.0);
    return isObject(surface) ? rotate(instances[instanceOf(surface)].rotation, normal) : normal;
}

// The voxel that holds a point, among those that the surface's patterns are tied to.
ivec3 patternVoxelOf(Surface surface, vec3 position, out vec3 inVoxel) {
    uint instance = instanceOf(surface);
    vec3 local = isObject(surface) ? inModel(instance, position) : position + frame.cameraFraction;
    inVoxel = local - floor(local);
    return ivec3(floor(local))
            + (isObject(surface) ? instances[instance].patternOrigin : frame.cameraVoxel);
}

// The one behind a point of the surface.
ivec3 voxelOf(Surface surface, vec3 position) {
    vec3 inVoxel;
    return patternVoxelOf(surface, position - 0.5 * scaleOf(surface) * normalOf(surface), inVoxel);
}

// Where a point of the surface was in the last frame, from where the camera is now.
vec3 positionBefore(Surface surface, vec3 position) {
    if (!isObject(surface)) {
        return position;
    }
    Instance instance = instances[instanceOf(surface)];
    vec3 local = inModel(instanceOf(surface), position) * instance.scaleBefore;
    return instance.positionBefore + rotate(instance.rotationBefore, local);
}

// The width of a pixel on the surface, in voxels.
float pixelSizeOf(Surface surface) {
    return NEAR / max(surface.depth, LOWEST_DEPTH) * frame.pixelAngle;
}

// The width of one of the picture's pixels there, which is as fine as a pattern may be.
float detailSizeOf(Surface surface) {
    return NEAR / max(surface.depth, LOWEST_DEPTH) * frame.detailAngle;
}

// The edge of the cubes that the terrain is built of here, in voxels, or 0 if they are smaller than
// a brick: the cells themselves where no finer level shows more, and else the finest there are.
float cubeOf(Surface surface) {
    int level = (surface.origin & TABLE_REFINABLE) == 0u ? int(surface.origin) : frame.finestLevel;
    return !isObject(surface) && level >= UNITS_BRICK_LEVEL ? float(1 << (level & 31)) : 0.0;
}

// 0 for cells that are a level of detail of some slope, and 1 for those that are meant as blocks:
// true cubes as long as they span pixels, and any cell far larger than the quality allows.
float blockiness(Surface surface) {
    return max(smoothstep(1.0, 2.5, cubeOf(surface) / detailSizeOf(surface)),
            smoothstep(2.0, 5.0, cellOf(surface) / (pixelSizeOf(surface) * frame.cellPixels)));
}

// 1 where a step is so large that it must cast a shadow of its own.
float prominence(Surface surface) {
    return max(smoothstep(6.0, 14.0, scaleOf(surface) / detailSizeOf(surface)),
            blockiness(surface));
}

// Steps a few pixels wide, each lit by its own faces, would make moiré. So a face is lit as itself
// only as far as a voxel would be large here, or the cell is meant as a block.
float distinctness(Surface surface) {
    return mix(0.58 * smoothstep(1.0, 4.5, scaleOf(surface) / detailSizeOf(surface)), 1.0,
            prominence(surface));
}

// Where a ray leaves the surface: above its steps, where they stand for a smooth slope. A flat
// floor or wall has none, and its shadows stay where they belong.
vec3 liftOff(Surface surface, vec3 position, vec3 slope) {
    // What is held takes the light at the camera, as it may itself reach into a wall.
    if (surface.origin >= FIRST_INSTANCE + frame.firstHeld) {
        return 0.02 * position;
    }
    vec3 normal = normalOf(surface);
    float pixelSize = pixelSizeOf(surface);
    float steps = min(cellOf(surface), 2.0 * frame.cellPixels * pixelSize)
            * smoothstep(0.005, 0.06, distance(slope, normal)) * (1.0 - prominence(surface));
    return position + normal * (0.05 * pixelSize + 0.01) + slope * (1.7 * steps);
}

// Octahedral, with +Y in the middle.
vec2 packNormal(vec3 normal) {
    vec3 n = normal / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    return n.y >= 0.0 ? n.xz : (1.0 - abs(n.zx)) * (step(0.0, n.xz) * 2.0 - 1.0);
}

vec3 unpackNormal(vec2 code) {
    vec3 n = vec3(code.x, 1.0 - abs(code.x) - abs(code.y), code.y);
    n.xz -= max(-n.y, 0.0) * (step(0.0, n.xz) * 2.0 - 1.0);
    return normalize(n);
}
