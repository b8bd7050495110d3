// Pulls one corner of a quad. The instance is the section's slot.

#include "frame.glsl"
#include "sections.glsl"
#include "surface.glsl"

layout(buffer_reference, std430, buffer_reference_align = 8) readonly buffer Quads {
    uvec2 quads[];
};

layout(constant_id = 0) const int BACKS = 0;
layout(location = 0) flat out uint surface;

// Corners snap to 1/256 of a pixel on most devices, which opens gaps at T-junctions.
// Faces seen from behind keep their size, so that none shows around the edge of a front face.
const float GROWTH_PIXELS = 0.02;
const float MAX_GRAZING_GAIN = 24.0;

int field(uint word, int shift) {
    return int((word >> shift) & QUAD_FIELD_MASK);
}

// From (width, height, normal) to (x, y, z), and back.
#define SWIZZLE(v, axis) ((axis) == 0u ? (v).zyx : (axis) == 1u ? (v).xzy : (v).xyz)

void main() {
    int level = sectionLevel(gl_InstanceIndex);
    uvec2 quad = Quads(sections[gl_InstanceIndex].quads).quads[gl_VertexIndex >> 2];
    surface = packSurface(quad.y, sections[gl_InstanceIndex].detail);
    uint face = faceOf(quad.y);
    uint axis = face >> 1;

    // Width x height points against these faces, so they take their corners the other way round.
    const uint mirrored = (1u << QUAD_POS_X) | (1u << QUAD_POS_Y) | (1u << QUAD_NEG_Z);
    ivec2 corner = ivec2(gl_VertexIndex, gl_VertexIndex >> 1) & 1;
    corner = ((mirrored >> face) & 1u) != 0u ? corner.yx : corner;

    ivec2 size = ivec2(field(quad.x, QUAD_WIDTH_SHIFT), field(quad.x, QUAD_HEIGHT_SHIFT)) + 1;
    ivec3 offset = ivec3(corner * size, ~face & 1u);
    ivec3 cell = ivec3(field(quad.x, QUAD_X_SHIFT), field(quad.x, QUAD_Y_SHIFT),
            field(quad.x, QUAD_Z_SHIFT)) + SWIZZLE(offset, axis);
    vec3 position = fromCamera(sections[gl_InstanceIndex].corner + (cell << level));

    // An edge seen at a grazing angle must move further to cover the same share of a pixel.
    vec3 local = abs(SWIZZLE(position, axis));
    vec2 gain = min(1.0 + local.xy / (local.z + 1e-3), MAX_GRAZING_GAIN);
    float reach = max(local.x, max(local.y, local.z)) * frame.pixelAngle * GROWTH_PIXELS;
    vec3 growth = vec3((vec2(corner) * 2.0 - 1.0) * gain * reach, 0);
    position += BACKS != 0 ? vec3(0) : SWIZZLE(growth, axis);

    gl_Position = vec4(dot(position, frame.right) / frame.tanHalfX,
            -dot(position, frame.up) / frame.tanHalfY, NEAR, dot(position, frame.forward));
}
