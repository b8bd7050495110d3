package org.ragnavoxel.nav.internal.columns;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.WorldSnapshot;

/**
 * The newest patches of a world and its obstacles, which all profiles share. It belongs to the
 * world's thread, and hands out patches that a worker reads when it needs them.
 */
public final class PatchCache {
    /** Of each level. A patch of forest over caves takes about 100 kB. */
    private static final int MOST_PATCHES = 256;

    private static final class Entry {
        final int x;
        final int z;
        @Nullable Lazy<Patch> terrain;
        @Nullable Lazy<Patch> withObstacles;

        /** What has changed since {@link #terrain} was made. */
        @Nullable Box changed;

        /** Whether the last sweep has found {@link #terrain} unread. */
        boolean passed;

        Entry(int x, int z) {
            this.x = x;
            this.z = z;
        }

        boolean expires() {
            boolean unread = terrain == null || terrain.peek() == null;
            boolean expired = unread && passed;
            passed = unread;
            return expired;
        }

        boolean touches(int level, Box box) {
            return Voxels.touches(
                    box, level, Patch.firstColumn(x), Patch.firstColumn(z), Patch.EDGE);
        }
    }

    private final Supplier<WorldSnapshot> snapshots;
    private final PatchReader.Materials materials;
    private final Map<Integer, LinkedHashMap<Long, Entry>> levels = new HashMap<>();
    private final Set<Obstacle> obstacles = new LinkedHashSet<>();

    public PatchCache(Palette palette, Supplier<WorldSnapshot> snapshots, double foliageDensity) {
        this.snapshots = snapshots;
        materials = PatchReader.Materials.of(palette, foliageDensity);
    }

    /** Returns a patch as it is now. Only those of the fine level hold the obstacles. */
    public Lazy<Patch> at(int level, int x, int z) {
        // A snapshot publishes single voxels, which comes back here as a change.
        WorldSnapshot now = snapshots.get();
        var entries = levels.computeIfAbsent(level, _ -> new LinkedHashMap<>(16, 0.75f, true));
        Entry entry = entries.computeIfAbsent(Patch.key(x, z), _ -> new Entry(x, z));
        if (entries.size() > MOST_PATCHES) {
            entries.pollFirstEntry();
        }
        Box changed = entry.changed;
        if (entry.terrain == null || changed != null) {
            Patch old = entry.terrain == null ? null : entry.terrain.peek();
            entry.changed = null;
            entry.passed = false;
            entry.terrain =
                    new Lazy<>(
                            () -> {
                                var reader = new PatchReader(now, materials, level, x, z);
                                return old == null || changed == null
                                        ? reader.readAll()
                                        : reader.update(old, changed);
                            });
        }
        if (entry.withObstacles == null) {
            Lazy<Patch> terrain = entry.terrain;
            List<Obstacle> own =
                    level != Patch.FINE_LEVEL
                            ? List.of()
                            : obstacles.stream()
                                    .filter(it -> entry.touches(level, it.bounds()))
                                    .toList();
            entry.withObstacles = new Lazy<>(() -> terrain.get().with(own));
        }
        return entry.withObstacles;
    }

    public void voxelsChanged(Box box) {
        levels.forEach(
                (level, entries) -> {
                    for (Entry entry : entries.values()) {
                        if (entry.touches(level, box)) {
                            entry.changed = entry.changed == null ? box : entry.changed.union(box);
                            entry.withObstacles = null;
                        }
                    }
                });
    }

    public void add(Obstacle obstacle) {
        obstacles.add(obstacle);
        obstaclesChanged(obstacle.bounds());
    }

    public void remove(Obstacle obstacle) {
        obstacles.remove(obstacle);
        obstaclesChanged(obstacle.bounds());
    }

    /**
     * Forgets the patches that nobody has read since before the last sweep. Each keeps a snapshot
     * of the whole world alive, with every chunk that was in memory then.
     */
    public void sweep() {
        levels.values().forEach(entries -> entries.values().removeIf(Entry::expires));
    }

    /** Lets go of all patches, as when nothing has needed one for a while. */
    public void clear() {
        levels.clear();
    }

    private void obstaclesChanged(Box box) {
        var entries = levels.get(Patch.FINE_LEVEL);
        if (entries != null) {
            for (Entry entry : entries.values()) {
                if (entry.touches(Patch.FINE_LEVEL, box)) {
                    entry.withObstacles = null;
                }
            }
        }
    }
}
