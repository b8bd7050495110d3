package org.ragnavoxel.saving.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.work.internal.ColumnMap;
import org.ragnavoxel.work.internal.Viewpoints;

/** The columns of chunks whose entities are to be loaded: those near a focus. */
final class ActiveColumns {
    /** A column stays until it is this much further away than where it came in. */
    private static final double KEEP_FACTOR = 1.1;

    private static final double KEEP_METRES = 4;
    private static final double EDGE = Units.CHUNK_METRES;

    private record Entry(ChunkCoord column, double distance) {}

    private final Viewpoints foci;
    private final Consumer<ChunkCoord> entered;
    private final ColumnMap<ChunkCoord> columns;
    private final List<Entry> fresh = new ArrayList<>();
    private double radius = Double.NaN;

    /** It reports the columns that come, the nearest first, and those that go. */
    ActiveColumns(Viewpoints foci, Consumer<ChunkCoord> entered, Consumer<ChunkCoord> left) {
        this.foci = foci;
        this.entered = entered;
        columns =
                new ColumnMap<>(
                        foci,
                        EDGE,
                        new ColumnMap.Keeper<>() {
                            @Override
                            public ChunkCoord enter(int x, int z, Viewpoints near) {
                                var column = new ChunkCoord(x, 0, z);
                                fresh.add(
                                        new Entry(
                                                column,
                                                near.distanceToColumn(x * EDGE, z * EDGE, EDGE)));
                                return column;
                            }

                            @Override
                            public void review(ChunkCoord column, double distance) {}

                            @Override
                            public void leave(ChunkCoord column) {
                                left.accept(column);
                            }
                        });
    }

    boolean contains(ChunkCoord column) {
        return columns.get(column.x(), column.z()) != null;
    }

    boolean hasFoci() {
        return foci.size() > 0;
    }

    /** Catches up with the foci. */
    void follow(double radiusMetres) {
        if (radiusMetres != radius) {
            radius = radiusMetres;
            columns.setReach(radius, radius * KEEP_FACTOR + KEEP_METRES);
        }
        columns.follow();
        if (!fresh.isEmpty()) {
            fresh.sort(Comparator.comparingDouble(Entry::distance));
            fresh.forEach(entry -> entered.accept(entry.column));
            fresh.clear();
        }
    }
}
