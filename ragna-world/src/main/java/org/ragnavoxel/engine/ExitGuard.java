package org.ragnavoxel.engine;

import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * On Ctrl-C, asks the engine to stop and holds the JVM's exit until it has closed: some drivers
 * crash when a process ends with its device alive.
 */
final class ExitGuard implements AutoCloseable {
    private static final int CHECKS = 200;
    private static final int CHECK_MILLIS = 50;

    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread hook;

    ExitGuard(Thread owner, Runnable requestStop) {
        hook = new Thread(() -> holdExit(owner, requestStop), "ragna-exit");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    private void holdExit(Thread owner, Runnable requestStop) {
        requestStop.run();
        try {
            for (int i = 0; i < CHECKS && canStillClose(owner); i++) {
                if (closed.await(CHECK_MILLIS, TimeUnit.MILLISECONDS)) {
                    return;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A thread that has called {@code System.exit} never comes back from it. */
    private static boolean canStillClose(Thread owner) {
        return owner.isAlive()
                && Arrays.stream(owner.getStackTrace())
                        .noneMatch(frame -> frame.getClassName().equals("java.lang.Shutdown"));
    }

    @Override
    public void close() {
        closed.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The JVM is shutting down, and the hook has just been let go.
        }
    }
}
