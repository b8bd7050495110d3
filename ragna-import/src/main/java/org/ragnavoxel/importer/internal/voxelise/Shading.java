package org.ragnavoxel.importer.internal.voxelise;

import static org.lwjgl.assimp.Assimp.AI_MATKEY_COLOR_DIFFUSE;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_COLOR_EMISSIVE;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_EMISSIVE_INTENSITY;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_GLTF_ALPHACUTOFF;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_GLTF_ALPHAMODE;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_METALLIC_FACTOR;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_OPACITY;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_ROUGHNESS_FACTOR;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_TRANSMISSION_FACTOR;
import static org.lwjgl.assimp.Assimp._AI_MATKEY_MAPPINGMODE_U_BASE;
import static org.lwjgl.assimp.Assimp._AI_MATKEY_MAPPINGMODE_V_BASE;
import static org.lwjgl.assimp.Assimp._AI_MATKEY_TEXTURE_BASE;
import static org.lwjgl.assimp.Assimp._AI_MATKEY_UVTRANSFORM_BASE;
import static org.lwjgl.assimp.Assimp._AI_MATKEY_UVWSRC_BASE;
import static org.lwjgl.assimp.Assimp.aiTextureMapMode_Mirror;
import static org.lwjgl.assimp.Assimp.aiTextureMapMode_Wrap;
import static org.lwjgl.assimp.Assimp.aiTextureType_BASE_COLOR;
import static org.lwjgl.assimp.Assimp.aiTextureType_DIFFUSE;
import static org.lwjgl.assimp.Assimp.aiTextureType_EMISSIVE;
import static org.lwjgl.assimp.Assimp.aiTextureType_METALNESS;
import static org.lwjgl.assimp.Assimp.aiTextureType_OPACITY;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Matrix3x2f;
import org.joml.Matrix3x2fc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.importer.internal.scene.MaterialProperties;
import org.ragnavoxel.importer.internal.voxelise.Mipmaps.Wrap;
import org.ragnavoxel.voxel.internal.colour.Srgb;

/**
 * Gives the {@linkplain Looks look} of a point of a material. In glTF, colours are linear and
 * multiply each other. In the other formats they are sRGB, and a texture or the vertices' colours
 * take the place of the material's.
 */
final class Shading {
    /** In place of a vertex colour. */
    static final int NO_COLOUR = -1;

    private static final List<Integer> TEXTURE_TYPES =
            List.of(
                    aiTextureType_DIFFUSE,
                    aiTextureType_BASE_COLOR,
                    aiTextureType_EMISSIVE,
                    aiTextureType_METALNESS,
                    aiTextureType_OPACITY);

    private static final float LEAST_GLOW = 0.1f;
    private static final float LEAST_ALPHA = 0.1f;
    private static final float LEAST_OPAQUE = 0.9f;

    /** Which of a mesh's sets of coordinates the textures use, and what takes those to pixels. */
    final int uvSet;

    final Matrix3x2fc uvTransform;

    private final boolean gltf;
    private final Wrap wrapU;
    private final Wrap wrapV;
    private final @Nullable Mipmaps albedo;
    private final @Nullable Mipmaps glow;
    private final @Nullable Mipmaps metal;
    private final @Nullable Mipmaps mask;
    private final int colour;
    private final int glowColour;
    private final float glowStrength;
    private final float metalness;
    private final float opacity;
    private final float cutoff;
    private final boolean blended;
    private final boolean maskIsAlpha;
    private final int finish;

    Shading(MaterialProperties material, boolean gltf, Textures textures) throws IOException {
        this.gltf = gltf;
        int first =
                TEXTURE_TYPES.stream()
                        .filter(t -> !nameOf(material, t).isEmpty())
                        .findFirst()
                        .orElse(0);
        uvSet = material.integer(_AI_MATKEY_UVWSRC_BASE, first);
        uvTransform = transformOf(material, first);
        wrapU = wrapOf(material.integer(_AI_MATKEY_MAPPINGMODE_U_BASE, first));
        wrapV = wrapOf(material.integer(_AI_MATKEY_MAPPINGMODE_V_BASE, first));
        boolean coloured = first == aiTextureType_DIFFUSE || first == aiTextureType_BASE_COLOR;
        albedo = coloured ? textures.get(nameOf(material, first)) : null;
        colour = pack(material.colour(AI_MATKEY_COLOR_DIFFUSE, 0.6f), 1);

        float[] light = material.colour(AI_MATKEY_COLOR_EMISSIVE, 0);
        float brightest = Math.max(Math.max(light[0], light[1]), Math.max(light[2], 1));
        String glowName = nameOf(material, aiTextureType_EMISSIVE);
        boolean mapped = !gltf && !glowName.isEmpty();
        glowColour = mapped ? Looks.RGB : pack(light, 1 / brightest);
        glow = glowColour == 0 ? null : textures.get(glowName);
        boolean lacking = glow == null && !glowName.isEmpty();
        glowStrength = lacking ? 0 : brightest * material.number(AI_MATKEY_EMISSIVE_INTENSITY, 1);

        // Both factors are 1 where a glTF file says nothing, and such a model is seldom of metal.
        metal = gltf ? textures.get(nameOf(material, aiTextureType_METALNESS)) : null;
        float roughness = gltf ? material.number(AI_MATKEY_ROUGHNESS_FACTOR, 1) : 1;
        metalness =
                metal == null && roughness == 1 ? 0 : material.number(AI_MATKEY_METALLIC_FACTOR, 0);
        roughness *= metal == null ? 1 : ((metal.mean() >> 8) & 255) / 255f;

        // Some tools write an opacity of 0 for no transparency.
        String mode = material.text(AI_MATKEY_GLTF_ALPHAMODE, 0);
        float stated = material.number(AI_MATKEY_OPACITY, 1);
        opacity = stated > 0 || gltf ? stated : 1;
        blended = mode.equals("BLEND");
        boolean masked = blended || mode.equals("MASK");
        mask =
                gltf
                        ? (masked ? albedo : null)
                        : textures.get(nameOf(material, aiTextureType_OPACITY));
        boolean shared =
                nameOf(material, aiTextureType_OPACITY).equals(nameOf(material, first)) && coloured;
        maskIsAlpha = gltf || shared || (mask != null && mask.mean() >>> 24 < 255);
        cutoff = blended ? LEAST_ALPHA : material.number(AI_MATKEY_GLTF_ALPHACUTOFF, 0.5f);
        boolean clear =
                material.number(AI_MATKEY_TRANSMISSION_FACTOR, 0) > 0.5f
                        || (opacity < LEAST_OPAQUE && (blended || (!gltf && mask == null)));
        finish = Looks.roughness(roughness) | (clear ? Looks.TRANSLUCENT : 0);
    }

