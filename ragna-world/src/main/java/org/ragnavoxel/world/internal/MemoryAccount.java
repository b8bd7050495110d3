package org.ragnavoxel.world.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Adds up the heap that a world takes, and refuses what would take it past a limit. */
public final class MemoryAccount {
    /** A part of a world that takes heap. */
    public interface User {
        long bytes();

        /** Frees what it can without loss, even if that means waiting for a disk. */
        default void release() {}
    }

    /** The heap that one edit may take while it is painted. Any thread may draw on it. */
    static final class Allowance {
        private final long room;
        private final AtomicLong taken = new AtomicLong();

        Allowance(long room) {
            this.room = room;
        }

        void take(long bytes) {
            if (taken.addAndGet(bytes) > room) {
                throw refusal(room);
            }
        }

        boolean isSpent() {
            return taken.get() > room;
        }
    }

    /** An edit may pass the limit by this share of it while it is painted. */
    private static final int WORKING_SHARE = 16;

    private final long budget;
    private final long limit;
    private final List<User> users = new ArrayList<>();

    /**
     * Makes an account.
     *
     * @param budget what the world should keep to, by holding less of what it can make again
     * @param limit what it must keep to
     */
    public MemoryAccount(long budget, long limit) {
        this.budget = budget;
        this.limit = Math.max(budget, limit);
    }

    public void add(User user) {
        users.add(user);
    }

    public long budget() {
        return budget;
    }

    public long limit() {
        return limit;
    }

    public long bytes() {
        long bytes = 0;
        for (int i = 0; i < users.size(); i++) {
            bytes += users.get(i).bytes();
        }
        return bytes;
    }

    /** Returns what is left under the limit. */
    public long room() {
        return limit - bytes();
    }

    /** Returns the room for painting an edit, which even a full world has, to be carved again. */
    long workingRoom() {
        return room() + limit / WORKING_SHARE;
    }

    /** Frees memory at once if the work that does so in the background has fallen far behind. */
    void relieve() {
        if (bytes() > budget + (limit - budget) / 4) {
            users.forEach(User::release);
        }
    }

    void require(long bytes) {
        long room = room();
        if (bytes > room) {
            throw refusal(room);
        }
    }

    private static IllegalStateException refusal(long room) {
        return new IllegalStateException(
                "The edit needs more than the %d MiB of heap that are left for voxels, and changed nothing. Make it smaller or of a coarser grain, or raise -Xmx."
                        .formatted(Math.max(room, 0) >> 20));
    }
}
