package org.ragnavoxel.ecs;

import java.util.Deque;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.internal.run.Claim;
import org.ragnavoxel.ecs.internal.run.CommandBuffer;
import org.ragnavoxel.ecs.internal.run.Contexts;
import org.ragnavoxel.ecs.internal.storage.Storage;

/**
 * Entities, their components, and resources.
 *
 * <p>Any object can be a component, and is found by its exact class. A record or a class whose
 * fields are all primitive is <em>split</em>: the world keeps its values, a column for each field,
 * and not the object. One with no fields is a tag. Anything else is <em>unsplit</em>, and the world
 * holds the object itself.
 *
 * <p>One thread at a time uses a world, except inside {@link Query#parallelForEachChunk} and
 * systems with declared {@link Access}. A thread that calls while another changes or iterates the
 * world gets an {@link IllegalStateException}. Any thread may record {@link #commands()} and use
 * resources. Whoever makes a world closes it. A dead entity or a closed world gives an {@link
 * IllegalStateException}, and a missing component or resource a {@link NoSuchElementException}.
 */
public final class World extends WorldResources implements AutoCloseable {
    private final Deque<Runnable> closeListeners = new ConcurrentLinkedDeque<>();
    private final Commands commands = new Commands(this);

    /** Made once, since a frame flushes dozens of times. */
    private final CommandBuffer.Handler applyCommand = commands::apply;

    /** Makes an empty world whose parallel work runs on the global job system. */
    public World() {
        super(new Contexts(new Storage(MoveWarmUp::start), null));
    }

    /**
     * Makes an empty world.
     *
     * @param jobs where its parallel work runs; the world does not close it
     */
    public World(JobSystem jobs) {
        super(new Contexts(new Storage(MoveWarmUp::start), Objects.requireNonNull(jobs, "jobs")));
    }

    /**
     * Makes the world belong to the calling thread. From then on, any other thread that reads,
     * changes or iterates it outside the world's own parallel work gets an exception at once, and
     * not only when two meet. A later call on another thread moves the world there.
     */
    public void confine() {
        contexts.confine();
    }

    /**
     * Lets the calling thread use the world in place of its own, which may never run again, as a
     * shutdown hook must. That thread is made to wait meanwhile, and gets no exception. It may have
     * stopped inside a system or an iteration.
     *
     * @param action what to do with the world
     * @return false if the action was not run, because that thread is at work in the world just now
     */
    public boolean borrow(Runnable action) {
        return contexts.borrow(action);
    }

    /**
     * Calls a listener when the world is about to close, while it is still whole. The newest
     * listener is called first.
     *
     * @param listener the listener; the world closes even if it throws
     * @return the way to stop it
     */
    public Subscription onClose(Runnable listener) {
        contexts.checkOpen();
        closeListeners.add(listener);
        return () -> closeListeners.remove(listener);
    }

    /** {@return the queue of changes that wait for {@link #flush()}} */
    public Commands commands() {
        contexts.checkOpen();
        return commands;
    }

    /**
     * Applies the queued commands, and those that they queue in turn. If one throws, the later ones
     * stay queued. A {@link Scheduler} flushes after each stage.
     */
    public void flush() {
        Claim claim = contexts.claim();
        try {
            contexts.checkIdle("flush", "What commands() holds is applied by a later flush.");
            contexts.main.commands.drain(applyCommand);
        } finally {
            claim.exit();
        }
    }

    /** {@return how many entities and how much memory the world holds} */
    public WorldStats stats() {
        Claim claim = contexts.claim();
        try {
            contexts.checkOpen();
            Storage storage = contexts.storage;
            if (contexts.idle()) {
                storage.compact();
            }
            return new WorldStats(storage);
        } finally {
            claim.exit();
        }
    }

    /**
     * {@return whether a query, an observer or a system with declared {@link Access} is running}
     * Until it ends, entities are destroyed and components added or removed through {@link
     * #commands}.
     */
    public boolean isIterating() {
        contexts.checkReader();
        return !contexts.idle();
    }

    /**
     * {@return whether the calling thread is running a system with declared {@link Access}, a fused
     * loop or a callback of a parallel query, of this world} Any thread may call it.
     */
    public boolean isInParallelWork() {
        return contexts.inStrand();
    }

    /** {@return whether the world has been closed} */
    public boolean isClosed() {
        return contexts.closed();
    }

    /** Frees the world's memory and drops its queued commands. Closing twice is harmless. */
    @Override
    public void close() {
        if (!contexts.closed()) {
            Claim claim = contexts.claim();
            try {
                contexts.checkIdle("close the world", "Close it afterwards.");
                try {
                    tellOfClosing();
                } finally {
                    contexts.close();
                    contexts.storage.close();
                    resources.clear();
                }
            } finally {
                claim.exit();
            }
        }
    }

    @Override
    World world() {
        return this;
    }

    private void tellOfClosing() {
        if (!closeListeners.isEmpty()) {
            try {
                closeListeners.removeLast().run();
            } finally {
                tellOfClosing();
            }
        }
    }
}
