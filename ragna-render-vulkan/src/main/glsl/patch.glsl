// The patches of the world that the radiance cache has entries for, and the walls that split them.

#include "trace.glsl"

// In place of a face.
const uint IN_THE_AIR = 6u;

// A patch spans up to 2^5 cells.
const int PATCH_BITS = 5;

// The most sections whose walls split one patch.
const int MOST_BODIES = 8;

// An empty cell, in front of a face or anywhere in the air, and the patch that it belongs to.
struct Patch {
    ivec3 cell; // As in Hit.
    int level;
    int instance;
    uint face;
    int bits; // The patch is the aligned cube of 2^bits cells.
    vec3 position; // A point in the cell.
    uvec2 volume; // The one that holds the cell, or 0 if that is not known.
};

float patchVoxels(float distance) {
    float angle = clamp(1.0 / 24.0, 8.0 * frame.pixelAngle, 48.0 * frame.pixelAngle);
    return max(16.0, distance * angle) * (LOW ? 2.0 : 1.0);
}

float cellVoxels(int instance, int level) {
    return instance < 0 ? float(1 << level)
            : instances[instance].scale * float(1 << instances[instance].level);
}

vec4 rotationOf(int instance) {
    return instance < 0 ? vec4(0, 0, 0, 1) : instances[instance].rotation;
}

ivec3 voxelAt(vec3 position) {
    return frame.cameraVoxel + ivec3(floor(position + frame.cameraFraction));
}

Patch patchOf(Hit hit, vec3 position) {
    ivec3 cell = hit.cell + ivec3(normalOfFace(hit.face));
    float cells = patchVoxels(length(position)) / cellVoxels(hit.instance, hit.level);
    bool sameSection = cell >> SECTION_SHIFT == hit.cell >> SECTION_SHIFT;
    return Patch(cell, hit.level, hit.instance, hit.face,
            int(clamp(ceil(log2(cells)), 0.0, PATCH_BITS)), position,
            sameSection ? hit.volume : uvec2(0));
}

// For light from the side of a face, or from all sides with IN_THE_AIR.
Patch patchInTheAir(vec3 position, uint face) {
    int size = int(clamp(ceil(log2(patchVoxels(length(position)))), 0.0, 20.0));
    int level = max(size - PATCH_BITS, 0);
    return Patch(voxelAt(position) >> level, level, -1, face, size - level, position, uvec2(0));
}

// For each axis, how much room there is from a cell to the next opaque one, or OPEN.
struct Gaps {
    vec3 ahead;
    vec3 behind;
};

const float OPEN = 1e9;

// The cells of a 16-cell line from one on.
uint cellsFrom(int first) {
    return 0xFFFFu << clamp(first, 0, 16);
}

// The gaps within a box of a volume. Cells count from the volume's corner, and may lie outside.
Gaps gapsIn(uvec2 volume, ivec3 cell, ivec3 low, ivec3 high) {
    Gaps gaps = Gaps(vec3(OPEN), vec3(OPEN));
    if (volume == uvec2(0)) {
        return gaps;
    }
    mat2x3 box = boundsOf(volume);
    low = max(low, ivec3(box[0]));
    high = min(high, ivec3(box[1]) - 1);
    for (int axis = 0; axis < 3; axis++) {
        bvec3 along = equal(ivec3(axis), ivec3(0, 1, 2));
        ivec3 foot = mix(cell, low, along);
        bool crosses = all(greaterThanEqual(foot, low)) && all(lessThanEqual(foot, high));
        int last = crosses ? high[axis] : -1;
        for (int first = low[axis] & ~15; first <= last; first += 16) {
            uint line = lineThrough(volume, mix(foot, ivec3(first), along),
                    axis == 0 ? 1u : axis == 1 ? 16u : 4u)
                    & cellsFrom(low[axis] - first) & ~cellsFrom(last + 1 - first);
            int own = cell[axis] - first;
            uint ahead = line & cellsFrom(own);
            float next = ahead == 0u ? OPEN : float(max(findLSB(ahead) - own - 1, 0));
            float previous = line == ahead ? OPEN : float(own - findMSB(line ^ ahead) - 1);
            gaps.ahead = min(gaps.ahead, mix(vec3(OPEN), vec3(next), along));
            gaps.behind = min(gaps.behind, mix(vec3(OPEN), vec3(previous), along));
        }
    }
    return gaps;
}

