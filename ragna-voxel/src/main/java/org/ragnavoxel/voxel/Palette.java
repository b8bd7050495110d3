package org.ragnavoxel.voxel;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The materials of a world, by 16-bit voxel id. Id 0 is air, and the materials follow from 1 in the
 * order given. Two palettes are equal if they have equal materials in the same order. Immutable,
 * and safe to share between threads.
 */
public final class Palette {
    /** The id of empty space. */
    public static final int AIR = 0;

    /** The most materials that a palette holds. */
    public static final int MAX_MATERIALS = 65_535;

    /** The most pixels that its different textures have together: 64 of 1,024 by 1,024. */
    public static final int MAX_TEXTURE_PIXELS = 64 << 20;

    private final List<Material> materials;
    private final Map<String, Integer> idsByName = new HashMap<>();
    private final boolean[] opaque;
    private final int hash;

    private Palette(List<Material> materials) {
        if (materials.size() > MAX_MATERIALS) {
            throw new IllegalArgumentException(
                    "A palette holds at most 65,535 materials, not " + materials.size());
        }
        long pixels =
                materials.stream()
                        .flatMap(material -> material.textures().stream())
                        .distinct()
                        .mapToLong(texture -> (long) texture.width() * texture.height())
                        .sum();
        if (pixels > MAX_TEXTURE_PIXELS) {
            throw new IllegalArgumentException(
                    "The textures of a palette have at most 67,108,864 pixels, not " + pixels);
        }
        this.materials = materials;
        hash = materials.hashCode();
        opaque = new boolean[materials.size() + 1];
        for (int id = 1; id < opaque.length; id++) {
            Material material = materials.get(id - 1);
            if (idsByName.put(material.name(), id) != null) {
                throw new IllegalArgumentException("Two materials are named " + material.name());
            }
            opaque[id] = material.kind() == Material.Kind.OPAQUE;
        }
    }

    /** Returns a palette of materials with distinct names. */
    public static Palette of(Material... materials) {
        return of(List.of(materials));
    }

    /** Returns a palette of materials with distinct names. */
    public static Palette of(List<Material> materials) {
        return new Palette(List.copyOf(materials));
    }

    /** Returns a palette with more materials after these, which keep their ids. */
    public Palette with(Material... more) {
        return new Palette(Stream.concat(materials.stream(), Stream.of(more)).toList());
    }

    /** Returns the number of ids, air included. */
    public int size() {
        return opaque.length;
    }

    /** Returns the materials; the one at index {@code i} has the id {@code i + 1}. */
    public List<Material> materials() {
        return materials;
    }

    /** Returns the material of an id, and throws for air or an id that the palette lacks. */
    public Material material(int id) {
        if (requireId(id) == AIR) {
            throw new IllegalArgumentException("Id 0 is air, which has no material");
        }
        return materials.get(id - 1);
    }

    /** Returns the id of the material with this name, and throws if there is none. */
    public int idOf(String name) {
        Integer id = idsByName.get(name);
        if (id == null) {
            throw new IllegalArgumentException("The palette has no material named " + name);
        }
        return id;
    }

    /** Returns the id of a material, and throws if the palette has none that equals it. */
    public int idOf(Material material) {
        int id = idOf(material.name());
        if (!material(id).equals(material)) {
            throw new IllegalArgumentException(
                    "The palette's material named " + material.name() + " has other properties");
        }
        return id;
    }

    /** Returns whether voxels of this id hide what is behind them; air does not. */
    public boolean isOpaque(int id) {
        return opaque[requireId(id)];
    }

    /**
     * Returns 1 for air and each liquid that flows, between which an undo sees no difference, and 0
     * for the other ids.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag") // Javadoc allows the tag on a method.
    public int[] fluids() {
        return IntStream.range(0, size())
                .map(id -> id == AIR || material(id).flowing() ? 1 : 0)
                .toArray();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Palette palette
                && hash == palette.hash
                && materials.equals(palette.materials);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return "Palette[" + materials.size() + " materials]";
    }

    int requireId(int id) {
        if (id < 0 || id >= opaque.length) {
            throw new IllegalArgumentException(
                    "Voxel id %d is not in the palette, whose ids run from 0 to %d"
                            .formatted(id, opaque.length - 1));
        }
        return id;
    }
}
