package org.ragnavoxel.ecs;

import java.util.List;
import java.util.Objects;
import org.ragnavoxel.ecs.internal.query.FusedWalk;
import org.ragnavoxel.ecs.internal.run.Context;
import org.ragnavoxel.ecs.internal.run.Context.FusedSystem;
import org.ragnavoxel.ecs.internal.run.Contexts;

/** Neighbouring {@link LoopSystem}s, whose loops go through the chunks together. */
record FusedGroup(List<ScheduledSystem> members) implements Scheduler.Group {
    @Override
    public void run(World world, float seconds) {
        Contexts contexts = world.contexts;
        Context[] all = new Context[members.size()];
        FusedSystem[] systems = new FusedSystem[all.length];
        for (int i = 0; i < all.length; i++) {
            all[i] = contexts.startSystem(members.get(i), null);
            systems[i] = new FusedSystem(members.get(i).name, all[i]);
        }
        // In a strand, so that what other threads record meanwhile stays apart.
        Context[] strand = {contexts.fusingStrand()};
        strand[0].fuse(systems);
        try {
            contexts.fork(contexts.main, strand, 1, _ -> run(world, seconds, strand[0], all));
        } finally {
            strand[0].fuse(null);
            strand[0].bookmarks = null;
            Contexts.join(contexts.main, all, all.length);
        }
    }

    private void run(World world, float seconds, Context strand, Context[] all) {
        FusedWalk.Loop[] loops = new FusedWalk.Loop[all.length];
        long start = System.nanoTime();
        for (int i = 0; i < loops.length; i++) {
            strand.turn = i;
            strand.bookmarks = all[i].bookmarks;
            loops[i] = loopOf(members.get(i), world, seconds);
            long now = System.nanoTime();
            members.get(i).lastNanos = now - start;
            start = now;
        }
        strand.bookmarks = null;
        long[] samples = FusedWalk.run(strand, loops);
        long elapsed = System.nanoTime() - start;
        double sampled = 1;
        for (long sample : samples) {
            sampled += (double) sample;
        }
        for (int i = 0; i < loops.length; i++) {
            members.get(i).lastNanos += Math.round(elapsed * (samples[i] / sampled));
        }
    }

    private static FusedWalk.Loop loopOf(ScheduledSystem system, World world, float seconds) {
        QueryLoop made = Objects.requireNonNull(system.loop).loop(world, seconds);
        if (made == null || !made.world.equals(world)) {
            throw new IllegalStateException(
                    "System \"%s\" must return a loop over the world that it is given"
                            .formatted(system.name));
        }
        return made.loop;
    }
}
