// The hollows of floating bodies, in which no liquid is drawn. HullMask.java says what they hold.

#include "frame.glsl"

// For each hull its sphere, three rows of its matrix, its size and first column, and its levels.
layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Hulls {
    ivec4 words[];
};

vec4 hullFloats(uint at) {
    return intBitsToFloat(Hulls(frame.hulls).words[at]);
}

bool isInHull(vec3 position) {
    for (uint i = 0u; i < frame.hullCount; i++) {
        uint at = i * uint(LIQUID_PASS_HULL_WORDS / 4);
        vec4 sphere = hullFloats(at);
        if (distance(position, sphere.xyz) > sphere.w) {
            continue;
        }
        ivec3 cell = ivec3(floor(vec4(position, 1)
                * mat3x4(hullFloats(at + 1u), hullFloats(at + 2u), hullFloats(at + 3u))));
        ivec4 grid = Hulls(frame.hulls).words[at + 4u];
        if (any(greaterThanEqual(uvec2(cell.xz), uvec2(grid.xy)))) {
            continue;
        }
        int index = grid.z + cell.z * grid.x + cell.x;
        ivec4 four = Hulls(frame.hulls).words[index >> 2];
        const int bits = LIQUID_PASS_HULL_HEIGHT_BITS;
        ivec3 column = (ivec3(four[index & 3]) >> ivec3(0, bits, 2 * bits)) & ((1 << bits) - 1);
        if (cell.y >= column.x && cell.y < column.y
                && position.y > hullFloats(at + 5u + uint(column.z >> 2))[column.z & 3]) {
            return true;
        }
    }
    return false;
}
