// The composite of a frame that has no particles.

#include "translucent.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (inPicture(pixel)) {
        Surface opaque = surfaceAt(pixel, OPAQUE);
        compose(pixel, opaque, sheetsAt(pixel, opaque.depth, true), noGaps(), false);
    }
}
