// What every pass knows about the frame; FrameConstants.java fills it.
// Positions are in voxels from the camera, along the world's axes.

layout(std140, binding = BINDING_FRAME) uniform Frame {
    vec3 right;
    float tanHalfX;
    vec3 up;
    float tanHalfY;
    vec3 forward;
    float pixelAngle; // The width of a pixel at a depth of 1.
    ivec3 cameraVoxel;
    uint sectionSlots;
    vec3 cameraFraction;
    float cameraHeightMetres;
    vec3 sun;
    float cellPixels;
    vec3 sunlight;
    float fogPerMetre; // One over the fog distance.
    vec3 zenith;
    float edgePerMetre; // One over the view distance.
    vec3 horizon;
    ivec2 size;
    uint materialCount;
    uint firstTranslucentDraw;
} frame;

// The depth buffer holds NEAR / z: 1 at the near plane and 0 at infinity.
const float NEAR = 0.5;
const float METRES = 1.0 / UNITS_VOXELS_PER_METRE;

// Integers first, so that a corner has the same position in every section that shares it.
vec3 fromCamera(ivec3 voxel) {
    return vec3(voxel - frame.cameraVoxel) - frame.cameraFraction;
}

// The ray through a place in the picture, with a depth of 1.
vec3 rayAt(vec2 pixel) {
    vec2 offset = (pixel - 0.5 * vec2(frame.size)) * frame.pixelAngle;
    return frame.forward + frame.right * offset.x - frame.up * offset.y;
}

vec3 rayAt(ivec2 pixel) {
    return rayAt(vec2(pixel) + 0.5);
}

// The place in the picture of a position in front of the camera, and its depth.
vec3 project(vec3 position) {
    float z = dot(position, frame.forward);
    vec2 offset = vec2(dot(position, frame.right), -dot(position, frame.up));
    return vec3(offset / (z * frame.pixelAngle) + 0.5 * vec2(frame.size), z);
}

bool inPicture(ivec2 pixel) {
    return all(lessThan(uvec2(pixel), uvec2(frame.size)));
}
