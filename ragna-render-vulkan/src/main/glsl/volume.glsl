// Reads one section's volume, in the layout of SectionVolume.java. A tree is the address of an
// OccupancyTree.java. Only the low six bits of a cell's coordinates count.

layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Nodes {
    uvec4 nodes[];
};

layout(buffer_reference, std430, buffer_reference_align = 8) readonly buffer Leaves {
    uvec2 leaves[];
};

layout(buffer_reference, std430, buffer_reference_align = 4) readonly buffer IdWords {
    uint words[];
};

const int SECTION_SHIFT = 6;

uint bitOf(ivec3 cell, int shift) {
    ivec3 part = (cell >> shift) & 3;
    return uint(part.x + 4 * part.z + 16 * part.y);
}

uint wordOf(uvec2 mask, uint bit) {
    return bit < 32u ? mask.x : mask.y;
}

bool has(uvec2 mask, uint bit) {
    return ((wordOf(mask, bit) >> (bit & 31u)) & 1u) != 0u;
}

uint countBelow(uvec2 mask, uint bit) {
    uint below = uint(bitCount(wordOf(mask, bit) & ((1u << (bit & 31u)) - 1u)));
    return bit < 32u ? below : below + uint(bitCount(mask.x));
}

// For a clear bit of a 4 x 4 x 4 mask: 1 if the 2 x 2 x 2 that it lies in are all clear, else 0.
int clearOctant(uvec2 mask, uint bit) {
    return int((wordOf(mask, bit) & (0x00330033u << (bit & 10u))) == 0u);
}

// Whether a mask is clear wherever a ray could go on to from a bit. `flip` is -1 on each axis that
// the ray falls along, and else 0.
bool isClearAhead(uvec2 mask, uint bit, ivec3 flip) {
    uint layers = flip.y == 0 ? (wordOf(mask, bit) >> (bit & 16u)) | (bit < 32u ? mask.y : 0u)
            : (wordOf(mask, bit) << (~bit & 16u)) | (bit < 32u ? 0u : mask.x);
    uint columns = ((~0u << (int(bit & 3u) - flip.x)) ^ flip.x) & 15u;
    uint rows = ((~0u << (int(bit & 12u) - 4 * flip.z)) ^ flip.z) & 0x1111u;
    return ((layers | (layers >> 16)) & (columns * rows)) == 0u;
}

// The 4 x 4 x 4 parts of a cube, with a bit for each that has anything in it.
struct Parts {
    uvec2 mask;
    int shift; // The logarithm of a part's edge, in cells.
};

// Returns the cube in which a cell's part is all empty or all full. `masks` are those of the root.
Parts partsAround(uvec2 tree, uvec4 masks, ivec3 cell) {
    uint bit = bitOf(cell, 4);
    int shift = 4;
    if (has(masks.zw, bit)) {
        uint group = TREE_NODE_WORDS / 2 * (1u + countBelow(masks.zw, bit));
        masks = Nodes(tree).nodes[group];
        bit = bitOf(cell, 2);
        shift = 2;
        if (has(masks.zw, bit)) {
            uint leaf = Nodes(tree).nodes[group + 1u].x + countBelow(masks.zw, bit);
            masks.xy = Leaves(tree).leaves[leaf];
            shift = 0;
        }
    }
    return Parts(masks.xy, shift);
}

bool isFull(Parts parts, ivec3 cell) {
    return has(parts.mask, bitOf(cell, parts.shift));
}

// Returns the logarithm of the edge of a cube around an empty cell in which a ray from there meets
// nothing.
int emptyAround(Parts parts, ivec3 cell, ivec3 flip) {
    uint bit = bitOf(cell, parts.shift);
    return parts.shift + (isClearAhead(parts.mask, bit, flip) ? 2 : clearOctant(parts.mask, bit));
}

