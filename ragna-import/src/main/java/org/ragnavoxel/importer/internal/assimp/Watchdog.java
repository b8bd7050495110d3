package org.ragnavoxel.importer.internal.assimp;

import com.sun.management.OperatingSystemMXBean;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;

/** Ends the reader's process when a file costs more than its size explains, or when it is idle. */
final class Watchdog implements Runnable {
    private static final Duration TICK = Duration.ofMillis(20);
    private static final Duration IDLE = Duration.ofSeconds(10);
    private static final long BASE_BYTES = 768 << 20;
    private static final int BYTES_A_BYTE = 64;
    private static final long BASE_NANOS = 5_000_000_000L;
    private static final int NANOS_A_BYTE = 2000;

    /** The limit is on processor time, but a reader that is deadlocked uses none. */
    private static final int MOST_SLOWDOWN = 20;

    private final OperatingSystemMXBean system =
            (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();

    /** Its lock also guards the fields below. */
    private final DataOutputStream out;

    private boolean busy;
    private boolean used;
    private long since;
    private long baseMemory;
    private long baseCpu;
    private long fileBytes;

    Watchdog(DataOutputStream out) {
        this.out = out;
    }

    void begin() {
        synchronized (out) {
            busy = true;
            used = true;
            since = System.nanoTime();
            baseMemory = system.getCommittedVirtualMemorySize();
            baseCpu = system.getProcessCpuTime();
            fileBytes = 0;
        }
    }

    void allowFor(int bytes) {
        synchronized (out) {
            fileBytes += bytes;
        }
    }

    void end() {
        synchronized (out) {
            busy = false;
            since = System.nanoTime();
        }
    }

    @Override
    public void run() {
        try {
            while (tick()) {
                Thread.sleep(TICK);
            }
        } catch (IOException | InterruptedException _) {
            // The engine has gone.
        }
        Runtime.getRuntime().halt(0);
    }

    private boolean tick() throws IOException {
        synchronized (out) {
            long passed = System.nanoTime() - since;
            if (!busy) {
                // On a busy machine the start alone can take that long.
                return !used || passed < IDLE.toNanos();
            }
            long nanos = BASE_NANOS + NANOS_A_BYTE * fileBytes;
            long grown = system.getCommittedVirtualMemorySize() - baseMemory;
            int news = Protocol.BUSY;
            if (grown > BASE_BYTES + BYTES_A_BYTE * fileBytes) {
                news = Protocol.TOO_LARGE;
            } else if (system.getProcessCpuTime() - baseCpu > nanos
                    || passed > MOST_SLOWDOWN * nanos) {
                news = Protocol.TOO_SLOW;
            }
            out.write(news);
            out.flush();
            return news == Protocol.BUSY;
        }
    }
}