    static Stream<String> textureNames(MaterialProperties material) {
        return TEXTURE_TYPES.stream().map(t -> nameOf(material, t)).filter(name -> !name.isEmpty());
    }

    boolean isTextured() {
        return albedo != null || glow != null || metal != null || mask != null;
    }

    boolean hasHoles() {
        return mask != null;
    }

    boolean isHole(float u, float v, float share) {
        return alpha(u, v, share) < cutoff;
    }

    /** The share is how much of the textures the voxel covers. */
    int look(float u, float v, float share, int vertexColour) {
        int rgb = albedo == null ? vertexColour : sample(albedo, u, v, share) & Looks.RGB;
        if (rgb == NO_COLOUR) {
            rgb = colour;
        } else if (gltf) {
            rgb = times(times(rgb, colour), albedo == null ? NO_COLOUR : vertexColour);
        }
        if (glowColour != 0) {
            int light = glow == null ? glowColour : times(sample(glow, u, v, share), glowColour);
            float most = Math.max(Math.max(Srgb.red(light), Srgb.green(light)), Srgb.blue(light));
            if (most * glowStrength > LEAST_GLOW) {
                return light | Looks.roughness(1) | Looks.emission(glowStrength);
            }
        }
        float metallic = metalness * (metal == null ? 1 : Srgb.blue(sample(metal, u, v, share)));
        return rgb
                | finish
                | (metallic > 0.4f ? Looks.METAL : 0)
                | (blended && alpha(u, v, share) < LEAST_OPAQUE ? Looks.TRANSLUCENT : 0);
    }

    private float alpha(float u, float v, float share) {
        return mask == null
                ? 1
                : ((sample(mask, u, v, share) >> (maskIsAlpha ? 24 : 8)) & 255) / 255f;
    }

    private int sample(Mipmaps texture, float u, float v, float share) {
        return texture.sample(u, v, share, wrapU, wrapV);
    }

    private static int times(int rgb, int factor) {
        if ((factor & Looks.RGB) == Looks.RGB) {
            return rgb & Looks.RGB;
        }
        int product = 0;
        for (int channel = 0; channel < 3; channel++) {
            product =
                    (product << 8)
                            | Srgb.encode(Srgb.linear(rgb, channel) * Srgb.linear(factor, channel));
        }
        return product;
    }

    private int pack(float[] channels, float scale) {
        int rgb = 0;
        for (float channel : channels) {
            float value = scale * channel;
            rgb =
                    (rgb << 8)
                            | (gltf
                                    ? Srgb.encode(value)
                                    : Math.clamp(Math.round(255 * value), 0, 255));
        }
        return rgb;
    }

    private static String nameOf(MaterialProperties material, int type) {
        return material.text(_AI_MATKEY_TEXTURE_BASE, type);
    }

    private static Wrap wrapOf(int mode) {
        return switch (mode) {
            case aiTextureMapMode_Wrap -> Wrap.REPEAT;
            case aiTextureMapMode_Mirror -> Wrap.MIRROR;
            default -> Wrap.CLAMP;
        };
    }

    /** For glTF it undoes Assimp's change to V up and to a turn about the texture's centre. */
    private Matrix3x2f transformOf(MaterialProperties material, int type) {
        float x = material.number(_AI_MATKEY_UVTRANSFORM_BASE, type, 0, 0);
        float y = material.number(_AI_MATKEY_UVTRANSFORM_BASE, type, 1, 0);
        float wide = material.number(_AI_MATKEY_UVTRANSFORM_BASE, type, 2, 1);
        float high = material.number(_AI_MATKEY_UVTRANSFORM_BASE, type, 3, 1);
        var flip = new Matrix3x2f(1, 0, 0, -1, 0, 1);
        if (!gltf) {
            return flip.translate(x, y).scale(wide, high);
        }
        double turn = -material.number(_AI_MATKEY_UVTRANSFORM_BASE, type, 4, 0);
        float cos = (float) StrictMath.cos(turn);
        float sin = (float) StrictMath.sin(turn);
        return new Matrix3x2f(
                        cos * wide,
                        -sin * wide,
                        sin * high,
                        cos * high,
                        x - wide * (sin - cos + 1) / 2,
                        high * (sin + cos - 1) / 2 + 1 - high - y)
                .mul(flip);
    }
}
