package org.ragnavoxel.ecs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.ragnavoxel.ecs.internal.run.Bookmarks;
import org.ragnavoxel.ecs.internal.run.Claim;
import org.ragnavoxel.ecs.internal.run.Context;
import org.ragnavoxel.ecs.internal.run.Contexts;

/**
 * Runs systems stage by stage, in the order they were added, and flushes the world's commands after
 * each stage. Any thread may add, remove and list systems, and one that may use the world runs
 * them.
 *
 * <p>A system without an {@link Access} runs alone, on the calling thread. Neighbouring systems
 * that declare one run at the same time where they do not conflict, with the same result as in
 * order. Neighbouring {@linkplain #addLoop loops} go through the chunks together.
 */
public final class Scheduler {
    private static final List<Stage> STAGES = List.of(Stage.values());

    private final List<ScheduledSystem> entries = new ArrayList<>();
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
        insert(new ScheduledSystem(name, stage, null, system, null));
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
        insert(
                new ScheduledSystem(
                        name, stage, Objects.requireNonNull(access, "access"), system, null));
    }

    /**
     * Adds a system that is one loop over a query. Neighbouring ones in a stage are fused: all of
     * them run over a chunk while it is in the cache, and then over the next. The components, the
     * changes that queries see and the order of commands are as if they had run in turn.
     *
     * <p>For that, the system and its callback may use only the rows that the callback is given. It
     * throws to get or set a component through the world, to run a query or to create an entity.
     * They may record commands, and use resources and other objects that no neighbour changes.
     *
     * @param name a name that no other system here has
     * @param stage when it runs
     * @param system makes the loop, once a step and before any of the fused loops starts
     */
    public void addLoop(String name, Stage stage, LoopSystem system) {
        insert(new ScheduledSystem(name, stage, null, null, system));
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
     * and the commands recorded so far stay queued. Loops that were fused with it stop at the chunk
     * that they had come to.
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
                    world.contexts.checkOpen();
                    order.get(next).run(world, seconds);
                }
                world.flush();
            }
        } finally {
            claim.exit();
        }
    }

    private synchronized void insert(ScheduledSystem entry) {
        if (entries.stream().anyMatch(other -> other.name.equals(entry.name))) {
            throw new IllegalArgumentException(
                    "There is already a system named \"" + entry.name + "\"");
        }
        entries.add(entry);
        entries.sort(Comparator.comparing(e -> e.stage));
        groups = group(entries);
    }

    /** Cuts the order at each new stage and around each system that runs alone. */
    private static List<Group> group(List<ScheduledSystem> entries) {
        List<Group> groups = new ArrayList<>();
        for (int from = 0, to = 1; from < entries.size(); from = to++) {
            while (to < entries.size() && entries.get(from).joins(entries.get(to))) {
                to++;
            }
            List<ScheduledSystem> members = List.copyOf(entries.subList(from, to));
            groups.add(
                    members.getFirst().loop != null
                            ? new FusedGroup(members)
                            : new Waves(members, waves(members)));
        }
        return groups;
    }

    /** Puts each system in the first wave after all the earlier ones that it conflicts with. */
    private static List<int[]> waves(List<ScheduledSystem> members) {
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

    /** Neighbouring systems of one stage that run together. */
    interface Group {
        List<ScheduledSystem> members();

        void run(World world, float seconds);

        default Stage stage() {
            return members().getFirst().stage;
        }
    }

    /** One system that runs alone, or some that declare their access. */
    private record Waves(List<ScheduledSystem> members, List<int[]> waves) implements Group {
        @Override
        public void run(World world, float seconds) {
            Contexts contexts = world.contexts;
            ScheduledSystem first = members.getFirst();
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
}
