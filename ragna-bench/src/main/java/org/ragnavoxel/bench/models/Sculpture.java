package org.ragnavoxel.bench.models;

import java.util.stream.IntStream;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.models.Model;

/**
 * A cube that is half filled with winding walls, in patches of 32 colours. The patches are smaller
 * than a brick and run through the walls, so no solid brick is uniform.
 */
record Sculpture(int edge) {
    private static final int COLOURS = 32;
    private static final int PATCH = 7;

    static final Palette PALETTE =
            Palette.of(
                    IntStream.range(0, COLOURS)
                            .mapToObj(i -> Material.of("colour " + i, 0x070503 * i))
                            .toList());

    /** Returns the ids, X running fastest and Y slowest. */
    short[] dense() {
        double[] wave = IntStream.range(0, 3 * edge).mapToDouble(t -> Math.sin(t / 5.0)).toArray();
        short[] cells = new short[edge * edge * edge];
        for (int i = 0; i < cells.length; i++) {
            int x = i % edge;
            int y = i / (edge * edge);
            int z = i / edge % edge;
            long patch = Hash.mix(x / PATCH + 100L * (y / PATCH) + 10_000L * (z / PATCH));
            boolean solid = wave[x + y / 2] + wave[y + z / 2] + wave[z + x / 2] > 0;
            cells[i] = (short) (solid ? 1 + Math.floorMod(patch, COLOURS) : Palette.AIR);
        }
        return cells;
    }

    Model model() {
        short[] cells = dense();
        return Model.of(
                new VolumeBuilder(PALETTE, Region.cube(0, 0, 0, 0, edge))
                        .map(0, 0, 0, edge, edge, edge, (x, y, z, _) -> at(cells, x, y, z))
                        .build());
    }

    private int at(short[] cells, int x, int y, int z) {
        return cells[(y * edge + z) * edge + x];
    }
}
