// The radiance cache: a hash table of the light on small patches of the world, on screen or off.
// Whoever reads an entry also requests it, and the next round updates what was requested. An entry
// that nobody asks for grows stale and is dropped, so edits need not touch the cache.

#include "noise.glsl"
#include "trace.glsl"

// Light is what falls on a matt white surface, packed by packLight().
struct Entry {
    uint key; // 0 for a free slot.
    uint picks[2]; // By the round's parity: 0, or the spot that is to stand for the patch.
    uint updated; // The round, or 0 until it has light.
    uint lamplight;
    uint indirect; // From the sky and from other surfaces.
    uint calm; // The same over more rounds, for what is shown without a filter.
    uint updates; // How many there have been, below the round of the last at COUNT_BITS.
};

// Shaders that run side by side add to the cache, with atomics. Validation would take that for a
// hazard if they reached it through descriptors.
layout(buffer_reference, std430, buffer_reference_align = 32) buffer Cache {
    Entry at[];
};

#define entries Cache(frame.cache).at

struct Request {
    ivec3 corner; // The patch's lowest cell. Its update leaves the entry's new light here.
    uint slot;
    int instance;
    uint section; // The instance's, as instances are numbered anew in each frame.
    uint face; // IN_THE_AIR, or as in Quad.java. An update that fails leaves NO_FACE.
    int size; // The level, below the patch's bits at LEVEL_BITS.
};

layout(buffer_reference, std430, buffer_reference_align = 16) buffer CacheQueue {
    uint counts[4]; // By the round.
    Request at[]; // A half for each parity of the round.
};

#define requestCounts CacheQueue(frame.cacheQueue).counts
#define requests CacheQueue(frame.cacheQueue).at

const uint IN_THE_AIR = 6u;
const uint NO_FACE = 7u;
const uint COUNT_BITS = 8u;
const int LEVEL_BITS = 8;
const uint NO_SLOT = ~0u;
const uint PROBES = 8u;

// A patch spans up to 2^5 cells, and has 2^9 spots each way. Its light is found at a spot that a ray
// has reached, which must be so small that no wall of another body cuts it in two.
const int PATCH_BITS = 5;
const int SPOT_BITS = 9;

// A pick is the depth, above a spot that is shuffled anew in each round.
const uint PICK_DEPTH_SHIFT = 29u;
const uint DEEPEST = 7u;

// An entry is not believed after this many rounds without an update, and dropped after the second.
const uint STALE_ROUNDS = 20u;
const uint DROPPED_ROUNDS = 40u;

// Within this distance, an entry that the picture uses is updated in every round, and a patch is
// split by the walls of other bodies too.
const float NEAR_VOXELS = 24.0 * UNITS_VOXELS_PER_METRE;

// Beyond this distance, patches are not split by the walls that cross them.
const float SPLIT_VOXELS = 64.0 * UNITS_VOXELS_PER_METRE;

// The most sections whose walls split one patch.
const int MOST_BODIES = 8;

// How many frames at 60 a second this one stands for. Light must keep up at lower rates too.
float framePace() {
    return clamp(60.0 * frame.deltaSeconds, 1.0, 2.0);
}

uint scramble(uint h) {
    h = (h ^ (h >> 16)) * 0x7FEB352Du;
    h = (h ^ (h >> 15)) * 0x846CA68Bu;
    return h ^ (h >> 16);
}

// The factors are each other's inverses.
uint shuffleSpot(uint spot, uint seed) {
    return ((spot ^ seed) * 0x9E3779B1u + (seed >> 3)) & ((1u << PICK_DEPTH_SHIFT) - 1u);
}

uint unshuffleSpot(uint pick, uint seed) {
    return ((pick - (seed >> 3)) * 0x0E8B2F51u) ^ seed;
}

// Two hashes side by side: one finds the slot, and the other tells the keys there apart.
uvec2 hashIn(uvec2 hashes, uint value) {
    hashes = (hashes ^ value) * uvec2(0x9E3779B1u, 0x85EBCA77u);
    return hashes ^ (hashes >> uvec2(15, 13));
}

