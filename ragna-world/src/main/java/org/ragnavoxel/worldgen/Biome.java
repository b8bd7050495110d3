package org.ragnavoxel.worldgen;

import static org.ragnavoxel.voxel.internal.checks.Checks.within;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Material;

/**
 * One kind of land in a {@link ProceduralWorld}: its relief, what its ground is made of, and what
 * stands on it. Each method returns a changed copy. Immutable, and safe to share between threads.
 */
public final class Biome {
    record Layer(Material material, double metres) {
        Layer {
            Objects.requireNonNull(material, "material");
            within(
                    "A layer's thickness in metres",
                    Checks.positive("A layer's thickness", metres),
                    0,
                    200);
        }
    }

    record Cover(Layer layer, TerrainField mask) {}

    record Scattered(Prop prop, double spacing, TerrainField chance) {}

    private static final int MAX_LAYERS = 32;

    private final String name;
    final TerrainField relief;
    final List<Layer> layers;
    final List<Cover> covers;
    final List<Scattered> scatters;
    final @Nullable Grass grass;

    private Biome(
            String name,
            TerrainField relief,
            List<Layer> layers,
            List<Cover> covers,
            List<Scattered> scatters,
            @Nullable Grass grass) {
        this.name = name;
        this.relief = relief;
        this.layers = layers;
        this.covers = covers;
        this.scatters = scatters;
        this.grass = grass;
    }

    /** Returns a biome with nothing of its own: it has the world's height and layers. */
    public static Biome named(String name) {
        return new Biome(
                Objects.requireNonNull(name, "name"),
                TerrainField.constant(0),
                List.of(),
                List.of(),
                List.of(),
                null);
    }

    /** Returns the name, by which a game can tell where a player is. */
    public String name() {
        return name;
    }

    /**
     * Sets what it adds to the world's height, such as dunes or peaks. That fades with its mask.
     */
    public Biome relief(TerrainField metres) {
        return new Biome(
                name, metres.requireFlat("A biome's relief"), layers, covers, scatters, grass);
    }

    /** Adds a layer of up to 200 m under those so far. The world's rock lies under the last. */
    public Biome layer(Material material, double thicknessMetres) {
        if (layers.size() == MAX_LAYERS) {
            throw new IllegalArgumentException("The ground has at most 32 layers");
        }
        return new Biome(
                name,
                relief,
                and(layers, new Layer(material, thicknessMetres)),
                covers,
                scatters,
                grass);
    }

    /**
     * Lays one material on the rock, in place of the layers, wherever a mask is above a half. The
     * mask may use {@link TerrainField#y} and {@link TerrainField#slope}. Later covers win.
     */
    public Biome cover(Material material, double thicknessMetres, TerrainField mask) {
        var cover =
                new Cover(
                        new Layer(material, thicknessMetres), Objects.requireNonNull(mask, "mask"));
        return new Biome(name, relief, layers, and(covers, cover), scatters, grass);
    }

    /** Scatters a prop, one in each square of a grid, wherever the ground suits it. */
    public Biome scatter(Prop prop, double spacingMetres) {
        return scatter(prop, spacingMetres, TerrainField.constant(1));
    }

    /**
     * Scatters a prop over some of the squares of a grid. It keeps off the mouths of caves, and
     * gives way to what is placed by hand or scattered further apart.
     *
     * @param chance the share of squares that hold one. It may use {@link TerrainField#y} and
     *     {@link TerrainField#slope}.
     */
    public Biome scatter(Prop prop, double spacingMetres, TerrainField chance) {
        double least =
                Math.max(0.25, Math.ceil(Math.max(prop.size.largestCell(), prop.size.reach())) / 8);
        within("The spacing of this prop in metres", spacingMetres, least, 100_000);
        var scattered =
                new Scattered(prop, spacingMetres, Objects.requireNonNull(chance, "chance"));
        return new Biome(name, relief, layers, covers, and(scatters, scattered), grass);
    }

    /** Grows grass on its layers, but not on covers or under water. */
    public Biome grass(Grass plants) {
        return new Biome(
                name, relief, layers, covers, scatters, Objects.requireNonNull(plants, "plants"));
    }

    @Override
    public String toString() {
        return "Biome[" + name + "]";
    }

    Stream<Material> materials() {
        return Stream.of(
                        layers.stream().map(Layer::material),
                        covers.stream().map(cover -> cover.layer.material),
                        scatters.stream().flatMap(each -> each.prop.materials.stream()),
                        Stream.ofNullable(grass).flatMap(plants -> plants.materials().stream()))
                .flatMap(part -> part);
    }

    private static <T> List<T> and(List<T> list, T more) {
        return Stream.concat(list.stream(), Stream.of(more)).toList();
    }
}
