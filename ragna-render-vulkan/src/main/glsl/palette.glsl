// The words of the materials, which material.glsl unpacks.

layout(std430, binding = BINDING_MATERIALS) readonly buffer Materials {
    uvec4 materials[];
};
