// Draws quads into the visibility layers. At the stage DRAW_QUADS each thread has a quad, which it
// draws if it is small and else cuts into tiles; at DRAW_TILES each work group draws a tile.
// The file that includes this one defines plot() and insert().

#include "draws.glsl"
#include "liquid_tiles.glsl"
#include "palette.glsl"

layout(local_size_x = GROUP_QUADS) in;

layout(buffer_reference, std430, buffer_reference_align = 8) readonly buffer Quads {
    uvec2 quads[];
};

// A source, a quad, and the first pixel of the tile, whose x is complemented in the guide.
layout(std430, binding = BINDING_TILES) buffer Tiles {
    uvec4 tiles[];
};

const int SMALL_PIXELS = 64;
const int TILE = 64;

// Rounding would open gaps at T-junctions. Faces seen from behind, in the search for holes, keep
// their size, so that none shows around the edge of a front face.
const float GROWTH_PIXELS = 0.01;

// A cap ends in the surface that it closes, and would show there as a dotted line. So it is drawn
// this much further away, and faces seen from behind are too, to stay behind it.
const float CAP_SETBACK_PIXELS = 0.5;

void plot(uint index, uvec2 word);

void insert(ivec2 pixel, uvec2 word);

// The pixels that are drawn to: the layers', or the guide's, which has the opaque faces once more
// at the picture's size.
struct Grid {
    bool guide;
    ivec2 size;
    vec2 centre;
    float angle;
    uint start;
    uint layerWords;
} grid;

Grid gridOf(bool guide) {
    return guide
            ? Grid(true, frame.pictureSize, frame.guideCentre, frame.detailAngle,
                    frame.guideStart, 0u)
            : Grid(false, frame.size, frame.centre, frame.pixelAngle, 0u,
                    uint(frame.size.x * frame.size.y));
}

uint indexOf(ivec2 pixel, uint layer) {
    return grid.start + layer * grid.layerWords + uint(pixel.y * grid.size.x + pixel.x);
}

// A quad in the picture. Its edges and its depth are linear in a pixel's offset from the centre.
struct Footprint {
    mat3x4 edges;
    vec3 depth;
    vec2 depthRange;
    ivec2 first;
    ivec2 last;
    uvec2 tag;
    uint layer;
};

// From (x, y, z) to (width, height, normal).
#define SWIZZLE(v, axis) ((axis) == 0u ? (v).zyx : (axis) == 1u ? (v).xzy : (v).xyz)

int field(uint word, int shift) {
    return int((word >> shift) & QUAD_FIELD_MASK);
}

vec2 range(vec4 v) {
    return vec2(min(min(v.x, v.y), min(v.z, v.w)), max(max(v.x, v.y), max(v.z, v.w)));
}

