package org.ragnavoxel.terrain;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.terrain.internal.Memo;
import org.ragnavoxel.terrain.internal.Tree;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * A ready-made endless world of hills, cliffs, mountains, forests, beaches and caves, with a sea at
 * height 0. Among its materials are rock, soil, turf, sand, snow, water, bark and oak leaves. One
 * seed gives the same world on every machine. It never changes, and is safe to share between
 * threads.
 *
 * <p>Another source can build on it: reshape it with a {@link #builder}, let it generate first, and
 * paint over the result with a palette that {@linkplain Palette#with extends} its own.
 */
public final class ReferenceWorld implements Landscape {
    /** The materials, which are the same for every seed. */
    public static final Palette PALETTE = Materials.PALETTE;

    /** Over a wider region trees are not looked up: they are taken to stand anywhere on land. */
    private static final double WIDE_METRES = 150;

    /** A region with a longer edge nearly always meets a cave, so none is searched for. */
    private static final double SMALL_METRES = 12;

    /** What all regions with the same columns share. Those of a wide one have no list of trees. */
    private record Shaft(
            HeightBand ground, HeightBand surface, double caveFloor, List<Tree> trees) {}

    private final long seed;
    private final boolean reshaped;
    private final Relief relief;
    private final Woodland woodland;
    private final Ground ground;
    private final Caves caves;
    private final Forest forest;
    private final Memo<Region, Shaft> shafts = new Memo<>(1024, this::shaftUnder);
    private volatile @Nullable Vector3d spawn;

    /** Makes the world of a seed. */
    public ReferenceWorld(long seed) {
        this(builder(seed));
    }

    private ReferenceWorld(Builder builder) {
        seed = builder.seed;
        reshaped = builder.reshaped;
        var clearings = new Clearings(builder.clearings);
        relief = new Relief(seed, builder.landform);
        caves = new Caves(seed, relief, clearings);
        woodland = new Woodland(seed, clearings);
        forest = new Forest(relief, woodland, caves);
        ground = new Ground(seed, relief, woodland, caves);
    }

    /** Starts from the world of a seed, to make a changed one. */
    public static Builder builder(long seed) {
        return new Builder(seed);
    }

    /** Returns the height of the ground or the sea bed, as if it had no caves; all in metres. */
    @Override
    public double heightAt(double x, double z) {
        return relief.heightAt(x, z);
    }

    /**
     * Returns a height in metres that nothing at a place stands above: that of the ground, the sea,
     * or the tallest tree whose crown may reach there.
     */
    @Override
    public double topAt(double x, double z) {
        double top = Math.max(0, heightAt(x, z));
        for (Tree tree : forest.around(x, z, x, z)) {
            if (Vector2d.distance(x, z, tree.x(), tree.z()) <= tree.reach()) {
                top = Math.max(top, tree.top());
            }
        }
        return top;
    }

    /**
     * Returns the id of the top of the ground or the sea bed at a place in metres, or air at the
     * mouth of a cave.
     */
    public int coverAt(double x, double z) {
        int brickX = Units.terrainVoxelAt(x) >> Units.BRICK_LEVEL;
        int brickZ = Units.terrainVoxelAt(z) >> Units.BRICK_LEVEL;
        return surface(Region.cube(Units.BRICK_LEVEL, brickX & -8, 0, brickZ & -8, 8))
                .id(brickX, brickZ);
    }

    /**
     * Returns the heights that the top of the ground stays between, at a region's level and all
     * finer. Its Y is ignored.
     */
    public HeightBand groundBand(Region columns) {
        return shaftOf(columns).ground;
    }

    /** Works out the top of the ground in each column of a region, whose Y is ignored. */
    public Surface surface(Region columns) {
        return ground.surface(columns);
    }

    /**
     * Searches for an eye position on land near zero, with a view along -Z. The first call takes
     * some tenths of a second.
     */
    @Override
    public Vector3d spawn() {
        Vector3d known = spawn;
        if (known == null) {
            known =
                    new SpawnSearch(relief, woodland, forest, caves)
                            .find(at -> coverAt(at.x, at.z) == Materials.TURF);
            spawn = known;
        }
        return new Vector3d(known);
    }

    /**
     * Returns {@code ragnavoxel:reference}, with {@code -reshaped} added for a world that a builder
     * changed. A save cannot tell one such change from another, so a game that reshapes the world
     * wraps it in a source with an id and a version of its own.
     */
    @Override
    public String generatorId() {
        return reshaped ? "ragnavoxel:reference-reshaped" : "ragnavoxel:reference";
    }

    @Override
    public int generatorVersion() {
        return 1;
    }

    @Override
    public long seed() {
        return seed;
    }

    @Override
    public Palette palette() {
        return Materials.PALETTE;
    }

    @Override
    public void generate(VolumeBuilder out) {
        fill(out, null);
    }

    /**
     * Generates a region whose {@link #surface} the caller has, which saves working it out again.
     */
    public void generate(VolumeBuilder out, Surface surface) {
        surface.requireOf(caves, out.region());
        fill(out, surface);
    }

    @Override
    public HeightBand columnBand(Region columns) {
        Shaft shaft = shaftOf(columns);
        double top = Math.max(0, shaft.surface.maxMetres());
        for (Tree tree : shaft.trees) {
            top = Math.max(top, tree.top());
        }
        return new HeightBand(Math.min(shaft.surface.minMetres(), shaft.caveFloor), top);
    }

    @Override
    public int classify(Region region) {
        Shaft shaft = shaftOf(region);
        if (isOver(region, shaft)) {
            if (region.minY() < 0) {
                return region.maxY() <= 0 ? Materials.WATER : VoxelVolume.MIXED;
            }
            for (Tree tree : shaft.trees) {
                if (tree.touches(region)) {
                    return VoxelVolume.MIXED;
                }
            }
            return Palette.AIR;
        }
        return isUnderCover(region, shaft) && hasNoCave(region, shaft)
                ? Materials.ROCK
                : VoxelVolume.MIXED;
    }

    Forest forest() {
        return forest;
    }

    private void fill(VolumeBuilder out, @Nullable Surface known) {
        Region region = out.region();
        Shaft shaft = shaftOf(region);
        if (isUnderCover(region, shaft)) {
            out.fill(Materials.ROCK);
            caves.carve(out);
            return;
        }
        if (region.minY() < 0 && shaft.ground.minMetres() < region.cellMetres()) {
            out.fillBelow(0, Materials.WATER);
        }
        if (!isOver(region, shaft)) {
            (known == null ? surface(region) : known).lay(out);
            caves.carve(out);
        }
        if (region.maxY() > 0 && region.level() < Canopy.LEVEL) {
            for (Tree tree : isWide(region) ? forest.around(region) : shaft.trees) {
                if (tree.touches(region)) {
                    tree.stamp(out);
                }
            }
        }
    }

    private Shaft shaftOf(Region region) {
        return shafts.get(Surface.columnsOf(region));
    }

    private Shaft shaftUnder(Region columns) {
        boolean wide = isWide(columns);
        HeightBand land = relief.bounds(columns, wide ? 1 : 0);
        double caveFloor = caves.floor(columns, land);
        if (wide) {
            double trees = land.maxMetres() > 0 ? Tree.MAX_HEIGHT + 2 * Tree.FRINGE : 0;
            return new Shaft(land, land.widened(0, trees), caveFloor, List.of());
        }
        List<Tree> trees = forest.around(columns);
        trees.removeIf(tree -> !tree.isOver(columns));
        return new Shaft(land, land, caveFloor, trees);
    }

    private boolean hasNoCave(Region region, Shaft shaft) {
        if (region.maxY() * region.cellMetres() < shaft.caveFloor) {
            return true;
        }
        int edge = Math.max(region.sizeY(), Math.max(region.sizeX(), region.sizeZ()));
        return edge * region.cellMetres() <= SMALL_METRES
                && caves.isClearOf(
                        new Box(
                                        region.minX(),
                                        region.minY(),
                                        region.minZ(),
                                        region.maxX(),
                                        region.maxY(),
                                        region.maxZ())
                                .touched(Units.BLOCK_LEVEL - region.level()));
    }

    private static boolean isWide(Region region) {
        return region.level() >= Canopy.LEVEL
                || Math.max(region.sizeX(), region.sizeZ()) * region.cellMetres() > WIDE_METRES;
    }

    private static boolean isOver(Region region, Shaft shaft) {
        return region.minY() * region.cellMetres() > shaft.surface.maxMetres();
    }

    /**
     * A column's top may be rounded down by a cell, and its cover up by one; roots go deeper still.
     */
    private static boolean isUnderCover(Region region, Shaft shaft) {
        return (region.maxY() + 2.0 + Cover.CELLS) * region.cellMetres()
                < shaft.ground.minMetres() - Math.max(Cover.METRES, Tree.MAX_DEPTH);
    }

    /** Collects changes to a world. For one thread at a time. */
    public static final class Builder {
        private final long seed;
        private final List<Clearings.Circle> clearings = new ArrayList<>();
        private Landform landform = (_, _, usual) -> usual;
        private boolean reshaped;

        private Builder(long seed) {
            this.seed = seed;
        }

        /** Sets the large shapes of the land. Beaches, forests, snow and caves follow them. */
        public Builder landform(Landform value) {
            landform = Objects.requireNonNull(value, "landform");
            reshaped = true;
            return this;
        }

        /**
         * Keeps a circle free of trees and of the mouths of caves, to build on; all in metres. Each
         * clearing costs a little time wherever the world is generated near it, so use dozens and
         * not thousands.
         */
        public Builder clearing(double x, double z, double radiusMetres) {
            if (!(Double.isFinite(x + z + radiusMetres) && radiusMetres >= 0)) {
                throw new IllegalArgumentException(
                        "A clearing needs a finite centre and a finite radius of 0 or more, not (%s, %s) and %s"
                                .formatted(x, z, radiusMetres));
            }
            clearings.add(new Clearings.Circle(x, z, radiusMetres));
            reshaped = true;
            return this;
        }

        /** Returns the world. The builder stays usable and never changes the result. */
        public ReferenceWorld build() {
            return new ReferenceWorld(this);
        }
    }
}
