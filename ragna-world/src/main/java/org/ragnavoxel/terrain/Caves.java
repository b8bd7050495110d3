package org.ragnavoxel.terrain;

import org.ragnavoxel.core.noise.Simplex;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.terrain.internal.Lattice;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.internal.fill.SampledFill;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/**
 * Hollows the top of the reference world's ground wherever 3D noise passes a threshold.
 *
 * <p>Chambers are sampled 4 m apart. That lattice is halved twice, and each time a finer noise is
 * added near the walls: alcoves at 2 m, and bumps at 1 m. All levels share these samples, so their
 * walls agree.
 */
final class Caves {
    /** No cave lies deeper than this under the ground around it. */
    private static final double DEPTH_METRES = 36;

    private static final int CHAMBER_LEVEL = 8;
    private static final int ALCOVE_LEVEL = 7;
    private static final int CHAMBER_METRES = 4;

    private static final double WAVELENGTH = 24;
    private static final float THRESHOLD = 0.4f;
    private static final float ALCOVES = 0.15f;
    private static final float BUMPS = 0.05f;

    // Outside these depths the threshold rises, by so much for each metre.
    private static final float ROOF_METRES = 3;
    private static final float FLOOR_METRES = 28.5f;
    private static final float CLOSING = 0.11f;

    /** No cave reaches higher than this over the ground. */
    private static final double MOUTH_METRES = 4;

    /** The work is cut into squares of so many of the finest cubes. */
    private static final int TILE_CUBES = 32;

    private final Relief relief;
    private final Clearings clearings;
    private final Simplex chambers;
    private final Simplex alcoves;
    private final Simplex bumps;

    Caves(long seed, Relief relief, Clearings clearings) {
        this.relief = relief;
        this.clearings = clearings;
        chambers = new Simplex(Hash.mix(seed) - 2);
        alcoves = new Simplex(Hash.mix(seed) - 3);
        bumps = new Simplex(Hash.mix(seed) - 4);
    }

    /** Returns a height that no cave under a region goes below, given the bounds of its ground. */
    double floor(Region region, HeightBand surface) {
        double ground =
                region.level() < CHAMBER_LEVEL
                        ? relief.heights(Lattice.around(region, CHAMBER_LEVEL, 0)).min()
                        : surface.minMetres();
        return ground - DEPTH_METRES;
    }

    /** Returns whether a cave may come near the surface at a place on the ground. */
    boolean mayOpenAt(double x, double y, double z) {
        float value = noise(x, y - 2, z);
        return value > THRESHOLD - 0.06f
                || (value > THRESHOLD - 0.4f && noise(x, y - 4.5, z) > THRESHOLD + 0.12f);
    }

