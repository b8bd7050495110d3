package org.ragnavoxel.terrain;

import org.joml.Vector3d;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * A ready-made endless world of hills, cliffs, mountains, beaches and caves, with a sea at height
 * 0. Its materials are named rock, soil, turf, sand, snow and water. One seed gives the same world
 * on every machine. Immutable, and safe to share between threads.
 */
public final class ReferenceWorld implements TerrainSource {
    private final Relief relief;
    private final Ground ground;
    private final Caves caves;

    /** Makes the world of a seed. */
    public ReferenceWorld(long seed) {
        relief = new Relief(seed);
        ground = new Ground(seed, relief);
        caves = new Caves(seed, relief);
    }

    /** Returns the height of the ground or the sea bed, as if it had no caves; all in metres. */
    public double heightAt(double x, double z) {
        return relief.heightAt(x, z);
    }

    /** Returns an eye position on land near zero, with an open view along -Z. */
    public Vector3d spawn() {
        return SpawnSearch.find(relief, this::isMeadow);
    }

    @Override
    public Palette palette() {
        return Ground.PALETTE;
    }

    @Override
    public void generate(VolumeBuilder out) {
        Region region = out.region();
        HeightBand surface = relief.bounds(region);
        if (region.minY() < 0 && !isUnderCover(region, surface)) {
            out.fillBelow(0, Ground.WATER);
        }
        if (isOver(region, surface)) {
            return;
        }
        if (isUnderCover(region, surface)) {
            out.fill(Ground.ROCK);
        } else {
            ground.lay(out);
        }
        caves.carve(out);
    }

    @Override
    public HeightBand columnBand(Region columns) {
        HeightBand surface = relief.bounds(columns);
        return new HeightBand(
                Math.min(surface.minMetres(), caves.floor(columns)),
                Math.max(0, surface.maxMetres()));
    }

    @Override
    public int classify(Region region) {
        HeightBand surface = relief.bounds(region);
        if (isOver(region, surface)) {
            if (region.minY() >= 0) {
                return Palette.AIR;
            }
            return region.maxY() <= 0 ? Ground.WATER : VoxelVolume.MIXED;
        }
        if (isUnderCover(region, surface)
                && region.maxY() * region.cellMetres() < caves.floor(region)) {
            return Ground.ROCK;
        }
        return VoxelVolume.MIXED;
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
        return out.build().get(x, y - 2, z) == Ground.SOIL;
    }

    private static boolean isOver(Region region, HeightBand surface) {
        return region.minY() * region.cellMetres() > surface.maxMetres();
    }

    /** A column's top may be rounded down by a cell, and its cover up by one. */
    private static boolean isUnderCover(Region region, HeightBand surface) {
        return (region.maxY() + 2.0) * region.cellMetres()
                < surface.minMetres() - Ground.COVER_METRES;
    }
}
