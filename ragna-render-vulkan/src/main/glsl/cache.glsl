// The radiance cache: a hash table of the light on small patches of the world, on screen or off.
// Whoever reads an entry also requests it, and the next round updates what was requested. An entry
// that nobody asks for grows stale and is dropped, so edits need not touch the cache.

#include "noise.glsl"
#include "trace.glsl"

// Light is what falls on a matt white surface, packed by packLight().
struct Entry {
    uint key; // 0 for a free slot.
    uint picks[2]; // By the round's parity: 0, or the cell that is to stand for the patch.
    uint updated; // The round, or 0 until it has light.
    uint lamplight;
    uint indirect; // From the sky and from other surfaces.
    uint calm; // The same over more rounds, for what is shown without a filter.
    uint updates; // How many there have been, below the round of the last at COUNT_BITS.
};

layout(std430, binding = BINDING_CACHE) buffer Cache {
    Entry entries[];
};

struct Request {
    ivec3 corner; // The patch's lowest cell. Its update leaves the entry's new light here.
    uint slot;
    int instance;
    uint section; // The instance's, as instances are numbered anew in each frame.
    uint face; // IN_THE_AIR, or as in Quad.java. An update that fails leaves NO_FACE.
    int level;
};

layout(std430, binding = BINDING_CACHE_QUEUE) buffer CacheQueue {
    uint requestCounts[4]; // By the round.
    Request requests[]; // A half for each parity of the round.
};

const uint IN_THE_AIR = 6u;
const uint NO_FACE = 7u;
const uint COUNT_BITS = 8u;
const uint NO_SLOT = ~0u;
const uint PROBES = 8u;

// A patch spans up to 2^5 cells. A pick is the depth, a random priority and a cell of the patch.
const int PATCH_BITS = 5;
const uint PICK_DEPTH_SHIFT = 29u;
const uint DEEPEST = 7u;

// An entry is not believed after this many rounds without an update, and dropped after the second.
const uint STALE_ROUNDS = 20u;
const uint DROPPED_ROUNDS = 40u;

// Within this distance, an entry that the picture uses is updated in every round.
const float NEAR_VOXELS = 24.0 * UNITS_VOXELS_PER_METRE;

// Beyond this distance, patches are not split by the walls that cross them.
const float SPLIT_VOXELS = 64.0 * UNITS_VOXELS_PER_METRE;

// How many frames at 60 a second this one stands for. Light must keep up at lower rates too.
float framePace() {
    return clamp(60.0 * frame.deltaSeconds, 1.0, 2.0);
}

// Three mantissas of 9 bits with a shared exponent, so that no channel is clamped by itself.
uint packLight(vec3 light) {
    light = isFinite(vec4(light, 0)) ? max(light, 0.0) : vec3(0);
    light *= min(1.0, 4096.0 / max(greatest(light), 1e-9));
    int exponent = int(floor(log2(max(greatest(light) * 1.002, 1e-5)))) + 1;
    uvec3 digits = min(uvec3(round(light * exp2(float(9 - exponent)))), 511u);
    return digits.r | (digits.g << 9) | (digits.b << 18) | (uint(exponent + 17) << 27);
}

vec3 unpackLight(uint word) {
    return vec3((uvec3(word) >> uvec3(0, 9, 18)) & 511u) * exp2(float(word >> 27) - 26.0);
}

uint scramble(uint h) {
    h = (h ^ (h >> 16)) * 0x7FEB352Du;
    h = (h ^ (h >> 15)) * 0x846CA68Bu;
    return h ^ (h >> 16);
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
    float distance; // From the camera.
    uvec2 volume; // The one that holds the cell, or 0 if that is not known.
};

float patchVoxels(float distance) {
    return max(16.0, distance * max(1.0 / 24.0, 8.0 * frame.pixelAngle)) * (LOW ? 2.0 : 1.0);
}

float cellVoxels(int instance, int level) {
    return instance < 0 ? float(1 << level)
            : instances[instance].scale * float(1 << instances[instance].level);
}

Patch patchOf(Hit hit, vec3 position) {
    ivec3 cell = hit.cell + ivec3(normalOfFace(hit.face));
    float distance = length(position);
    float cells = patchVoxels(distance) / cellVoxels(hit.instance, hit.level);
    bool sameSection = cell >> SECTION_SHIFT == hit.cell >> SECTION_SHIFT;
    return Patch(cell, hit.level, hit.instance, hit.face,
            int(clamp(ceil(log2(cells)), 0.0, PATCH_BITS)), distance,
            sameSection ? hit.volume : uvec2(0));
}

