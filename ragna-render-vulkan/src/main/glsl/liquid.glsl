// Draws the triangles of moving liquids into the translucent layers. At the stage DRAW_QUADS each
// thread has one, which it draws if it is small and else cuts into pieces; at DRAW_TILES each work
// group draws a piece. `run.list` is the number of the mesh's quads. Those after them are the
// surfaces in the hollows of hulls.

#include "flow.glsl"
#include "liquid_tiles.glsl"
#include "noise.glsl"
#include "pixel.glsl"

// A triangle, and the first pixel of its piece in 16 bits each.
layout(std430, binding = BINDING_LIQUID_PIECES) buffer Pieces {
    uvec3 groups;
    uint count;
    uvec2 pieces[];
};

const int SMALL_PIXELS = 48;
const int PIECE = 48;
const float GROWTH_PIXELS = 0.03;

// Foam and ripples drift with the current for so many seconds, and then start anew.
const float DRIFT_SECONDS = 0.6;

struct Triangle {
    mat3 edges; // A ray's weights of the corners, before they are divided by their sum.
    vec3 slack;
    vec3 plane; // A ray's depth.
    mat3 normals;
    mat3 states; // The current along X and Z, and the foam.
    uint tag; // The id and LIQUID_PASS_FALLING.
    int inside; // The hull times LIQUID_PASS_HULL_HOLLOWS plus the hollow that it lies in, or -1.
    ivec2 first;
    ivec2 last;
};

// Half of a level square that is as wide as the hull.
bool readHollow(uint index, out Triangle triangle, out mat3 places) {
    triangle.inside = int(index >> 1);
    uint hull = uint(triangle.inside / LIQUID_PASS_HULL_HOLLOWS);
    if (hull >= frame.hullCount) {
        return false;
    }
    float level = levelIn(hull, triangle.inside % LIQUID_PASS_HULL_HOLLOWS);
    vec4 sphere = hullFloats(hullAt(hull));
    float reach = (index & 1u) == 0u ? sphere.w : -sphere.w;
    vec3 middle = vec3(sphere.x, level, sphere.z);
    places = mat3(middle + reach * vec3(-1, 0, -1), middle + reach * vec3(-1, 0, 1),
            middle + reach * vec3(1, 0, 1));
    triangle.normals = mat3(vec3(0, 1, 0), vec3(0, 1, 0), vec3(0, 1, 0));
    triangle.states = mat3(0);
    triangle.tag = uint(Hulls(frame.hulls).words[hullAt(hull) + 4u].w);
    return triangle.tag != 0u && abs(level) < LIQUID_PASS_HULL_FULL;
}

void readMesh(uint index, out Triangle triangle, out mat3 places) {
    uint at = frame.liquidSlots + 4u * (index >> 1);
    LiquidMesh mesh = LiquidMesh(frame.liquidMesh);
    ivec4 head = mesh.words[at];
    ivec4 a = mesh.words[at + 1u];
    ivec4 b = mesh.words[at + 2u];
    ivec4 c = mesh.words[at + 3u];
    bool second = (index & 1u) != 0u;
    ivec3 third = ivec3(b.zw, c.x);
    ivec3 corners[3] = ivec3[](a.xyz, second ? third : ivec3(a.w, b.xy), second ? c.yzw : third);
    for (int i = 0; i < 3; i++) {
        ivec3 steps = ivec3(corners[i].x << 16, corners[i].x, corners[i].y << 16) >> 16;
        places[i] = fromCamera(head.xyz) + vec3(steps) / LIQUID_PASS_STEPS_A_VOXEL;
        vec4 rest = unpackSnorm4x8(uint(corners[i].z));
        triangle.normals[i] = rest.xyz;
        triangle.states[i] =
                vec3(unpackSnorm4x8(uint(corners[i].y)).zw * LIQUID_PASS_MOST_SPEED, rest.w);
    }
    triangle.tag = uint(head.w);
    triangle.inside = -1;
}

