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
    float sky; // The share of the sky to add to that, which each pixel mirrors by its own ripple.
    vec3 light; // On a matt white surface.
    vec3 glints; // Of lamps.
    vec3 sun; // The share that gets there.
};

// For each layer and square of pixels: three colours, and the shares of the sun and the sky above
// the depth. The first layer that a square lacks has a depth of 0, and those behind hold anything.
layout(buffer_reference, std430, buffer_reference_align = 16) buffer Outlooks {
    uvec4 at[];
};

const int SQUARE = OUTLOOK_PASS_STRIDE;

// The indices of those whose rays are to be traced. Until then an outlook holds its face's word.
layout(std430, binding = BINDING_OUTLOOK_LIST) buffer OutlookList {
    uint listedCount;
    uint listed[];
};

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

ivec2 tracedPixelOf(ivec2 square) {
    return min(square * SQUARE + tracedPixel(), frame.size - 1);
}

// `depthWord` is the upper word of the layer's pixel.
uvec4 packOutlook(Outlook outlook, uint depthWord) {
    uvec3 sun = uvec3(clamp(outlook.sun, 0.0, 1.0) * 31.0 + 0.5);
    return uvec4(packLight(outlook.mirrored), packLight(outlook.light),
            packLight(outlook.glints),
            (depthWord >> 16) | (uint(outlook.sky) << 16) | (sun.r << 17) | (sun.g << 22) | (sun.b << 27));
}

Outlook unpackOutlook(uvec4 words) {
    return Outlook(unpackLight(words.x), float((words.w >> 16) & 1u), unpackLight(words.y),
            unpackLight(words.z), vec3((uvec3(words.w) >> uvec3(17, 22, 27)) & 31u) / 31.0);
}

float depthOfOutlook(uint word) {
    return unpackDepth(word << 16);
}
