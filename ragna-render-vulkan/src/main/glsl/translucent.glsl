// Lays a pixel's translucent faces and particles over its opaque face, from near to far, with the
// air or the liquid that lies between them.

#include "passage.glsl"
#include "sheets.glsl"
#include "texture.glsl"
#include "water.glsl"

layout(binding = BINDING_RADIANCE) uniform sampler2D radiance;

// The alpha is the reactive mask.
layout(binding = BINDING_COMPOSITE_OUT, rgba16f) uniform writeonly image2D composite;

// Metres added to every depth, so that the thinnest water can be told from the shore.
const float SHALLOWEST = 0.12;

// The particles in front of each sheet and behind the last: their light and how much they hide, and
// the depth of the nearest.
struct Gaps {
    vec4 sprites[SHEETS + 1];
    float z[SHEETS + 1];
    float reactive;
};

Gaps noGaps() {
    Gaps gaps;
    for (int i = 0; i <= SHEETS; i++) {
        gaps.sprites[i] = vec4(0);
        gaps.z[i] = 0.0;
    }
    gaps.reactive = 0.0;
    return gaps;
}

// Something that adds light of its own, and passes a share of what is behind it.
struct Veil {
    vec3 adds;
    vec3 passes;
};

void cover(inout Veil front, Veil behind) {
    front.adds += front.passes * behind.adds;
    front.passes *= behind.passes;
}

// A veil that lies within a medium, for when the medium is laid over all behind it afterwards.
Veil within(Veil medium, Veil veil) {
    return Veil(medium.adds * (1.0 - veil.passes) + medium.passes * veil.adds, veil.passes);
}

Veil hazeTo(vec3 position, vec3 view, float lit) {
    vec3 adds = throughHaze(vec3(0), position, view, lit);
    vec3 passes = throughHaze(vec3(1), position, view, lit) - adds;
    float fade = edgeFade(position);
    return Veil(mix(adds, clearSky(view), fade), passes * (1.0 - fade));
}

// The liquid that the ray is in.
struct Liquid {
    bool present;
    bool level; // Entered from above, so that it reaches down to the bed.
    float entry; // In metres along the ray.
    vec3 lost; // In a metre.
    float turbidity; // How much of the deep colour a metre adds.
    vec3 deep;
};

Veil liquidTo(Liquid liquid, float metres) {
    float path = clamp(metres - liquid.entry, 0.0, 1e5);
    return Veil(liquid.deep * (1.0 - exp(-liquid.turbidity * path)), exp(-liquid.lost * path));
}

// Blends the four nearest squares, each by its sheet that lies closest to this face's plane. For a
// sliver that no square has, it guesses from how much of the near air is lit.
Outlook outlookAt(ivec2 pixel, Surface surface, vec3 normal, vec3 position, float lit) {
    vec2 place = vec2(pixel - tracedPixel()) / float(SQUARE);
    float slack = 0.002 * abs(dot(position, normal)) + 1.5 * pixelSizeOf(surface);
    Outlook sum = Outlook(vec3(0), 0.0, vec3(0), vec3(0), vec3(0));
    float total = 0.0;
    for (int i = 0; i < 4; i++) {
        ivec2 square = ivec2(floor(place)) + ivec2(i & 1, i >> 1);
        vec2 weights = 1.001 - abs(place - vec2(square));
        square = clamp(square, ivec2(0), squares() - 1);
        ivec2 traced = tracedPixelOf(square);
        for (int layer = 0; layer < SHEETS; layer++) {
            uvec4 words = Outlooks(frame.outlooks).at[outlookIndex(square, layer)];
            float depth = depthOfOutlook(words.w);
            if (depth == 0.0) {
                break;
            }
            if (abs(dot(positionAt(traced, depth) - position, normal)) < slack) {
                Outlook outlook = unpackOutlook(words);
                float weight = weights.x * weights.y;
                sum.mirrored += weight * outlook.mirrored;
                sum.sky += weight * outlook.sky;
                sum.light += weight * outlook.light;
                sum.glints += weight * outlook.glints;
                sum.sun += weight * outlook.sun;
                total += weight;
                break;
            }
        }
    }
    if (total == 0.0) {
        vec3 guess = min(skyLight(normal) * lit, 4.0 * texelFetch(radiance, pixel, 0).rgb);
        return Outlook(guess, 0.0, guess, vec3(0), vec3(0));
    }
    return Outlook(sum.mirrored / total, sum.sky / total, sum.light / total, sum.glints / total,
            sum.sun / total);
}

