package org.ragnavoxel.examples.soak;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Reports what every thread is doing if the soak has made no progress for too long. */
final class Watchdog implements AutoCloseable {
    private final Thread thread;
    private volatile String task = "starting";
    private volatile long sinceNanos = System.nanoTime();

    /** Starts to watch. The receiver of the report is called once at most, on another thread. */
    Watchdog(Duration limit, Consumer<String> onHang) {
        thread =
                Thread.ofPlatform()
                        .name("soak-watchdog")
                        .daemon()
                        .start(() -> watch(limit, onHang));
    }

    /** Starts the time anew, for a task that is named as in "saving". */
    void begin(String next) {
        task = next;
        sinceNanos = System.nanoTime();
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void watch(Duration limit, Consumer<String> onHang) {
        while (!Thread.currentThread().isInterrupted()) {
            long left = sinceNanos + limit.toNanos() - System.nanoTime();
            if (left <= 0) {
                var report = new StringBuilder("The soak hangs while " + task + ".\n");
                Thread.getAllStackTraces()
                        .forEach(
                                (other, stack) -> {
                                    report.append(other).append('\n');
                                    for (StackTraceElement call : stack) {
                                        report.append("    at ").append(call).append('\n');
                                    }
                                });
                onHang.accept(report.toString());
                return;
            }
            LockSupport.parkNanos(left);
        }
    }
}