uvec2 hashIn(uvec2 hashes, ivec3 cell) {
    return hashIn(hashIn(hashIn(hashes, uint(cell.x)), uint(cell.y)), uint(cell.z));
}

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
    return max(16.0, distance * max(1.0 / 24.0, 8.0 * frame.pixelAngle)) * (LOW ? 2.0 : 1.0);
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

// The cells of a 16-cell line from one on.
uint cellsFrom(int first) {
    return 0xFFFFu << clamp(first, 0, 16);
}

// A bit for each of the six ways, as faces are numbered, in which a volume has something opaque
// between a cell and the border of a box. Cells count from the volume's corner, and may lie outside.
uint wallsIn(uvec2 volume, ivec3 cell, ivec3 low, ivec3 high) {
    uint walls = 0u;
    for (int axis = 0; axis < 3 && volume != uvec2(0); axis++) {
        ivec3 along = ivec3(equal(ivec3(axis), ivec3(0, 1, 2)));
        ivec3 foot = cell - cell * along;
        bool crosses = all(lessThan(uvec3(foot), uvec3(SECTION_CELLS)));
        int last = crosses ? min(high[axis], SECTION_CELLS - 1) : -1;
        for (int first = max(low[axis], 0) & ~15; first <= last; first += 16) {
            uint line = lineThrough(volume, foot + along * first, axis == 0 ? 1u : axis == 1 ? 16u : 4u)
                    & cellsFrom(low[axis] - first) & ~cellsFrom(last + 1 - first);
            uint ahead = cellsFrom(cell[axis] - first);
            walls |= (uint((line & ahead) != 0u) | (uint((line & ~ahead) != 0u) << 1)) << (2 * axis);
        }
    }
    return walls;
}

// Takes ways along the axes of one body to the nearest ones along those of another.
uint turnWays(uint ways, int from, int to) {
    uint turned = 0u;
    for (; ways != 0u; ways &= ways - 1u) {
        vec3 way = unrotate(rotationOf(to), rotate(rotationOf(from), normalOfFace(findLSB(ways))));
        float most = greatest(abs(way));
        int axis = abs(way.x) == most ? 0 : abs(way.y) == most ? 1 : 2;
        turned |= 1u << (2 * axis + int(way[axis] < 0.0));
    }
    return turned;
}

// Returns the terrain's volume at a voxel, or 0, and the level of its cells.
uvec2 terrainAt(ivec3 voxel, out int level) {
    int shift = VOLUME_ROOT_SHIFT + 1;
    uvec2 link = uvec2(1, 0);
    while (link.x == 1u) {
        link = linkAt(link.y, voxel, --shift);
    }
    level = shift - SECTION_SHIFT;
    return link;
}

// The ways in which a wall lies between the cell and its patch's border, or one of another body
// within a patch's width. They are part of the key, so the two sides of a wall never share light.
uint wallsAround(Patch place) {
    float distance = length(place.position);
    if (distance > SPLIT_VOXELS) {
        return 0u;
    }
    float width = cellVoxels(place.instance, place.level) * float(1 << place.bits);
    uint box = distance < NEAR_VOXELS ? 0u : frame.boxCount;
    uint walls = 0u;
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
        int reach = int(min(ceil(width / cellVoxels(body, level)), 1e6));
        uint ways = wallsIn(volume, cell, own ? cell & ~within : cell - reach,
                own ? cell | within : cell + reach);
        walls |= own ? ways : turnWays(ways, body, place.instance);
        if (own && body >= 0 && distance < NEAR_VOXELS) {
            body = -1;
        } else {
            body = nextInstance(box, place.position, vec3(1), 0.0, width);
            if (body < 0) {
                break;
            }
        }
    }
    return walls;
}

// Numbers the aligned cube of 2^bits voxels that holds a voxel. Keys seed the rays, so the numbers
// repeat with the world's patterns, but whole periods from the camera still tell two cubes apart.
ivec3 cubeNumber(ivec3 voxel, int bits) {
    const int period = 1 << WORLD_PERIOD_BITS;
    ivec3 corner = voxel >> bits << bits;
    return ((corner & (period - 1)) + ((corner - frame.cameraVoxel + period / 2) & -period)) >> bits;
}