bool findTriangle(uint index, out Triangle triangle) {
    mat3 places;
    if (index < 2u * uint(run.list)) {
        readMesh(index, triangle, places);
    } else if (!readHollow(index - 2u * uint(run.list), triangle, places)) {
        return false;
    }
    vec2 low = vec2(1e9);
    vec2 high = vec2(-1e9);
    int behind = 0;
    // An edge that passes the camera counts as far as the near plane.
    for (int i = 0; i < 3; i++) {
        vec3 from = places[i];
        vec3 to = places[(i + 1) % 3];
        vec2 z = vec2(dot(from, frame.forward), dot(to, frame.forward)) - NEAR;
        vec2 crossing = project(mix(from, to, z.x / (z.x - z.y))).xy;
        vec2 own = project(from).xy;
        behind += int(z.x < 0.0);
        low = min(z.x < 0.0 ? low : min(low, own), z.x * z.y < 0.0 ? crossing : vec2(1e9));
        high = max(z.x < 0.0 ? high : max(high, own), z.x * z.y < 0.0 ? crossing : vec2(-1e9));
    }
    vec3 normal = cross(places[1] - places[0], places[2] - places[0]);
    float side = dot(normal, places[0]);
    bool inside = frame.liquid == (triangle.tag & 0xFFFFu);
    if (behind == 3 || side == 0.0 || (side > 0.0) != inside
            || (inside && triangle.tag >= LIQUID_PASS_FALLING)) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        vec3 from = places[(i + 1) % 3];
        triangle.edges[i] = sign(side) * cross(from, places[(i + 2) % 3] - from);
        triangle.slack[i] = GROWTH_PIXELS * frame.pixelAngle * length(triangle.edges[i]);
    }
    triangle.plane = normal * (NEAR / side);
    vec2 size = vec2(frame.size);
    triangle.first = ivec2(ceil(clamp(low - 0.6, vec2(0), size)));
    triangle.last = ivec2(floor(clamp(high - 0.4, vec2(-1), size - 1.0)));
    return all(lessThanEqual(triangle.first, triangle.last));
}

// Noise with a lattice of 2^bits voxels, and its slopes. It fades where the pixels are too wide.
vec3 octave(vec2 voxels, int bits, float footprint) {
    float size = float(1 << bits);
    vec2 place = mat2(1, 1, 1, -1) * voxels / size;
    ivec2 cell = ivec2(floor(place));
    vec3 noise = latticeNoise(ivec3(cell.x, bits, cell.y), fract(place), (0x10000 >> bits) - 1);
    return vec3(noise.x, noise.y + noise.z, noise.y - noise.z) * smoothstep(1.0, 3.0, size / footprint);
}

vec3 eddies(vec2 voxels, float footprint) {
    return octave(voxels, 5, footprint) + 0.7 * octave(voxels, 4, footprint)
            + 0.5 * octave(voxels, 2, footprint);
}

// Two copies of the pattern drift by turns, and each fades out before it starts anew.
vec3 drifting(vec2 voxels, vec2 current, float footprint) {
    float turns = frame.seconds / DRIFT_SECONDS + 0.5 * octave(voxels, 6, 1.0).x;
    vec3 sum = vec3(0);
    for (int i = 0; i < 2; i++) {
        float turn = turns + 0.5 * float(i);
        float age = fract(turn);
        vec2 start = vec2(37, 91) * (mod(floor(turn), 16.0) + 16.0 * float(i));
        sum += sin(PI * age)
                * eddies(voxels + start - current * ((age - 0.5) * DRIFT_SECONDS), footprint);
    }
    return sum;
}

bool isHidden(Triangle triangle, vec3 position) {
    return triangle.inside < 0
            ? triangle.tag < LIQUID_PASS_FALLING && isInHull(position)
            : hollowAt(uint(triangle.inside / LIQUID_PASS_HULL_HOLLOWS), position)
                    != triangle.inside % LIQUID_PASS_HULL_HOLLOWS;
}

