package org.ragnavoxel.examples.soak;

import java.util.List;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.jspecify.annotations.Nullable;

/** While it is open, a logged error, an engine's warning and a thread's exception are faults. */
final class LogWatch extends Handler {
    /** These warn of the machine, as when it has no sound device or is slow. */
    private static final List<String> DEVICES =
            List.of("org.ragnavoxel.audio", "org.ragnavoxel.vulkan");

    private final Faults faults;
    private final Thread.@Nullable UncaughtExceptionHandler earlier =
            Thread.getDefaultUncaughtExceptionHandler();

    LogWatch(Faults faults) {
        this.faults = faults;
        Logger.getLogger("").addHandler(this);
        Thread.setDefaultUncaughtExceptionHandler(
                (thread, failure) ->
                        System.getLogger(thread.getName())
                                .log(System.Logger.Level.ERROR, "A thread has died", failure));
    }

    @Override
    public void publish(LogRecord line) {
        String logger = String.valueOf(line.getLoggerName());
        boolean strict =
                logger.startsWith("org.ragnavoxel")
                        && DEVICES.stream().noneMatch(logger::startsWith);
        if (line.getLevel().intValue() >= (strict ? Level.WARNING : Level.SEVERE).intValue()) {
            faults.add(logger + " has logged: " + new SimpleFormatter().formatMessage(line));
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        Logger.getLogger("").removeHandler(this);
        Thread.setDefaultUncaughtExceptionHandler(earlier);
    }
}
