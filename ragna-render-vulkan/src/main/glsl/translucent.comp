// Lays the nearest translucent or liquid face over what lies behind it, and then the air or the
// liquid that the camera is in.

#include "trace.glsl"
#include "water.glsl"

layout(binding = BINDING_RADIANCE) uniform sampler2D radiance;
layout(binding = BINDING_LAMPLIGHT) uniform sampler2D lamplight;
layout(binding = BINDING_COMPOSITE_OUT, rgba16f) uniform writeonly image2D composite;

// Metres added to every depth, so that the thinnest water can be told from the shore.
const float SHALLOWEST = 0.12;

// The colour of what a mirrored ray has met. If the picture does not show that very place, what it
// shows in that direction is the best guess.
vec3 mirroredLand(vec3 position, float open) {
    vec3 place = project(position);
    ivec2 pixel = clamp(ivec2(clamp(place.xy, -1.0, 1e5)), ivec2(0), frame.size - 1);
    float known = place.z > NEAR ? saturate(3.0 * place.z * depthAt(pixel) / NEAR - 1.0) : 0.0;
    known *= saturate(3.0 - place.z * depthAt(pixel) / NEAR);
    vec3 guess = throughHaze(0.6 * groundLight() * open, position, normalize(position), open);
    return mix(guess, texelFetch(radiance, pixel, 0).rgb, known);
}

// What a translucent face has around it.
struct Outlook {
    vec3 mirrored;
    float sun;
    float sky;
};

// The rays take turns in one loop, so that the code that follows them is there only once.
Outlook outlookOf(vec3 start, vec3 mirrored, vec3 landwards) {
    Outlook outlook = Outlook(behindCloud(mirrored, flatClouds(mirrored), vec3(0)), 1.0, 1.0);
    const int rays =
            ON(EFFECT_REFLECTIONS) ? 3 : ON(EFFECT_SKY_VISIBILITY) ? 2 : ON(EFFECT_SHADOWS) ? 1 : 0;
    for (int ray = 0; ray < rays; ray++) {
        bool wanted = ray == 0 ? ON(EFFECT_SHADOWS) : ray == 1 ? ON(EFFECT_SKY_VISIBILITY)
                : ON(EFFECT_REFLECTIONS);
        vec3 direction = ray == 0 ? frame.key : ray == 1 ? vec3(0, 1, 0) : landwards;
        Hit hit = trace(start, direction, HORIZON, wanted ? 200 : 0, ray < 2);
        if (hit.found) {
            outlook.sun *= float(ray != 0);
            outlook.sky *= float(ray != 1);
            if (ray == 2) {
                outlook.mirrored = mirroredLand(start + direction * hit.distance, outlook.sky);
            }
        }
    }
    return outlook;
}

// A ripple shifts what is seen through it, unless that would fetch something in front.
ivec2 refracted(ivec2 pixel, Surface surface, vec3 tilt, float metres) {
    float voxels = 0.6 * min(metres, 2.0) / METRES;
    vec2 shift = vec2(dot(tilt, frame.right), tilt.x + tilt.z) * voxels / pixelSizeOf(surface);
    ivec2 other = clamp(pixel + ivec2(round(shift)), ivec2(0), frame.size - 1);
    return depthAt(other) < surfaceAt(other, TRANSLUCENT).depth ? other : pixel;
}

