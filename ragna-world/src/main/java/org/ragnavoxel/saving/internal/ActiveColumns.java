package org.ragnavoxel.saving.internal;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;

/** The columns of chunks whose entities are to be loaded: those near a focus. */
final class ActiveColumns {
    /** A column stays until it is this much further away than where it came in. */
    private static final double KEEP_FACTOR = 1.1;

    /** The foci are followed in steps of this length. */
    private static final double STEP_METRES = 2;

    private record Spot(double x, double z) {}

    private Set<ChunkCoord> active = Set.of();
    private Set<Spot> spots = Set.of();
    private double radius;

    boolean contains(ChunkCoord column) {
        return active.contains(column);
    }

    boolean hasFoci() {
        return !spots.isEmpty();
    }

    /**
     * Catches up with the foci, and reports the columns that come, the nearest first, and that go.
     */
    void follow(
            List<Vector3dc> foci,
            double radiusMetres,
            Consumer<ChunkCoord> entered,
            Consumer<ChunkCoord> left) {
        Set<Spot> now = new HashSet<>();
        foci.forEach(focus -> now.add(new Spot(snap(focus.x()), snap(focus.z()))));
        if (now.equals(spots) && radiusMetres == radius) {
            return;
        }
        spots = now;
        radius = radiusMetres;
        Set<ChunkCoord> before = active;
        active = new HashSet<>();
        Map<ChunkCoord, Double> fresh = new HashMap<>();
        double reach = radius * KEEP_FACTOR + STEP_METRES;
        for (Spot spot : spots) {
            for (int x = EntityRecords.chunkAt(spot.x - reach);
                    x <= EntityRecords.chunkAt(spot.x + reach);
                    x++) {
                for (int z = EntityRecords.chunkAt(spot.z - reach);
                        z <= EntityRecords.chunkAt(spot.z + reach);
                        z++) {
                    var column = new ChunkCoord(x, 0, z);
                    double dx = gap(spot.x, x);
                    double dz = gap(spot.z, z);
                    double distance = Math.sqrt(dx * dx + dz * dz);
                    boolean soFar = before.contains(column);
                    if (distance <= (soFar ? reach : radius)) {
                        active.add(column);
                        if (!soFar) {
                            fresh.merge(column, distance, Math::min);
                        }
                    }
                }
            }
        }
        before.stream().filter(column -> !active.contains(column)).forEach(left);
        fresh.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .forEach(entered);
    }

    private static double snap(double metres) {
        return (Math.floor(metres / STEP_METRES) + 0.5) * STEP_METRES;
    }

    private static double gap(double metres, int chunk) {
        return Math.max(
                0,
                Math.abs(metres - (chunk + 0.5) * Units.CHUNK_METRES) - Units.CHUNK_METRES / 2.0);
    }
}
