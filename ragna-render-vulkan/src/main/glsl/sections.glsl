// The section table and the objects' instances; SectionTable.java and Actors.java fill them.

struct Section {
    ivec3 corner; // The lowest voxel, in the world or in an object's model.
    int detail; // The level, and TABLE_REFINABLE.
    uvec2 quads; // Their address.
    uvec2 occupancy; // Its address.
    int minY;
    int maxY;
    uint shownGroups; // One bit a group; 0 for a hidden section or a free slot.
    uint groupStarts[MESH_GROUPS + 1];
};

layout(std430, binding = BINDING_SECTIONS) readonly buffer Sections {
    Section sections[];
};

// A section of an object. The position is that of its model's zero.
struct Instance {
    vec4 rotation;
    vec3 position;
    float scale;
    vec4 rotationBefore;
    vec3 positionBefore;
    float scaleBefore;
    uint section;
    uint firstMaterial;
    int level;
    ivec3 patternOrigin; // Where its model's zero lies among the voxels that patterns are tied to.
};

layout(std430, binding = BINDING_INSTANCES) readonly buffer Instances {
    Instance instances[];
};

int sectionLevel(uint slot) {
    return sections[slot].detail & ~TABLE_REFINABLE;
}

vec3 rotate(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

vec3 unrotate(vec4 quaternion, vec3 v) {
    return rotate(vec4(-quaternion.xyz, quaternion.w), v);
}

// From voxels around the camera to voxels of an instance's model.
vec3 inModel(uint instance, vec3 position) {
    return unrotate(instances[instance].rotation, position - instances[instance].position)
            / instances[instance].scale;
}
