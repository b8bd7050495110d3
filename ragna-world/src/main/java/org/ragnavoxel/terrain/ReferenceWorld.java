package org.ragnavoxel.terrain;

import org.joml.Vector2d;
import org.joml.Vector3d;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * A ready-made endless world of hills, cliffs, mountains, forests, beaches and caves, with a sea at
 * height 0. Among its materials are rock, soil, turf, sand, snow, water, bark and oak leaves. One
 * seed gives the same world on every machine. It never changes, and is safe to share between
 * threads.
 */
public final class ReferenceWorld implements TerrainSource {
    /** Over a wider region trees are not looked up: they are taken to stand anywhere on land. */
    private static final double WIDE_METRES = 150;

    private final long seed;
    private final Relief relief;
    private final Ground ground;
    private final Caves caves;
    private final Forest forest;

    /** Makes the world of a seed. */
    public ReferenceWorld(long seed) {
        this.seed = seed;
        relief = new Relief(seed);
        caves = new Caves(seed, relief);
        var woodland = new Woodland(seed);
        forest = new Forest(relief, woodland, caves);
        ground = new Ground(seed, relief, woodland, caves);
    }

    /** Returns the height of the ground or the sea bed, as if it had no caves; all in metres. */
    public double heightAt(double x, double z) {
        return relief.heightAt(x, z);
    }

    /**
     * Returns a height in metres that nothing at a place stands above: that of the ground, the sea,
     * or the tallest tree whose crown may reach there.
     */
    public double topAt(double x, double z) {
        double top = Math.max(0, heightAt(x, z));
        for (Tree tree : forest.around(x, z, x, z)) {
            if (Vector2d.distance(x, z, tree.x(), tree.z()) <= tree.reach()) {
                top = Math.max(top, tree.top());
            }
        }
        return top;
    }

    /** Returns an eye position on land near zero, with an open view along -Z. */
    public Vector3d spawn() {
        return SpawnSearch.find(relief, forest, this::isMeadow);
    }

    @Override
    public String generatorId() {
        return "ragnavoxel:reference";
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
        Region region = out.region();
        HeightBand surface = surfaceOf(region);
        if (region.minY() < 0 && !isUnderCover(region, surface)) {
            out.fillBelow(0, Materials.WATER);
        }
        if (!isOver(region, surface.maxMetres())) {
            if (isUnderCover(region, surface)) {
                out.fill(Materials.ROCK);
            } else {
                ground.lay(out);
            }
            caves.carve(out);
        }
        if (region.maxY() > 0) {
            forest.plant(out);
        }
    }

    @Override
    public HeightBand columnBand(Region columns) {
        HeightBand surface = surfaceOf(columns);
        double top = Math.max(0, surface.maxMetres());
        if (!isWide(columns)) {
            for (Tree tree : forest.around(columns)) {
                top = tree.isOver(columns) ? Math.max(top, tree.top()) : top;
            }
        }
        return new HeightBand(Math.min(surface.minMetres(), caves.floor(columns)), top);
    }

    @Override
    public int classify(Region region) {
        HeightBand surface = surfaceOf(region);
        if (isOver(region, surface.maxMetres())) {
            if (region.minY() >= 0) {
                return holdsATree(region) ? VoxelVolume.MIXED : Palette.AIR;
            }
            return region.maxY() <= 0 ? Materials.WATER : VoxelVolume.MIXED;
        }
        if (isUnderCover(region, surface)
                && region.maxY() * region.cellMetres() < caves.floor(region)) {
            return Materials.ROCK;
        }
        return VoxelVolume.MIXED;
    }

    Forest forest() {
        return forest;
    }

    /** Returns the bounds of the ground, and for a wide region of its trees too. */
    private HeightBand surfaceOf(Region region) {
        if (!isWide(region)) {
            return relief.bounds(region, 0);
        }
        HeightBand land = relief.bounds(region, 1);
        return land.maxMetres() <= 0
                ? land
                : new HeightBand(
                        land.minMetres(), land.maxMetres() + Tree.MAX_HEIGHT + 2 * Tree.FRINGE);
    }

    private boolean holdsATree(Region region) {
        return !isWide(region)
                && forest.around(region).stream().anyMatch(tree -> tree.touches(region));
    }

    private static boolean isWide(Region region) {
        return region.level() >= Canopy.LEVEL
                || Math.max(region.sizeX(), region.sizeZ()) * region.cellMetres() > WIDE_METRES;
    }

    private boolean isMeadow(Vector3d ground) {
        int x = Units.voxelAt(ground.x) >> Units.BRICK_LEVEL;
        int y = Units.voxelAt(ground.y) >> Units.BRICK_LEVEL;
        int z = Units.voxelAt(ground.z) >> Units.BRICK_LEVEL;
        var out =
                new VolumeBuilder(
                        palette(),
                        Region.cube(Units.BRICK_LEVEL, x & -8, (y - 4) & -8, z & -8, 16));
        generate(out);
        return out.build().get(x, y - 2, z) == Materials.SOIL;
    }

    private static boolean isOver(Region region, double metres) {
        return region.minY() * region.cellMetres() > metres;
    }

    /** A column's top may be rounded down by a cell, and its cover up by one. */
    private static boolean isUnderCover(Region region, HeightBand surface) {
        return (region.maxY() + 2.0 + Ground.COVER_CELLS) * region.cellMetres()
                < surface.minMetres() - Ground.COVER_METRES;
    }
}
