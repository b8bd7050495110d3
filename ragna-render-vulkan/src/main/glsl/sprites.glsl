// Draws the sorted particles that cover a pixel, apart for each gap between its translucent layers.

#include "noise.glsl"
#include "particles.glsl"
#include "pixel.glsl"

const uint THREADS = GROUP_WIDTH * GROUP_HEIGHT;

layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Masks {
    uvec4 at[];
};

// Sprites that hide this much are taken to hide all.
const float COVERED = 0.99;

// A batch's bits for the tile, in parts: how many each has, and how many those before it have.
shared uvec4 covering[THREADS];
shared uint counts[THREADS];
shared uint before[THREADS];

shared Sprite staged[THREADS];
shared uint lastOpenTurn;

// Returns the light that a sprite adds at a pixel, and how much it hides.
vec4 spriteAt(Sprite sprite, vec2 place, float opaqueZ) {
    vec2 offset = place - sprite.centre;
    vec2 axis = unpackHalf2x16(sprite.axis);
    bool streak = (sprite.look & 0xFFu) == SHAPE_STREAK;
    if (streak) {
        offset -= axis * clamp(dot(offset, axis) / (dot(axis, axis) + 1e-6), -1.0, 1.0);
    }
    offset /= sprite.radius;
    float density = 1.0 - dot(offset, offset);
    if (density <= 0.0 || sprite.z >= opaqueZ) {
        return vec4(0);
    }
    vec4 colour = unpackHalves(sprite.colour);
    if (streak) {
        return colour * saturate(1.5 * density);
    }
    if (sprite.radius > 3.0) {
        vec2 own = vec2((sprite.look >> 8) & 255u, (sprite.look >> 16) & 255u) * 7.37;
        vec3 lumps = planeNoise(mat2(1.6, 1.2, -1.2, 1.6) * offset + own);
        lumps.x += LOW ? 0.0 : 0.45 * planeNoise(4.7 * offset + own).x;
        density *= saturate(0.55 + 0.45 * density + 0.5 * lumps.x);
        offset = clamp(offset - 0.12 * (lumps.yz * mat2(1.6, 1.2, -1.2, 1.6)), -0.75, 0.75);
    }
    float thickness = 1.2 * sprite.radius * sprite.z * frame.pixelAngle;
    colour.rgb *= 1.0 + dot(offset, axis);
    return colour * density * density * saturate((opaqueZ - sprite.z) / thickness);
}

// Returns which of a batch's sprites is the tile's nth.
uint nthCovering(uint n) {
    uint part = 0u;
    for (uint stride = THREADS / 2u; stride > 0u; stride /= 2u) {
        part += before[part + stride] <= n ? stride : 0u;
    }
    n -= before[part];
    uvec4 bits = covering[part];
    uint index = 128u * part;
    // It halves the bits that are left, from 128 down to one.
    uint low = uint(bitCount(bits.x) + bitCount(bits.y));
    uvec2 pair = n < low ? bits.xy : bits.zw;
    index += n < low ? 0u : 64u;
    n -= n < low ? 0u : low;
    uint word = pair.x;
    for (uint width = 32u; width > 0u; width /= 2u) {
        low = uint(bitCount(word << (32u - width)));
        bool above = n >= low;
        word = !above ? word : width == 32u ? pair.y : word >> (width & 31u);
        index += above ? width : 0u;
        n -= above ? low : 0u;
    }
    return index;
}

// Each thread fetches a part of a batch's bits. Returns how many are set in all.
uint gather(uvec2 lines, uint batch) {
    uint thread = gl_LocalInvocationIndex;
    uvec2 parts = lines * (particles.maskWords / 4u) + batch * THREADS + thread;
    uvec4 bits = Masks(particles.masks).at[parts.x] & Masks(particles.masks).at[parts.y];
    ivec4 set = bitCount(bits);
    barrier();
    covering[thread] = bits;
    counts[thread] = uint(set.x + set.y + set.z + set.w);
    barrier();
    uint total = 0u;
    uint earlier = 0u;
    for (uint i = 0u; i < THREADS; i++) {
        earlier = i == thread ? total : earlier;
        total += counts[i];
    }
    before[thread] = earlier;
    return total;
}

// Keeps a sprite for the whole group, with no radius if it misses the group's pixels.
void stage(Sprite sprite) {
    vec2 middle = (vec2(gl_WorkGroupID.xy) + 0.5) * vec2(gl_WorkGroupSize.xy);
    vec2 apart = abs(sprite.centre - middle) - 0.5 * vec2(gl_WorkGroupSize.xy);
    sprite.radius = all(lessThan(apart, reachOf(sprite))) ? sprite.radius : 0.0;
    staged[gl_LocalInvocationIndex] = sprite;
}

// The sprites so far in the gap that a pixel has come to.
struct Blend {
    int gap;
    float gapEnd;
    vec4 sum;
    float nearest;
};

void blendIn(Sprite sprite, vec4 colour, Sheets sheets, inout Blend blend, inout Gaps gaps) {
    for (; sprite.z > blend.gapEnd; blend.gapEnd = sheetZ(sheets, ++blend.gap)) {
        gaps.sprites[blend.gap] = blend.sum;
        gaps.z[blend.gap] = blend.nearest;
        blend.sum = vec4(0);
    }
    blend.nearest = blend.sum.a == 0.0 ? sprite.z : blend.nearest;
    float quick = (sprite.look & 0xFFu) == SHAPE_STREAK ? 3.0 * greatest(colour.rgb) : 0.0;
    gaps.reactive = max(gaps.reactive, min(quick, 0.9) * (1.0 - blend.sum.a));
    blend.sum += colour * (1.0 - blend.sum.a);
}

// Every thread of the work group must call it. They fetch a sprite each and then all draw those,
// until every pixel is covered or has come to its opaque face.
void drawSprites(ivec2 pixel, Sheets sheets, float opaqueZ, inout Gaps gaps) {
    uvec2 lines = gl_WorkGroupID.xy * gl_WorkGroupSize.xy / PARTICLE_PASS_TILE
            + uvec2(0, particles.columns);
    uint batches = Counters(particles.batches).at[lines.x] & Counters(particles.batches).at[lines.y];
    uint thread = gl_LocalInvocationIndex;
    Blend blend = Blend(0, sheetZ(sheets, 0), vec4(0), 0.0);
    bool open = true;
    uint turn = 0u;
    lastOpenTurn = 0u;
    while (batches != 0u) {
        uint batch = uint(findLSB(batches));
        batches &= batches - 1u;
        uint total = gather(lines, batch);
        for (uint first = 0u; first < total; first += THREADS) {
            barrier();
            turn++;
            if (open) {
                lastOpenTurn = turn;
            }
            if (first + thread < total) {
                stage(Sprites(particles.sorted)
                        .at[batch * PARTICLE_PASS_BATCH + nthCovering(first + thread)]);
            }
            barrier();
            if (lastOpenTurn != turn) {
                batches = 0u;
                break;
            }
            for (uint i = 0u; open && i < min(total - first, THREADS); i++) {
                Sprite sprite = staged[i];
                vec4 colour =
                        sprite.radius > 0.0 ? spriteAt(sprite, vec2(pixel) + 0.5, opaqueZ) : vec4(0);
                if (colour.a > 0.0) {
                    blendIn(sprite, colour, sheets, blend, gaps);
                }
                open = blend.sum.a < COVERED && sprite.z < 1.003 * opaqueZ;
            }
        }
    }
    gaps.sprites[blend.gap] = blend.sum.a < COVERED ? blend.sum : blend.sum / blend.sum.a;
    gaps.z[blend.gap] = blend.nearest;
}