// The surface alone: what it mirrors, and the rest that it lets in.
Veil sheenOf(Outlook outlook, vec3 normal, vec3 view, float roughness, float headOn) {
    float cosine = saturate(-dot(view, seenNormal(normal, view, roughness)));
    float fresnel = headOn + (1.0 - headOn) * pow(1.0 - cosine, 4.5);
    vec3 sun = outlook.sun * daylight.keyLight * saturate(dot(normal, frame.key));
    return Veil(outlook.mirrored * fresnel + outlook.glints
            + sun * glint(normal, view, frame.key, roughness), vec3(1.0 - fresnel));
}

Veil paneOf(Material glass, Outlook outlook) {
    float frost = 0.04 + 0.5 * square(glass.roughness);
    return Veil(glass.colour * (outlook.light * frost + glass.emission),
            paneTint(glass) * (1.0 - frost));
}

// A ripple shifts what is seen through it, unless that would fetch something in front.
ivec2 refracted(ivec2 pixel, Surface surface, vec3 tilt, float metres) {
    float voxels = 0.6 * min(metres, 2.0) / METRES;
    vec2 shift = vec2(dot(tilt, frame.right), tilt.x + tilt.z) * voxels / pixelSizeOf(surface);
    ivec2 other = clamp(pixel + ivec2(round(shift)), ivec2(0), frame.size - 1);
    float behind = depthAt(other);
    return behind < min(surfaceAt(other, TRANSLUCENT).depth, 1.1 * surface.depth) ? other : pixel;
}

// The liquid that the camera is in.
Liquid immersion(vec3 view, float lit) {
    Material material = materialAt(frame.liquid);
    vec3 lost = absorption(material);
    vec3 light = (daylight.meanSky + daylight.keyLight * saturate(frame.key.y) * lit)
            * exp(-0.5 * lost * frame.liquidMetres);
    vec3 deep = 1.8 * deepColour(material, light) * exp2(1.3 * view.y + 0.6 * dot(view, frame.key));
    return Liquid(true, true, 0.0, 0.6 * lost, 0.11, deep);
}

// From below, the sky shows in a window overhead, and beyond that the surface mirrors the deep.
Veil fromBelow(Surface surface, vec3 position, vec3 view, vec3 deep) {
    float roughness = 0.0;
    vec3 normal = normalOf(surface);
    if (normal.y == 1.0) {
        normal = rippledNormal(position, length(position) * frame.detailAngle, roughness);
        normal = normalize(normal * vec3(2.5, 1, 2.5));
    }
    float window = smoothstep(0.55, 0.75, dot(view, normal));
    return Veil(deep * (1.2 + 3.0 * dot(normal.xz, frame.key.xz + 0.5)) * (1.0 - window),
            vec3(window));
}

// A ray on its way from the camera to the opaque face.
struct Sight {
    ivec2 pixel;
    vec3 view;
    float lit;
    Veil veil;
    Liquid liquid;
    bool immersed; // Still in the liquid that the camera is in.
    vec3 behind; // The opaque face's light,
    float metres; // and how far it is.
    float reactive;
};

void leaveLiquid(inout Sight sight, float metres) {
    if (sight.liquid.present) {
        cover(sight.veil, liquidTo(sight.liquid, metres));
        sight.liquid.present = false;
        sight.immersed = false;
    }
}

// Finds the bed that a liquid's face shows, and starts the way there.
void enterLiquid(inout Sight sight, Surface surface, Material material, vec3 position, vec3 normal,
        Outlook outlook) {
    vec3 faceNormal = normalOf(surface);
    float sink = max(abs(dot(sight.view, faceNormal)), 1e-3);
    float entry = length(position) * METRES;
    ivec2 through =
            refracted(sight.pixel, surface, normal - faceNormal, (sight.metres - entry) * sink);
    vec3 bed = positionAt(through, depthAt(through));
    float depth = min(abs(dot(bed - position, faceNormal)) * METRES, 1e3);
    sight.behind = texelFetch(radiance, through, 0).rgb
            * mix(1.0, caustics(bed, depth), luminance(outlook.sun));
    sight.metres = entry + depth / sink;
    // Refraction steepens the ray, and the light has come down through the same depth.
    float path = sink * (1.0 + inversesqrt(0.44 + 0.56 * sink * sink));
    sight.liquid = Liquid(true, faceNormal.y > 0.7, entry - SHALLOWEST / sink,
            absorption(material) * path, 0.25 * path, deepColour(material, outlook.light));
    sight.reactive = max(sight.reactive, 0.07);
}

