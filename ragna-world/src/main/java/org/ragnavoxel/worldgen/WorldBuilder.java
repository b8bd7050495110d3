package org.ragnavoxel.worldgen;

import static org.ragnavoxel.voxel.internal.checks.Checks.within;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;

/**
 * Collects the description of a {@link ProceduralWorld}. It needs a {@link #height} or a {@link
 * #solid}, and all else is optional. Calls of different methods may come in any order. Lengths are
 * in metres. For one thread at a time.
 */
public final class WorldBuilder {
    record Zone(Biome biome, TerrainField mask) {}

    record Solid(TerrainField density, Material body, Biome.Layer top) {}

    /** No cell larger than {@code largestCell} lies well inside it, so those are not carved. */
    record Hollow(TerrainField density, double depth, double largestCell) {}

    record Landmark(Prop prop, double x, double z) {}

    private static final int MAX_BIOMES = 32;

    final long seed;
    final List<Zone> zones = new ArrayList<>();
    final List<Solid> solids = new ArrayList<>();
    final List<Hollow> caves = new ArrayList<>();
    final List<Rivers> rivers = new ArrayList<>();
    final List<Landmark> landmarks = new ArrayList<>();

    /** What the whole world has. */
    Biome everywhere = Biome.named("land");

    @Nullable TerrainField height;
    double sea = Double.NEGATIVE_INFINITY;
    double spawnX;
    double spawnZ;
    String id = "ragnavoxel:procedural";
    int version = 1;

    private final List<Material> extras = new ArrayList<>();
    private @Nullable Material rock;
    private @Nullable Material water;

    WorldBuilder(long seed) {
        this.seed = seed;
    }

    /** Sets the height of the ground, to which biomes add. It is cut off 8 km from zero. */
    public WorldBuilder height(TerrainField metres) {
        height = metres.requireFlat("A world's height");
        return this;
    }

    /** Sets what lies under all layers. At first it is the reference world's grey rock. */
    public WorldBuilder rock(Material material) {
        rock = Objects.requireNonNull(material, "material");
        return this;
    }

    /**
     * Adds a {@linkplain Biome#layer layer} to the ground, outside the biomes that have their own.
     */
    public WorldBuilder layer(Material material, double thicknessMetres) {
        everywhere = everywhere.layer(material, thicknessMetres);
        return this;
    }

    /**
     * Adds a {@linkplain Biome#cover cover} all over the world, which wins over the biomes' own.
     */
    public WorldBuilder cover(Material material, double thicknessMetres, TerrainField mask) {
        everywhere = everywhere.cover(material, thicknessMetres, mask);
        return this;
    }

    /** Grows {@linkplain Biome#grass grass} on the world's own layers. */
    public WorldBuilder grass(Grass plants) {
        everywhere = everywhere.grass(plants);
        return this;
    }

    /** {@linkplain Biome#scatter(Prop, double) Scatters} a prop all over the world. */
    public WorldBuilder scatter(Prop prop, double spacingMetres) {
        everywhere = everywhere.scatter(prop, spacingMetres);
        return this;
    }

    /**
     * {@linkplain Biome#scatter(Prop, double, TerrainField) Scatters} a prop by a chance, all over
     * the world.
     */
    public WorldBuilder scatter(Prop prop, double spacingMetres, TerrainField chance) {
        everywhere = everywhere.scatter(prop, spacingMetres, chance);
        return this;
    }

    /**
     * Stands one prop on the ground at a place, whatever it is like there. Scatters keep clear of
     * it.
     */
    public WorldBuilder place(Prop prop, double x, double z) {
        landmarks.add(
                new Landmark(
                        Objects.requireNonNull(prop, "prop"), Checks.place(x), Checks.place(z)));
        return this;
    }

    /** Adds a biome that lies wherever no later one does. */
    public WorldBuilder biome(Biome biome) {
        return biome(biome, TerrainField.constant(1));
    }

    /**
     * Adds a biome over those so far, up to 32. Its relief fades in as a mask goes from 0 to 1, and
     * its ground and props take over about half way, along a ragged line.
     */
    public WorldBuilder biome(Biome biome, TerrainField mask) {
        if (zones.size() == MAX_BIOMES) {
            throw new IllegalArgumentException("A world has at most 32 biomes");
        }
        zones.add(
                new Zone(
                        Objects.requireNonNull(biome, "biome"),
                        mask.requireFlat("A biome's mask")));
        return this;
    }

    /** Fills all that is open below a level with water. Caves stay dry. */
    public WorldBuilder sea(double levelMetres) {
        sea =
                within(
                        "The level of the sea in metres",
                        levelMetres,
                        -HeightLayer.LIMIT_METRES,
                        HeightLayer.LIMIT_METRES);
        return this;
    }

