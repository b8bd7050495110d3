// The hollows of floating bodies, in which only their own liquid is drawn. HullMask.java says what they hold.

#include "frame.glsl"

// For each hull its sphere, three rows of its matrix, its size, first column and liquid, and its
// levels.
layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Hulls {
    ivec4 words[];
};

vec4 hullFloats(uint at) {
    return intBitsToFloat(Hulls(frame.hulls).words[at]);
}

uint hullAt(uint hull) {
    return hull * uint(LIQUID_PASS_HULL_WORDS / 4);
}

float levelIn(uint hull, int hollow) {
    return hullFloats(hullAt(hull) + 5u + uint(hollow >> 2))[hollow & 3];
}

// Returns -1 outside all of the hull's hollows.
int hollowAt(uint hull, vec3 position) {
    uint at = hullAt(hull);
    vec4 sphere = hullFloats(at);
    if (distance(position, sphere.xyz) > sphere.w) {
        return -1;
    }
    ivec3 cell = ivec3(floor(vec4(position, 1)
            * mat3x4(hullFloats(at + 1u), hullFloats(at + 2u), hullFloats(at + 3u))));
    ivec4 grid = Hulls(frame.hulls).words[at + 4u];
    if (any(greaterThanEqual(uvec2(cell.xz), uvec2(grid.xy)))) {
        return -1;
    }
    int index = grid.z + cell.z * grid.x + cell.x;
    ivec4 four = Hulls(frame.hulls).words[index >> 2];
    const int bits = LIQUID_PASS_HULL_HEIGHT_BITS;
    ivec3 column = (ivec3(four[index & 3]) >> ivec3(0, bits, 2 * bits)) & ((1 << bits) - 1);
    return cell.y >= column.x && cell.y < column.y ? column.z : -1;
}

bool isInHull(vec3 position) {
    for (uint hull = 0u; hull < frame.hullCount; hull++) {
        int hollow = hollowAt(hull, position);
        if (hollow >= 0 && levelIn(hull, hollow) < LIQUID_PASS_HULL_FULL) {
            return true;
        }
    }
    return false;
}
