package org.ragnavoxel.ecs.internal.query;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.query.QueryShape.Clause;
import org.ragnavoxel.ecs.internal.run.Claim;
import org.ragnavoxel.ecs.internal.run.Context;
import org.ragnavoxel.ecs.internal.run.Contexts;
import org.ragnavoxel.ecs.internal.run.Plan;
import org.ragnavoxel.ecs.internal.run.Visit;
import org.ragnavoxel.ecs.internal.storage.Archetype;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;
import org.ragnavoxel.ecs.internal.storage.Storage;

/** Takes a query through its chunks, on one thread or on many. */
public final class Walk {
    /** More tasks than threads even out chunks of unequal cost. */
    private static final int TASKS_A_THREAD = 4;

    /** What to do at each chunk. */
    public interface Step {
        void take(Visit visit, Match match);
    }

    /** The tick up to which a query has seen changes. */
    public static final class Bookmark {
        /** Before the first run, and for a query that does not watch changes: all rows pass. */
        static final long NEVER = -1;

        long seen = NEVER;
    }

    private Walk() {}

    /** The bookmark is null if the shape does not watch changes. */
    public static void run(
            Contexts contexts,
            QueryShape shape,
            @Nullable Bookmark bookmark,
            boolean parallel,
            Step step) {
        Claim claim = contexts.claim();
        try {
            Context context = contexts.current();
            context.checkNotFused("run a query");
            Visit visit = context.enter();
            try {
                if (parallel || bookmark != null) {
                    context.storeOuter();
                }
                Match[] matches = plan(contexts, shape, bookmark, visit);
                visit.ownTick =
                        bookmark == null
                                ? Visit.NO_TICK
                                : contexts.storage.readChanges(shape.watched);
                if (parallel) {
                    spread(contexts, visit, matches, step);
                } else {
                    follow(visit, visit.plan, 0, visit.plan.size(), matches, step);
                }
                if (bookmark != null) {
                    bookmark.seen = visit.ownTick;
                }
            } finally {
                context.exit();
            }
        } finally {
            claim.exit();
        }
    }

    /** The number of rows that a run would visit now. */
    public static int count(Contexts contexts, QueryShape shape, @Nullable Bookmark bookmark) {
        Claim claim = contexts.claim();
        try {
            Context context = contexts.current();
            context.checkNotFused("run a query");
            Visit visit = context.enter();
            try {
                if (bookmark != null) {
                    context.storeOuter();
                }
                plan(contexts, shape, bookmark, visit);
                int rows = 0;
                for (int step = 0; step < visit.plan.size(); step++) {
                    rows += visit.plan.entities(step);
                }
                return rows;
            } finally {
                context.exit();
            }
        } finally {
            claim.exit();
        }
    }

    /** Checks that the running system declared the components that a loop by entity is given. */
    public static void checkTerms(Context context, QueryShape shape) {
        for (int i = 0; i < shape.clauses.size(); i++) {
            Clause clause = shape.clauses.get(i);
            if (clause.role().passed()) {
                context.checkRead(clause.component().type);
            }
        }
    }

    private static Match[] plan(
            Contexts contexts, QueryShape shape, @Nullable Bookmark bookmark, Visit visit) {
        long seen = Bookmark.NEVER;
        if (bookmark != null) {
            seen = bookmark.seen;
            shape.watched.forEach(visit.context::checkRead);
        }
        Storage storage = contexts.storage;
        if (!contexts.parallel()) {
            return listChunks(storage, shape, seen, visit.plan);
        }
        synchronized (storage) {
            return listChunks(storage, shape, seen, visit.plan);
        }
    }

    private static Match[] listChunks(Storage storage, QueryShape shape, long seen, Plan plan) {
        plan.clear();
        Match[] matches = shape.refresh(storage.archetypes);
        for (int i = 0; i < matches.length; i++) {
            Archetype archetype = matches[i].archetype;
            int number = 0;
            for (int left = archetype.visibleRows(); left > 0; left -= archetype.capacity) {
                ArchetypeChunk chunk = archetype.chunk(number++);
                matches[i].plan(plan, chunk, Math.min(left, archetype.capacity), i, seen);
            }
        }
        return matches;
    }

    private static void follow(
            Visit visit, Plan plan, int from, int to, Match[] matches, Step step) {
        for (int i = from; i < to; i++) {
            if (i > from) {
                visit.readAhead(plan, i, to);
            }
            visit.open(plan.chunkId(i), plan.rows(i));
            try {
                visit.select(plan, i);
                step.take(visit, matches[plan.match(i)]);
            } finally {
                visit.close();
            }
        }
    }

    /**
     * Each task has a run of chunks, so their commands joined in order are in the chunks' order.
     */
    private static void spread(Contexts contexts, Visit parent, Match[] matches, Step step) {
        Plan plan = parent.plan;
        int count = Math.min(plan.size(), (contexts.jobs().workers() + 1) * TASKS_A_THREAD);
        Context[] tasks = parent.tasks(count);
        try {
            contexts.fork(
                    parent.context,
                    tasks,
                    count,
                    task -> {
                        int from = (int) ((long) plan.size() * task / count);
                        int to = (int) ((long) plan.size() * (task + 1) / count);
                        Visit visit = tasks[task].enter();
                        try {
                            visit.ownTick = parent.ownTick;
                            follow(visit, plan, from, to, matches, step);
                        } finally {
                            tasks[task].exit();
                        }
                    });
        } finally {
            Contexts.join(parent.context, tasks, count);
            parent.context.loadOuter();
        }
    }
}