// A bit for each of the 16 aligned cells in a line through a cell. `stride` is how far apart
// neighbours on that axis are in a mask.
uint lineThrough(uvec2 tree, ivec3 cell, uint stride) {
    uvec4 root = Nodes(tree).nodes[0];
    uint part = bitOf(cell, 4);
    if (!has(root.zw, part)) {
        return has(root.xy, part) ? 0xFFFFu : 0u;
    }
    uint group = TREE_NODE_WORDS / 2 * (1u + countBelow(root.zw, part));
    uvec4 masks = Nodes(tree).nodes[group];
    uint firstLeaf = Nodes(tree).nodes[group + 1u].x;
    uvec2 firsts = uvec2(bitOf(cell, 2), bitOf(cell, 0)) & ~(3u * stride);
    uint line = 0u;
    for (uint i = 0u; i < 4u; i++) {
        uint bit = firsts.x + i * stride;
        uvec2 leaf = uvec2(has(masks.xy, bit) ? ~0u : 0u);
        if (has(masks.zw, bit)) {
            leaf = Leaves(tree).leaves[firstLeaf + countBelow(masks.zw, bit)];
        }
        for (uint j = 0u; j < 4u; j++) {
            line |= uint(has(leaf, firsts.y + j * stride)) << (4u * i + j);
        }
    }
    return line;
}

// The second half of a root. It is always read whole: lavapipe 22 gives the wrong value for one
// part of a vector that it has just read whole.
uvec4 headerOf(uvec2 tree) {
    return Nodes(tree).nodes[1];
}

// The low and the high corner of the box around a tree's cells. Both are 0 if it has none.
mat2x3 boundsOf(uvec2 tree) {
    uvec2 words = headerOf(tree).xy;
    return mat2x3((words.xxx >> uvec3(0, 8, 16)) & 255u, (words.xyy >> uvec3(24, 0, 8)) & 255u);
}

uint flagsOf(uvec2 volume) {
    return headerOf(volume).y >> PACKED_FLAGS_SHIFT;
}

// How many cells the light of a volume's emitters reaches, or 0 if it has none.
float emitterRangeOf(uvec2 volume) {
    uint code = headerOf(volume).y >> PACKED_RANGE_SHIFT;
    return code == 0u ? 0.0 : exp2(float(code) / 8.0);
}

// The tree of a volume's translucent and liquid cells, or its own if it has none.
uvec2 clearTreeOf(uvec2 volume) {
    uint carry;
    uint low = uaddCarry(volume.x, 8u * headerOf(volume).z, carry);
    return uvec2(low, volume.y + carry);
}

// Whether all of a tree's cells have one id.
bool isAlike(uvec2 tree) {
    return headerOf(tree).w >= IDS_ALIKE;
}

// The id of a cell of a tree, from its table in the layout of CellIds.java.
uint idAt(uvec2 tree, ivec3 cell) {
    uint place = headerOf(tree).w;
    if (place >= IDS_ALIKE) {
        return place - IDS_ALIKE;
    }
    uint table = 2u * place;
    uvec3 brick = uvec3(cell >> 3) & 7u;
    uint bit = 1u << (brick.x + 8u * (brick.z & 3u));
    uvec2 group = Leaves(tree).leaves[place + 2u * brick.y + (brick.z >> 2)];
    uint at = (group.x & bit) == 0u ? IDS_COMMON_WORD : group.y + bitCount(group.x & (bit - 1u));
    uint entry = IdWords(tree).words[table + at];
    uint planes = entry >> IDS_PLANES_SHIFT;
    if (planes == 0u) {
        return entry;
    }
    uint record = table + (entry & ((1u << IDS_PLANES_SHIFT) - 1u));
    uvec3 inBrick = uvec3(cell) & 7u;
    uint index = 0u;
    for (uint plane = 0u; plane < planes; plane++) {
        uint word = IdWords(tree).words[record + 16u * plane + 2u * inBrick.y + (inBrick.z >> 2)];
        index |= ((word >> (inBrick.x + 8u * (inBrick.z & 3u))) & 1u) << plane;
    }
    return (IdWords(tree).words[record + 16u * planes + index / 2u] >> (16u * (index & 1u)))
            & 0xFFFFu;
}