vec3 shadeTranslucent(ivec2 pixel, Surface surface, vec3 view, float lit) {
    Material material = materialOf(surface);
    bool liquid = material.kind == KIND_LIQUID;
    vec3 position = positionAt(pixel, surface.depth);
    vec3 faceNormal = normalOf(surface);
    float roughness;
    vec3 normal = sheenNormal(material, position, view, faceNormal, roughness);
    float sink = abs(dot(view, faceNormal));
    // Rough water turns its nearer slopes to the eye, and so mirrors higher sky, and less of it.
    vec3 seen = normalize(normal - view * roughness * 0.6);
    vec3 mirrored = reflect(view, seen);
    vec3 landwards = reflect(view, normalize(mix(faceNormal, normal, 0.4)));
    if (liquid) {
        mirrored.y = abs(mirrored.y);
        float blur = ON(EFFECT_ANTI_ALIASING) ? 0.5 * roughness * (dither(pixel).x - 0.4) : 0.0;
        landwards = normalize(vec3(landwards.x, abs(landwards.y + blur), landwards.z));
    }
    vec3 start = position + faceNormal * (0.05 + 0.5 * pixelSizeOf(surface));
    Outlook outlook = outlookOf(start, mirrored, landwards);
    // The open sky above is a poor guide under a tree, so the lit air in front has a say.
    float open = max(outlook.sky, max(0.6 * outlook.sun, lit));
    vec4 lamps = frame.lightCount > 0u ? texelFetch(lamplight, pixel, 0) : vec4(0);
    vec3 light = skyLight(faceNormal) * open + lamps.rgb
            + daylight.keyLight * outlook.sun * saturate(dot(faceNormal, frame.key));

    vec3 body;
    if (liquid) {
        float metres = distance(positionAt(pixel, depthAt(pixel)), position) * METRES * sink;
        ivec2 through = refracted(pixel, surface, normal - faceNormal, metres);
        vec3 bed = positionAt(through, depthAt(through));
        metres = min(abs(dot(bed - position, faceNormal)) * METRES, 1e3);
        // Refraction steepens the ray, and the light has come down through the same depth.
        float path = (metres + SHALLOWEST) * (1.0 + inversesqrt(0.44 + 0.56 * sink * sink));
        vec3 behind =
                texelFetch(radiance, through, 0).rgb * mix(1.0, caustics(bed, metres), outlook.sun);
        body = behind * exp(-path * absorption(material))
                + deepColour(material, light) * (1.0 - exp(-0.25 * path));
    } else {
        vec3 behind = texelFetch(radiance, pixel, 0).rgb * mix(material.colour, vec3(1), 0.1);
        body = mix(behind, material.colour * light, 0.08 + 0.5 * square(material.roughness))
                + material.colour * material.emission;
    }
    float headOn = liquid ? 0.02 : 0.04;
    float fresnel = headOn + (1.0 - headOn) * pow(1.0 - saturate(-dot(view, seen)), 4.5);
    vec3 colour = mix(body, outlook.mirrored * (ON(EFFECT_REFLECTIONS) ? 1.0 : open), fresnel)
            + outlook.sun * daylight.keyLight * saturate(dot(normal, frame.key))
                    * glint(normal, view, frame.key, roughness)
            + lampHighlights(lamps);
    return mix(throughHaze(colour, position, view, lit), clearSky(view), edgeFade(position));
}

// From below, the sky shows in a window overhead, and beyond that the surface mirrors the deep.
vec3 fromBelow(Surface surface, vec3 position, vec3 view, vec3 above, vec3 deep) {
    float roughness = 0.0;
    vec3 normal = normalOf(surface);
    if (normal.y == 1.0) {
        normal = rippledNormal(position, length(position) * frame.pixelAngle, roughness);
        normal = normalize(normal * vec3(2.5, 1, 2.5));
    }
    float window = smoothstep(0.55, 0.75, dot(view, normal));
    return mix(deep * (1.2 + 3.0 * dot(normal.xz, frame.key.xz + 0.5)), above, window);
}

vec3 immersed(ivec2 pixel, Surface opaque, Surface front, vec3 view, vec3 colour, float lit) {
    Material liquid = materialAt(frame.liquid);
    vec3 lost = absorption(liquid);
    vec3 light = (daylight.meanSky + daylight.keyLight * saturate(frame.key.y) * lit)
            * exp(-0.5 * lost * frame.liquidMetres);
    vec3 deep = 1.8 * deepColour(liquid, light) * exp2(1.3 * view.y + 0.6 * dot(view, frame.key));
    bool surfaces = front.depth > opaque.depth && front.id == frame.liquid && !isObject(front);
    vec3 position = positionAt(pixel, surfaces ? front.depth : opaque.depth);
    if (surfaces) {
        colour = fromBelow(front, position, view, colour, deep);
    } else {
        float metres = clamp(frame.liquidMetres - position.y * METRES, 0.0, 1e3);
        colour *= exp(-0.7 * lost * metres) * caustics(position, metres);
    }
    float path = length(position) * METRES;
    return colour * exp(-0.6 * lost * path) + deep * (1.0 - exp(-0.11 * path));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) {
        return;
    }
    vec4 behind = texelFetch(radiance, pixel, 0);
    vec3 view = normalize(rayAt(pixel));
    Surface opaque = surfaceAt(pixel, OPAQUE);
    Surface front = surfaceAt(pixel, TRANSLUCENT);
    vec3 colour = behind.rgb;
    if (front.depth > opaque.depth && (front.id != frame.liquid || isObject(front))) {
        colour = shadeTranslucent(pixel, front, view, behind.a);
    }
    if (frame.liquid != 0u) {
        colour = immersed(pixel, opaque, front, view, colour, behind.a);
    } else {
        float metres = length(positionAt(pixel, max(front.depth, opaque.depth))) * METRES;
        colour += shafts(view, metres, behind.a);
    }
    colour = isFinite(vec4(colour, 0)) ? clamp(colour, 0.0, MAX_RADIANCE) : vec3(0);
    imageStore(composite, pixel, vec4(colour, 0));
}
