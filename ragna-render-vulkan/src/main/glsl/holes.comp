// Counts the pixels that show a hole, and those that show terrain much coarser than is wanted.
// The translucent layer holds the nearest opaque face that looks away from the camera.

#include "pixel.glsl"
#include "surface.glsl"

// HolePass.java fills it.
layout(std430, binding = BINDING_HOLES) buffer Holes {
    uint holePixels;
    uint terrainPixels;
    uint coarsePixels;
    float floorDepth; // How far below the camera the lowest surface lies.
    float reach; // How far the terrain goes, along the ground.
    float splitDistances[UNITS_MAX_LEVEL + 1];
};

// Rounding and the growth of quads shift a face by far less than this.
const float TOLERANCE_PIXELS = 0.1;

// A ray that gets below every surface has met the ground, if the terrain reaches that far.
bool mustMeetGround(vec3 ray) {
    return -ray.y * reach > floorDepth * length(ray.xz);
}

// The two faces that meet at an outline have the same depth there, so one must be clearly nearer.
bool showsInside(vec3 ray, Surface front, Surface back) {
    if (isObject(back) || back.depth <= front.depth || front.depth == 0.0) {
        return !isObject(back) && back.depth > front.depth;
    }
    float steepness = min(abs(dot(ray, normalOf(front))), abs(dot(ray, normalOf(back))));
    return (1.0 - front.depth / back.depth) * steepness > TOLERANCE_PIXELS * frame.pixelAngle;
}

bool wantsSplit(ivec3 voxel, int level) {
    int edge = SECTION_CELLS << level;
    ivec3 corner = voxel & -edge;
    vec3 gap = max(max(fromCamera(corner), -fromCamera(corner + edge)), 0.0);
    return length(gap) < splitDistances[level];
}

bool isTooCoarse(ivec2 pixel, Surface surface) {
    int level = levelOf(surface);
    return level >= 2 && (surface.origin & TABLE_REFINABLE) != 0u
            && wantsSplit(voxelOf(surface, positionAt(pixel, surface.depth)), level - 1);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) {
        return;
    }
    vec3 ray = rayAt(pixel);
    Surface front = surfaceAt(pixel, OPAQUE);
    if (showsInside(ray, front, surfaceAt(pixel, TRANSLUCENT))
            || (front.depth == 0.0 && mustMeetGround(ray))) {
        atomicAdd(holePixels, 1u);
    } else if (front.depth > 0.0 && !isObject(front)) {
        atomicAdd(terrainPixels, 1u);
        if (isTooCoarse(pixel, front)) {
            atomicAdd(coarsePixels, 1u);
        }
    }
}
