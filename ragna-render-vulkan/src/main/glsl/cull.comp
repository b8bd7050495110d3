// Culls sections by the frustum, and their groups by the way they face. It runs twice: first each
// work group tallies its draws, then it writes them after those of the groups before it.

#include "frame.glsl"
#include "sections.glsl"

layout(local_size_x = GROUP_SECTIONS) in;
layout(constant_id = 0) const int VARIANT = 0;
const bool WRITING = (VARIANT & 1) != 0;
const bool BACKS = (VARIANT & 2) != 0; // Keeps the opaque faces that look away instead.

struct Draw {
    uint indexCount;
    uint instanceCount;
    uint firstIndex;
    int vertexOffset;
    uint firstInstance;
};

layout(std430, binding = BINDING_DRAWS) writeonly buffer Draws {
    Draw draws[];
};

// A tally is opaque draws, translucent draws, quads.
layout(std430, binding = BINDING_TALLIES) buffer Tallies {
    uvec4 total;
    uvec4 tallies[];
};

shared uvec3 ofSection[GROUP_SECTIONS];
shared uvec3 ofEarlierGroups[GROUP_SECTIONS];

bool behind(vec3 inward, vec3 low, vec3 high) {
    return dot(inward, mix(low, high, greaterThan(inward, vec3(0)))) < 0.0;
}

// One bit for each face direction that a camera at zero can see, given where those faces can lie.
uint facing(vec3 lowestUpward, vec3 highestDownward) {
    uvec3 upward = uvec3(lessThan(lowestUpward, vec3(0)));
    uvec3 downward = uvec3(greaterThan(highestDownward, vec3(0)));
    uvec3 bits = (upward << uvec3(QUAD_POS_X, QUAD_POS_Y, QUAD_POS_Z))
            | (downward << uvec3(QUAD_NEG_X, QUAD_NEG_Y, QUAD_NEG_Z));
    return bits.x | bits.y | bits.z;
}

uint visibleGroups(uint slot) {
    uint shown = slot < frame.sectionSlots ? sections[slot].shownGroups : 0u;
    if (shown == 0u) {
        return 0u;
    }
    int level = sectionLevel(slot);
    ivec3 corner = sections[slot].corner;
    vec3 cubeLow = fromCamera(corner);
    vec3 cubeHigh = fromCamera(corner + (SECTION_CELLS << level));
    vec3 low = fromCamera(corner + ivec3(0, sections[slot].minY << level, 0));
    vec3 high = cubeHigh;
    high.y = fromCamera(corner + (sections[slot].maxY << level)).y;

    uint surfaces = BACKS ? facing(-high, -low) : facing(low, high);
    uint borders = BACKS ? facing(-cubeHigh, -cubeLow) : facing(cubeHigh, cubeLow);
    uint caps = (borders << MESH_CAPS) & shown;
    if (caps != 0u) {
        low.y = cubeLow.y;
    }
    // A pixel wider all round, as quads grow.
    vec3 across = frame.forward * (frame.tanHalfX + frame.pixelAngle);
    vec3 along = frame.forward * (frame.tanHalfY + frame.pixelAngle);
    if (behind(across + frame.right, low, high) || behind(across - frame.right, low, high)
            || behind(along + frame.up, low, high) || behind(along - frame.up, low, high)
            || behind(frame.forward, low, high)) {
        return 0u;
    }
    uint translucent = BACKS ? 0u : surfaces << MESH_TRANSLUCENT;
    return caps | (((surfaces << MESH_OPAQUE) | translucent) & shown);
}

// Returns the draws and the quads of a run, and writes the draws from index `at` if asked.
uvec2 drawRun(uint slot, uint first, uint end, uint at, bool write) {
    uint count = (end - first + TABLE_DRAW_QUADS - 1u) / TABLE_DRAW_QUADS;
    for (uint i = 0u; write && i < count; i++) {
        uint start = first + i * TABLE_DRAW_QUADS;
        draws[at + i] = Draw(6u * min(end - start, TABLE_DRAW_QUADS), 1u, 0u, int(4u * start), slot);
    }
    return uvec2(count, end - first);
}

// Visible groups that follow each other in memory share a draw.
uvec2 drawGroups(uint slot, uint groups, uint at, bool write) {
    uvec2 sum = uvec2(0);
    uint first = 0u;
    uint end = 0u;
    for (; groups != 0u; groups &= groups - 1u) {
        int group = findLSB(groups);
        uint start = sections[slot].groupStarts[group];
        if (start != end) {
            sum += drawRun(slot, first, end, at + sum.x, write);
            first = start;
        }
        end = sections[slot].groupStarts[group + 1];
    }
    return sum + drawRun(slot, first, end, at + sum.x, write);
}

uvec3 drawSection(uint slot, uint groups, uvec3 before, bool write) {
    const uint opaqueGroups = (1u << MESH_TRANSLUCENT) - 1u;
    uvec2 opaque = drawGroups(slot, groups & opaqueGroups, before.x, write);
    uvec2 translucent =
            drawGroups(slot, groups & ~opaqueGroups, frame.firstTranslucentDraw + before.y, write);
    return uvec3(opaque.x, translucent.x, opaque.y + translucent.y);
}

void main() {
    uint slot = gl_GlobalInvocationID.x;
    uint lane = gl_LocalInvocationID.x;
    uint groups = visibleGroups(slot);
    uvec3 own = drawSection(slot, groups, uvec3(0), false);

    uvec3 share = uvec3(0);
    for (uint i = lane; WRITING && i < gl_WorkGroupID.x; i += GROUP_SECTIONS) {
        share += tallies[i].xyz;
    }
    ofSection[lane] = own;
    ofEarlierGroups[lane] = share;
    barrier();

    bool last = lane == GROUP_SECTIONS - 1;
    if (!last && (!WRITING || own.z == 0u)) {
        return;
    }
    uvec3 before = uvec3(0);
    for (uint i = 0u; i < GROUP_SECTIONS; i++) {
        before += ofEarlierGroups[i] + (i < lane ? ofSection[i] : uvec3(0));
    }
    if (!WRITING) {
        tallies[gl_WorkGroupID.x] = uvec4(before + own, 0);
        return;
    }
    drawSection(slot, groups, before, true);
    if (last && gl_WorkGroupID.x == gl_NumWorkGroups.x - 1u) {
        total = uvec4(before + own, 0);
    }
}
