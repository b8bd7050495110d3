// What the culling hands to the rasteriser. A source is a slot of the section table, or an instance
// counted on from the last slot.

#include "sections.glsl"
#include "visibility.glsl"

// The size of an indirect dispatch, and how many items it is to go through.
struct List {
    uvec3 groups;
    uint count;
};

layout(std430, binding = BINDING_LISTS) buffer Lists {
    uint quadsDrawn;
    List clusterLists[DRAW_CLUSTER_LISTS];
    List tileLists[DRAW_TILE_LISTS];
};

// A run of quads: its source, and its first quad above the 8 bits of their number.
layout(std430, binding = BINDING_CLUSTERS) buffer Clusters {
    uvec2 clusters[];
};

const uint MAX_GROUPS = 65535u;

// The list that is drawn after the occlusion test has a half of the buffer to itself.
uint clusterIndex(uint index) {
    return index + (run.list == DRAW_NEWLY_SEEN ? frame.clusterCapacity : 0u);
}

// The camera, as a source's own axes see it.
struct Space {
    uint slot;
    uint origin;
    int level;
    ivec3 corner;
    float scale;
    vec3 offset;
    vec3 right;
    vec3 up;
    vec3 forward;
};

Space spaceOf(uint source) {
    if (source < frame.sectionSlots) {
        return Space(source, uint(sections[source].detail), sectionLevel(source),
                sections[source].corner - frame.cameraVoxel, 1.0, -frame.cameraFraction,
                frame.right, frame.up, frame.forward);
    }
    uint index = source - frame.sectionSlots;
    Instance instance = instances[index];
    vec4 turn = instance.rotation;
    return Space(instance.section, FIRST_INSTANCE + index, instance.level,
            sections[instance.section].corner, instance.scale, unrotate(turn, instance.position),
            unrotate(turn, frame.right), unrotate(turn, frame.up), unrotate(turn, frame.forward));
}

// From the camera to a corner of a cell.
vec3 cornerOf(Space space, ivec3 cell) {
    return vec3(space.corner + (cell << space.level)) * space.scale + space.offset;
}
