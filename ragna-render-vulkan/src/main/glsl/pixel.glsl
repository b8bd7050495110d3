// The common ground of the passes that run once for each pixel.

#include "frame.glsl"

layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;
layout(constant_id = 0) const int QUALITY = QUALITY_MEDIUM;

const float PI = 3.14159265;
const float MAX_RADIANCE = 6e4; // Still finite in 16 bits.

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

float square(float value) {
    return value * value;
}

float luminance(vec3 colour) {
    return dot(colour, vec3(0.2126, 0.7152, 0.0722));
}
