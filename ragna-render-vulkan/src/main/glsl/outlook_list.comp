// Lists the translucent faces at the traced pixel of each square, for outlook.comp.

#include "sheets.glsl"

void main() {
    ivec2 square = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(square, squares()))) {
        return;
    }
    ivec2 pixel = tracedPixelOf(square);
    Sheets sheets = sheetsAt(pixel, depthAt(pixel), false);
    int layer = 0;
    for (int i = 0; i < sheets.count; i++) {
        if (!isWayOut(unpackSurface(sheets.words[i]))) {
            uint index = outlookIndex(square, layer++);
            Outlooks(frame.outlooks).at[index] = uvec4(sheets.words[i], 0, 0);
            listed[atomicAdd(listedCount, 1u)] = index;
        }
    }
    if (layer < SHEETS) {
        Outlooks(frame.outlooks).at[outlookIndex(square, layer)] = uvec4(0);
    }
}
