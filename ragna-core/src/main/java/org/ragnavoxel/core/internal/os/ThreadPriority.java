package org.ragnavoxel.core.internal.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.util.List;

/** Has background threads give way to the game's thread and the JIT when cores are few. */
public final class ThreadPriority {
    private static final int PRIO_PROCESS = 0;

    /** A thread that is this much nicer than another gets a third as much of a core. */
    private static final int NICER = 5;

    private ThreadPriority() {}

    /** Puts the calling thread a little below the process's first, for good. */
    @SuppressWarnings("ThreadPriorityCheck") // No result depends on it.
    public static void lower() {
        Thread.currentThread().setPriority(Thread.NORM_PRIORITY - 2);
        // The JVM ignores priorities there, and each thread has a nice value of its own.
        if ("Linux".equals(System.getProperty("os.name"))) {
            int process = (int) ProcessHandle.current().pid();
            Libc.find("getpriority", List.of(JAVA_INT, JAVA_INT))
                    .map(get -> get.call(PRIO_PROCESS, process) + NICER)
                    .ifPresent(
                            nice ->
                                    Libc.find("setpriority", List.of(JAVA_INT, JAVA_INT, JAVA_INT))
                                            .ifPresent(set -> set.call(PRIO_PROCESS, 0, nice)));
        }
    }
}