void draw(Triangle triangle, ivec2 pixel) {
    vec3 ray = rayAt(pixel);
    vec3 weights = ray * triangle.edges;
    float depth = dot(ray, triangle.plane);
    if (least(weights + triangle.slack) < 0.0 || depth > 1.0
            || depth <= max(depthAt(pixel), LOWEST_DEPTH)
            || isHidden(triangle, ray * (NEAR / depth))) {
        return;
    }
    weights = max(weights, 1e-20);
    weights /= weights.x + weights.y + weights.z;
    vec3 normal = normalize(triangle.normals * weights + vec3(0, 1e-4, 0));
    vec3 state = triangle.states * weights;
    bool falling = triangle.tag >= LIQUID_PASS_FALLING;
    float stir = min(length(state.xy) / 900.0 + 0.25 * state.z, 0.25);
    float foam = 0.0;
    if (falling || stir > 0.0) {
        vec3 voxels = vec3(frame.cameraVoxel & 0xFFFF) + frame.cameraFraction + ray * (NEAR / depth);
        float footprint = NEAR / depth * frame.detailAngle;
        // What falls is drawn out into streaks.
        vec3 noise = falling
                ? eddies(vec2(2.0 * (voxels.x + voxels.z), 0.3 * voxels.y + 90.0 * frame.seconds),
                        2.0 * footprint)
                : drifting(voxels.xz, state.xy, footprint);
        normal = normalize(normal + stir * vec3(noise.y, 0, noise.z));
        float veins = falling ? 0.5 + 0.6 * noise.x : 1.0 - 1.3 * abs(noise.x);
        foam = smoothstep(0.0, 0.7, veins + 1.25 * state.z - 1.1) * saturate(4.0 * state.z);
    }
    insert(pixel, packFlow(depth, triangle.tag & 0xFFFFu, Flow(falling, normal, foam), dither(pixel)));
}

void drawPart(Triangle triangle, ivec2 first, ivec2 last, ivec2 stride) {
    for (ivec2 pixel = first; pixel.y <= last.y && first.x <= last.x;) {
        draw(triangle, pixel);
        pixel.x += stride.x;
        pixel = pixel.x <= last.x ? pixel : ivec2(first.x, pixel.y + stride.y);
    }
}

bool touches(Triangle triangle, ivec2 first, ivec2 last) {
    vec3 best = max(max(rayAt(first) * triangle.edges, rayAt(last) * triangle.edges),
            max(rayAt(ivec2(first.x, last.y)) * triangle.edges,
                    rayAt(ivec2(last.x, first.y)) * triangle.edges));
    return least(best + triangle.slack) >= 0.0;
}

// Returns false if the list is full. A second drawing finds its pieces there from the first.
bool addPiece(uint index, ivec2 first) {
    if (run.mode >= DRAW_CLUSTER_LISTS) {
        return count <= LIQUID_PASS_PIECES;
    }
    uint at = atomicAdd(count, 1u);
    if (at < LIQUID_PASS_PIECES) {
        atomicMax(groups.x, at + 1u);
        pieces[at] = uvec2(index, first.x | (first.y << 16));
    }
    return at < LIQUID_PASS_PIECES;
}

void main() {
    bool whole = run.stage == DRAW_QUADS;
    uvec2 piece = whole
            ? uvec2(gl_WorkGroupID.x * uint(GROUP_WIDTH * GROUP_HEIGHT) + gl_LocalInvocationIndex, 0)
            : pieces[gl_WorkGroupID.x];
    Triangle triangle;
    if (!findTriangle(piece.x, triangle)) {
        return;
    }
    ivec2 size = triangle.last - triangle.first + 1;
    ivec2 start = whole ? triangle.first : ivec2(piece.y & 0xFFFFu, piece.y >> 16);
    ivec2 end = whole ? triangle.last : min(start + PIECE - 1, triangle.last);
    for (ivec2 first = start; first.y <= end.y;) {
        ivec2 last = min(first + PIECE - 1, end);
        if (!whole || size.x * size.y <= SMALL_PIXELS
                || (touches(triangle, first, last) && !addPiece(piece.x, first))) {
            drawPart(triangle, first + (whole ? ivec2(0) : ivec2(gl_LocalInvocationID.xy)), last,
                    whole ? ivec2(1) : ivec2(GROUP_WIDTH, GROUP_HEIGHT));
        }
        first = last.x < end.x ? first + ivec2(PIECE, 0) : ivec2(start.x, last.y + 1);
    }
}
