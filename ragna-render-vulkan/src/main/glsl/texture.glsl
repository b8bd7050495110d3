// The tiling textures of materials, which MipChain.java lays out.

#include "material.glsl"

layout(buffer_reference, std430, buffer_reference_align = 8) readonly buffer MipChain {
    ivec2 size;
    uvec2 turns; // How much of a repeat a voxel is, in 2^32nds.
    uint blocky;
    uint starts[13];
    uint texels[];
};

vec3 texelOf(MipChain chain, uint index) {
    vec3 roots = vec3((uvec3(chain.texels[index]) >> uvec3(0, 10, 20)) & 1023u) / 1023.0;
    return roots * roots;
}

// `blend` is the share of a texel over which it turns into the next.
vec3 bilinear(MipChain chain, vec2 place, int level, vec2 blend) {
    ivec2 size = max(chain.size >> level, 1);
    vec2 inTexels = fract(place) * vec2(size) - 0.5;
    ivec2 low = ivec2(floor(inTexels));
    vec2 weight = clamp((inTexels - vec2(low) - 0.5) / blend + 0.5, 0.0, 1.0);
    uvec2 high = uvec2(mix(low + 1, ivec2(0), greaterThanEqual(low + 1, size)));
    low = mix(low, size - 1, lessThan(low, ivec2(0)));
    uvec2 rows = chain.starts[level] + uvec2(low.y, high.y) * uint(size.x);
    return mix(mix(texelOf(chain, rows.x + low.x), texelOf(chain, rows.x + high.x), weight.x),
            mix(texelOf(chain, rows.y + low.x), texelOf(chain, rows.y + high.x), weight.x),
            weight.y);
}

// Rightwards and downwards on a face, for one who looks at it from outside.
ivec2 onFace(ivec3 v, uint face) {
    int way = (face & 1u) == 0u ? 1 : -1;
    return face < 2u ? ivec2(-way * v.z, -v.y) : face < 4u ? ivec2(v.x, way * v.z)
            : ivec2(way * v.x, -v.y);
}

vec2 onFace(vec3 v, uint face) {
    float way = (face & 1u) == 0u ? 1.0 : -1.0;
    return face < 2u ? vec2(-way * v.z, -v.y) : face < 4u ? vec2(v.x, way * v.z)
            : vec2(way * v.x, -v.y);
}

// A material's colour at a point of a surface, filtered over the pixel that shows it.
vec3 colourAt(Material material, Surface surface, vec3 position) {
    if (material.textures == 0u) {
        return material.colour;
    }
    uvec4 addresses = materials[material.textures + (surface.face >> 1)];
    MipChain chain = MipChain((surface.face & 1u) == 0u ? addresses.xy : addresses.zw);
    vec3 inVoxel;
    ivec3 voxel = patternVoxelOf(surface, position, inVoxel);
    vec2 perVoxel = vec2(chain.turns) * exp2(-32.0);
    vec2 place = vec2(uvec2(onFace(voxel, surface.face)) * chain.turns) * exp2(-32.0)
            + onFace(inVoxel, surface.face) * perVoxel;

    // The pixel covers an ellipse, which is long where the face is seen at a grazing angle.
    vec3 view = normalize(position);
    view = isObject(surface) ? unrotate(instances[instanceOf(surface)].rotation, view) : view;
    vec2 along = normalize(onFace(view, surface.face) + 1e-6);
    float narrow = detailSizeOf(surface) / scaleOf(surface);
    vec2 major = along * perVoxel * narrow / max(abs(view[surface.face >> 1]), 0.01);
    vec2 minor = along.yx * perVoxel * narrow;
    vec2 size = vec2(chain.size);
    float taps = clamp(round(length(major * size) / length(minor * size)), 1.0, LOW ? 2.0 : 6.0);
    float level = clamp(log2(max(length(minor * size), length(major * size) / taps)), 0.0, 12.0);
    vec2 blend = chain.blocky == 0u ? vec2(1)
            : clamp((abs(major) / taps + abs(minor)) * size, 1e-3, 1.0);

    vec3 sum = vec3(0);
    for (float tap = 0.5; tap < taps; tap++) {
        for (float mip = floor(level); mip < level + 1.0; mip++) {
            sum += (1.0 - abs(level - mip))
                    * bilinear(chain, place + major * (tap / taps - 0.5), min(int(mip), 12), blend);
        }
    }
    return sum / taps;
}
