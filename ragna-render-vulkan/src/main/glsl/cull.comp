// Culls sources by the frustum and the depth pyramid, and their groups by the way they face. What
// is left goes into `run.list` as clusters of quads.

#include "draws.glsl"
#include "pyramid.glsl"

layout(local_size_x = GROUP_SOURCES) in;

// Whether each source passed the last occlusion test. Any values give the same picture.
layout(std430, binding = BINDING_SEEN) buffer Seen {
    uint seen[];
};

const uint ALL_FACES = (1u << QUAD_FACES) - 1u;
const uint SURFACES = (ALL_FACES << MESH_OPAQUE) | (ALL_FACES << MESH_TRANSLUCENT);

bool behind(vec3 inward, vec3 low, vec3 high) {
    return dot(inward, mix(low, high, greaterThan(inward, vec3(0)))) < 0.0;
}

// A pixel wider all round, for the jitter.
bool inFrustum(Space space, vec3 low, vec3 high) {
    vec3 across = space.forward * (frame.tanHalfX + frame.pixelAngle);
    vec3 along = space.forward * (frame.tanHalfY + frame.pixelAngle);
    return !(behind(across + space.right, low, high) || behind(across - space.right, low, high)
            || behind(along + space.up, low, high) || behind(along - space.up, low, high)
            || behind(space.forward, low, high));
}

// One bit for each face direction that a camera at zero can see, given where those faces can lie.
uint facing(vec3 lowestUpward, vec3 highestDownward) {
    uvec3 upward = uvec3(lessThan(lowestUpward, vec3(0)));
    uvec3 downward = uvec3(greaterThan(highestDownward, vec3(0)));
    uvec3 bits = (upward << uvec3(QUAD_POS_X, QUAD_POS_Y, QUAD_POS_Z))
            | (downward << uvec3(QUAD_NEG_X, QUAD_NEG_Y, QUAD_NEG_Z));
    return bits.x | bits.y | bits.z;
}

bool isOccluded(Space space, vec3 low, vec3 high) {
    vec3 first = vec3(1e30);
    vec2 last = vec2(-1e30);
    for (int i = 0; i < 8; i++) {
        vec3 corner = mix(low, high, bvec3(i & 1, i & 2, i & 4));
        float z = dot(corner, space.forward);
        vec2 place = vec2(dot(corner, space.right), -dot(corner, space.up))
                / (max(z, NEAR) * frame.pixelAngle) + frame.centre;
        first = min(first, vec3(place, z));
        last = max(last, place);
    }
    if (first.z <= NEAR) {
        return false;
    }
    vec2 limit = vec2(frame.size - 1);
    ivec2 from = ivec2(clamp(first.xy - 1.0, vec2(0), limit)) >> DRAW_PYRAMID_SHIFT;
    ivec2 to = ivec2(clamp(last + 1.0, vec2(0), limit)) >> DRAW_PYRAMID_SHIFT;
    int level = clamp(findMSB(max(to.x - from.x, to.y - from.y)) - 2, 0, DRAW_PYRAMID_LEVELS - 1);
    float nearest = 1.001 * NEAR / first.z;
    for (int y = from.y >> level; y <= to.y >> level; y++) {
        for (int x = from.x >> level; x <= to.x >> level; x++) {
            if (pyramid[pyramidIndex(ivec2(x, y), level)] <= nearest) {
                return false;
            }
        }
    }
    return true;
}

uint groupsToDraw(uint source, Space space) {
    uint shown = source < frame.sectionSlots ? sections[source].shownGroups : SURFACES;
    vec3 cubeLow = cornerOf(space, ivec3(0));
    vec3 cubeHigh = cornerOf(space, ivec3(SECTION_CELLS));
    vec3 low = cornerOf(space, ivec3(0, sections[space.slot].minY, 0));
    vec3 high = cornerOf(space, ivec3(SECTION_CELLS, sections[space.slot].maxY, SECTION_CELLS));

    bool backs = run.list == DRAW_BACKS;
    uint surfaces = backs ? facing(-high, -low) : facing(low, high);
    uint borders = backs ? facing(-cubeHigh, -cubeLow) : facing(cubeHigh, cubeLow);
    uint translucent = backs ? 0u : frame.liquid != 0u ? ALL_FACES : surfaces;
    uint caps = (borders << MESH_CAPS) & shown;
    low.y = caps != 0u ? cubeLow.y : low.y;
    uint groups = caps | (((surfaces << MESH_OPAQUE) | (translucent << MESH_TRANSLUCENT)) & shown);
    if (groups == 0u || !inFrustum(space, low, high)) {
        return 0u;
    }
    if (!ON(EFFECT_OCCLUSION_CULLING) || run.list > DRAW_NEWLY_SEEN) {
        return groups;
    }
    bool drawnFirst = seen[source] != 0u;
    if (run.list == DRAW_SEEN_BEFORE) {
        return drawnFirst ? groups : 0u;
    }
    bool visible = !isOccluded(space, low, high);
    seen[source] = uint(visible);
    return visible && !drawnFirst ? groups : 0u;
}

void addClusters(uint source, uint first, uint end) {
    uint count = (end - first + GROUP_QUADS - 1u) / GROUP_QUADS;
    uint at = atomicAdd(clusterLists[run.list].count, count);
    atomicMax(clusterLists[run.list].groups.x, min(at + count, MAX_GROUPS));
    for (uint i = 0u; i < count && at + i < frame.clusterCapacity; i++) {
        uint start = first + i * GROUP_QUADS;
        clusters[clusterIndex(at + i)] =
                uvec2(source, (start << 8) | min(end - start, GROUP_QUADS));
    }
    if (run.list != DRAW_BACKS && run.list != DRAW_UNDER_HELD) {
        atomicAdd(quadsDrawn, end - first);
    }
}

void main() {
    uint source = gl_GlobalInvocationID.x;
    bool held = source >= frame.sectionSlots + frame.firstHeld;
    if (source >= frame.sectionSlots + frame.instanceCount
            || held != (run.list >= DRAW_UNDER_HELD)) {
        return;
    }
    Space space = spaceOf(source);
    // Groups that follow each other in memory share clusters.
    for (uint groups = groupsToDraw(source, space); groups != 0u;) {
        uint rest = groups & (groups + (groups & -groups));
        uint first = sections[space.slot].groupStarts[findLSB(groups)];
        uint end = sections[space.slot].groupStarts[findMSB(groups ^ rest) + 1];
        if (end > first) {
            addClusters(source, first, end);
        }
        groups = rest;
    }
}
