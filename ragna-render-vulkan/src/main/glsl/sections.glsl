// The section table; SectionTable.java fills it.

struct Section {
    ivec3 corner; // The lowest voxel.
    int detail; // The level, and TABLE_REFINABLE.
    uvec2 quads; // Their address.
    int minY;
    int maxY;
    uint shownGroups; // One bit a group; 0 for a hidden section or a free slot.
    uint groupStarts[MESH_GROUPS + 1];
};

layout(std430, binding = BINDING_SECTIONS) readonly buffer Sections {
    Section sections[];
};

int sectionLevel(uint slot) {
    return sections[slot].detail & ~TABLE_REFINABLE;
}