uvec2 keyOf(Patch place, uint walls) {
    ivec3 cube = place.instance >= 0 ? place.cell >> place.bits
            : cubeNumber(place.cell << place.level, place.level + place.bits);
    uvec2 hashes = hashIn(uvec2(0x68E31DA4u, 0xB5297A4Du), cube);
    hashes = hashIn(hashes, place.face | (walls << 3) | uint((place.bits << 9) | (place.level << 12)));
    if (place.instance >= 0) {
        // An object keeps its entries until it has moved by about two patches.
        Instance instance = instances[place.instance];
        int size = int(clamp(log2(cellVoxels(place.instance, 0)) + place.bits + 1, 0.0, 20.0));
        hashes = hashIn(hashes, cubeNumber(voxelAt(instance.position + 0.37), size));
        // Unlike its slot, these are the same in every run.
        hashes = hashIn(hashes, sections[instance.section].corner + instance.level);
        hashes = hashIn(hashes, sections[instance.section].groupStarts[MESH_GROUPS]);
        vec3 tilt = rotate(instance.rotation, normalOfFace(place.face));
        hashes = hashIn(hashes, ivec3(round(1.3 * tilt)));
    }
    return uvec2(scramble(hashes.x), max(scramble(hashes.y), 1u));
}

uint findEntry(uvec2 key, bool adding) {
    uint mask = frame.cacheEntries - 1u;
    for (uint i = 0u; i < PROBES; i++) {
        if (entries[(key.x + i) & mask].key == key.y) {
            return (key.x + i) & mask;
        }
    }
    for (uint i = 0u; adding && i < PROBES; i++) {
        uint held = atomicCompSwap(entries[(key.x + i) & mask].key, 0u, key.y);
        if (held == 0u || held == key.y) {
            return (key.x + i) & mask;
        }
    }
    return NO_SLOT;
}

bool isLit(uint slot, uint round) {
    return slot != NO_SLOT && entries[slot].updated != 0u
            && round - entries[slot].updated <= STALE_ROUNDS;
}

uint queueCapacity() {
    return frame.cacheEntries / AMBIENT_PASS_ENTRIES_A_REQUEST;
}

// Finds or adds a patch's entry, and has `round` update it if that is due. The depth is how many
// bounces lie between the patch and one that the picture uses.
uint requestEntry(Patch place, uint walls, uint round, uint depth) {
    uvec2 key = keyOf(place, walls);
    bool wanted = depth <= (LOW ? 1u : 3u);
    uint slot = findEntry(key, wanted);
    if (slot == NO_SLOT || !wanted) {
        return slot;
    }
    uint period = (length(place.position) < NEAR_VOXELS ? 1u : 3u) + depth / 2u;
    if (entries[slot].updated != 0u && round - entries[slot].updated < period) {
        return slot;
    }
    // The greatest pick wins, so the order of the threads cannot change the picture.
    ivec3 within = place.cell & ((1 << place.bits) - 1);
    vec3 inCell = place.instance >= 0
            ? inSection(uint(place.instance), place.position) - vec3(place.cell)
            : (place.position - fromCamera(place.cell << place.level)) / float(1 << place.level);
    uvec3 part = uvec3((vec3(within) + clamp(inCell, 0.0, 0.999))
            * float(1 << (SPOT_BITS - place.bits)));
    uint spot = part.x | (part.y << SPOT_BITS) | (part.z << (2 * SPOT_BITS));
    uint pick = ((DEEPEST - depth) << PICK_DEPTH_SHIFT) | shuffleSpot(spot, scramble(key.y + round));
    if (pick > entries[slot].picks[round & 1u]
            && atomicMax(entries[slot].picks[round & 1u], pick) == 0u) {
        uint index = atomicAdd(requestCounts[round & 3u], 1u);
        if (index < queueCapacity()) {
            requests[(round & 1u) * queueCapacity() + index] = Request(place.cell - within,
                    slot, place.instance, place.instance < 0 ? 0u : instances[place.instance].section,
                    place.face, place.level | (place.bits << LEVEL_BITS));
        } else {
            atomicExchange(entries[slot].picks[round & 1u], 0u);
        }
    }
    return slot;
}
