// Counts the pixels that show a hole, and those that show terrain much coarser than is wanted.
// The translucent layer holds the nearest opaque face that looks away from the camera.

#include "layers.glsl"
#include "pixel.glsl"

// HolePass.java fills it.
layout(std430, binding = BINDING_HOLES) buffer Holes {
    uint holePixels;
    uint terrainPixels;
    uint coarsePixels;
    float floorDepth; // How far below the camera the lowest surface lies.
    float reach; // How far the terrain goes, along the ground.
    float splitDistances[UNITS_MAX_LEVEL + 1];
};

// Corners snap to the pixel grid, which shifts a face by far less than this.
const float TOLERANCE_PIXELS = 0.1;

// A ray that gets below every surface has met the ground, if the terrain reaches that far.
bool mustMeetGround(vec3 ray) {
    return -ray.y * reach > floorDepth * length(ray.xz);
}

// The two faces that meet at an outline have the same depth there, so one must be clearly nearer.
bool showsInside(ivec2 pixel, vec3 ray, float depth, uint front) {
    float backDepth = texelFetch(translucentDepth, pixel, 0).x;
    if (backDepth <= depth || depth == 0.0) {
        return backDepth > depth;
    }
    uint back = texelFetch(translucentSurface, pixel, 0).x;
    float steepness = min(abs(dot(ray, normalOf(front))), abs(dot(ray, normalOf(back))));
    return (1.0 - depth / backDepth) * steepness > TOLERANCE_PIXELS * frame.pixelAngle;
}

bool wantsSplit(ivec3 voxel, int level) {
    int edge = SECTION_CELLS << level;
    ivec3 corner = voxel & -edge;
    vec3 gap = max(max(fromCamera(corner), -fromCamera(corner + edge)), 0.0);
    return length(gap) < splitDistances[level];
}

bool isTooCoarse(ivec2 pixel, float depth, uint surface) {
    int level = levelOf(surface);
    if (level < 2 || !isRefinable(surface)) {
        return false;
    }
    vec3 inCell = positionAt(pixel, depth) - 0.5 * cellOf(surface) * normalOf(surface);
    ivec3 voxel = frame.cameraVoxel + ivec3(floor(inCell + frame.cameraFraction));
    return wantsSplit(voxel, level - 1);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) {
        return;
    }
    vec3 ray = rayAt(pixel);
    float depth = texelFetch(opaqueDepth, pixel, 0).x;
    uint surface = texelFetch(opaqueSurface, pixel, 0).x;
    if (showsInside(pixel, ray, depth, surface) || (depth == 0.0 && mustMeetGround(ray))) {
        atomicAdd(holePixels, 1u);
    } else if (depth > 0.0) {
        atomicAdd(terrainPixels, 1u);
        if (isTooCoarse(pixel, depth, surface)) {
            atomicAdd(coarsePixels, 1u);
        }
    }
}
