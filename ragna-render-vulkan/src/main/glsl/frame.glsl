// What every pass knows about the frame. The build gives this layout to FrameConstants.java, and
// the passes fill the fields by name. Positions are in voxels from the camera, along the world's
// axes. A pixel is one of those that the world is drawn at, before it is upscaled to the picture.
layout(std140, binding = BINDING_FRAME) uniform Frame {
    // A scalar that seldom changes must come first. Lavapipe 22 puts the first word's value into
    // the shaders, and if splitting a vector for that makes one larger, compiles it in every frame.
    float sharpness;
    vec3 right;
    float tanHalfX;
    vec3 up;
    float tanHalfY;
    vec3 forward;
    float pixelAngle; // The width of a pixel at a depth of 1.
    vec3 rightBefore; // "Before" is the last frame.
    float pixelAngleBefore;
    vec3 upBefore;
    float seconds;
    float deltaSeconds; // Since the last frame, and never 0.
    vec2 cloudOffset; // The place in the clouds' pattern that is above the camera, in kilometres.
    vec2 cloudsMoved; // How far that has come since the last frame.
    uint guideStart; // Where the guide lies among the visibility layers, or 0 if none is drawn.
    vec2 guideCentre; // As `centre`, among the picture's pixels.
    uint firstHeld; // The instances from this one on are drawn in front of all else.
    vec3 forwardBefore;
    float adaptation; // How much of the way the exposure goes in this frame.
    vec3 moved; // From the camera before to the camera now.
    uint number; // Frames since the last cut. At 0 the history holds nothing.
    ivec3 cameraVoxel;
    uint sectionSlots;
    vec3 cameraFraction;
    float cameraHeightMetres;
    vec3 sun;
    float cellPixels;
    vec3 key; // Towards the sun by day, and the moon by night.
    float fogPerMetre; // One over the fog distance.
    ivec2 size; // It may change from frame to frame, within images that are made for the largest.
    ivec2 sizeBefore;
    ivec2 pictureSize;
    float detailAngle; // The width of one of the picture's pixels at a depth of 1.
    vec2 centre; // The place among the pixels that the camera looks at, jitter included.
    uvec2 layers; // The address of the visibility layers.
    uvec2 deepLayers; // That of the translucent ones behind the first.
    uvec2 outlooks; // That of what their rays have found.
    uvec2 liquidMesh; // That of the moving liquids.
    uvec2 hulls; // That of the hulls that keep liquids out.
    uint hullCount;
    uint liquidSlots; // The size of their table of tiles, or 0 if there are none.
    uint instanceCount;
    uint boxCount;
    uint lampCount;
    uint lightCount; // The lamps, and then the clusters of emitters.
    float emitterReach; // Emissive voxels further off are not among the lights.
    uvec2 cache; // The addresses of the radiance cache and of its requests.
    uvec2 cacheQueue;
    uint cacheEntries;
    uint nextRound; // The first of the radiance cache's rounds in the next frame.
    uvec2 changes; // The address of where the light is changing.
    uint changing; // 0 if it is nowhere.
    uvec2 sunBounds; // The address of two maps, which take turns.
    uint sunBoundsStart; // The first texel of this frame's.
    uint materialCount;
    uint liquid; // The id that the camera is in, or 0.
    float liquidMetres; // How much of it lies above the camera.
    float edgePerMetre; // One over the view distance.
    float exposure;
    uint debugView;
    uint clusterCapacity;
    int finestLevel; // The terrain has no cells below it.
    float ceiling; // None of its volumes reaches higher above the camera.
    ivec2 cameraNode; // Its octree's smallest node around the camera, and the shift of the children.
} frame;

// Which of a shader's runs within the frame this is. Each shader says what it means.
layout(push_constant) uniform Run {
    int stage;
    int list;
    int mode;
} run;

layout(constant_id = 0) const int QUALITY = 0;
const bool LOW = QUALITY == QUALITY_LOW;
const bool HIGH = QUALITY == QUALITY_HIGH;
// The build declares a specialisation constant for each effect that the shader names.
SWITCHES
#define ON(effect) effect

// Depth is NEAR / z: 1 at the near plane and 0 at infinity.
const float NEAR = 0.5;
const float METRES = 1.0 / UNITS_VOXELS_PER_METRE;
const float PI = 3.14159265;

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

float square(float value) {
    return value * value;
}

// From 1 at `low` to 0 at `high`. What smoothstep() makes of swapped edges is up to the driver.
float smoothFall(float low, float high, float value) {
    return 1.0 - smoothstep(low, high, value);
}

// By the bits, as a driver may assume that isnan() is false. What a frame keeps for the next must
// pass this, or one bad value would spread and stay.
bool isFinite(vec4 v) {
    const uint exponent = 0x7F800000u;
    return all(notEqual(floatBitsToUint(v) & exponent, uvec4(exponent)));
}

float least(vec3 v) {
    return min(v.x, min(v.y, v.z));
}

float greatest(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

// Integers first, so that a corner has the same position in every section that shares it.
vec3 fromCamera(ivec3 voxel) {
    return vec3(voxel - frame.cameraVoxel) - frame.cameraFraction;
}

// The ray through a pixel, with a depth of 1.
vec3 rayAt(ivec2 pixel) {
    vec2 offset = (vec2(pixel) - frame.centre) * frame.pixelAngle;
    return frame.forward + frame.right * offset.x - frame.up * offset.y;
}

// The place in the picture of a position in front of the camera, and its depth.
vec3 project(vec3 position) {
    float z = dot(position, frame.forward);
    vec2 offset = vec2(dot(position, frame.right), -dot(position, frame.up));
    return vec3(offset / (z * frame.pixelAngle) + frame.centre + 0.5, z);
}

// The same in the last frame's picture, which has no jitter.
vec3 projectBefore(vec3 position) {
    position += frame.moved;
    float z = max(dot(position, frame.forwardBefore), 1e-3);
    vec2 offset = vec2(dot(position, frame.rightBefore), -dot(position, frame.upBefore));
    return vec3(offset / (z * frame.pixelAngleBefore) + 0.5 * vec2(frame.sizeBefore), z);
}

bool inPicture(ivec2 pixel) {
    return all(lessThan(uvec2(pixel), uvec2(frame.size)));
}

bool inPicture(vec2 place) {
    return all(greaterThanEqual(place, vec2(0))) && all(lessThan(place, vec2(frame.size)));
}

bool inPictureBefore(vec2 place) {
    return all(greaterThanEqual(place, vec2(0))) && all(lessThan(place, vec2(frame.sizeBefore)));
}
