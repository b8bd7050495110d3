package org.ragnavoxel.examples.game.play;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.query.VoxelReader;

/** Finds the slice that parts a trunk. Once that is carved, physics sees that the tree is loose. */
final class Axe {
    private static final int STRIDE_VOXELS = 4;
    private static final int WIDEST_VOXELS = 4 * Units.VOXELS_PER_METRE;
    private static final double MARGIN_METRES = 0.5;
    private static final double KERF_METRES = 0.3;

    private Axe() {}

    /** Floods the wood that is level with the aim, and returns a slab around it. */
    static Optional<Shape.Placed> cutAt(VoxelReader terrain, Aim aim) {
        if (aim.loose() || !isWood(aim.material())) {
            return Optional.empty();
        }
        Vector3i start = Units.voxelAt(aim.out(-0.5 / Units.VOXELS_PER_METRE));
        var min = new Vector3i(start);
        var max = new Vector3i(start);
        var seen = new HashSet<>(List.of(start));
        var open = new ArrayDeque<>(seen);
        for (Vector3i at = open.poll(); at != null; at = open.poll()) {
            min.min(at);
            max.max(at);
            for (int side = 0; side < 9; side++) {
                var next = new Vector3i(side % 3 - 1, 0, side / 3 - 1).mul(STRIDE_VOXELS).add(at);
                if (next.distance(start) < WIDEST_VOXELS && seen.add(next)) {
                    int id = terrain.voxelAt(next.x, next.y, next.z);
                    if (id != Palette.AIR && isWood(terrain.palette().material(id))) {
                        open.add(next);
                    }
                }
            }
        }
        Vector3d low = new Vector3d(min).div(Units.VOXELS_PER_METRE);
        Vector3d size = new Vector3d(max).div(Units.VOXELS_PER_METRE).sub(low);
        return Optional.of(
                new Shape.Placed(
                        Shape.SLAB,
                        low.fma(0.5, size),
                        size.add(MARGIN_METRES, KERF_METRES, MARGIN_METRES)));
    }

    private static boolean isWood(Material material) {
        return material.name().endsWith("bark") || material.name().equals("wood");
    }
}
