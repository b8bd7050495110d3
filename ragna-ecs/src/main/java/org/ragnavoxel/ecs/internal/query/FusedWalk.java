package org.ragnavoxel.ecs.internal.query;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.query.Walk.Bookmark;
import org.ragnavoxel.ecs.internal.query.Walk.Step;
import org.ragnavoxel.ecs.internal.run.Context;
import org.ragnavoxel.ecs.internal.run.Plan;
import org.ragnavoxel.ecs.internal.run.ReadAhead;
import org.ragnavoxel.ecs.internal.run.Visit;
import org.ragnavoxel.ecs.internal.storage.Archetype;
import org.ragnavoxel.ecs.internal.storage.Storage;

/**
 * Takes several queries through their chunks together: all of them over one chunk, while it is in
 * the cache and its columns are mirrored, and then over the next. Each meets its chunks in the
 * order it would alone, and stamps its writes with the tick that it would have had in turn.
 */
public final class FusedWalk {
    /** Reading the clock costs as much as a small loop, so one chunk in so many is timed. */
    private static final int TIMED = 32;

    /** One query's run. The bookmark is null if the shape does not watch changes. */
    public record Loop(QueryShape shape, @Nullable Bookmark bookmark, Step step) {}

    private final Visit visit;
    private final Storage storage;
    private final Loop[] loops;
    private final Plan changed = new Plan();

    // For each loop.
    private final Match[][] matches;
    private final int[] nextMatch;
    private final long[] ticks;
    private final long[] nanos;

    /** Each loop's match with the current archetype, or null. */
    private final @Nullable Match[] current;

    private FusedWalk(Visit visit, Loop[] loops) {
        this.visit = visit;
        this.loops = loops;
        storage = visit.storage();
        matches = new Match[loops.length][];
        nextMatch = new int[loops.length];
        ticks = new long[loops.length];
        nanos = new long[loops.length];
        current = new Match[loops.length];
    }

    /** Returns a sample of each loop's time. The context's turn counts the loops. */
    public static long[] run(Context context, Loop[] loops) {
        Visit visit = context.enter();
        try {
            FusedWalk walk = new FusedWalk(visit, loops);
            walk.run();
            return walk.nanos;
        } finally {
            visit.fixedTick = Visit.NO_TICK;
            context.exit();
        }
    }

    private void run() {
        for (int i = 0; i < loops.length; i++) {
            QueryShape shape = loops[i].shape;
            matches[i] = shape.refresh(storage.archetypes);
            ticks[i] = shape.watchesChanges() ? storage.readChanges(shape.watched) : storage.tick();
        }
        Plan plan = visit.plan;
        plan.clear();
        for (int number = 0; number < storage.archetypes.count(); number++) {
            Archetype archetype = storage.archetypes.get(number);
            if (turnTo(archetype)) {
                int chunk = 0;
                for (int left = archetype.visibleRows(); left > 0; left -= archetype.capacity) {
                    plan.add(archetype.chunk(chunk++), Math.min(left, archetype.capacity), number);
                }
            }
        }
        Arrays.fill(nextMatch, 0);
        for (int number = 0, step = 0; step < plan.size(); number++) {
            Archetype archetype = storage.archetypes.get(number);
            var _ = turnTo(archetype);
            int end = step;
            while (end < plan.size() && plan.match(end) == number) {
                end++;
            }
            follow(
                    plan,
                    step,
                    end,
                    end > step && plan.size() >= ReadAhead.MIN_STEPS && wantsMostOf(archetype));
            step = end;
        }
        for (int i = 0; i < loops.length; i++) {
            Bookmark bookmark = loops[i].bookmark;
            if (bookmark != null) {
                bookmark.seen = ticks[i];
            }
        }
    }

    /**
     * Finds the loops' matches with the world's next archetype, and returns whether there is one.
     */
    @SuppressWarnings("ReferenceEquality")
    private boolean turnTo(Archetype archetype) {
        boolean any = false;
        for (int i = 0; i < loops.length; i++) {
            boolean found =
                    nextMatch[i] < matches[i].length
                            && matches[i][nextMatch[i]].archetype == archetype;
            current[i] = found ? matches[i][nextMatch[i]++] : null;
            any |= found;
        }
        return any;
    }

    private boolean wantsMostOf(Archetype archetype) {
        BitSet columns = new BitSet();
        for (int i = 0; i < loops.length; i++) {
            Match match = current[i];
            if (match != null && loops[i].bookmark == null) {
                match.noteColumns(columns);
            }
        }
        int rowBytes = columns.stream().map(column -> archetype.columnTypes[column].bytes).sum();
        return ReadAhead.worthSweeping(rowBytes * archetype.capacity);
    }

    private void follow(Plan plan, int from, int to, boolean sweep) {
        for (int step = from; step < to; step++) {
            if (sweep && (step - from) % ReadAhead.SWEPT == 0) {
                visit.sweep(plan, step, Math.min(to, step + ReadAhead.SWEPT));
            }
            visit.open(plan.chunkId(step), plan.rows(step));
            try {
                // A timed chunk stands for those up to the next, in its own archetype.
                takeTurns(plan, step, (step - from) % TIMED == 0 ? Math.min(TIMED, to - step) : 0);
            } finally {
                visit.close();
            }
        }
    }

    private void takeTurns(Plan plan, int step, int weight) {
        long start = weight > 0 ? System.nanoTime() : 0;
        for (int i = 0; i < loops.length; i++) {
            Match match = current[i];
            if (match != null && select(loops[i], match, plan, step)) {
                visit.context.turn = i;
                visit.fixedTick = ticks[i];
                loops[i].step.take(visit, match);
                visit.handOver();
                if (weight > 0) {
                    long now = System.nanoTime();
                    nanos[i] += (now - start) * weight;
                    start = now;
                }
            }
        }
    }

    /** A filter of changes is applied only now, when the earlier loops have had the chunk. */
    private boolean select(Loop loop, Match match, Plan plan, int step) {
        if (loop.bookmark == null) {
            visit.select(plan, step);
            return true;
        }
        changed.clear();
        match.plan(changed, visit.chunk(), plan.rows(step), 0, loop.bookmark.seen);
        if (changed.size() > 0) {
            visit.select(changed, 0);
        }
        return changed.size() > 0;
    }
}
