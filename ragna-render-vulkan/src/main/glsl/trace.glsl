// Follows rays through the lighting volumes: the occupancy of each section that is drawn, in the
// layout of OccupancyTree.java. LightingVolumes.java links those of the terrain into an octree, and
// ObjectBoxes.java those of objects into a tree of boxes.

#include "frame.glsl"
#include "sections.glsl"

layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Nodes {
    uvec4 nodes[];
};

layout(buffer_reference, std430, buffer_reference_align = 8) readonly buffer Leaves {
    uvec2 leaves[];
};

// A node is eight links and its parent. A link is 0, (1, a node), or the address of an occupancy.
layout(std430, binding = BINDING_VOLUMES) readonly buffer Volumes {
    uvec2 links[];
};

// In depth-first order.
struct Box {
    vec3 low;
    uint next; // The first box that is not inside this one.
    vec3 high;
    int instance; // Below 0 for a box of boxes.
};

layout(std430, binding = BINDING_BOXES) readonly buffer Boxes {
    Box boxes[];
};

const int SECTION_SHIFT = 6;
const int SOLID = -1;
const float HORIZON = 24e3 * UNITS_VOXELS_PER_METRE;

struct Hit {
    bool found;
    float distance;
    vec3 normal;
    int instance; // Below 0 for the terrain.
};

uvec2 linkAt(uint node, ivec3 voxel, int shift) {
    ivec3 side = (voxel >> shift) & 1;
    return links[node * VOLUME_LINKS + uint(side.x + 2 * side.y + 4 * side.z)];
}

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

// Whether a 4 x 4 x 4 mask is clear from the layer of a bit upwards.
bool isClearAbove(uvec2 mask, uint bit) {
    return ((wordOf(mask, bit) >> (bit & 16u)) | (bit < 32u ? mask.y : 0u)) == 0u;
}

// Returns SOLID, or the logarithm of the edge of a cube around a cell in which a ray from there
// meets nothing. `masks` are those of the occupancy's root.
int emptyAround(uvec2 occupancy, uvec4 masks, ivec3 cell, bool rising) {
    uint bit = bitOf(cell, 4);
    int shift = 4;
    if (has(masks.zw, bit)) {
        uint group = TREE_NODE_WORDS / 2 * (1u + countBelow(masks.zw, bit));
        masks = Nodes(occupancy).nodes[group];
        bit = bitOf(cell, 2);
        shift = 2;
        if (has(masks.zw, bit)) {
            uint leaf = Nodes(occupancy).nodes[group + 1u].x + countBelow(masks.zw, bit);
            masks.xy = Leaves(occupancy).leaves[leaf];
            bit = bitOf(cell, 0);
            shift = 0;
        }
    }
    int wider = rising && isClearAbove(masks.xy, bit) ? 2 : clearOctant(masks.xy, bit);
    return has(masks.xy, bit) ? SOLID : shift + wider;
}

// A ray among whole voxels, from `start` voxels past `base`.
struct Walk {
    ivec3 base;
    vec3 start;
    vec3 direction;
    float distance;
    ivec3 voxel;
    uvec2 link; // The terrain's root, or one section's occupancy.
};

vec3 inverseOf(vec3 direction) {
    return 1.0 / mix(direction, vec3(1e-12), lessThan(abs(direction), vec3(1e-12)));
}