bool findFootprint(uint source, uint index, out Footprint print) {
    Space space = spaceOf(source);
    uvec2 quad = Quads(sections[space.slot].quads).quads[index];
    uint id = (quad.y >> (QUAD_ID_SHIFT - 32)) & QUAD_ID_MASK;
    uint face = (quad.y >> (QUAD_FACE_SHIFT - 32)) & QUAD_FACE_MASK;
    uint axis = face >> 1;
    ivec3 cell = ivec3(field(quad.x, QUAD_X_SHIFT), field(quad.x, QUAD_Y_SHIFT),
            field(quad.x, QUAD_Z_SHIFT));
    ivec3 near = ivec3(0, 0, ~face & 1u);
    ivec3 far = ivec3(field(quad.x, QUAD_WIDTH_SHIFT) + 1, field(quad.x, QUAD_HEIGHT_SHIFT) + 1,
            near.z);
    vec3 low = cornerOf(space, cell + SWIZZLE(near, axis));
    vec3 high = cornerOf(space, cell + SWIZZLE(far, axis));
    low = SWIZZLE(low, axis);
    high = SWIZZLE(high, axis);

    bool translucent = index >= sections[space.slot].groupStarts[MESH_TRANSLUCENT];
    bool holes = run.list == DRAW_BACKS;
    bool fromBehind = holes || (translucent && id == frame.liquid && source < frame.sectionSlots);
    if (translucent && grid.guide) {
        return false;
    }
    if (low.z == 0.0 || ((low.z < 0.0) == (near.z == 1)) == fromBehind) {
        return false;
    }

    bool liquid = translucent && source < frame.sectionSlots && id < frame.materialCount
            && materials[id].x >> 24 == KIND_LIQUID;
    // A coarse level may have a liquid half a cell higher than the finer one in front, and liquids
    // have no caps. So its top reaches over the section's border. At zero all levels agree.
    if (liquid && face == 2u && (space.origin & TABLE_REFINABLE) != 0u
            && sections[space.slot].corner.y + ((cell.y + 1) << space.level) != 0) {
        float size = float(1 << space.level);
        float share = 0.5 * size / (abs(low.z) + 0.5 * size);
        low.xy -= clamp(low.xy * share, 0.0, 4.0 * size) * vec2(equal(cell.xz, ivec2(0)));
        high.xy += clamp(-high.xy * share, 0.0, 4.0 * size)
                * vec2(equal(cell.xz + far.xy, ivec2(SECTION_CELLS)));
    }

    vec3 right = SWIZZLE(space.right, axis);
    vec3 down = -SWIZZLE(space.up, axis);
    vec3 forward = SWIZZLE(space.forward, axis);
    mat3x4 corners = mat3x4(vec4(low.x, high.x, low.x, high.x), vec4(low.yy, high.yy), low.zzzz);
    vec4 x = corners * right / grid.angle;
    vec4 y = corners * down / grid.angle;
    vec4 z = corners * forward;
    vec2 zRange = range(z);
    vec2 reach = 0.5 * vec2(grid.size) + 1.0;
    if (zRange.y < NEAR || range(x - reach.x * z).x > 0.0 || range(x + reach.x * z).y < 0.0
            || range(y - reach.y * z).x > 0.0 || range(y + reach.y * z).y < 0.0) {
        return false;
    }
    vec4 box = zRange.x < NEAR ? vec4(-reach, reach) : vec4(range(x / z), range(y / z)).xzyw;
    box = clamp(box, -reach.xyxy, reach.xyxy) + grid.centre.xyxy;
    print.first = max(ivec2(ceil(box.xy - 2.0 * GROWTH_PIXELS)), 0);
    print.last = min(ivec2(floor(box.zw + 2.0 * GROWTH_PIXELS)), grid.size - 1);

    // A ray meets the quad where its steps along width, height and normal are in the right ratios.
    mat3 ray = transpose(mat3(right * grid.angle, down * grid.angle, forward));
    vec3 width = ray[0] * abs(low.z);
    vec3 height = ray[1] * abs(low.z);
    vec3 normal = ray[2] * sign(low.z);
    print.edges = transpose(mat4x3(width - low.x * normal, high.x * normal - width,
            height - low.y * normal, high.y * normal - height));
    print.edges[2] += (holes ? 0.0 : GROWTH_PIXELS) * (abs(print.edges[0]) + abs(print.edges[1]));
    bool cap = !translucent && index >= sections[space.slot].groupStarts[MESH_CAPS];
    float scale = NEAR / (1.0 + (cap || holes ? CAP_SETBACK_PIXELS * grid.angle : 0.0));
    print.depth = normal * (scale / abs(low.z));
    print.depthRange = max(scale / max(zRange.yx, 1e-6), LOWEST_DEPTH);
    // Where a liquid at rest has a step of one voxel, that is shaded as a part of its top.
    bool riser = liquid && axis != 1u && far.y == 1 && space.level == 0;
    print.tag = packTag(space.origin, riser ? 2u : face, id);
    print.layer = translucent || holes ? TRANSLUCENT : OPAQUE;
    return all(lessThanEqual(print.first, print.last));
}

