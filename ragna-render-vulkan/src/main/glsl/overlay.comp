// Blends the overlay's items onto the finished picture, in sRGB as drawing programs do. Each work
// group takes a quarter of one of the tiles that anything touches.

layout(local_size_x = TILES_EDGE / 2, local_size_y = TILES_EDGE / 2) in;

// Both are one image. Not every Mac can read and write this format through a single binding.
layout(binding = BINDING_PICTURE) uniform sampler2D under;
layout(binding = BINDING_PICTURE_OUT, rgba8) uniform writeonly image2D picture;

layout(binding = BINDING_OVERLAY_ITEMS) readonly buffer Items { uint words[]; };
layout(binding = BINDING_OVERLAY_TEXELS) readonly buffer Texels { uint texels[]; };

vec2 pointAt(uint at) {
    return uintBitsToFloat(uvec2(words[at], words[at + 1]));
}

vec2 pairAt(uint at) {
    return vec2(words[at] & 0xFFFF, words[at] >> 16);
}

float distanceOutside(vec2 place, vec2 low, vec2 high, float radius) {
    vec2 past = max(low - place, place - high) + radius;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
}

float rectangle(vec2 place, vec2 low, vec2 high, float radius, float thickness) {
    float outside = distanceOutside(place, low, high, radius);
    float hole = thickness > 0.0 ? clamp(0.5 - outside - thickness, 0.0, 1.0) : 0.0;
    return clamp(0.5 - outside, 0.0, 1.0) - hole;
}

float line(vec2 place, vec2 start, vec2 end, float radius) {
    vec2 along = end - start;
    float share = clamp(dot(place - start, along) / max(dot(along, along), 1e-12), 0.0, 1.0);
    return clamp(radius + 0.5 - length(place - start - share * along), 0.0, min(2.0 * radius, 1.0));
}

vec4 texel(uint first, ivec2 size, ivec2 at) {
    at = clamp(at, ivec2(0), size - 1);
    return unpackUnorm4x8(texels[first + at.y * size.x + at.x]).bgra;
}

// Returns the item's colour at a place, multiplied by its alpha.
vec4 shade(uint item, vec2 place) {
    if (any(lessThan(place, pairAt(item + OVERLAY_CLIP_START)))
            || any(greaterThan(place, pairAt(item + OVERLAY_CLIP_END)))) {
        return vec4(0);
    }
    uint kind = words[item + OVERLAY_KIND];
    vec4 colour = unpackUnorm4x8(words[item + OVERLAY_COLOUR]).bgra;
    colour.rgb *= colour.a;
    vec2 low = pointAt(item + OVERLAY_X0);
    vec2 high = pointAt(item + OVERLAY_X1);
    vec2 shape = pointAt(item + OVERLAY_RADIUS);
    if (kind == OVERLAY_LINE) {
        return colour * line(place, low, high, shape.x);
    }
    if (any(lessThan(place, low)) || any(greaterThan(place, high))) {
        return vec4(0);
    }
    if (kind == OVERLAY_RECTANGLE) {
        return colour * rectangle(place, low, high, shape.x, shape.y);
    }
    if (kind == OVERLAY_SHADOW) {
        float share = smoothstep(0.0, 2.0 * shape.y, -distanceOutside(place, low, high, shape.x));
        return colour * share * share;
    }
    uint first = words[item + OVERLAY_TEXELS];
    ivec2 size = ivec2(pairAt(item + OVERLAY_SIZE));
    if (kind == OVERLAY_GLYPH) {
        ivec2 at = clamp(ivec2(place - low), ivec2(0), size - 1);
        int index = at.y * size.x + at.x;
        float share = unpackUnorm4x8(texels[first + (index >> 2)])[index & 3];
        // Blending in sRGB darkens edges, which would make bright text look thin.
        float bright = dot(colour.rgb, vec3(0.3, 0.6, 0.1)) / max(colour.a, 1e-3);
        return colour * (share + 0.45 * bright * share * (1.0 - share));
    }
    vec2 pixelsATexel = (high - low) / vec2(size);
    vec2 at = (place - low) / pixelsATexel - 0.5;
    ivec2 corner = ivec2(floor(at));
    vec2 share = at - vec2(corner);
    if (kind == OVERLAY_PIXELATED) {
        share = clamp((share - 0.5) * max(pixelsATexel, 1.0) + 0.5, 0.0, 1.0);
    }
    vec4 upper = mix(texel(first, size, corner), texel(first, size, corner + ivec2(1, 0)), share.x);
    vec4 lower =
            mix(texel(first, size, corner + ivec2(0, 1)), texel(first, size, corner + 1), share.x);
    return colour * mix(upper, lower, share.y);
}

void main() {
    uint number = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) / 4u;
    if (number >= words[0]) {
        return;
    }
    uint tile = TILES_HEADER_WORDS + TILES_WORDS * number;
    uvec2 quarter = uvec2(gl_WorkGroupID.x, gl_WorkGroupID.x >> 1) & 1u;
    ivec2 pixel = ivec2(uvec2(words[tile] & 0xFFFF, words[tile] >> 16) * TILES_EDGE
            + quarter * (TILES_EDGE / 2) + gl_LocalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(picture)))) {
        return;
    }
    vec3 colour = texelFetch(under, pixel, 0).rgb;
    for (uint entry = words[tile + 1]; entry < words[tile + 2]; entry++) {
        vec4 over = shade(words[entry], vec2(pixel) + 0.5);
        colour = over.rgb + (1.0 - over.a) * colour;
    }
    imageStore(picture, pixel, vec4(colour, 1));
}
