package org.ragnavoxel.cells.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Chunks by place. It is immutable, and groups them in columns 128 m wide, so that a changed copy
 * and a search both touch few of them.
 */
public final class ChunkIndex {
    public static final ChunkIndex EMPTY = new ChunkIndex(Map.of());

    private static final int GROUP_SHIFT = 3;

    /** Highest first: where chunks share a cell, the first to fill it gives its material. */
    private static final Comparator<ChunkHandle> ORDER =
            Comparator.<ChunkHandle>comparingInt(chunk -> -chunk.coord().y())
                    .thenComparingInt(chunk -> chunk.coord().z())
                    .thenComparingInt(chunk -> chunk.coord().x());

    private record Group(int x, int z) {
        static Group of(ChunkCoord coord) {
            return new Group(coord.x() >> GROUP_SHIFT, coord.z() >> GROUP_SHIFT);
        }
    }

    private final Map<Group, Map<ChunkCoord, ChunkHandle>> groups;

    private ChunkIndex(Map<Group, Map<ChunkCoord, ChunkHandle>> groups) {
        this.groups = groups;
    }

    public @Nullable ChunkHandle get(ChunkCoord coord) {
        return groups.getOrDefault(Group.of(coord), Map.of()).get(coord);
    }

    /** Returns a copy with some chunks put in and others taken out. */
    public ChunkIndex changed(
            Collection<? extends ChunkHandle> put, Collection<ChunkCoord> removed) {
        Map<Group, Map<ChunkCoord, ChunkHandle>> copies = new HashMap<>();
        for (ChunkHandle chunk : put) {
            copies.computeIfAbsent(Group.of(chunk.coord()), this::copyOf).put(chunk.coord(), chunk);
        }
        for (ChunkCoord coord : removed) {
            copies.computeIfAbsent(Group.of(coord), this::copyOf).remove(coord);
        }
        var next = new HashMap<>(groups);
        next.putAll(copies);
        next.values().removeIf(Map::isEmpty);
        return new ChunkIndex(next);
    }

    private Map<ChunkCoord, ChunkHandle> copyOf(Group group) {
        return new HashMap<>(groups.getOrDefault(group, Map.of()));
    }

    public List<ChunkHandle> all() {
        return groups.values().stream().flatMap(group -> group.values().stream()).toList();
    }

    /** Returns the chunks that reach into a region. */
    public List<ChunkHandle> in(Region region) {
        return groups.isEmpty() ? List.of() : in(chunksOf(region));
    }

    /** Returns the chunks over and under a region. */
    List<ChunkHandle> inColumn(Region region) {
        Box box = chunksOf(region);
        return in(
                new Box(
                        box.minX(),
                        Integer.MIN_VALUE,
                        box.minZ(),
                        box.maxX(),
                        Integer.MAX_VALUE,
                        box.maxZ()));
    }

    private List<ChunkHandle> in(Box box) {
        Box area =
                new Box(box.minX(), 0, box.minZ(), box.maxX(), 1, box.maxZ()).touched(GROUP_SHIFT);
        List<ChunkHandle> found = new ArrayList<>();
        if (area.count() > groups.size()) {
            groups.forEach(
                    (group, chunks) -> {
                        if (area.contains(group.x, 0, group.z)) {
                            collect(chunks, box, found);
                        }
                    });
        } else {
            area.forEach(
                    (x, _, z) ->
                            collect(groups.getOrDefault(new Group(x, z), Map.of()), box, found));
        }
        found.sort(ORDER);
        return found;
    }

    private static void collect(Map<ChunkCoord, ChunkHandle> from, Box box, List<ChunkHandle> to) {
        for (ChunkHandle chunk : from.values()) {
            if (box.contains(chunk.coord().x(), chunk.coord().y(), chunk.coord().z())) {
                to.add(chunk);
            }
        }
    }

    /** Returns whether the chunks found in a region hide all of its generated terrain. */
    static boolean cover(List<ChunkHandle> found, Region region) {
        return !found.isEmpty()
                && region.level() <= Units.BLOCK_LEVEL
                && found.size() == chunksOf(region).count()
                && found.stream().allMatch(chunk -> chunk.isWholeAt(region.level()));
    }

    private static Box chunksOf(Region region) {
        Box cells = VoxelBoxes.cellsOf(region);
        int shift = Units.CHUNK_LEVEL - region.level();
        return shift >= 0 ? cells.touched(shift) : cells.scaled(1 << -shift);
    }
}
