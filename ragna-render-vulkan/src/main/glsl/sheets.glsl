// The translucent faces that a pixel shows, from near to far, and what their rays have found.

#include "flow.glsl"
#include "pixel.glsl"

const int SHEETS = TRANSLUCENT_PASS_LAYERS;

struct Sheets {
    int count;
    uvec2 words[SHEETS];
};

// Quads overlap by a hair, so a pixel may have one face twice.
bool isSameFace(Surface a, Surface b, ivec2 pixel) {
    vec3 apart = positionAt(pixel, a.depth) - positionAt(pixel, b.depth);
    return a.id == b.id && a.face == b.face && isOneBody(a.origin, b.origin)
            && abs(dot(apart, normalOf(a))) < 0.5 * cellOf(a);
}

// Leaves out those behind the opaque face. With `clear` it empties the deeper layers for the next
// frame, which is cheaper than filling them whole.
Sheets sheetsAt(ivec2 pixel, float opaqueDepth, bool clear) {
    Sheets sheets;
    sheets.count = 0;
    uvec2 word = Layers(frame.layers).words[layerIndex(pixel, TRANSLUCENT)];
    uvec2 last = uvec2(0);
    for (uint deeper = 0u; word.y != 0u; deeper++) {
        Surface surface = unpackSurface(word);
        if (surface.depth > opaqueDepth
                && (deeper == 0u || !isSameFace(surface, unpackSurface(last), pixel))) {
            sheets.words[sheets.count++] = word;
        }
        last = word;
        word = deeper < SHEETS - 1 ? Layers(frame.deepLayers).words[layerIndex(pixel, deeper)]
                : uvec2(0);
        if (clear && word.y != 0u) {
            Layers(frame.deepLayers).words[layerIndex(pixel, deeper)] = uvec2(0);
        }
    }
    return sheets;
}

float sheetZ(Sheets sheets, int index) {
    return index < sheets.count ? NEAR / unpackDepth(sheets.words[index].y) : 1e30;
}

// Whether it is the surface of the liquid that the camera is in, seen from inside.
bool isWayOut(Surface surface) {
    return surface.id == frame.liquid && !isObject(surface);
}

// What a translucent face has around it.
struct Outlook {
    vec3 mirrored;
    vec3 light; // On a matt white surface.
    vec3 glints; // Of lamps.
    vec3 sun; // The share that gets there.
};

// For each layer and square of pixels: three colours, and the sun's share above the depth. The
// first layer that a square lacks has a depth of 0, and those behind it hold anything.
layout(buffer_reference, std430, buffer_reference_align = 16) buffer Outlooks {
    uvec4 at[];
};

const int SQUARE = TRANSLUCENT_PASS_STRIDE;

ivec2 squares() {
    return (frame.size + SQUARE - 1) / SQUARE;
}

uint outlookIndex(ivec2 square, int layer) {
    return uint((layer * squares().y + square.y) * squares().x + square.x);
}

// The pixel of each square that is traced. They take turns where anti-aliasing averages them.
ivec2 tracedPixel() {
    uint turn = ON(EFFECT_ANTI_ALIASING) ? frame.number : 0u;
    return ivec2(turn & 1u, (turn ^ (turn >> 1)) & 1u);
}

// `depthWord` is the upper word of the layer's pixel.
uvec4 packOutlook(Outlook outlook, uint depthWord) {
    uvec3 sun = uvec3(clamp(outlook.sun, 0.0, 1.0) * 31.0 + 0.5);
    return uvec4(packLight(outlook.mirrored), packLight(outlook.light),
            packLight(outlook.glints),
            (depthWord >> 15) | (sun.r << 17) | (sun.g << 22) | (sun.b << 27));
}

Outlook unpackOutlook(uvec4 words) {
    return Outlook(unpackLight(words.x), unpackLight(words.y), unpackLight(words.z),
            vec3((uvec3(words.w) >> uvec3(17, 22, 27)) & 31u) / 31.0);
}

float depthOfOutlook(uint word) {
    return unpackDepth(word << 15);
}
