package org.ragnavoxel.saving.internal;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.work.internal.StandIn;

/** Finishes a save when the JVM exits, unless it has been closed by then. */
public final class ExitHook {
    private final Thread hook;

    /** The first argument gives the thread that is writing to the store, if one is. */
    public ExitHook(Supplier<@Nullable Thread> writer, Runnable save) {
        hook =
                new Thread(
                        () -> {
                            try {
                                requireNotStuck(writer.get());
                                save.run();
                            } catch (RuntimeException failure) {
                                report(failure);
                            }
                        },
                        "ragna-save-on-exit");
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The JVM is exiting, so closing is all that can still save.
        }
    }

    /** The logging system has a shutdown hook too, after which it prints nothing. */
    public static void report(Throwable failure) {
        System.err.println("The last changes were not saved on exit: " + failure.getMessage());
    }

    public boolean isCurrentThread() {
        return hook.equals(Thread.currentThread());
    }

    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The JVM is exiting, and the hook finds nothing left or writes it.
        }
    }

    /** The save would wait for that write for ever, and the JVM for the save. */
    private static void requireNotStuck(@Nullable Thread writer) {
        if (writer != null && StandIn.isExiting(writer)) {
            throw new IllegalStateException("System.exit was called in the middle of a write");
        }
    }
}
