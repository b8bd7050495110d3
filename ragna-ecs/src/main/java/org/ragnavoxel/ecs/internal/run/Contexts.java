package org.ragnavoxel.ecs.internal.run;

import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.internal.run.Context.Role;
import org.ragnavoxel.ecs.internal.storage.Storage;

/** What is going on in a world: who is iterating, on which threads, and whether it is closed. */
public final class Contexts {
    public final Storage storage;
    public final Context main;

    private final @Nullable JobSystem jobs;
    private final Context outsider;
    private final Context fusing;
    private final Ownership ownership = new Ownership();

    @SuppressWarnings("ThreadLocalUsage") // One a world, and null outside its parallel sections.
    private final ThreadLocal<@Nullable Context> local = new ThreadLocal<>();

    private final Map<Object, Context> systems = new WeakHashMap<>();

    // Only the main context changes these; the job system publishes them to the others.
    private int holds;
    private boolean parallel;
    private boolean closed;
    private Context[] outermostStrands = {};
    private volatile @Nullable Thread borrower;

    /** Without a job system it uses the global one, and starts that only when it is needed. */
    public Contexts(Storage storage, @Nullable JobSystem jobs) {
        this.storage = storage;
        this.jobs = jobs;
        main = new Context(this, Role.MAIN, new CommandBuffer());
        outsider = new Context(this, Role.OUTSIDER, main.commands);
        fusing = new Context(this, Role.SYSTEM, main.commands);
    }

    /** The strand in which fused loops run. */
    public Context fusingStrand() {
        return fusing;
    }

    public JobSystem jobs() {
        return jobs == null ? JobSystem.global() : jobs;
    }

    /** Whether the world is open and nothing else is going on: the one check of the fast paths. */
    public boolean idle() {
        return holds == 0;
    }

    /** Whether the calling thread may read with no further check. */
    public boolean idleForReader() {
        return holds == 0 && !ownership.confinedElsewhere();
    }

    /** The context of a thread that only reads, which needs no claim. */
    public Context reader() {
        if (!parallel && !ownership.isLastUser()) {
            ownership.checkNotConfinedElsewhere();
            ownership.checkNotInUseElsewhere();
        }
        return current();
    }

    /** Throws unless the calling thread may read now. */
    public void checkReader() {
        if (!idleForReader()) {
            var _ = reader();
        }
    }

    /**
     * Begins a change or an iteration, which {@link Claim#exit} ends. It throws if a thread that is
     * no part of the same parallel section is in one.
     */
    public Claim claim() {
        Claim own = ownership.tryEnter();
        return own != null ? own : claimAsStranger();
    }

    /** A parallel section that has come to a stop does not count for the thread that borrows. */
    public boolean borrow(Runnable action) {
        if (parallel && Arrays.stream(outermostStrands).anyMatch(Contexts::isRunning)) {
            return false;
        }
        return ownership.borrow(
                () -> {
                    borrower = Thread.currentThread();
                    try {
                        action.run();
                    } finally {
                        borrower = null;
                    }
                });
    }

    public void confine() {
        checkOpen();
        ownership.confine();
    }

    public boolean parallel() {
        return parallel && !Thread.currentThread().equals(borrower);
    }

    /** Whether the calling thread is running a strand of a {@link #fork}. */
    public boolean inStrand() {
        return local.get() != null;
    }

    public boolean closed() {
        return closed;
    }

    /** The calling thread's context. */
    public Context current() {
        checkOpen();
        if (!parallel()) {
            return main;
        }
        Context context = local.get();
        return context == null ? outsider : context;
    }

    public void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The world is closed");
        }
    }

    /** Throws inside parallel work, for what one thread may do during its iterations. */
    public void checkNotParallel(String action) {
        current().checkNotFused(action);
        if (parallel()) {
            throw new IllegalStateException(
                    "Cannot %s in a parallel callback or a system with declared Access. Use commands().custom."
                            .formatted(action));
        }
    }

    public void checkIdle(String action, String remedy) {
        if (holds != 0) {
            checkOpen();
            throw new IllegalStateException(
                    "Cannot %s during an iteration, an observer or a system with declared Access. %s"
                            .formatted(action, remedy));
        }
    }

    /** Forbids structural changes until {@link #release}. The first hold may move entities. */
    public void hold(Context context) {
        if (context.role == Role.MAIN && holds++ == 0) {
            storage.compact();
        }
    }

    public void release(Context context) {
        if (context.role == Role.MAIN) {
            holds--;
        }
    }

    public void close() {
        closed = true;
        holds++;
        systems.clear();
        main.commands.drain((_, _, _) -> {});
    }

    /**
     * Begins a system that has the world to itself, and returns what {@link #leaveExclusive} takes.
     * The key is the system's identity.
     */
    public @Nullable Bookmarks enterExclusive(Object key) {
        Bookmarks outer = main.bookmarks;
        main.bookmarks = startSystem(key, null).bookmarks;
        return outer;
    }

    public void leaveExclusive(@Nullable Bookmarks outer) {
        main.bookmarks = outer;
    }

    /** Returns a system's own context, ready for its next run. */
    public Context startSystem(Object key, @Nullable Permissions permissions) {
        Context context = systems.get(key);
        if (context == null) {
            context = new Context(this, Role.SYSTEM, new CommandBuffer());
            systems.put(key, context);
        }
        if (context.bookmarks == null) {
            context.bookmarks = new Bookmarks();
        }
        context.bookmarks.startRun();
        context.permissions = permissions;
        return context;
    }

    /** Calls {@code body} for each of the first {@code count} strands, in it, on any thread. */
    public void fork(Context parent, Context[] strands, int count, IntConsumer body) {
        boolean outermost = parent.role == Role.MAIN;
        if (outermost) {
            hold(parent);
            outermostStrands = strands;
            parallel = true;
            storage.parallel = true;
        }
        try {
            // Workers would wait for the lock of a caller that creates in parallel, and it for
            // them.
            int batch = Thread.holdsLock(storage) ? Integer.MAX_VALUE : 1;
            jobs().parallelFor(count, batch, i -> runIn(strands[i], parent, i, body));
        } finally {
            if (outermost) {
                parallel = false;
                storage.parallel = false;
                holds--;
            }
        }
    }

    /** Appends the strands' commands in their order, whichever threads recorded them. */
    public static void join(Context parent, Context[] strands, int count) {
        CommandBuffer.Handler append = parent.commands::add;
        for (int i = 0; i < count; i++) {
            strands[i].commands.drain(append);
        }
    }

    private Claim claimAsStranger() {
        Context strand = parallel ? local.get() : null;
        if (strand == null) {
            return ownership.takeOver();
        }
        return strand.claim;
    }

    private void runIn(Context strand, Context parent, int number, IntConsumer body) {
        if (strand.role == Role.TASK) {
            strand.permissions = parent.permissions;
        }
        Context outer = local.get();
        local.set(strand);
        strand.thread = Thread.currentThread();
        try {
            body.accept(number);
        } finally {
            strand.thread = null;
            local.set(outer);
        }
    }

    private static boolean isRunning(@Nullable Context strand) {
        Thread thread = strand == null ? null : strand.thread;
        return thread != null && thread.getState() == Thread.State.RUNNABLE;
    }
}
