package org.ragnavoxel.work.internal;

import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets a shutdown hook do the last work of a thread that may never run again. Meanwhile the hook
 * passes for that thread at every guard, and the thread itself waits at the first one it comes to.
 */
public final class StandIn {
    /** A thread with a frame of these on its stack is past a guard, and may go on at any moment. */
    private static final Pattern GUARDED_CODE =
            Pattern.compile(
                    "org\\.ragnavoxel\\.(world|streaming|saving|sections|physics|destruction)\\..*");

    private static final String EXIT = "java.lang.Shutdown";
    private static final String PARALLEL_WORK = "org.ragnavoxel.ecs.internal.run.Contexts";

    private static final Object TURN = new Object();
    private static volatile @Nullable Thread replaced;

    private StandIn() {}

    /** Returns whether the calling thread is an owner, or acts for it. */
    public static boolean isCurrent(@Nullable Thread owner) {
        Thread away = replaced;
        if (away != null && away.equals(owner)) {
            if (!Thread.currentThread().equals(owner)) {
                return Thread.holdsLock(TURN);
            }
            synchronized (TURN) {
                return true;
            }
        }
        return Thread.currentThread().equals(owner);
    }

    /** Returns whether the calling thread does the last work before the JVM ends. */
    public static boolean isActing() {
        return replaced != null && Thread.holdsLock(TURN);
    }

    /**
     * Does an owner's last work, on that thread or another.
     *
     * @return false if the owner is in the middle of a call, or else the work's result
     */
    public static boolean act(Thread owner, BooleanSupplier work) {
        synchronized (TURN) {
            replaced = owner;
            try {
                return isAtRest(owner) && work.getAsBoolean();
            } finally {
                replaced = null;
            }
        }
    }

    /**
     * A thread that has called {@code System.exit} never comes back from it, and nor does one that
     * waits for parallel work which has.
     */
    public static boolean mayRunAgain(Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        if (!thread.isAlive() || isIn(stack, EXIT)) {
            return false;
        }
        return thread.getState() != Thread.State.WAITING
                || !isIn(stack, PARALLEL_WORK)
                || !hasExitedIn(PARALLEL_WORK);
    }

    /** Returns whether any thread has called {@code System.exit} from within some classes. */
    public static boolean hasExitedIn(String... classNames) {
        return Thread.getAllStackTraces().values().stream()
                .filter(stack -> isIn(stack, EXIT))
                .anyMatch(stack -> Arrays.stream(classNames).anyMatch(name -> isIn(stack, name)));
    }

    /** Returns whether a thread has itself called {@code System.exit}. */
    public static boolean isExiting(Thread thread) {
        return isIn(thread.getStackTrace(), EXIT);
    }

    private static boolean isIn(StackTraceElement[] stack, String className) {
        return Arrays.stream(stack).anyMatch(frame -> frame.getClassName().equals(className));
    }

    private static boolean isAtRest(Thread owner) {
        return owner.equals(Thread.currentThread())
                || !mayRunAgain(owner)
                || Arrays.stream(owner.getStackTrace())
                        .noneMatch(frame -> GUARDED_CODE.matcher(frame.getClassName()).matches());
    }
}
