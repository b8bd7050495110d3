package org.ragnavoxel.core.internal.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Unix's {@code flock} on a folder. A lock of Java's is dropped as soon as its process closes any
 * handle on the file, as copying the file does, and this one is not. On Windows and on a file
 * system with no such locks it holds nothing, so it goes beside a lock of Java's and does not
 * replace it.
 */
public final class FolderLock implements AutoCloseable {
    private static final boolean MAC = System.getProperty("os.name", "").startsWith("Mac");
    private static final int O_CLOEXEC = MAC ? 0x1000000 : 0x80000;
    private static final int EWOULDBLOCK = MAC ? 35 : 11;
    private static final int LOCK_SH = 1;
    private static final int LOCK_EX = 2;
    private static final int LOCK_NB = 4;
    private static final int LOCK_UN = 8;
    private static final int NO_FILE = -1;

    private static final StructLayout STATE = Linker.Option.captureStateLayout();
    private static final Optional<Libc> FLOCK =
            Libc.find(
                    "flock", List.of(JAVA_INT, JAVA_INT), Linker.Option.captureCallState("errno"));
    private static final Optional<Libc> OPEN = Libc.find("open", List.of(ADDRESS, JAVA_INT));
    private static final Optional<Libc> CLOSE = Libc.find("close", List.of(JAVA_INT));

    private int descriptor = NO_FILE;

    private FolderLock() {}

    /** Takes the lock, or returns null if someone else has it. */
    public static @Nullable FolderLock tryTake(Path folder, boolean shared) {
        var lock = new FolderLock();
        if (FLOCK.isEmpty()) {
            return lock;
        }
        // A path's URI spells out its very bytes, whatever the system's encoding.
        String bytes =
                URLDecoder.decode(folder.toUri().getRawPath().replace("+", "%2B"), ISO_8859_1);
        try (var arena = Arena.ofConfined()) {
            lock.descriptor =
                    OPEN.orElseThrow().call(arena.allocateFrom(bytes, ISO_8859_1), O_CLOEXEC);
        }
        if (lock.flock((shared ? LOCK_SH : LOCK_EX) | LOCK_NB) == EWOULDBLOCK) {
            lock.close();
            return null;
        }
        return lock;
    }

    /** Returns the error, or 0. */
    private int flock(int operation) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment state = arena.allocate(STATE);
            return FLOCK.orElseThrow().call(state, descriptor, operation) == 0
                    ? 0
                    : state.get(JAVA_INT, STATE.byteOffset(PathElement.groupElement("errno")));
        }
    }

    @Override
    public void close() {
        if (descriptor != NO_FILE) {
            // A child process that is just starting would otherwise keep the lock for a moment.
            flock(LOCK_UN);
            CLOSE.orElseThrow().call(descriptor);
            descriptor = NO_FILE;
        }
    }
}