    /** Sets the level of the sea, and what it and the rivers are made of. */
    public WorldBuilder sea(double levelMetres, Material material) {
        water = Objects.requireNonNull(material, "material");
        return sea(levelMetres);
    }

    /** Cuts rivers into the ground and its biomes. If the world has no sea, it gets one at 0. */
    public WorldBuilder rivers(Rivers network) {
        rivers.add(Objects.requireNonNull(network, "network"));
        return this;
    }

    /** Adds winding tunnels about 7 m wide to the top 40 m of the ground. */
    public WorldBuilder caves() {
        caves.add(new Hollow(TerrainField.tunnels(Hash.mix(seed) - 1, 60, 3.5), 40, 2));
        return this;
    }

    /**
     * Hollows the ground wherever a density is positive, down to a depth of up to 1 km. Caves open
     * where they meet dry ground, and keep 4 m of rock between them and the bed of the sea.
     */
    public WorldBuilder caves(TerrainField density, double depthMetres) {
        caves.add(
                new Hollow(
                        density.requireNoSlope("A density"),
                        within("The depth of caves in metres", depthMetres, 1, 1000),
                        depthMetres / 3));
        return this;
    }

    /**
     * Fills wherever a density is positive, for overhangs, arches and floating islands. It must end
     * below 8 km. Props stand on top of it.
     */
    public WorldBuilder solid(TerrainField density, Material material) {
        return solid(density, material, material, 1);
    }

    /** Adds a solid whose upper faces have a layer of another material, up to 10 m thick. */
    public WorldBuilder solid(TerrainField density, Material body, Material top, double topMetres) {
        within("The thickness of a solid's top in metres", topMetres, 0, 10);
        solids.add(
                new Solid(
                        density.requireNoSlope("A density"),
                        Objects.requireNonNull(body, "body"),
                        new Biome.Layer(top, topMetres)));
        return this;
    }

    /**
     * Puts materials first in the palette, in this order, whether the terrain uses them or not. Use
     * it for what players build with.
     */
    public WorldBuilder materials(List<Material> materials) {
        extras.addAll(List.copyOf(materials));
        return this;
    }

    /** Sets the place near which {@link ProceduralWorld#spawn} searches; at first the origin. */
    public WorldBuilder spawnNear(double x, double z) {
        spawnX = Checks.place(x);
        spawnZ = Checks.place(z);
        return this;
    }

    /** Sets the name that saves know the world by. */
    public WorldBuilder id(String name) {
        id = Objects.requireNonNull(name, "name");
        return this;
    }

    /**
     * Sets the version that saves know the world by; 1 by default. A save notices a change to the
     * description by itself, so raise it only for one inside a function, a prop's maker or a model.
     */
    public WorldBuilder version(int number) {
        version = number;
        return this;
    }

    /** Returns the world. The builder stays usable and never changes the result. */
    public ProceduralWorld build() {
        return new ProceduralWorld(new WorldAssembly(this));
    }

    boolean hasWater() {
        return sea > Double.NEGATIVE_INFINITY || !rivers.isEmpty();
    }

    /** Returns negative infinity if there is no water. */
    double waterLevel() {
        return hasWater() && Double.isInfinite(sea) ? 0 : sea;
    }

    Material rockMaterial() {
        return rock == null ? usual("rock") : rock;
    }

    Material waterMaterial() {
        return water == null ? usual("water") : water;
    }

    /** Returns every material that the description uses, each once. */
    Palette palette() {
        Map<String, Material> byName = new LinkedHashMap<>();
        Stream.of(
                        extras.stream(),
                        Stream.of(rockMaterial()),
                        Stream.of(waterMaterial()).filter(_ -> hasWater()),
                        used())
                .flatMap(part -> part)
                .forEach(
                        material -> {
                            if (!byName.computeIfAbsent(material.name(), _ -> material)
                                    .equals(material)) {
                                throw new IllegalArgumentException(
                                        "The world has two different materials named %s; rename one, or use one in both places"
                                                .formatted(material.name()));
                            }
                        });
        return Palette.of(List.copyOf(byName.values()));
    }

    private Stream<Material> used() {
        return Stream.of(
                        everywhere.materials(),
                        zones.stream().flatMap(zone -> zone.biome.materials()),
                        solids.stream()
                                .flatMap(solid -> Stream.of(solid.body, solid.top.material())),
                        landmarks.stream().flatMap(each -> each.prop.materials.stream()))
                .flatMap(part -> part);
    }

    /** Returns the game's own material of a name, or else the reference world's. */
    private Material usual(String name) {
        return Stream.of(extras.stream(), used(), ReferenceWorld.PALETTE.materials().stream())
                .flatMap(part -> part)
                .filter(material -> material.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