Patch patchInTheAir(vec3 position) {
    float distance = length(position);
    int size = int(clamp(ceil(log2(patchVoxels(distance))), 0.0, 20.0));
    int level = max(size - PATCH_BITS, 0);
    ivec3 voxel = frame.cameraVoxel + ivec3(floor(position + frame.cameraFraction));
    return Patch(voxel >> level, level, -1, IN_THE_AIR, size - level, distance, uvec2(0));
}

// A bit for each of the six ways, as faces are numbered, in which something opaque lies between the
// cell and its patch's border. It is part of the key, so the two sides of a wall never share light.
uint wallsAround(Patch place) {
    if (place.distance > SPLIT_VOXELS) {
        return 0u;
    }
    if (place.volume == uvec2(0) && place.instance < 0) {
        ivec3 voxel = place.cell << place.level;
        int shift = VOLUME_ROOT_SHIFT + 1;
        for (place.volume = uvec2(1, 0); place.volume.x == 1u;) {
            place.volume = linkAt(place.volume.y, voxel, --shift);
        }
        int level = shift - SECTION_SHIFT;
        place.cell = voxel >> level;
        place.bits = clamp(place.bits + place.level - level, 0, PATCH_BITS);
    }
    uint walls = 0u;
    for (int axis = 0; axis < 3 && place.volume != uvec2(0); axis++) {
        ivec3 along = ivec3(equal(ivec3(axis), ivec3(0, 1, 2)));
        uint at = uint(place.cell[axis]) & 31u;
        uint line = 0u;
        for (uint part = 0u; part <= (place.bits > 4 ? 16u : 0u); part += 16u) {
            ivec3 cell = place.cell ^ (along * int(part));
            line |= lineThrough(place.volume, cell, axis == 0 ? 1u : axis == 1 ? 16u : 4u)
                    << ((at ^ part) & 16u);
        }
        uint cells = 1u << place.bits;
        line &= (~0u >> (32u - cells)) << (at & ~(cells - 1u));
        walls |= (uint((line >> at) != 0u) | (uint((line & ((1u << at) - 1u)) != 0u) << 1))
                << (2 * axis);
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
        ivec3 voxel = frame.cameraVoxel + ivec3(floor(instance.position + frame.cameraFraction + 0.37));
        hashes = hashIn(hashes, cubeNumber(voxel, size));
        // Unlike its slot, these are the same in every run.
        hashes = hashIn(hashes, sections[instance.section].corner + instance.level);
        hashes = hashIn(hashes, sections[instance.section].groupStarts[MESH_GROUPS]);
        vec3 tilt = rotate(instance.rotation, normalOfFace(place.face));
        hashes = hashIn(hashes, ivec3(round(1.3 * tilt)));
    }
    return uvec2(scramble(hashes.x), max(scramble(hashes.y), 1u));
}

uint findEntry(uvec2 key, bool adding) {
    uint mask = uint(entries.length()) - 1u;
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
    return uint(requests.length()) / 2u;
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
    uint period = (place.distance < NEAR_VOXELS ? 1u : 3u) + depth / 2u;
    if (entries[slot].updated != 0u && round - entries[slot].updated < period) {
        return slot;
    }
    // The greatest pick wins, so the order of the threads cannot change the picture.
    uvec3 within = uvec3(place.cell) & ((1u << place.bits) - 1u);
    uint cell = within.x | (within.y << PATCH_BITS) | (within.z << (2 * PATCH_BITS));
    uint priority = (scramble(key.y + (round << 15) + cell) >> 18) << (3 * PATCH_BITS);
    uint pick = ((DEEPEST - depth) << PICK_DEPTH_SHIFT) | priority | cell;
    if (pick > entries[slot].picks[round & 1u]
            && atomicMax(entries[slot].picks[round & 1u], pick) == 0u) {
        uint index = atomicAdd(requestCounts[round & 3u], 1u);
        if (index < queueCapacity()) {
            requests[(round & 1u) * queueCapacity() + index] = Request(place.cell - ivec3(within),
                    slot, place.instance, place.instance < 0 ? 0u : instances[place.instance].section,
                    place.face, place.level);
        } else {
            atomicExchange(entries[slot].picks[round & 1u], 0u);
        }
    }
    return slot;
}
