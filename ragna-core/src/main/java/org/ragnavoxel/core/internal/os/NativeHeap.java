package org.ragnavoxel.core.internal.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Has the GNU C library give freed memory back. Left alone it keeps what PhysX and TileDB free: in
 * the middle of its heaps until it is trimmed, and at their ends up to a limit that rises with the
 * largest block ever freed. Other C libraries need none of this.
 */
final class NativeHeap {
    private static final int M_TRIM_THRESHOLD = -1;
    private static final int M_MMAP_THRESHOLD = -3;
    private static final Duration LEAST_PAUSE = Duration.ofSeconds(1);

    /** A trim holds up other threads' allocations, so it takes at most this part of the time. */
    private static final int PAUSE_FACTOR = 100;

    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private NativeHeap() {}

    static void keepLevel() {
        if ("Linux".equals(System.getProperty("os.name")) && !STARTED.getAndSet(true)) {
            Thread.ofPlatform().name("ragna-native-heap").daemon().start(NativeHeap::run);
        }
    }

    private static void run() {
        Optional<Libc> trim = Libc.find("malloc_trim", List.of(JAVA_LONG));
        if (trim.isEmpty()) {
            return;
        }
        Libc option = Libc.find("mallopt", List.of(JAVA_INT, JAVA_INT)).orElseThrow();
        option.call(M_MMAP_THRESHOLD, 1 << 20);
        option.call(M_TRIM_THRESHOLD, 2 << 20);
        try {
            long pause = LEAST_PAUSE.toNanos();
            while (true) {
                Thread.sleep(Duration.ofNanos(pause));
                long start = System.nanoTime();
                trim.get().call(0L);
                pause =
                        Math.clamp(
                                PAUSE_FACTOR * (System.nanoTime() - start),
                                LEAST_PAUSE.toNanos(),
                                10 * LEAST_PAUSE.toNanos());
            }
        } catch (InterruptedException _) {
            // A host that is unloading the engine wants the thread to end.
        }
    }
}
