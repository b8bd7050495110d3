package org.ragnavoxel.saving.internal;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;

/**
 * The columns of chunks whose entities are to be loaded: those near a focus. Each column counts the
 * foci that reach it, so only a focus that has moved costs anything.
 */
final class ActiveColumns {
    /** A column stays until it is this much further away than where it came in. */
    private static final double KEEP_FACTOR = 1.1;

    /** The foci are followed in steps of this length. */
    private static final double STEP_METRES = 4;

    private record Disc(double x, double z, double radius) {}

    private static final class Reached {
        int discs;
        boolean active;
    }

    private final Map<ChunkCoord, Reached> columns = new HashMap<>();
    private Set<Disc> discs = Set.of();

    boolean contains(ChunkCoord column) {
        Reached reached = columns.get(column);
        return reached != null && reached.active;
    }

    boolean hasFoci() {
        return !discs.isEmpty();
    }

    /**
     * Catches up with the foci, and reports the columns that come, the nearest first, and that go.
     */
    void follow(
            List<Vector3dc> foci,
            double radiusMetres,
            Consumer<ChunkCoord> entered,
            Consumer<ChunkCoord> left) {
        Set<Disc> before = discs;
        discs = new HashSet<>();
        foci.forEach(focus -> discs.add(new Disc(snap(focus.x()), snap(focus.z()), radiusMetres)));
        if (discs.equals(before)) {
            return;
        }
        Map<ChunkCoord, Double> fresh = new HashMap<>();
        for (Disc disc : discs) {
            if (!before.contains(disc)) {
                forEachColumn(
                        disc,
                        (column, distance) -> {
                            Reached reached = columns.computeIfAbsent(column, _ -> new Reached());
                            reached.discs++;
                            if (!reached.active && distance <= disc.radius) {
                                reached.active = true;
                                fresh.put(column, distance);
                            }
                        });
            }
        }
        for (Disc disc : before) {
            if (!discs.contains(disc)) {
                forEachColumn(
                        disc,
                        (column, _) -> {
                            Reached reached = Objects.requireNonNull(columns.get(column));
                            if (--reached.discs == 0
                                    && columns.remove(column, reached)
                                    && reached.active) {
                                left.accept(column);
                            }
                        });
            }
        }
        fresh.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .forEach(entered);
    }

    /** Visits the columns that a disc keeps, with their distances from its middle. */
    private static void forEachColumn(Disc disc, ObjDoubleConsumer<ChunkCoord> action) {
        double reach = disc.radius * KEEP_FACTOR + STEP_METRES;
        int lastX = EntityRecords.chunkAt(disc.x + reach);
        int lastZ = EntityRecords.chunkAt(disc.z + reach);
        for (int x = EntityRecords.chunkAt(disc.x - reach); x <= lastX; x++) {
            for (int z = EntityRecords.chunkAt(disc.z - reach); z <= lastZ; z++) {
                double dx = gap(disc.x, x);
                double dz = gap(disc.z, z);
                double distance = Math.sqrt(dx * dx + dz * dz);
                if (distance <= reach) {
                    action.accept(new ChunkCoord(x, 0, z), distance);
                }
            }
        }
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
