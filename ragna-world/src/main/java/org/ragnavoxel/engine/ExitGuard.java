package org.ragnavoxel.engine;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.ragnavoxel.work.internal.StandIn;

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
            for (int i = 0; i < CHECKS && StandIn.mayRunAgain(owner); i++) {
                if (closed.await(CHECK_MILLIS, TimeUnit.MILLISECONDS)) {
                    return;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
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