Veil foamOf(Material liquid, Flow flow, Outlook outlook) {
    vec3 white = mix(liquid.colour, vec3(0.85), 1.0 / (1.1 + liquid.emission));
    return Veil(white * (outlook.light + liquid.emission) * flow.foam, vec3(1.0 - flow.foam));
}

// A sheet in the air is too thin to have a bed.
Veil fallOf(Material liquid, Outlook outlook) {
    return Veil(0.25 * deepColour(liquid, outlook.light), 0.9 * exp(-0.6 * absorption(liquid)));
}

void meet(inout Sight sight, uvec2 word) {
    Surface surface = unpackSurface(word);
    Flow flow = unpackFlow(word);
    vec3 position = positionAt(sight.pixel, surface.depth);
    float metres = length(position) * METRES;
    if (isWayOut(surface)) {
        if (sight.immersed) {
            leaveLiquid(sight, metres);
            cover(sight.veil, fromBelow(surface, position, sight.view, sight.liquid.deep));
        }
        return;
    }
    Material material = materialOf(surface);
    bool liquid = material.kind == KIND_LIQUID && !flow.falling;
    // Only faces towards the camera are drawn, so a tank is taken to end at the next of them.
    if (liquid || !sight.liquid.level) {
        leaveLiquid(sight, metres);
    }
    Veil medium = sight.liquid.present ? liquidTo(sight.liquid, metres)
            : hazeTo(position, sight.view, sight.lit);
    float roughness;
    vec3 normal = sheenNormal(material, position, sight.view, normalOf(surface), flow, roughness);
    Outlook outlook = outlookAt(sight.pixel, surface, flow.normal, position, sight.lit);
    if (ON(EFFECT_REFLECTIONS) && outlook.sky > 0.0) {
        outlook.mirrored += outlook.sky * mirroredSky(material, normal, sight.view, roughness);
    }
    Veil sheet = foamOf(material, flow, outlook);
    cover(sheet, sheenOf(outlook, normal, sight.view, roughness, liquid ? 0.02 : 0.04));
    sight.reactive = max(sight.reactive, flow.falling ? 0.4 : min(2.0 * flow.foam, 0.3));
    if (liquid) {
        // What lies in a liquid has no haze on it yet.
        cover(sight.veil, medium);
        cover(sight.veil, sheet);
        enterLiquid(sight, surface, material, position, normal, outlook);
    } else {
        material.colour = colourAt(material, surface, position);
        cover(sheet, flow.falling ? fallOf(material, outlook) : paneOf(material, outlook));
        cover(sight.veil, within(medium, sheet));
    }
}

void compose(ivec2 pixel, Surface opaque, Sheets sheets, Gaps gaps, bool withParticles) {
    vec4 behind = texelFetch(radiance, pixel, 0);
    vec3 ray = rayAt(pixel);
    vec3 end = positionAt(pixel, opaque.depth);
    Sight sight = Sight(pixel, normalize(ray), behind.a, Veil(vec3(0), vec3(1)),
            Liquid(false, false, 0.0, vec3(0), 0.0, vec3(0)), frame.liquid != 0u, behind.rgb,
            length(end) * METRES, 0.0);
    if (sight.immersed) {
        sight.liquid = immersion(sight.view, sight.lit);
    } else {
        float metres = min(sight.metres, sheetZ(sheets, 0) * length(ray) * METRES);
        sight.veil.adds = shafts(sight.view, metres, sight.lit);
    }
    for (int i = 0; i <= sheets.count; i++) {
        if (withParticles && gaps.sprites[i].a > 0.0) {
            Veil sprites = Veil(gaps.sprites[i].rgb, vec3(1.0 - gaps.sprites[i].a));
            Veil medium = liquidTo(sight.liquid, gaps.z[i] * length(ray) * METRES);
            cover(sight.veil, sight.liquid.present ? within(medium, sprites) : sprites);
            gaps.reactive = max(gaps.reactive, min(1.5 * gaps.sprites[i].a, 0.4));
        }
        if (i < sheets.count) {
            meet(sight, sheets.words[i]);
        }
    }
    if (sight.immersed) {
        float depth = clamp(frame.liquidMetres - end.y * METRES, 0.0, 1e3);
        sight.behind *= exp(-1.17 * sight.liquid.lost * depth) * caustics(end, depth);
    }
    leaveLiquid(sight, sight.metres);
    vec3 colour = sight.veil.adds + sight.veil.passes * sight.behind;
    colour = isFinite(vec4(colour, 0)) ? clamp(colour, 0.0, MAX_RADIANCE) : vec3(0);
    imageStore(composite, pixel, vec4(colour, max(sight.reactive, gaps.reactive)));
}