    /**
     * Returns whether a cave opens, or nearly, in a square with a centre and half an edge in
     * metres.
     */
    boolean openNear(double x, double z, int reach) {
        for (int k = (int) z - reach; k <= (int) z + reach; k += 2) {
            for (int i = (int) x - reach; i <= (int) x + reach; i += 2) {
                if (!isClearOf(
                        Box.cube(
                                i,
                                (int) Math.floor(relief.heightAt(i + 1.0, k + 1.0)) - 1,
                                k,
                                2))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Returns whether no cave touches a box of blocks. */
    boolean isClearOf(Box blocks) {
        Box cubes = blocks.touched(CHAMBER_LEVEL - Units.BLOCK_LEVEL);
        Lattice ground = groundAround(cubes);
        Rock rock = chambersIn(cubes, ground);
        if (rock.isAllAbove(ALCOVES)) {
            return true;
        }
        rock = withBumps(withAlcoves(rock, ground));
        for (int y = blocks.minY(); y <= blocks.maxY(); y++) {
            for (int z = blocks.minZ(); z <= blocks.maxZ(); z++) {
                for (int x = blocks.minX(); x <= blocks.maxX(); x++) {
                    if (rock.values[rock.row(y, z) + x - rock.cubes.minX()] <= 0) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /** A cell of 4 m or more is too large to lie wholly inside a cave, so those are left alone. */
    void carve(VolumeBuilder out) {
        Region region = out.region();
        if (region.level() > ALCOVE_LEVEL) {
            return;
        }
        GridBuilder grid = out.grid();
        Box cubes = grid.bricks().scaled(8).touched(CHAMBER_LEVEL - region.level());
        Lattice ground = groundAround(cubes);
        int tile = TILE_CUBES >> (CHAMBER_LEVEL - Math.max(region.level(), Units.BLOCK_LEVEL));
        for (int z = cubes.minZ(); z < cubes.maxZ(); z += tile) {
            for (int x = cubes.minX(); x < cubes.maxX(); x += tile) {
                Box shaft = new Box(x, cubes.minY(), z, x + tile, cubes.maxY(), z + tile);
                Box zone = zoneOf(shaft.intersect(cubes), ground);
                if (!zone.isEmpty()) {
                    carve(grid, region.level(), chambersIn(zone, ground), ground);
                }
            }
        }
    }

    private void carve(GridBuilder grid, int level, Rock chambers, Lattice ground) {
        if (!chambers.isAllAbove(ALCOVES)) {
            Rock rock = withAlcoves(chambers, ground);
            if (level < ALCOVE_LEVEL) {
                rock = withBumps(rock);
            } else {
                // A cell stays rock if any bump might reach into it.
                rock.add(BUMPS);
            }
            SampledFill.carve(grid, rock.values, rock.cubes, rock.level - level);
        }
    }

    private Lattice groundAround(Box cubes) {
        return relief.heights(
                new Lattice(
                        CHAMBER_LEVEL,
                        cubes.minX() - 1,
                        cubes.minZ() - 1,
                        cubes.maxX() + 1,
                        cubes.maxZ() + 1));
    }

    /** Cuts a box of cubes down to the heights at which it may hold caves. */
    private static Box zoneOf(Box cubes, Lattice ground) {
        HeightBand heights = range(ground, cubes.minX(), cubes.minZ(), cubes.maxX(), cubes.maxZ());
        int minY = (int) Math.floor((heights.minMetres() - DEPTH_METRES) / CHAMBER_METRES);
        int maxY = (int) Math.ceil((heights.maxMetres() + MOUTH_METRES) / CHAMBER_METRES);
        return new Box(cubes.minX(), minY, cubes.minZ(), cubes.maxX(), maxY, cubes.maxZ())
                .intersect(cubes);
    }

    private Rock chambersIn(Box cubes, Lattice ground) {
        var rock = new Rock(CHAMBER_LEVEL, cubes);
        NoiseBatch batch = NoiseBatch.ofThread();
        int gathered = 0;
        for (int z = cubes.minZ(); z <= cubes.maxZ(); z++) {
            for (int x = cubes.minX(); x <= cubes.maxX(); x++) {
                double metresX = (double) x * CHAMBER_METRES;
                double metresZ = (double) z * CHAMBER_METRES;
                float height = ground.point(x, z);
                float roof = ROOF_METRES + clearings.roofMetres(metresX, metresZ);
                for (int y = cubes.minY(); y <= cubes.maxY(); y++) {
                    float depth = height - y * CHAMBER_METRES;
                    float closed =
                            depth < roof
                                    ? roof - depth
                                    : depth > FLOOR_METRES ? depth - FLOOR_METRES : 0;
                    float limit = THRESHOLD + CLOSING * closed;
                    int at = rock.row(y, z) + x - cubes.minX();
                    rock.values[at] = limit;
                    if (limit > 1 + ALCOVES) {
                        continue;
                    }
                    batch.xs[gathered] = metresX * (1 / WAVELENGTH);
                    batch.ys[gathered] = y * CHAMBER_METRES * (1 / WAVELENGTH);
                    batch.zs[gathered] = metresZ * (1 / WAVELENGTH);
                    batch.targets[gathered++] = at;
                    if (gathered == NoiseBatch.SIZE) {
                        rock.subtract(chambers, batch, gathered);
                        gathered = 0;
                    }
                }
            }
        }
        rock.subtract(chambers, batch, gathered);
        return rock;
    }

    private Rock withAlcoves(Rock chambers, Lattice ground) {
        Rock rock = chambers.halved();
        rock.roughen(alcoves, 7, ALCOVES, 0.25f);
        if (rock.cubes.minY() <= 0) {
            keepOutTheSea(rock, ground);
        }
        return rock;
    }

    private Rock withBumps(Rock alcoves) {
        Rock rock = alcoves.halved();
        rock.roughen(bumps, 3, BUMPS, 0.09f);
        return rock;
    }

    /** At and below sea level a cave keeps 4 m from the surface, so that none opens to water. */
    private static void keepOutTheSea(Rock rock, Lattice ground) {
        Box cubes = rock.cubes;
        Box around = cubes.touched(1);
        if (range(
                                ground,
                                around.minX() - 1,
                                around.minZ() - 1,
                                around.maxX() + 1,
                                around.maxZ() + 1)
                        .minMetres()
                > 4) {
            return;
        }
        for (int z = cubes.minZ(); z <= cubes.maxZ(); z++) {
            for (int x = cubes.minX(); x <= cubes.maxX(); x++) {
                double lowest =
                        range(ground, (x - 1) >> 1, (z - 1) >> 1, (x + 2) >> 1, (z + 2) >> 1)
                                .minMetres();
                int from = Math.max(cubes.minY(), (int) Math.ceil(lowest / 2) - 2);
                for (int y = from; y <= Math.min(0, cubes.maxY()); y++) {
                    int at = rock.row(y, z) + x - cubes.minX();
                    rock.values[at] = Math.max(rock.values[at], ALCOVES);
                }
            }
        }
    }

    /** Returns the lowest and highest ground from one point to another, both included. */
    private static HeightBand range(Lattice ground, int fromX, int fromZ, int toX, int toZ) {
        float min = ground.point(fromX, fromZ);
        float max = min;
        for (int z = fromZ; z <= toZ; z++) {
            for (int x = fromX; x <= toX; x++) {
                float height = ground.point(x, z);
                min = height < min ? height : min;
                max = height > max ? height : max;
            }
        }
        return new HeightBand(min, max);
    }

    private float noise(double x, double y, double z) {
        return chambers.at(x * (1 / WAVELENGTH), y * (1 / WAVELENGTH), z * (1 / WAVELENGTH));
    }
}
