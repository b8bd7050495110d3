// Follows rays through the lighting volumes, of which each section that is drawn has one.
// LightingVolumes.java links those of the terrain into an octree, and ObjectBoxes.java those of
// objects into a tree of boxes (a BVH).

#include "frame.glsl"
#include "passage.glsl"
#include "sections.glsl"
#include "sun_bounds.glsl"
#include "volume.glsl"

// A node is eight links and its parent. A link is 0, (1, a node), or the address of a volume.
layout(std430, binding = BINDING_VOLUMES) readonly buffer Volumes {
    uvec2 links[];
};

// In depth-first order. For each axis the low and the high end as halves, in metres. Then the first
// box that is not inside this one, or the complement of its instance.
layout(std430, binding = BINDING_BOXES) readonly buffer Boxes {
    uvec4 boxes[];
};

const float HORIZON = 24e3 * UNITS_VOXELS_PER_METRE;

// What a ray makes of cells that light gets through. The functions at the end explain each.
const int RAY_OPAQUE = 0;
const int RAY_SHADOW = 1;
const int RAY_TINTED = 2;

// A shadow ray that has no more than this left ends.
const float LEAST_PASSED = 0.04;

struct Hit {
    bool found;
    bool lost; // Whether the steps ran out first, at the distance.
    float distance;
    vec3 normal;
    vec3 through; // The share of light that passes what lies before the hit.
    int instance; // Below 0 for the terrain.
    uint face; // Among the axes of the world or of the model, as in Quad.java.
    ivec3 cell; // Among the world's cells of the level, or within the instance's section.
    int level; // 0 for an instance.
    uvec2 volume;
    uvec2 tree;
    float foliageAt; // The distance of the first foliage that dims the ray, or its reach.
};

uvec2 linkAt(uint node, ivec3 voxel, int shift) {
    ivec3 side = (voxel >> shift) & 1;
    return links[node * VOLUME_LINKS + uint(side.x + 2 * side.y + 4 * side.z)];
}

// A ray among whole voxels, from `start` voxels past `base`.
struct Walk {
    ivec3 base;
    vec3 start;
    vec3 direction;
    float distance;
    ivec3 voxel;
    bvec3 crossed; // The axis on which it came into that voxel.
    uvec2 link; // The terrain's root, or one section's volume.
};

// A light's own body casts no shadow: from a distance along the ray on, that is emissive cells, and
// the object that holds the light.
struct Bulb {
    float from;
    int holder; // An instance, or below 0.
};

const Bulb NO_BULB = Bulb(1e30, -1);

// What a ray has been through.
struct Passage {
    Bulb bulb;
    vec3 through;
    float firstAt; // The distance at which it was first dimmed.
    float foliageAt; // The same for foliage alone.
    float lostAt; // Where its steps first ran out, in any body.
};

vec3 inverseOf(vec3 direction) {
    return 1.0 / mix(direction, vec3(1e-12), lessThan(abs(direction), vec3(1e-12)));
}

uint materialIndexOf(int instance, uint id) {
    return instance >= 0 ? instances[instance].firstMaterial + id
            : id < frame.materialCount ? id : 0u;
}

// The index for materialAt().
uint materialIndexOf(Hit hit) {
    return materialIndexOf(hit.instance, idAt(hit.tree, hit.cell));
}

// The hit as the visibility layers would have it, but with a depth of 0.
Surface surfaceOf(Hit hit) {
    return Surface(0.0, idAt(hit.tree, hit.cell), hit.face,
            hit.instance < 0 ? uint(hit.level) : FIRST_INSTANCE + uint(hit.instance));
}

bool holds(int instance, Bulb bulb) {
    return min(instance, bulb.holder) >= 0
            && isOneBody(FIRST_INSTANCE + uint(instance), FIRST_INSTANCE + uint(bulb.holder));
}

vec3 normalOfFace(uint face) {
    return vec3(equal(uvec3(face >> 1), uvec3(0, 1, 2))) * ((face & 1u) == 0u ? 1.0 : -1.0);
}

