// Draws the sorted particles that cover a pixel, apart for each gap between its translucent layers.

#include "noise.glsl"
#include "particles.glsl"
#include "pixel.glsl"

const uint THREADS = GROUP_WIDTH * GROUP_HEIGHT;

layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Masks {
    uvec4 at[];
};

// A batch's bits for the tile, and for each batch which of its parts have any.
shared uvec4 covering[THREADS];
shared uint busy[THREADS];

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

// Every thread of the work group must call it.
void drawSprites(ivec2 pixel, Sheets sheets, float opaqueZ, inout Gaps gaps) {
    uvec2 lines = gl_WorkGroupID.xy * gl_WorkGroupSize.xy / PARTICLE_PASS_TILE
            + uvec2(0, particles.columns);
    uint batches = Counters(particles.batches).at[lines.x] & Counters(particles.batches).at[lines.y];
    uint thread = gl_LocalInvocationIndex;
    busy[thread] = 0u;
    int gap = 0;
    float gapEnd = sheetZ(sheets, 0);
    vec4 sum = vec4(0);
    float nearest = 0.0;
    for (; batches != 0u; batches &= batches - 1u) {
        uint batch = uint(findLSB(batches));
        uvec2 parts = lines * (particles.maskWords / 4u) + batch * THREADS + thread;
        uvec4 bits = Masks(particles.masks).at[parts.x] & Masks(particles.masks).at[parts.y];
        barrier();
        covering[thread] = bits;
        if (bits != uvec4(0)) {
            atomicOr(busy[2u * batch + (thread >> 5)], 1u << (thread & 31u));
        }
        barrier();
        uvec2 left = uvec2(busy[2u * batch], busy[2u * batch + 1u]);
        uint word = 3u;
        uint mask = 0u;
        // One flat loop over the parts that are left, their words, and the bits of those.
        while (sum.a < 0.995 && (mask != 0u || (word & 3u) != 3u || left != uvec2(0))) {
            if (mask == 0u) {
                if ((++word & 3u) == 0u) {
                    word = 4u * uint(left.x != 0u ? findLSB(left.x) : 32 + findLSB(left.y));
                    left &= left - (left.x != 0u ? uvec2(1, 0) : uvec2(0, 1));
                }
                mask = covering[word >> 2][word & 3u];
                continue;
            }
            Sprite sprite = Sprites(particles.sorted)
                    .at[batch * PARTICLE_PASS_BATCH + 32u * word + uint(findLSB(mask))];
            mask &= mask - 1u;
            vec4 colour = spriteAt(sprite, vec2(pixel) + 0.5, opaqueZ);
            if (colour.a > 0.0) {
                for (; sprite.z > gapEnd; gapEnd = sheetZ(sheets, ++gap)) {
                    gaps.sprites[gap] = sum;
                    gaps.z[gap] = nearest;
                    sum = vec4(0);
                }
                nearest = sum.a == 0.0 ? sprite.z : nearest;
                float quick = (sprite.look & 0xFFu) == SHAPE_STREAK ? 3.0 * greatest(colour.rgb) : 0.0;
                gaps.reactive = max(gaps.reactive, min(quick, 0.9) * (1.0 - sum.a));
                sum += colour * (1.0 - sum.a);
            }
        }
    }
    gaps.sprites[gap] = sum.a < 0.995 ? sum : sum / sum.a;
    gaps.z[gap] = nearest;
}