// Takes gaps along the axes of one body to the nearest axes of another.
Gaps turnGaps(Gaps gaps, int from, int to) {
    Gaps turned = Gaps(vec3(OPEN), vec3(OPEN));
    for (int axis = 0; axis < 3; axis++) {
        vec2 both = vec2(gaps.ahead[axis], gaps.behind[axis]);
        if (both != vec2(OPEN)) {
            vec3 way = unrotate(rotationOf(to), rotate(rotationOf(from), normalOfFace(2 * axis)));
            float most = greatest(abs(way));
            int nearest = abs(way.x) == most ? 0 : abs(way.y) == most ? 1 : 2;
            bvec3 along = equal(ivec3(nearest), ivec3(0, 1, 2));
            both = way[nearest] < 0.0 ? both.yx : both;
            turned.ahead = min(turned.ahead, mix(vec3(OPEN), both.xxx, along));
            turned.behind = min(turned.behind, mix(vec3(OPEN), both.yyy, along));
        }
    }
    return turned;
}

// Returns the terrain's volume at a voxel, or 0, and the level of its cells.
uvec2 terrainAt(ivec3 voxel, out int level) {
    uint node = uint(frame.cameraNode.x);
    int shift = frame.cameraNode.y;
    uvec2 link = moveTo(voxel, highestBitOf(voxel ^ frame.cameraVoxel), node, shift);
    level = shift - SECTION_SHIFT;
    return link;
}

// As nextInstance(), for the sections within a reach of a point that may be a wall to it: those
// that lie straight along an axis from it, and those that are larger than their distance.
int nextNeighbour(inout uint box, vec3 position, float reach) {
    int instance = -1;
    while (instance < 0 && box < frame.boxCount) {
        uvec4 tested = boxes[box];
        mat2x3 ends = endsOf(tested) / METRES;
        vec3 apart = max(max(ends[0] - position, position - ends[1]), 0.0);
        bool inLine = greatest(min(apart, apart.yzx)) == 0.0;
        bool near = greatest(apart) <= (inLine ? reach : min(reach, greatest(ends[1] - ends[0])));
        instance = near ? ~int(tested.w) : -1;
        box = near || int(tested.w) < 0 ? box + 1u : tested.w;
    }
    return instance;
}

// The gaps in the patch's cells: of its own body up to its border, and of others for its width.
Gaps gapsAround(Patch place) {
    float unit = cellVoxels(place.instance, place.level);
    float width = unit * float(1 << place.bits);
    Gaps gaps = Gaps(vec3(OPEN), vec3(OPEN));
    uint box = 0u;
    // The patch's own body comes first, then the terrain, and then the objects nearby.
    int body = place.instance;
    for (int turn = 0; turn < MOST_BODIES; turn++) {
        bool own = turn == 0;
        uvec2 volume = own ? place.volume : uvec2(0);
        ivec3 cell = place.cell;
        int level = place.level;
        if (body < 0 && volume == uvec2(0)) {
            ivec3 voxel = own ? cell << level : voxelAt(place.position);
            volume = terrainAt(voxel, level);
            cell = voxel >> level;
        } else if (body != place.instance) {
            volume = sections[instances[body].section].occupancy;
            cell = ivec3(floor(inSection(uint(body), place.position)));
        }
        cell = own || body < 0 ? cell & (SECTION_CELLS - 1) : cell;
        int within = (1 << clamp(place.bits + place.level - level, 0, PATCH_BITS)) - 1;
        float size = cellVoxels(body, level);
        int reach = int(min(ceil(width / size), 1e6));
        Gaps its = gapsIn(volume, cell, own ? cell & ~within : cell - reach,
                own ? cell | within : cell + reach);
        its = own ? its : turnGaps(its, body, place.instance);
        gaps.ahead = min(gaps.ahead, its.ahead * (size / unit));
        gaps.behind = min(gaps.behind, its.behind * (size / unit));
        if (own && body >= 0) {
            body = -1;
        } else {
            body = nextNeighbour(box, place.position, width);
            if (body < 0) {
                break;
            }
        }
    }
    return gaps;
}

// Tells the two sides of any wall in a patch apart, as part of the key. The low bits are the six
// ways, numbered as faces, in which something opaque lies. Where it does both ways, as between a
// wall and a table, the roundest cell of the room between follows: stretches that a wall separates
// have no cell in common, while most that overlap have the same one.
uint wallsAround(Patch place) {
    Gaps gaps = gapsAround(place);
    const float walled = float(2 << PATCH_BITS);
    uvec3 ahead = uvec3(lessThan(gaps.ahead, vec3(walled)));
    uvec3 behind = uvec3(lessThan(gaps.behind, vec3(walled)));
    int last = (1 << place.bits) - 1;
    ivec3 cell = place.cell & last;
    ivec3 low = max(cell - ivec3(min(gaps.behind, walled)), 0);
    ivec3 high = min(cell + ivec3(min(gaps.ahead, walled)), last);
    ivec3 differing = findMSB(uvec3((low - 1) ^ high));
    uvec3 roundest = uvec3(high >> differing << differing) * (ahead & behind);
    uvec3 words = ((ahead | (behind << 1)) << uvec3(0, 2, 4))
            | (roundest << (6u + uvec3(0, 1, 2) * PATCH_BITS));
    return words.x | words.y | words.z;
}