// Steps from one cube to the next, and gives up after `steps` of them. It overwrites `hit` with
// what it finds. Space is mirrored so that the ray rises on every axis; `flip` takes a voxel back.
void march(Walk walk, float reach, int steps, int mode, int instance, inout Passage passage,
        inout Hit hit) {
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
    uint flags = 0u;
    uint inside = 0u; // The material that it is passing through.
    bool entering = true;
    bvec3 crossed = walk.crossed;
    for (int i = 0; i < steps; i++) {
        while (link.x == 1u) {
            node = link.y;
            link = linkAt(node, voxel ^ flip, --shift);
        }
        int level = shift - SECTION_SHIFT;
        ivec3 cell = (voxel ^ flip) >> level;
        int empty = SECTION_SHIFT;
        uvec2 tree = link;
        if (link != uvec2(0)) {
            if (entering) {
                root = Nodes(link).nodes[0];
                flags = mode == RAY_OPAQUE ? 0u : flagsOf(link);
            }
            empty = emptyAround(link, root, cell, flip);
            if (mode != RAY_OPAQUE && empty >= 0 && (flags & PACKED_HAS_GLASS) != 0u) {
                tree = clearTreeOf(link);
                empty = min(empty, emptyAround(tree, Nodes(tree).nodes[0], cell, flip));
            }
        }
        bool full = empty < 0;
        ivec3 last = voxel | ~(-1 << ((full ? min(~empty, 3) : empty) + level));
        vec3 exits = (vec3(last + 1 - base) - start) * inverse;
        if (full) {
            bool inBulb = mode == RAY_SHADOW && walk.distance >= passage.bulb.from;
            bool stops = mode == RAY_OPAQUE || (tree == link && !inBulb
                    && (mode != RAY_SHADOW || (flags & PACKED_HAS_FOLIAGE) == 0u));
            if (!stops) {
                uint index = materialIndexOf(instance, idAt(tree, cell));
                Material material = materialAt(index);
                if (!inBulb || (material.emission == 0.0 && !holds(instance, passage.bulb))) {
                    passage.through *= passedBy(material,
                            min(least(exits), reach) - walk.distance, index != inside);
                    passage.firstAt = min(passage.firstAt, walk.distance);
                    passage.foliageAt =
                            min(passage.foliageAt, material.leafy ? walk.distance : 1e30);
                    stops = mode == RAY_SHADOW && greatest(passage.through) <= LEAST_PASSED;
                    inside = index;
                }
            }
            if (stops) {
                uint axis = crossed.y ? 1u : crossed.x ? 0u : 2u;
                int side = crossed.y ? flip.y : crossed.x ? flip.x : flip.z;
                hit = Hit(true, false, walk.distance, vec3(0), vec3(1), instance,
                        2u * axis + uint(side + 1), cell, level, link, tree, 0.0);
                return;
            }
        } else {
            inside = 0u;
        }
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
            return;
        }
        if (entering) {
            for (; shift < min(highest, VOLUME_ROOT_SHIFT); shift++) {
                node = links[node * VOLUME_LINKS + VOLUME_PARENT].x;
            }
            link = linkAt(node, voxel ^ flip, shift);
        }
    }
    passage.lostAt = min(passage.lostAt, steps > 0 ? walk.distance : 1e30);
}

// A box's low and high corner, in metres.
mat2x3 endsOf(uvec4 box) {
    return transpose(mat3x2(unpackHalf2x16(box.x), unpackHalf2x16(box.y), unpackHalf2x16(box.z)));
}

// Where a ray enters and leaves a box that is grown by a margin.
vec2 crossing(uvec4 box, vec3 start, vec3 inverse, float margin) {
    mat2x3 ends = endsOf(box);
    vec3 a = ends[0] * (inverse / METRES) - (start + margin) * inverse;
    vec3 b = ends[1] * (inverse / METRES) - (start - margin) * inverse;
    return vec2(max(greatest(min(a, b)), 0.0), least(max(a, b)));
}

// Moves `box` past the next one of an instance that the ray crosses, and returns that instance, or
// below 0 if there is none.
int nextInstance(inout uint box, vec3 start, vec3 inverse, float reach) {
    int instance = -1;
    while (instance < 0 && box < frame.boxCount) {
        uvec4 tested = boxes[box];
        vec2 span = crossing(tested, start, inverse, 0.0);
        bool crossed = span.x <= min(span.y, reach);
        instance = crossed ? ~int(tested.w) : -1;
        box = crossed || int(tested.w) < 0 ? box + 1u : tested.w;
    }
    return instance;
}

