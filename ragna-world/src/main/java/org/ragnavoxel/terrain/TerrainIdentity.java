package org.ragnavoxel.terrain;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.Generator;
import org.ragnavoxel.voxel.chunks.TerrainFingerprint;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/**
 * Describes a terrain source to a store, so that a save recognises its terrain by what the source
 * generates. Saves hold the samples, so the places and the hash must never change. Any thread may
 * call it.
 */
public final class TerrainIdentity {
    /** The X and Z in metres of the sampled columns, from the origin to some kilometres out. */
    private static final int[][] PLACES = {
        {1, 2},
        {-7, 5},
        {11, -13},
        {-19, -23},
        {37, 29},
        {-53, 47},
        {71, -83},
        {-113, -101},
        {173, 149},
        {-263, 229},
        {389, -347},
        {-587, -521},
        {877, 797},
        {-1321, 1181},
        {1979, -1777},
        {-2969, -2663}
    };

    private static final int METRE_LEVEL = Units.BLOCK_LEVEL;
    private static final int FINE_LEVEL = 2;
    private static final int BRICK = 8;
    private static final int SLAB_METRES = 64;
    private static final int DEPTH_METRES = 16;

    private TerrainIdentity() {}

    /**
     * Returns the world to {@linkplain ChunkStore#bind bind} a store to. For a store that outlives
     * the process, it generates 16 small columns on this thread. A source that throws there gets no
     * fingerprint, and its failure is left for streaming to report.
     */
    public static WorldMeta of(TerrainSource source, ChunkStore store) {
        return store.isDurable() ? of(source) : unsampled(source);
    }

    /** Returns a source's world with a fingerprint, as for a store that outlives the process. */
    public static WorldMeta of(TerrainSource source) {
        WorldMeta world = unsampled(source);
        try {
            List<Integer> samples = new ArrayList<>();
            for (int[] place : PLACES) {
                samples.add(sample(source, place[0], place[1]) ^ source.descriptionHash());
            }
            boolean named = !source.generatorId().equals(source.getClass().getName());
            return world.withFingerprint(new TerrainFingerprint(samples, named));
        } catch (RuntimeException e) {
            System.getLogger(TerrainIdentity.class.getName())
                    .log(System.Logger.Level.DEBUG, "The terrain could not be sampled", e);
            return world;
        }
    }

    private static WorldMeta unsampled(TerrainSource source) {
        return WorldMeta.of(source.palette())
                .withGenerator(
                        new Generator(
                                source.generatorId(), source.generatorVersion(), source.seed()));
    }

    /**
     * Hashes the height of the highest opaque metre of a column, the materials below it, and finer
     * cells around it. The band only says where to search, so a game may tighten it.
     */
    private static int sample(TerrainSource source, int x, int z) {
        Palette palette = source.palette();
        HeightBand band = source.columnBand(column(METRE_LEVEL, x, 0, 1, z));
        int lowest = (int) Math.floor(band.minMetres()) - 1;
        for (int top = (int) Math.ceil(band.maxMetres()) + 1; top > lowest; top -= SLAB_METRES) {
            int bottom = Math.max(lowest, top - SLAB_METRES);
            int[] ids = ids(source, METRE_LEVEL, x, bottom - DEPTH_METRES, top, z);
            for (int y = top - 1; y >= bottom; y--) {
                int at = y - bottom + DEPTH_METRES;
                if (palette.isOpaque(ids[at])) {
                    int level = Math.max(FINE_LEVEL, source.finestLevel());
                    int cells = 1 << (METRE_LEVEL - level);
                    int[] fine =
                            ids(
                                    source,
                                    level,
                                    x * cells,
                                    (y - 1) * cells,
                                    (y + 2) * cells,
                                    z * cells);
                    int coarse = hash(y, palette, ids, at - DEPTH_METRES, at + 1);
                    return hash(coarse, palette, fine, 0, fine.length);
                }
            }
        }
        return 0;
    }

    /** Materials go by name, so that a game may reorder its palette. */
    private static int hash(int start, Palette palette, int[] ids, int from, int to) {
        int hash = start;
        for (int i = from; i < to; i++) {
            hash =
                    1_000_003 * hash
                            + (ids[i] == Palette.AIR
                                    ? 0
                                    : palette.material(ids[i]).name().hashCode());
        }
        return hash;
    }

    private static int[] ids(TerrainSource source, int level, int x, int fromY, int toY, int z) {
        var out = new VolumeBuilder(source.palette(), column(level, x, fromY, toY, z));
        source.generate(out);
        VoxelVolume cells = out.build();
        int[] ids = new int[toY - fromY];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = cells.get(x, fromY + i, z);
        }
        return ids;
    }

    /** Returns the bricks that hold a column of cells. */
    private static Region column(int level, int x, int fromY, int toY, int z) {
        int minX = x & -BRICK;
        int minZ = z & -BRICK;
        return new Region(
                level,
                minX,
                fromY & -BRICK,
                minZ,
                minX + BRICK,
                (toY + BRICK - 1) & -BRICK,
                minZ + BRICK);
    }
}
