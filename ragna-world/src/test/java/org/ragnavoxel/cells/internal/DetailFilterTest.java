package org.ragnavoxel.cells.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.work.internal.Phases;

class DetailFilterTest {
    private static final int TURF = 1;
    private static final int PETAL = 2;
    private static final int BRICK = 3;
    private static final int GROUND = 256;
    private static final Palette PALETTE =
            Palette.of(
                    Material.of("turf", 0x00FF00),
                    Material.builder("petal").density(40).build(),
                    Material.of("brick", 0xFF0000));

    /** Flat ground, with a flower in every 16 by 16 voxels at the finest level alone. */
    private static final class Meadow implements TerrainSource {
        long finestColumns;

        @Override
        public Palette palette() {
            return PALETTE;
        }

        @Override
        public void generate(VolumeBuilder out) {
            out.fillBelow(GROUND / 64.0, TURF);
            Region in = out.region();
            if (in.level() == 0) {
                finestColumns += (long) in.sizeX() * in.sizeZ();
                for (int z = in.minZ(); z < in.maxZ(); z += 16) {
                    for (int x = in.minX(); x < in.maxX(); x += 16) {
                        out.fillBox(x + 5, GROUND, z + 5, x + 6, GROUND + 12, z + 6, PETAL);
                    }
                }
            }
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(4, 4.5);
        }
    }

    private final Meadow meadow = new Meadow();

    @ParameterizedTest
    @ValueSource(ints = {4, 5, 6, 7, 8, 9})
    void aChunkWithABuriedEditLooksAsIfGenerated(int level) {
        Cells cells = edited(out -> out.set(500, 3, 500, Palette.AIR));
        var generated = new VolumeBuilder(PALETTE, around(level));
        meadow.generate(generated);
        assertEquals(generated.build(), cells.readForDrawing(around(level)));
        assertNotEquals(generated.build(), cells.read(around(level)), "queries see the flowers");
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 5, 6, 7, 8})
    void aWallOneVoxelThickStaysClosedAmongTheFlowers(int level) {
        VoxelVolume drawn =
                edited(out -> out.fillBox(0, GROUND, 510, 1024, 1000, 511, BRICK))
                        .readForDrawing(around(level));
        for (int x = 0; x < 1024 >> level; x++) {
            for (int y = GROUND >> level; y <= 999 >> level; y++) {
                assertEquals(BRICK, drawn.get(x, y, 510 >> level), x + ", " + y);
            }
        }
    }

    @Test
    void aHedgeOfTheFlowersOwnMaterialStays() {
        VoxelVolume drawn =
                edited(out -> out.fillBox(64, GROUND, 64, 512, GROUND + 64, 96, PETAL))
                        .readForDrawing(around(5));
        for (int x = 2; x < 16; x++) {
            assertEquals(PETAL, drawn.get(x, 8, 2));
            assertEquals(PETAL, drawn.get(x, 9, 2));
            assertEquals(Palette.AIR, drawn.get(x, 8, 5));
        }
    }

    @Test
    void theFinestCellsAreGeneratedOnceAndOnlyWhereThereIsADoubt() {
        Cells bare =
                edited(
                        out ->
                                out.fillBox(0, GROUND, 0, 1024, 1024, 1024, Palette.AIR)
                                        .fillSphere(500, GROUND, 500, 128, Palette.AIR));
        bare.readForDrawing(around(4));
        assertEquals(0, meadow.finestColumns);

        Cells flowery = edited(out -> out.set(500, 3, 500, Palette.AIR));
        flowery.readForDrawing(around(8));
        assertEquals(0, meadow.finestColumns);
        flowery.readForDrawing(around(4));
        flowery.readForDrawing(around(6));
        assertEquals(1024 * 1024, meadow.finestColumns);
    }

    private Cells edited(Consumer<VolumeBuilder> edit) {
        var out = new VolumeBuilder(PALETTE, Region.ofChunk(new ChunkCoord(0, 0, 0), 0));
        meadow.generate(out);
        meadow.finestColumns = 0;
        edit.accept(out);
        var index = ChunkIndex.EMPTY.with(new ChunkHandle.Held(Chunk.of(out.build())));
        return new Cells(new CheckedTerrain(meadow), index, 1, new Phases());
    }

    private static Region around(int level) {
        return Region.cube(level, -8, -8, -8, 80);
    }
}
