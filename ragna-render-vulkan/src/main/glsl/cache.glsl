// The radiance cache: a hash table of the light on small patches of the world, on screen or off.
// Whoever reads an entry also requests it, and the next round updates what was requested. An entry
// that nobody asks for grows stale and is dropped, so edits need not touch the cache.

#include "noise.glsl"
#include "patch.glsl"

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

const uint NO_FACE = 7u;
const uint COUNT_BITS = 8u;
const int LEVEL_BITS = 8;
const uint NO_SLOT = ~0u;
const uint PROBES = 8u;

// A patch has 2^9 spots each way. Its light is found at a spot that a ray has reached, which must be
// so small that no wall of another body cuts it in two.
const int SPOT_BITS = 9;

// A pick is the depth, above a spot that is shuffled anew in each round.
const uint PICK_DEPTH_SHIFT = 29u;
const uint DEEPEST = 7u;

// An entry is not believed after this many rounds without an update, and dropped after the second.
const uint STALE_ROUNDS = 20u;
const uint DROPPED_ROUNDS = 40u;

// Beyond this distance, an entry that adds little to the picture is updated in every third round.
const float NEAR_VOXELS = 24.0 * UNITS_VOXELS_PER_METRE;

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
    hashes = hashIn(hashes, place.face | uint((place.bits << 3) | (place.level << 6)) | (walls << 11));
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

// A new entry may be. Its slot still holds the light of whichever entry was there before.
bool mayBeLamplit(uint slot) {
    return entries[slot].updated == 0u || entries[slot].lamplight != packLight(vec3(0));
}

uint queueCapacity() {
    return frame.cacheEntries / AMBIENT_PASS_ENTRIES_A_REQUEST;
}

// Finds or adds a patch's entry, and has `round` update it if that is due. The depth is how many
// bounces lie between the patch and one that the picture uses. Light dies away slowly among
// `bright` surfaces, so those must be updated often.
uint requestEntry(Patch place, uint walls, uint round, uint depth, bool bright) {
    uvec2 key = keyOf(place, walls);
    bool wanted = depth <= (LOW ? 1u : 3u);
    uint slot = findEntry(key, wanted);
    if (slot == NO_SLOT || !wanted) {
        return slot;
    }
    bool urgent = bright || mayBeLamplit(slot) || length(place.position) < NEAR_VOXELS;
    uint period = (urgent ? 1u : 3u) + depth / 2u;
    // The rays of one round ask for the next, before their own round's updates are committed.
    bool pending = depth > 0u && entries[slot].picks[~round & 1u] != 0u;
    uint updated = pending ? round - 1u : entries[slot].updated;
    if (updated != 0u && round - updated < period) {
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
