// What the raster pass leaves at a pixel: the upper word of the quad, which holds its id and its
// face, with the section's detail in the top byte.

const int ID_SHIFT = QUAD_ID_SHIFT - 32;
const int FACE_SHIFT = QUAD_FACE_SHIFT - 32;
const int DETAIL_SHIFT = 24;

uint packSurface(uint upperWord, int detail) {
    const uint kept = (QUAD_ID_MASK << ID_SHIFT) | (QUAD_FACE_MASK << FACE_SHIFT);
    return (upperWord & kept) | (uint(detail) << DETAIL_SHIFT);
}

uint idOf(uint surface) {
    return (surface >> ID_SHIFT) & QUAD_ID_MASK;
}

uint faceOf(uint surface) {
    return (surface >> FACE_SHIFT) & QUAD_FACE_MASK;
}

int levelOf(uint surface) {
    return int(surface >> DETAIL_SHIFT) & ~TABLE_REFINABLE;
}

bool isRefinable(uint surface) {
    return (int(surface >> DETAIL_SHIFT) & TABLE_REFINABLE) != 0;
}

// The edge of the surface's cells, in voxels.
float cellOf(uint surface) {
    return float(1 << levelOf(surface));
}

vec3 normalOf(uint surface) {
    uint face = faceOf(surface);
    return vec3(equal(uvec3(face >> 1), uvec3(0, 1, 2))) * ((face & 1u) == 0u ? 1.0 : -1.0);
}
