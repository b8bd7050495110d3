package org.ragnavoxel.occupancy.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.occupancy.internal.OccupancyTreeTest.assertBounds;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.sections.internal.SectionMesher;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

class SectionVolumeTest {
    private static final int ROCK = 1;
    private static final int SOIL = 2;
    private static final int WATER = 3;
    private static final int LAMP = 6;
    private static final Palette PALETTE =
            Palette.of(
                    Material.of("rock", 0x808080),
                    Material.of("soil", 0x604020),
                    Material.builder("water").kind(Material.Kind.LIQUID).build(),
                    Material.builder("glass").kind(Material.Kind.TRANSLUCENT).build(),
                    Material.builder("leaves").density(80).build(),
                    Material.builder("lamp").colour(0xFF0000).emission(10).build(),
                    Material.of("clay", 0x806040));

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 5, 6, 7, 8})
    void eachCellThatARayCanMeetHasItsOwnId(int kinds) {
        var random = new Random(kinds);
        VolumeBuilder builder = section();
        for (int i = 0; i < 300; i++) {
            int[] low = random.ints(3, 0, 64).toArray();
            int edge = i < 20 ? 40 : 5;
            int[] high = Arrays.stream(low).map(at -> at + 1 + random.nextInt(edge)).toArray();
            builder.fillBox(
                    low[0], low[1], low[2], high[0], high[1], high[2], random.nextInt(kinds));
        }
        VoxelVolume cells = builder.build();
        long[] volume = volumeOf(cells);
        int clearAt = (int) volume[3];
        long[] clear = Arrays.copyOfRange(volume, clearAt, volume.length);
        for (int i = 0; i < 64 * 64 * 64; i++) {
            int[] cell = {i & 63, (i >> 6) & 63, i >> 12};
            int id = cells.get(cell[0], cell[1], cell[2]);
            boolean isClear = id != Palette.AIR && !PALETTE.isOpaque(id);
            assertEquals(PALETTE.isOpaque(id), OccupancyTreeTest.isSolid(volume, cell));
            assertEquals(isClear, clearAt != 0 && OccupancyTreeTest.isSolid(clear, cell));
            if (isClear || (id != Palette.AIR && isExposed(cells, cell))) {
                assertEquals(id, idAt(isClear ? clear : volume, cell));
            }
        }
    }

    @Test
    void eachTreeHasBoundsThatFitItsCells() {
        var random = new Random(1);
        for (int round = 0; round < 40; round++) {
            VolumeBuilder builder = section();
            // Some boxes fill whole leaves, and some whole parts of the root.
            int unit = 1 << (2 * (round % 3));
            for (int i = 0; i <= round % 5; i++) {
                int[] low = random.ints(3, 0, 64 / unit).map(at -> at * unit).toArray();
                int[] high = Arrays.stream(low).map(at -> at + unit + random.nextInt(6)).toArray();
                int id = random.nextBoolean() ? ROCK : WATER;
                builder.fillBox(low[0], low[1], low[2], high[0], high[1], high[2], id);
            }
            VoxelVolume cells = builder.build();
            long[] volume = volumeOf(cells);
            IntUnaryOperator idOf = i -> cells.get(i & 63, (i >> 6) & 63, i >> 12);
            int clearAt = (int) volume[3];
            assertBounds(OccupancyTree.bounds(volume, 0), i -> idOf.applyAsInt(i) == ROCK);
            assertBounds(
                    clearAt == 0 ? 0 : OccupancyTree.bounds(volume, clearAt),
                    i -> idOf.applyAsInt(i) == WATER);
            assertBounds(SectionVolume.bounds(volume), i -> idOf.applyAsInt(i) != Palette.AIR);
        }
    }

    @Test
    void aUniformSectionKeepsNothingOfTheOneBefore() {
        var mesher = new SectionMesher(PALETTE);
        var key = new SectionKey(0, 0, 0, 0);
        int[] cell = {5, 40, 63};
        mesher.mesh(section().fillBox(0, 0, 0, 64, 30, 61, ROCK).build(), key);
        long[] soil = mesher.mesh(section().fill(SOIL).build(), key).occupancy();
        assertTrue(OccupancyTreeTest.isSolid(soil, cell));
        assertEquals(SOIL, idAt(soil, cell));
        long[] water = mesher.mesh(section().fill(WATER).build(), key).occupancy();
        long[] clear = Arrays.copyOfRange(water, (int) water[3], water.length);
        assertFalse(OccupancyTreeTest.isSolid(water, cell));
        assertTrue(OccupancyTreeTest.isSolid(clear, cell));
        assertEquals(WATER, idAt(clear, cell));
    }

    @Test
    void whatLiesUnderTheSurfaceTakesNoRoom() {
        VolumeBuilder plain = section().fillBox(0, 0, 0, 64, 30, 64, ROCK);
        VolumeBuilder layered =
                section().fillBox(0, 0, 0, 64, 30, 64, ROCK).fillBox(1, 1, 1, 63, 29, 63, SOIL);
        assertEquals(volumeOf(plain.build()).length, volumeOf(layered.build()).length);
    }

    @Test
    void emissiveFacesThatTouchBecomeOneLight() {
        VolumeBuilder cells = section().fillBox(0, 0, 0, 64, 10, 64, ROCK);
        cells.fillBox(4, 9, 4, 8, 10, 6, LAMP).fillBox(4, 9, 6, 6, 10, 9, LAMP);
        long[] volume = volumeOf(cells.fillBox(40, 9, 40, 41, 10, 41, LAMP).build());
        long[] lights = Emitters.of(volume);
        assertEquals(2, Emitters.count(lights));
        assertEquals(
                List.of(4, 10, 4, 8, 10, 9),
                IntStream.range(0, 6).mapToObj(i -> Emitters.low(lights, 0, i)).toList());
        assertEquals(14, Emitters.area(lights, 0));
        assertEquals(140, Emitters.power(lights, 0, 0));
        assertEquals(0, Emitters.power(lights, 0, 1));
        assertTrue(SectionVolume.emitterRange(volume) > 200);
    }

    private static VolumeBuilder section() {
        return new VolumeBuilder(PALETTE, Region.cube(0, 0, 0, 0, 64));
    }

    private static long[] volumeOf(VoxelVolume cells) {
        return new SectionMesher(PALETTE).mesh(cells, new SectionKey(0, 0, 0, 0)).occupancy();
    }

    private static boolean isExposed(VoxelVolume cells, int[] cell) {
        for (int face = 0; face < 6; face++) {
            int[] next = cell.clone();
            next[face / 2] += 1 - 2 * (face % 2);
            if (next[face / 2] >>> 6 != 0
                    || !PALETTE.isOpaque(cells.get(next[0], next[1], next[2]))) {
                return true;
            }
        }
        return false;
    }

    private static int idAt(long[] tree, int[] cell) {
        int place = (int) (tree[3] >>> 32);
        if (place >= CellIds.ALIKE) {
            return place - CellIds.ALIKE;
        }
        int brick = (cell[0] >> 3) + 8 * (cell[2] >> 3) + 64 * (cell[1] >> 3);
        int mask = word(tree, place, brick / 32 * 2);
        int rank = Integer.bitCount(mask & ((1 << brick) - 1));
        int at = word(tree, place, brick / 32 * 2 + 1) + rank;
        int entry = word(tree, place, (mask & (1 << brick)) == 0 ? CellIds.COMMON_WORD : at);
        int planes = entry >>> CellIds.PLANES_SHIFT;
        int record = entry - (planes << CellIds.PLANES_SHIFT);
        int bit = (cell[0] & 7) + 8 * (cell[2] & 7) + 64 * (cell[1] & 7);
        int index = 0;
        for (int plane = 0; plane < planes; plane++) {
            index |= ((word(tree, place, record + 16 * plane + bit / 32) >>> bit) & 1) << plane;
        }
        return planes == 0
                ? entry
                : (word(tree, place, record + 16 * planes + index / 2) >>> (16 * index)) & 0xFFFF;
    }

    private static int word(long[] tree, int table, int index) {
        return (int) (tree[table + index / 2] >>> (32 * (index % 2)));
    }
}
