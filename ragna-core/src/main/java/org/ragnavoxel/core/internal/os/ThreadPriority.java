package org.ragnavoxel.core.internal.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Has background threads give way to the game's thread, and to each other, when cores are few. */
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

    /** The JIT's threads end up below the workers by as much again. */
    private static final int COMPILERS_NICER = 2 * NICER;

    /** Linux keeps 15 characters of a thread's name. */
    private static final Pattern COMPILER = Pattern.compile("C[12] CompilerThre\\s*");

    private static volatile boolean mayLowerCompilers;

    private ThreadPriority() {}

    /** Puts the calling thread a little below the process's first, for good. */
    @SuppressWarnings("ThreadPriorityCheck") // No result depends on it.
    public static void lower() {
        Thread.currentThread().setPriority(Thread.NORM_PRIORITY - 2);
        // The JVM ignores priorities there, and each thread has a nice value of its own.
        if (LINUX) {
            var _ = beNicer(THIS_THREAD, NICER);
            stopPreempting(THIS_THREAD);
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
            return beNicer(THIS_THREAD, -LESS_NICE)
                    ? Optional.of(() -> beNicer(THIS_THREAD, 0))
                    : Optional.empty();
        }
        Thread thread = Thread.currentThread();
        int before = thread.getPriority();
        thread.setPriority(Thread.MAX_PRIORITY);
        return Optional.of(() -> thread.setPriority(before));
    }

    /** Says that the process is a game's own, so that {@link #lowerCompilers} may change it. */
    public static void allowLoweringCompilers() {
        mayLowerCompilers = true;
    }

    /**
     * Puts the JIT's threads below the workers for good, if that is allowed and this is Linux.
     * Those that the JVM adds later inherit that.
     */
    public static void lowerCompilers() {
        File[] threads =
                mayLowerCompilers && LINUX ? new File("/proc/self/task").listFiles() : null;
        for (int i = 0; threads != null && i < threads.length; i++) {
            if (isCompiler(threads[i].toPath())) {
                int id = Integer.parseInt(threads[i].getName());
                var _ = beNicer(id, COMPILERS_NICER);
                stopPreempting(id);
            }
        }
    }

    private static boolean isCompiler(Path thread) {
        try {
            return COMPILER.matcher(Files.readString(thread.resolve("comm"))).matches();
        } catch (IOException _) {
            return false; // It has ended.
        }
    }

    /** Sets a thread's nice value from that of the first, and returns whether it could. */
    private static boolean beNicer(int thread, int by) {
        var get = Libc.find("getpriority", List.of(JAVA_INT, JAVA_INT));
        var set = Libc.find("setpriority", List.of(JAVA_INT, JAVA_INT, JAVA_INT));
        if (get.isEmpty() || set.isEmpty()) {
            return false;
        }
        int usual = get.get().call(PRIO_PROCESS, (int) ProcessHandle.current().pid());
        return set.get().call(PRIO_PROCESS, thread, usual + by) == 0;
    }

    /** Leaves alone any other policy that the user has chosen for the process. */
    private static void stopPreempting(int thread) {
        var get = Libc.find("sched_getscheduler", List.of(JAVA_INT));
        var set = Libc.find("sched_setscheduler", List.of(JAVA_INT, JAVA_INT, ADDRESS));
        if (get.isPresent() && set.isPresent() && get.get().call(thread) == SCHED_OTHER) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment noPriority = arena.allocate(JAVA_INT);
                set.get().call(thread, SCHED_BATCH, noPriority);
            }
        }
    }
}
