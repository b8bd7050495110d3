// Follows rays through the lighting volumes, of which each section that is drawn has one.
// LightingVolumes.java links those of the terrain into an octree, and ObjectBoxes.java those of
// objects into a tree of boxes (a BVH).

#include "frame.glsl"
#include "passage.glsl"
#include "sections.glsl"
#include "sun_bounds.glsl"
#include "volume.glsl"

// A link is 0, (1, a node), or the address of a volume.
struct Octants {
    uvec2 links[8];
    uint ancestors[VOLUME_ANCESTORS];
    uint children;
};

layout(std430, binding = BINDING_VOLUMES) readonly buffer Volumes {
    Octants octree[];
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
    return octree[node].links[side.x + 2 * side.y + 4 * side.z];
}

int highestBitOf(ivec3 bits) {
    return findMSB(uint(bits.x | bits.y | bits.z));
}

// Moves from a node around one voxel to the smallest around another, and returns the link there.
// `shift` is that of the node's children, and `highest` the highest bit in which the voxels differ.
uvec2 moveTo(ivec3 voxel, int highest, inout uint node, inout int shift) {
    for (int top = min(highest, VOLUME_ROOT_SHIFT); shift < top;) {
        int up = min(top - shift, VOLUME_ANCESTORS);
        node = octree[node].ancestors[up - 1];
        shift += up;
    }
    uvec2 link = linkAt(node, voxel, shift);
    while (link.x == 1u) {
        node = link.y;
        link = linkAt(node, voxel, --shift);
    }
    return link;
}

// A ray among whole voxels, from `start` voxels past `base`.
struct Walk {
    ivec3 base;
    vec3 start;
    vec3 direction;
    float distance;
    ivec3 voxel;
    bvec3 crossed; // The axis on which it came into that voxel.
    uvec2 volume; // An instance's, or 0 for the terrain.
    bool glassy; // Whether it may meet translucent cells.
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

    bool alone = instance >= 0;
    uint node = uint(frame.cameraNode.x);
    int shift = alone ? SECTION_SHIFT : frame.cameraNode.y; // That of the link's cube.
    int highest = highestBitOf(walk.voxel ^ frame.cameraVoxel);
    uvec2 link = walk.volume;
    uvec4 root = uvec4(0);
    uint flags = 0u;
    uint inside = 0u; // The material that it is passing through.
    bool entering = true;
    bvec3 crossed = walk.crossed;
    for (int i = 0; i < steps; i++) {
        if (entering && !alone) {
            link = moveTo(voxel ^ flip, highest, node, shift);
        }
        int level = shift - SECTION_SHIFT;
        ivec3 cell = (voxel ^ flip) >> level;
        int size = SECTION_SHIFT; // The logarithm of the edge of the cube that this step crosses.
        bool full = false;
        uvec2 tree = link;
        if (link != uvec2(0)) {
            if (entering) {
                root = Nodes(link).nodes[0];
                flags = mode == RAY_OPAQUE ? 0u : flagsOf(link);
            }
            Parts parts = partsAround(link, root, cell);
            full = isFull(parts, cell);
            if (!full && walk.glassy && (flags & PACKED_HAS_GLASS) != 0u) {
                tree = clearTreeOf(link);
                Parts glass = partsAround(tree, Nodes(tree).nodes[0], cell);
                full = isFull(glass, cell);
                // The smaller cube lies within an empty part of the other tree.
                parts.mask |= glass.shift == parts.shift ? glass.mask : uvec2(0);
                parts = full || glass.shift < parts.shift ? glass : parts;
            }
            size = full ? min(parts.shift, 3) : emptyAround(parts, cell, flip);
        }
        ivec3 last = voxel | ~(-1 << (size + level));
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
        highest = highestBitOf(next ^ voxel);
        voxel = next;
        entering = highest >= shift;
        if (walk.distance >= reach || (entering && alone)) {
            return;
        }
    }
    passage.lostAt = min(passage.lostAt, steps > 0 ? walk.distance : 1e30);
}

