package org.ragnavoxel.examples.valley;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/** Pins the game's worlds for other seeds than {@link ValleyTest}'s, and far from the lake. */
class PinnedValleysTest {
    private static final int CELLS = 24;

    @ParameterizedTest
    @CsvSource({
        "VALLEY, -7, ragnavoxel:valley, 5275891582807743953",
        "VILLAGE, 2, ragnavoxel:village, 2995032161412495158",
        "VILLAGE, -9000000000, ragnavoxel:village, 7123298657478328091"
    })
    void aSeedKeepsItsCells(WorldName name, long seed, String id, long expected) {
        var valley = (Valley) name.create(seed);
        assertEquals(id, valley.generatorId());
        assertEquals(1, valley.generatorVersion());

        List<Vector3dc> places = new ArrayList<>();
        places.add(valley.spawn().sub(0, Valley.EYE_METRES, 0));
        places.add(valley.tower().add(3, 2, 0));
        valley.crystals().forEach(crystal -> places.add(crystal.place()));
        valley.village()
                .ifPresent(
                        plan ->
                                places.addAll(
                                        List.of(
                                                plan.bridge(),
                                                plan.pond(),
                                                plan.pool(),
                                                plan.square())));
        for (double x : new double[] {0, 90, -250, 1500, -3e7}) {
            places.add(new Vector3d(x, valley.heightAt(x, x / 2), x / 2));
        }
        long hash = 0;
        for (int i = 0; i < places.size(); i++) {
            for (int level = i % 3; level <= 10; level += 3) {
                hash = 31 * hash + hashAround(valley, places.get(i), level);
            }
        }
        assertEquals(expected, hash, "Players' saves depend on these cells");
    }

    /** Materials count by name, as in a save. */
    private static long hashAround(Valley valley, Vector3dc place, int level) {
        Vector3i voxel = Units.voxelAt(place);
        int x = ((voxel.x >> level) - 8) & -8;
        int y = ((voxel.y >> level) - 8) & -8;
        int z = ((voxel.z >> level) - 8) & -8;
        var out = new VolumeBuilder(valley.palette(), Region.cube(level, x, y, z, CELLS));
        valley.generate(out);
        VoxelVolume cells = out.build();
        long hash = 0;
        for (int i = 0; i < CELLS * CELLS * CELLS; i++) {
            int id = cells.get(x + i % CELLS, y + i / (CELLS * CELLS), z + i / CELLS % CELLS);
            hash =
                    31 * hash
                            + (id == Palette.AIR
                                    ? 0
                                    : valley.palette().material(id).name().hashCode());
        }
        return hash;
    }
}
