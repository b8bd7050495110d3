package org.ragnavoxel.voxel.internal.palette;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Strength;
import org.ragnavoxel.voxel.Strength.Breakage;
import org.ragnavoxel.voxel.Texture;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.bytes.Envelope;

/**
 * The bytes of what materials have besides the numbers and kinds of format 1: textures, each once,
 * friction, strength, and which are leafy or flow. docs/save-format.md has the layout.
 */
public final class AppearanceCodec {
    /** A filter is written as its place here, which must never change. */
    private static final List<Texture.Filter> FILTERS =
            List.of(Texture.Filter.SMOOTH, Texture.Filter.BLOCKY);

    /** A breakage is written as its place here, which must never change. */
    private static final List<Breakage> BREAKAGES =
            List.of(
                    Breakage.CHUNKS,
                    Breakage.SHATTERS,
                    Breakage.SPLINTERS,
                    Breakage.CRUMBLES,
                    Breakage.TEARS);

    private static final float USUAL_FRICTION = Material.of("plain", 0).friction();
    private static final int LEAFY = 1;
    private static final int TEXTURED = 2;
    private static final int FLOWING = 4;
    private static final int HAS_FRICTION = 8;
    private static final int HAS_STRENGTH = 16;
    private static final int FACES = 6;

    private AppearanceCodec() {}

    /** Returns no bytes if the numbers and kinds say it all. */
    public static byte[] encode(Palette palette) {
        if (palette.materials().stream().allMatch(AppearanceCodec::isPlain)) {
            return new byte[0];
        }
        Map<Texture, Integer> numbers = new LinkedHashMap<>();
        for (Material material : palette.materials()) {
            material.textures().forEach(texture -> numbers.putIfAbsent(texture, numbers.size()));
        }
        var out = new ByteWriter().unsigned(numbers.size());
        numbers.keySet().forEach(texture -> write(texture, out));
        for (Material material : palette.materials()) {
            boolean hasFriction = material.friction() != USUAL_FRICTION;
            out.unsigned(
                    (material.leafy() ? LEAFY : 0)
                            | (material.textures().isEmpty() ? 0 : TEXTURED)
                            | (material.flowing() ? FLOWING : 0)
                            | (hasFriction ? HAS_FRICTION : 0)
                            | (material.strength().isPresent() ? HAS_STRENGTH : 0));
            material.textures().stream().map(numbers::get).forEach(out::unsigned);
            if (hasFriction) {
                out.real(material.friction());
            }
            material.strength().ifPresent(strength -> write(strength, out));
        }
        return Envelope.APPEARANCE.seal(out);
    }

    /**
     * Returns the palette of materials that were made from their numbers and kinds alone.
     *
     * @throws IllegalArgumentException if the bytes are damaged
     */
    public static Palette decode(List<Material> plain, byte[] bytes) {
        if (bytes.length == 0) {
            return Palette.of(plain);
        }
        ByteReader in = Envelope.APPEARANCE.open(bytes);
        List<Texture> textures = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            textures.add(read(in));
        }
        List<Material> materials = new ArrayList<>();
        for (Material material : plain) {
            int flags = in.upTo(2 * HAS_STRENGTH - 1);
            Material.Builder whole = material.toBuilder(material.name());
            if ((flags & TEXTURED) != 0) {
                List<Texture> six = new ArrayList<>();
                for (int face = 0; face < FACES; face++) {
                    six.add(textures.get(in.upTo(textures.size() - 1)));
                }
                whole.textures(six);
            }
            if ((flags & HAS_FRICTION) != 0) {
                whole.friction((float) in.real());
            }
            if ((flags & HAS_STRENGTH) != 0) {
                whole.strength(readStrength(in));
            }
            whole.flowing((flags & FLOWING) != 0);
            materials.add(whole.leafy((flags & LEAFY) != 0).build());
        }
        in.requireEnd();
        return Palette.of(materials);
    }

    private static boolean isPlain(Material material) {
        return material.equals(
                Material.builder(material.name())
                        .colour(material.colour())
                        .colourVariation(material.colourVariation())
                        .roughness(material.roughness())
                        .metalness(material.metalness())
                        .emission(material.emission())
                        .density(material.density())
                        .kind(material.kind())
                        .build());
    }

    private static void write(Strength strength, ByteWriter out) {
        out.real(strength.tensilePascals()).real(strength.compressivePascals());
        out.real(strength.shearPascals()).real(strength.toughness());
        out.unsigned(BREAKAGES.indexOf(strength.breakage()));
    }

    private static Strength readStrength(ByteReader in) {
        return new Strength(
                (float) in.real(),
                (float) in.real(),
                (float) in.real(),
                (float) in.real(),
                BREAKAGES.get(in.upTo(BREAKAGES.size() - 1)));
    }

    private static void write(Texture texture, ByteWriter out) {
        byte[] pixels = new byte[3 * texture.width() * texture.height()];
        int at = 0;
        for (int y = 0; y < texture.height(); y++) {
            for (int x = 0; x < texture.width(); x++) {
                int rgb = texture.rgb(x, y);
                pixels[at++] = (byte) (rgb >> 16);
                pixels[at++] = (byte) (rgb >> 8);
                pixels[at++] = (byte) rgb;
            }
        }
        out.unsigned(texture.width()).unsigned(texture.height()).bytes(pixels);
        out.real(texture.widthMetres()).real(texture.heightMetres());
        out.unsigned(FILTERS.indexOf(texture.filter()));
    }

    private static Texture read(ByteReader in) {
        int width = in.upTo(Texture.MAX_PIXELS);
        int height = in.upTo(Texture.MAX_PIXELS);
        byte[] pixels = in.bytes();
        if (pixels.length != 3 * width * height) {
            throw ByteReader.damaged("a texture has more or fewer pixels than its size says");
        }
        return Texture.of(
                        width,
                        height,
                        (x, y) -> {
                            int at = 3 * (y * width + x);
                            return (pixels[at] << 16)
                                    | ((pixels[at + 1] & 255) << 8)
                                    | (pixels[at + 2] & 255);
                        })
                .withSizeMetres(in.real(), in.real())
                .withFilter(FILTERS.get(in.upTo(FILTERS.size() - 1)));
    }
}