// From voxels around the camera to the cells of an instance's section.
vec3 inSection(uint instance, vec3 position) {
    return (inModel(instance, position) - vec3(sections[instances[instance].section].corner))
            * exp2(-float(instances[instance].level));
}

// The same ray from a distance on, in the cells of an instance's section. Distances stay those of
// the world.
Walk walkOf(uint instance, vec3 start, vec3 direction, float from) {
    uint slot = instances[instance].section;
    float cells = exp2(-float(instances[instance].level));
    start = inSection(instance, start);
    direction =
            unrotate(instances[instance].rotation, direction) * cells / instances[instance].scale;
    vec3 inverse = inverseOf(direction);
    vec3 entries = min(-start * inverse, (SECTION_CELLS - start) * inverse);
    float entry = max(greatest(entries), from);
    ivec3 cell = clamp(ivec3(floor(start + direction * entry)), 0, SECTION_CELLS - 1);
    // A ray that leaves a face on the section's border starts a hair outside, and must miss it.
    bool misses = least(max(-start * inverse, (SECTION_CELLS - start) * inverse)) < entry;
    return Walk(ivec3(0), start, direction, entry, cell, equal(entries, vec3(greatest(entries))),
            misses ? uvec2(0) : sections[slot].occupancy);
}

Hit follow(vec3 start, vec3 direction, float reach, int steps, bool anyWillDo, int mode,
        Bulb bulb) {
    vec3 inVoxel = start + frame.cameraFraction;
    ivec3 voxel = frame.cameraVoxel + ivec3(floor(inVoxel));
    Walk walk = Walk(voxel, fract(inVoxel), direction, 0.0, voxel, bvec3(false, true, false),
            uvec2(1, 0));
    Hit hit =
            Hit(false, false, reach, vec3(0), vec3(1), -1, 0u, ivec3(0), 0, uvec2(0), uvec2(0), 0.0);
    Passage passage = Passage(bulb, vec3(1), reach, reach, 1e30);
    vec3 inverse = inverseOf(direction);
    // A ray that has risen above all terrain would take a dozen more steps to the horizon.
    float limit =
            inverse.y > 0.0 ? min(reach, (frame.ceiling + 2.0 - start.y) * inverse.y) : reach;
    limit = reach >= HORIZON && steps > 0 ? min(limit, sunBoundOf(start, direction)) : limit;
    uint box = steps > 0 ? 0u : frame.boxCount;
    for (int instance = -1;;) {
        if (instance < 0 || walk.distance < limit) {
            march(walk, limit, steps, mode, instance, passage, hit);
        }
        box = hit.found && anyWillDo ? frame.boxCount : box;
        instance = nextInstance(box, start, inverse, hit.distance);
        if (instance < 0) {
            break;
        }
        vec2 span = crossing(boxes[box - 1u], start, inverse, 0.5);
        walk = walkOf(uint(instance), start, direction, span.x);
        limit = min(hit.distance, span.y);
    }
    // A ray that has given up in one body may have missed its wall, whatever it met in another.
    hit.lost = passage.lostAt < hit.distance && !(hit.found && anyWillDo);
    hit.found = hit.found && !hit.lost;
    hit.foliageAt = passage.foliageAt;
    hit.through = hit.found && mode == RAY_SHADOW ? vec3(0)
            : passage.firstAt <= hit.distance ? passage.through : vec3(1);
    hit.distance = hit.lost ? passage.lostAt : hit.distance;
    if (hit.found) {
        hit.normal = normalOfFace(hit.face);
        if (hit.instance >= 0) {
            hit.normal = rotate(instances[hit.instance].rotation, hit.normal);
        }
    }
    return hit;
}

// Returns the nearest opaque cell within `reach`, or with `anyWillDo` the first that is found.
Hit trace(vec3 start, vec3 direction, float reach, int steps, bool anyWillDo) {
    return follow(start, direction, reach, steps, anyWillDo, RAY_OPAQUE, NO_BULB);
}

// Returns in `through` what glass and foliage leave of a light, and 0 where the ray is blocked.
Hit traceShadow(vec3 start, vec3 direction, float reach, int steps) {
    return follow(start, direction, reach, steps, true, RAY_SHADOW, NO_BULB);
}

// Returns the nearest opaque cell, with the tint of the glass before it.
Hit traceTinted(vec3 start, vec3 direction, float reach, int steps) {
    return follow(start, direction, reach, steps, false, RAY_TINTED, NO_BULB);
}
