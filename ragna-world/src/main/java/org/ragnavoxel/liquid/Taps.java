package org.ragnavoxel.liquid;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.ragnavoxel.ecs.Query2;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.liquid.internal.Flow;
import org.ragnavoxel.liquid.internal.Tap;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;

/** Turns the sources and drains of a world into whole voxels for each step. */
final class Taps {
    private static final double MOST_RATE = 1000;
    private static final double VOXELS_A_CUBIC_METRE = Math.pow(Units.VOXELS_PER_METRE, 3);

    /** The order of entities depends on how they were loaded. */
    private static final Comparator<Tap> BY_PLACE =
            Comparator.comparingInt(Tap::x)
                    .thenComparingInt(Tap::y)
                    .thenComparingInt(Tap::z)
                    .thenComparingInt(Tap::id);

    private final Query2<LiquidSource, Transform> sources;
    private final Query2<LiquidDrain, Transform> drains;
    private long step;

    Taps(World world) {
        sources = world.query(LiquidSource.class, Transform.class);
        drains = world.query(LiquidDrain.class, Transform.class);
    }

    static void requireRate(double cubicMetresPerSecond) {
        if (!(cubicMetresPerSecond >= 0 && cubicMetresPerSecond <= MOST_RATE)) {
            throw new IllegalArgumentException(
                    "A rate is from 0 to 1,000 m³ a second, not " + cubicMetresPerSecond);
        }
    }

    /** Returns those of the next step. */
    List<Tap> next(Palette palette) {
        step++;
        if (sources.count() == 0 && drains.count() == 0) {
            return List.of();
        }
        List<Tap> taps = new ArrayList<>();
        sources.forEach(
                (_, source, at) ->
                        add(
                                taps,
                                at,
                                idOf(source.material(), palette),
                                source.cubicMetresPerSecond()));
        drains.forEach((_, drain, at) -> add(taps, at, Palette.AIR, drain.cubicMetresPerSecond()));
        taps.sort(BY_PLACE);
        return taps;
    }

    private void add(List<Tap> taps, Transform at, int id, double rate) {
        double voxels = rate * VOXELS_A_CUBIC_METRE / Flow.STEPS_A_SECOND;
        if (rate > 0) {
            taps.add(
                    new Tap(
                            Units.voxelAt(at.x()),
                            Units.voxelAt(at.y()),
                            Units.voxelAt(at.z()),
                            id,
                            (int) (Math.round(step * voxels) - Math.round((step - 1) * voxels))));
        }
    }

    private static int idOf(String name, Palette palette) {
        int id = palette.idOf(name);
        Material material = palette.material(id);
        if (!material.flowing()) {
            throw new IllegalStateException(
                    "A LiquidSource gives '%s', which does not flow. Build that material with kind(LIQUID) and flowing(true)."
                            .formatted(name));
        }
        return id;
    }
}
