package org.ragnavoxel.examples.viewer;

import java.util.DoubleSummaryStatistics;
import org.ragnavoxel.importer.Heightmap;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.worldgen.TerrainField;

/** Makes a model of a whole heightmap. */
final class Relief {
    private static final double VOXEL = 1.0 / Units.VOXELS_PER_METRE;
    private static final Palette PALETTE =
            Palette.of(Material.of("rock", 0x77736E), Material.of("turf", 0x5A8A32));

    private Relief() {}

    /** The sizes are in voxels. The lowest sample is one voxel high. */
    static Model of(Heightmap map, int side, double height) {
        var range = new DoubleSummaryStatistics();
        for (int row = 0; row < map.rows(); row++) {
            for (int column = 0; column < map.columns(); column++) {
                range.accept(map.at(column, row));
            }
        }
        double rise = VOXEL * height / Math.max(range.getMax() - range.getMin(), 1e-9);
        double perSample = (double) side / Math.max(map.columns(), map.rows());
        double spacing = VOXEL * perSample;
        TerrainField samples = map.toField(spacing, 0, 1);
        int width = (int) Math.ceil(perSample * map.columns() - 1e-6);
        int depth = (int) Math.ceil(perSample * map.rows() - 1e-6);
        var region =
                new Region(
                        0, 0, 0, 0, (width + 7) & -8, ((int) height + 16) & -8, (depth + 7) & -8);
        return Model.of(
                new VolumeBuilder(PALETTE, region)
                        .fillHeights(
                                (x, z) -> {
                                    if (x > VOXEL * width || z > VOXEL * depth) {
                                        return 0;
                                    }
                                    double sample = samples.at(x - spacing / 2, z - spacing / 2);
                                    return VOXEL / 2 + rise * Math.max(sample - range.getMin(), 0);
                                },
                                Layers.of(PALETTE.idOf("rock"))
                                        .toppedWith(PALETTE.idOf("turf"), 2 * VOXEL))
                        .build());
    }
}
