package org.ragnavoxel.ecs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.run.Bookmarks;
import org.ragnavoxel.ecs.internal.run.Claim;
import org.ragnavoxel.ecs.internal.run.Context;
import org.ragnavoxel.ecs.internal.run.Contexts;
import org.ragnavoxel.ecs.internal.run.Permissions;

/**
 * Runs systems stage by stage, in the order they were added, and flushes the world's commands after
 * each stage. Any thread may add, remove and list systems, and one that may use the world runs
 * them.
 *
 * <p>A system without an {@link Access} runs alone, on the calling thread. Neighbouring systems
 * that declare one run at the same time where they do not conflict, with the same result as in
 * order.
 */
public final class Scheduler {
    private static final List<Stage> STAGES = List.of(Stage.values());

    private final List<Entry> entries = new ArrayList<>();
    private volatile List<Group> groups = List.of();

    /** Makes a scheduler with no systems. */
    public Scheduler() {}

    /**
     * Adds a system that has the world to itself. During a run, it takes effect with the next.
     *
     * @param name a name that no other system here has
     * @param stage when it runs
     * @param system the system
     */
    public void add(String name, Stage stage, GameSystem system) {
        insert(new Entry(name, stage, null, system));
    }

    /**
     * Adds a system that may run beside others, on any thread. It makes all its structural changes,
     * creation too, through {@link World#commands()}.
     *
     * @param name a name that no other system here has
     * @param stage when it runs
     * @param access everything it reads and writes
     * @param system the system
     */
    public void add(String name, Stage stage, Access access, GameSystem system) {
        insert(new Entry(name, stage, Objects.requireNonNull(access, "access"), system));
    }

    /**
     * Removes a system. During a run, it takes effect with the next.
     *
     * @param name the name it was added under
     * @return whether there was one
     */
    public synchronized boolean remove(String name) {
        boolean removed = entries.removeIf(entry -> entry.name.equals(name));
        groups = group(entries);
        return removed;
    }

    /** {@return the systems in the order they run, with their last times} */
    public synchronized List<SystemInfo> systems() {
        return entries.stream()
                .map(e -> new SystemInfo(e.name, e.stage, e.lastNanos / 1e6))
                .toList();
    }

    /**
     * Runs every system once. If one throws, the exception comes out here, later stages do not run,
     * and the commands recorded so far stay queued.
     *
     * @param world the world
     * @param seconds the length of the step
     */
    public void run(World world, float seconds) {
        Claim claim = world.contexts.claim();
        try {
            world.contexts.checkIdle("run a scheduler", "Call it through commands().custom.");
            List<Group> order = groups;
            int next = 0;
            for (int i = 0; i < STAGES.size(); i++) {
                Stage stage = STAGES.get(i);
                for (; next < order.size() && order.get(next).stage() == stage; next++) {
                    order.get(next).run(world, seconds);
                }
                world.flush();
            }
        } finally {
            claim.exit();
        }
    }

    private synchronized void insert(Entry entry) {
        if (entries.stream().anyMatch(other -> other.name.equals(entry.name))) {
            throw new IllegalArgumentException(
                    "There is already a system named \"" + entry.name + "\"");
        }
        entries.add(entry);
        entries.sort(Comparator.comparing(e -> e.stage));
        groups = group(entries);
    }

    /** Cuts the order at each new stage and around each system that runs alone. */
    private static List<Group> group(List<Entry> entries) {
        List<Group> groups = new ArrayList<>();
        for (int from = 0, to = 1; from < entries.size(); from = to++) {
            while (to < entries.size() && entries.get(from).joins(entries.get(to))) {
                to++;
            }
            List<Entry> members = List.copyOf(entries.subList(from, to));
            groups.add(new Group(members, waves(members)));
        }
        return groups;
    }

    /** Puts each system in the first wave after all the earlier ones that it conflicts with. */
    private static List<int[]> waves(List<Entry> members) {
        int[] wave = new int[members.size()];
        for (int i = 0; i < wave.length; i++) {
            for (int earlier = 0; earlier < i; earlier++) {
                if (members.get(i).conflictsWith(members.get(earlier))) {
                    wave[i] = Math.max(wave[i], wave[earlier] + 1);
                }
            }
        }
        return IntStream.rangeClosed(0, IntStream.of(wave).max().orElseThrow())
                .mapToObj(w -> IntStream.range(0, wave.length).filter(i -> wave[i] == w).toArray())
                .toList();
    }

    private record Group(List<Entry> members, List<int[]> waves) {
        Stage stage() {
            return members.getFirst().stage;
        }

        void run(World world, float seconds) {
            Contexts contexts = world.contexts;
            contexts.checkOpen();
            Entry first = members.getFirst();
            if (first.access == null) {
                Bookmarks outer = contexts.enterExclusive(first);
                try {
                    first.run(world, seconds);
                } finally {
                    contexts.leaveExclusive(outer);
                }
                return;
            }
            Context[] all = new Context[members.size()];
            for (int i = 0; i < all.length; i++) {
                all[i] = contexts.startSystem(members.get(i), members.get(i).permissions);
            }
            try {
                for (int[] wave : waves) {
                    Context[] strands = new Context[wave.length];
                    for (int i = 0; i < wave.length; i++) {
                        strands[i] = all[wave[i]];
                    }
                    contexts.fork(
                            contexts.main,
                            strands,
                            wave.length,
                            i -> members.get(wave[i]).run(world, seconds));
                }
            } finally {
                Contexts.join(contexts.main, all, all.length);
            }
        }
    }

    private static final class Entry {
        final String name;
        final Stage stage;
        final @Nullable Access access;
        final @Nullable Permissions permissions;
        final GameSystem system;
        long lastNanos;

        Entry(String name, Stage stage, @Nullable Access access, GameSystem system) {
            this.name = Objects.requireNonNull(name, "name");
            this.stage = Objects.requireNonNull(stage, "stage");
            this.system = Objects.requireNonNull(system, "system");
            this.access = access;
            permissions = access == null ? null : access.permissions(name);
        }

        boolean joins(Entry other) {
            return stage == other.stage && access != null && other.access != null;
        }

        boolean conflictsWith(Entry other) {
            return access == null || other.access == null || access.conflictsWith(other.access);
        }

        void run(World world, float seconds) {
            long start = System.nanoTime();
            try {
                system.run(world, seconds);
            } finally {
                lastNanos = System.nanoTime() - start;
            }
        }
    }
}