// A box's low and high corner, in metres.
mat2x3 endsOf(uvec4 box) {
    return transpose(mat3x2(unpackHalf2x16(box.x), unpackHalf2x16(box.y), unpackHalf2x16(box.z)));
}

// Where a ray enters and leaves a box.
vec2 crossing(uvec4 box, vec3 start, vec3 inverse) {
    mat2x3 ends = endsOf(box);
    vec3 a = ends[0] * (inverse / METRES) - start * inverse;
    vec3 b = ends[1] * (inverse / METRES) - start * inverse;
    return vec2(max(greatest(min(a, b)), 0.0), least(max(a, b)));
}

// Moves `box` past the next one of an instance that the ray crosses, and returns that instance, or
// below 0 if there is none.
int nextInstance(inout uint box, vec3 start, vec3 inverse, float reach) {
    int instance = -1;
    while (instance < 0 && box < frame.boxCount) {
        uvec4 tested = boxes[box];
        vec2 span = crossing(tested, start, inverse);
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

// Whether all the cells of an instance's tree are a light's own body, once a ray is near it.
bool isAllBulb(int instance, uvec2 tree, Bulb bulb) {
    return holds(instance, bulb) || (isAlike(tree)
            && materialAt(materialIndexOf(instance, idAt(tree, ivec3(0)))).emission != 0.0);
}

// The same ray in the cells of an instance's section, from where it enters the box around those
// that it could meet. Distances stay those of the world. It returns where the ray leaves the box.
float enter(int instance, vec3 start, vec3 direction, int mode, Bulb bulb, out Walk walk) {
    uvec2 volume = sections[instances[instance].section].occupancy;
    start = inSection(uint(instance), start);
    direction = unrotate(instances[instance].rotation, direction)
            * exp2(-float(instances[instance].level)) / instances[instance].scale;
    vec3 inverse = inverseOf(direction);
    walk = Walk(ivec3(0), start, direction, 1e30, ivec3(0), bvec3(false), volume, false);
    float end = 0.0;
    bool glassy = mode != RAY_OPAQUE && (flagsOf(volume) & PACKED_HAS_GLASS) != 0u;
    for (uvec2 tree = volume;; tree = clearTreeOf(volume)) {
        mat2x3 box = boundsOf(tree);
        vec3 a = (box[0] - start) * inverse;
        vec3 b = (box[1] - start) * inverse;
        vec3 entries = min(a, b);
        float entry = max(greatest(entries), 0.0);
        float exit = least(max(a, b));
        if (exit > max(entry, bulb.from) && isAllBulb(instance, tree, bulb)) {
            exit = bulb.from;
        }
        if (entry < exit) {
            end = max(end, exit);
            walk.glassy = tree != volume;
            if (entry < walk.distance) {
                walk.distance = entry;
                walk.voxel = ivec3(clamp(start + direction * entry, box[0], box[1] - 1.0));
                walk.crossed = equal(entries, vec3(greatest(entries)));
            }
        }
        if (!glassy || tree != volume) {
            return end;
        }
    }
}

Hit follow(vec3 start, vec3 direction, float reach, int steps, bool anyWillDo, int mode,
        Bulb bulb) {
    vec3 inVoxel = start + frame.cameraFraction;
    ivec3 voxel = frame.cameraVoxel + ivec3(floor(inVoxel));
    Walk walk = Walk(voxel, fract(inVoxel), direction, 0.0, voxel, bvec3(false, true, false),
            uvec2(0), true);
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
        march(walk, limit, steps, mode, instance, passage, hit);
        box = hit.found && anyWillDo ? frame.boxCount : box;
        // A ray that misses an instance's cells looks on, so that all threads march together.
        do {
            instance = nextInstance(box, start, inverse, hit.distance);
            if (instance >= 0) {
                limit = min(hit.distance, enter(instance, start, direction, mode, bulb, walk));
            }
        } while (instance >= 0 && !(walk.distance < limit));
        if (instance < 0) {
            break;
        }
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
