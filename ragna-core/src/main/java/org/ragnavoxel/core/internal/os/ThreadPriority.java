package org.ragnavoxel.core.internal.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;

/** Has background threads give way to the game's thread and the JIT when cores are few. */
public final class ThreadPriority {
    private static final int PRIO_PROCESS = 0;
    private static final int SCHED_OTHER = 0;

    /** A thread of this policy gets its usual share, but takes no core from another as it wakes. */
    private static final int SCHED_BATCH = 3;

    private static final int THIS_THREAD = 0;

    /** A thread that is this much nicer than another gets a third as much of a core. */
    private static final int NICER = 5;

    /** A thread that is this much less nice than another gets nine tenths of a shared core. */
    private static final int LESS_NICE = 10;

    private static final boolean LINUX = "Linux".equals(System.getProperty("os.name"));

    private ThreadPriority() {}

    /** Puts the calling thread a little below the process's first, for good. */
    @SuppressWarnings("ThreadPriorityCheck") // No result depends on it.
    public static void lower() {
        Thread.currentThread().setPriority(Thread.NORM_PRIORITY - 2);
        // The JVM ignores priorities there, and each thread has a nice value of its own.
        if (LINUX) {
            var _ = beNicer(NICER);
            stopPreempting();
        }
    }

    /**
     * Puts the calling thread, and those that it starts, above the process's first. Linux allows
     * that only with a privilege.
     *
     * @return what undoes it on the same thread, or nothing if it is not allowed
     */
    @SuppressWarnings("ThreadPriorityCheck") // No result depends on it.
    public static Optional<Runnable> raise() {
        if (LINUX) {
            return beNicer(-LESS_NICE) ? Optional.of(() -> beNicer(0)) : Optional.empty();
        }
        Thread thread = Thread.currentThread();
        int before = thread.getPriority();
        thread.setPriority(Thread.MAX_PRIORITY);
        return Optional.of(() -> thread.setPriority(before));
    }

    /** Sets this thread's nice value from that of the first, and returns whether it could. */
    private static boolean beNicer(int by) {
        var get = Libc.find("getpriority", List.of(JAVA_INT, JAVA_INT));
        var set = Libc.find("setpriority", List.of(JAVA_INT, JAVA_INT, JAVA_INT));
        if (get.isEmpty() || set.isEmpty()) {
            return false;
        }
        int usual = get.get().call(PRIO_PROCESS, (int) ProcessHandle.current().pid());
        return set.get().call(PRIO_PROCESS, THIS_THREAD, usual + by) == 0;
    }

    /** Leaves alone any other policy that the user has chosen for the process. */
    private static void stopPreempting() {
        var get = Libc.find("sched_getscheduler", List.of(JAVA_INT));
        var set = Libc.find("sched_setscheduler", List.of(JAVA_INT, JAVA_INT, ADDRESS));
        if (get.isPresent() && set.isPresent() && get.get().call(THIS_THREAD) == SCHED_OTHER) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment noPriority = arena.allocate(JAVA_INT);
                set.get().call(THIS_THREAD, SCHED_BATCH, noPriority);
            }
        }
    }
}