// Steps from one empty cube to the next, and gives up after `steps` of them. Space is mirrored so
// that the ray rises on every axis; `flip` takes a voxel back.
Hit march(Walk walk, float reach, int steps) {
    vec3 inverse = inverseOf(walk.direction);
    ivec3 flip = floatBitsToInt(inverse) >> 31;
    vec3 start = walk.start * sign(inverse);
    vec3 direction = abs(walk.direction);
    ivec3 base = (walk.base ^ flip) - flip;
    ivec3 voxel = walk.voxel ^ flip;
    inverse = abs(inverse);

    bool alone = walk.link.x != 1u;
    uint node = 0u;
    int shift = alone ? SECTION_SHIFT : VOLUME_ROOT_SHIFT + 1; // That of the link's cube.
    uvec2 link = walk.link;
    uvec4 root = uvec4(0);
    bool entering = true;
    bvec3 crossed = bvec3(false, true, false);
    for (int i = 0; i < steps; i++) {
        while (link.x == 1u) {
            node = link.y;
            link = linkAt(node, voxel ^ flip, --shift);
        }
        int empty = shift;
        if (link != uvec2(0)) {
            if (entering) {
                root = Nodes(link).nodes[0];
            }
            empty = emptyAround(link, root, (voxel ^ flip) >> (shift - SECTION_SHIFT), flip.y == 0);
            if (empty == SOLID) {
                return Hit(true, walk.distance, vec3(crossed) * vec3(-(flip | 1)), -1);
            }
            empty += shift - SECTION_SHIFT;
        }
        ivec3 last = voxel | ~(-1 << empty);
        vec3 exits = (vec3(last + 1 - base) - start) * inverse;
        walk.distance = least(exits);
        crossed = equal(exits, vec3(walk.distance));
        // Rounding may neither leave the cube on another axis nor go backwards.
        ivec3 along = clamp(base + ivec3(floor(start + direction * walk.distance)), voxel, last);
        ivec3 next = mix(along, last + 1, crossed);
        uvec3 changed = uvec3(next ^ voxel);
        int highest = findMSB(changed.x | changed.y | changed.z);
        voxel = next;
        entering = highest >= shift;
        if (walk.distance >= reach || (entering && alone)) {
            break;
        }
        if (entering) {
            for (; shift < min(highest, VOLUME_ROOT_SHIFT); shift++) {
                node = links[node * VOLUME_LINKS + VOLUME_PARENT].x;
            }
            link = linkAt(node, voxel ^ flip, shift);
        }
    }
    return Hit(false, reach, vec3(0), -1);
}

// Where a ray enters and leaves a box.
vec2 crossing(vec3 start, vec3 inverse, vec3 low, vec3 high) {
    vec3 a = (low - start) * inverse;
    vec3 b = (high - start) * inverse;
    return vec2(max(greatest(min(a, b)), 0.0), least(max(a, b)));
}

// Returns the next instance from `box` on whose box the ray crosses, or -1.
int nextInstance(inout uint box, vec3 start, vec3 inverse, float reach) {
    int instance = -1;
    while (instance < 0 && box < frame.boxCount) {
        Box tested = boxes[box];
        vec2 span = crossing(start, inverse, tested.low, tested.high);
        bool crossed = span.x <= min(span.y, reach);
        instance = crossed ? tested.instance : -1;
        box = crossed ? box + 1u : tested.next;
    }
    return instance;
}

// The same ray in the cells of an instance's section. Distances stay those of the world.
Walk walkOf(uint instance, vec3 start, vec3 direction) {
    uint slot = instances[instance].section;
    float cells = exp2(-float(instances[instance].level));
    start = (inModel(instance, start) - vec3(sections[slot].corner)) * cells;
    direction =
            unrotate(instances[instance].rotation, direction) * cells / instances[instance].scale;
    float entry = crossing(start, inverseOf(direction), vec3(0), vec3(SECTION_CELLS)).x;
    ivec3 cell = clamp(ivec3(floor(start + direction * entry)), 0, SECTION_CELLS - 1);
    vec3 gap = abs(start + direction * entry - 0.5 * SECTION_CELLS);
    bool misses = greatest(gap) > 0.5 * SECTION_CELLS + 0.05;
    return Walk(ivec3(0), start, direction, entry, cell,
            misses ? uvec2(0) : sections[slot].occupancy);
}

// Returns the nearest thing within `reach`, or with `anyWillDo` the first that is found.
Hit trace(vec3 start, vec3 direction, float reach, int steps, bool anyWillDo) {
    vec3 inVoxel = start + frame.cameraFraction;
    ivec3 voxel = frame.cameraVoxel + ivec3(floor(inVoxel));
    Walk walk = Walk(voxel, fract(inVoxel), direction, 0.0, voxel, uvec2(1, 0));
    Hit best = Hit(false, reach, vec3(0), -1);
    vec3 inverse = inverseOf(direction);
    // A ray that has risen above all terrain would take a dozen more steps to the horizon.
    float limit =
            inverse.y > 0.0 ? min(reach, (frame.ceiling + 2.0 - start.y) * inverse.y) : reach;
    uint box = steps > 0 ? 0u : frame.boxCount;
    for (int instance = -1;;) {
        Hit hit = march(walk, limit, steps);
        if (hit.found && hit.distance < best.distance) {
            best = hit;
            best.instance = instance;
            best.normal =
                    instance < 0 ? hit.normal : rotate(instances[instance].rotation, hit.normal);
        }
        box = best.found && anyWillDo ? frame.boxCount : box;
        instance = nextInstance(box, start, inverse, best.distance);
        if (instance < 0) {
            return best;
        }
        walk = walkOf(uint(instance), start, direction);
        limit = best.distance;
    }
}
