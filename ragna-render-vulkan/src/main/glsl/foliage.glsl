// Shades the faces of leafy materials as leaves: each with a shape, a tilt and a colour of its own,
// with dark gaps between them, and glowing when the sun is behind.

#include "material.glsl"
#include "trace.glsl"

// A leaf fits a cube of 2^this voxels. From afar, sprays of up to 2^SPRAY_BITS take its place.
const float LEAF_BITS = 3.0;
const float SPRAY_BITS = 7.0;

struct Leaf {
    vec3 tilt; // Added to the crown's normal.
    float shade; // About 1 on average.
    vec2 random; // From -1 to 1.
};

// Each cube of a lattice holds a leaf. Returns what the eye meets of the eight around a point,
// which lies `inVoxel` past a voxel's corner. Each edge is `blur` cubes wide, so that none aliases.
Leaf leafAt(ivec3 voxel, vec3 inVoxel, vec3 view, vec3 outwards, int bits, float blur) {
    // Whole-number shears turn the lattice off the axes, along which leaves would lie in rows.
    voxel = 4 * voxel + voxel.zxy - voxel.yzx;
    inVoxel = 4.0 * inVoxel + inVoxel.zxy - inVoxel.yzx;
    view = normalize(4.0 * view + view.zxy - view.yzx);
    bits += 2;
    vec3 place = (vec3(voxel & ((1 << bits) - 1)) + inVoxel) / float(1 << bits) - 0.5;
    ivec3 first = (voxel >> bits) + ivec3(floor(place));
    place = fract(place);
    Leaf sum = Leaf(vec3(0), 0.0, vec2(0));
    float total = 1e-20;
    float gap = 1.0;
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        vec2 random = cubeHash((first + corner) << bits, bits);
        vec4 more = fract(random.xyxy * vec4(41, 59, 1657, 2311)) * 2.0 - 1.0;
        vec3 tilt = vec3(random.x, 0.6 + 0.4 * random.y, more.x);
        vec3 normal = normalize(tilt + outwards);
        vec3 offset = place - vec3(corner) - 0.33 * more.yzw;
        float facing = dot(view, normal);
        float along = -dot(offset, normal) * facing / max(facing * facing, 0.02);
        offset += view * along;
        vec3 stem = normalize(cross(normal, more.zwy + 1e-3));
        float lengthwise = dot(offset, stem) / 0.8;
        float across = dot(offset, cross(normal, stem));
        float within = (0.4 * (1.0 - lengthwise * lengthwise) - abs(across)) * abs(facing);
        // A leaf also fades where it is seen edge on, and where it leaves the eight.
        float cover = saturate(0.5 + within / blur) * saturate(abs(facing) / blur)
                * saturate((1.0 - greatest(abs(place - vec3(corner)))) / blur);
        float weight = cover * exp2(-clamp(along, -1.0, 1.0) * min(0.5 / blur, 20.0));
        float shade = clamp(1.1 - 0.8 * along, 0.55, 1.5) * (1.0 + 0.2 * lengthwise);
        // The two halves fold along the midrib.
        tilt += 0.25 * clamp(across / blur, -1.0, 1.0) * cross(normal, stem);
        sum = Leaf(sum.tilt + weight * tilt, sum.shade + weight * shade,
                sum.random + weight * more.yw);
        total += weight;
        gap *= 1.0 - cover;
    }
    float share = (1.0 - gap) / total;
    return Leaf(sum.tilt * share, sum.shade * share + 0.4 * gap, sum.random * share);
}

// Grass and petals are leaves as they stand. Only what is some voxels thick is a mass of them.
bool isThick(Surface surface, vec3 position) {
    float depth = max(3.5 * scaleOf(surface), 1.5 * cellOf(surface));
    vec3 inwards = -normalOf(surface);
    int steps = levelOf(surface) < UNITS_BRICK_LEVEL ? 1 : 0;
    Hit hit = trace(position + inwards * depth, inwards, 0.01, steps, true);
    return steps == 0 || (hit.found && surfaceOf(hit).id == surface.id);
}

// Leaves of the two sizes that are a few drawn pixels wide here, or nothing for a thin plant.
Leaf leavesAt(Surface surface, vec3 position, vec3 view, vec3 slope) {
    Leaf sum = Leaf(vec3(0), 1.0, vec2(0));
    float pixelSize = pixelSizeOf(surface) / scaleOf(surface);
    float size = max(log2(4.0 * pixelSize), LEAF_BITS);
    if (size >= SPRAY_BITS || !isThick(surface, position)) {
        return sum;
    }
    uint instance = instanceOf(surface);
    vec4 turn = isObject(surface) ? instances[instance].rotation : vec4(0, 0, 0, 1);
    vec3 inVoxel;
    ivec3 voxel = patternVoxelOf(surface, position, inVoxel);
    size = LOW ? floor(size) : size;
    // The slope is noisy, and alone would make the leaves tremble.
    vec3 outwards = unrotate(turn, 0.5 * (slope - view));
    for (float bits = floor(size); bits < min(size + 1.0, SPRAY_BITS); bits++) {
        Leaf leaf = leafAt(voxel, inVoxel, unrotate(turn, view), outwards, int(bits),
                1.1 * pixelSize / exp2(bits));
        float weight = sqrt(1.0 - abs(size - bits)) * (1.0 - 0.12 * (bits - LEAF_BITS));
        sum = Leaf(sum.tilt + weight * rotate(turn, leaf.tilt),
                sum.shade * mix(1.0, leaf.shade, weight), sum.random + weight * leaf.random);
    }
    return sum;
}

// Changes a face's colour and normal to a leaf's, and returns the share of the sun that the leaf
// sends on as a matt surface would. `sun` is the share that gets to the face.
vec3 shadeAsLeaf(Surface surface, vec3 position, vec3 view, vec3 slope, vec3 sun, inout vec3 colour,
        inout vec3 normal) {
    Leaf leaf = leavesAt(surface, position, view, slope);
    colour = min(colour * leaf.shade * exp2(leaf.random.x * vec3(0.35, 0.2, 0.05)), 1.0);
    normal = normalize(mix(normal, slope, saturate(length(leaf.tilt))) + leaf.tilt + 1e-4);
    // In half shade, some leaves catch the sun and others none of it.
    float partly = 4.0 * luminance(sun) * (1.0 - luminance(sun));
    sun *= max(1.0 + 0.9 * partly * leaf.random.y, 0.0) * saturate(1.2 * leaf.shade);
    // What has come through a leaf is yellower, and mostly keeps its direction.
    float facing = dot(normal, frame.key);
    float through = 0.45 * saturate(0.3 - facing) + 1.3 * pow(saturate(dot(view, frame.key)), 3.0);
    return sun * (saturate(facing) + through * vec3(1.35, 1.2, 0.5));
}
