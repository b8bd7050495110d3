// The composite of a frame that has particles.

#include "translucent.glsl"
#include "sprites.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    Surface opaque = surfaceAt(min(pixel, frame.size - 1), OPAQUE);
    Sheets sheets;
    sheets.count = 0;
    if (inPicture(pixel)) {
        sheets = sheetsAt(pixel, opaque.depth, true);
    }
    Gaps gaps = noGaps();
    drawSprites(pixel, sheets, NEAR / max(opaque.depth, LOWEST_DEPTH), gaps);
    if (inPicture(pixel)) {
        compose(pixel, opaque, sheets, gaps, true);
    }
}