void draw(Footprint print, ivec2 pixel) {
    vec3 offset = vec3(vec2(pixel) - grid.centre, 1);
    float depth = clamp(dot(print.depth, offset), print.depthRange.x, print.depthRange.y);
    if (range(print.edges * offset).x < 0.0 || depth > 1.0) {
        return;
    }
    uvec2 word = print.tag | uvec2(0, packDepth(depth));
    if (print.layer == TRANSLUCENT && run.list != DRAW_BACKS) {
        if (!isLeftOut(unpackSurface(word), pixel)) {
            insert(pixel, word);
        }
    } else {
        plot(indexOf(pixel, print.layer), word);
    }
}

void drawAlone(Footprint print, ivec2 first, ivec2 last) {
    for (ivec2 pixel = first; pixel.y <= last.y;) {
        draw(print, pixel);
        pixel = pixel.x < last.x ? pixel + ivec2(1, 0) : ivec2(first.x, pixel.y + 1);
    }
}

bool touches(Footprint print, ivec2 first, ivec2 last) {
    vec2 size = vec2(last - first);
    vec4 best = print.edges * vec3(vec2(first) - grid.centre, 1)
            + max(print.edges[0], 0.0) * size.x + max(print.edges[1], 0.0) * size.y;
    return range(best).x >= 0.0;
}

// Returns false if the list is full.
bool addTile(uint source, uint quad, ivec2 first) {
    uint at = atomicAdd(tileLists[run.mode].count, 1u);
    if (at >= DRAW_TILE_CAPACITY) {
        return false;
    }
    atomicMax(tileLists[run.mode].groups.x, min(at + 1u, MAX_GROUPS));
    tiles[at] = uvec4(source, quad, grid.guide ? ~first.x : first.x, first.y);
    return true;
}

void drawQuad(uint source, uint quad) {
    Footprint print;
    if (!findFootprint(source, quad, print)) {
        return;
    }
    ivec2 size = print.last - print.first + 1;
    bool small = size.x * size.y <= SMALL_PIXELS;
    for (ivec2 first = print.first; first.y <= print.last.y;) {
        ivec2 last = min(first + TILE - 1, print.last);
        if (small || (touches(print, first, last) && !addTile(source, quad, first))) {
            drawAlone(print, first, last);
        }
        first = last.x < print.last.x ? first + ivec2(TILE, 0) : ivec2(print.first.x, last.y + 1);
    }
}

void drawTile(uvec4 tile) {
    grid = gridOf(int(tile.z) < 0);
    tile.z = grid.guide ? ~tile.z : tile.z;
    Footprint print;
    if (!findFootprint(tile.x, tile.y, print)) {
        return;
    }
    const ivec2 stride = ivec2(8, GROUP_QUADS / 8);
    int lane = int(gl_LocalInvocationID.x);
    ivec2 first = ivec2(tile.zw) + ivec2(lane & 7, lane >> 3);
    ivec2 last = min(ivec2(tile.zw) + TILE - 1, print.last);
    for (ivec2 pixel = first; pixel.y <= last.y && first.x <= last.x;) {
        draw(print, pixel);
        pixel.x += stride.x;
        pixel = pixel.x <= last.x ? pixel : ivec2(first.x, pixel.y + stride.y);
    }
}

// `run.mode` picks the list of tiles. With two rows of work groups, the first draws the guide.
void main() {
    uint tileCount =
            run.stage == DRAW_TILES ? min(tileLists[run.mode].count, DRAW_TILE_CAPACITY) : 0u;
    for (uint i = gl_WorkGroupID.x; i < tileCount; i += MAX_GROUPS) {
        drawTile(tiles[i]);
    }
    grid = gridOf(gl_WorkGroupID.y + 1u < gl_NumWorkGroups.y);
    uint count =
            run.stage == DRAW_QUADS ? min(clusterLists[run.list].count, frame.clusterCapacity) : 0u;
    for (uint i = gl_WorkGroupID.x; i < count; i += MAX_GROUPS) {
        uvec2 cluster = clusters[clusterIndex(i)];
        if (gl_LocalInvocationID.x < (cluster.y & 0xFFu)) {
            drawQuad(cluster.x, (cluster.y >> 8) + gl_LocalInvocationID.x);
        }
    }
}
