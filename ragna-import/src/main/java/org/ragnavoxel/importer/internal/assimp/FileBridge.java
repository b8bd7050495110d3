package org.ragnavoxel.importer.internal.assimp;

import static org.lwjgl.system.MemoryUtil.NULL;
import static org.lwjgl.system.MemoryUtil.memByteBuffer;
import static org.lwjgl.system.MemoryUtil.memByteBufferNT1;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.lwjgl.assimp.AIFile;
import org.lwjgl.assimp.AIFileIO;
import org.lwjgl.assimp.Assimp;

/** Assimp's file system in the reader's process: whatever the engine sends for a name. */
final class FileBridge {
    final AIFileIO io = AIFileIO.calloc();

    private final DataInputStream in;
    private final DataOutputStream out;
    private final Watchdog watchdog;
    private final AIFile callbacks = AIFile.calloc();
    private final Map<String, Optional<byte[]>> sent = new HashMap<>();
    private final Map<Long, ByteBuffer> open = new HashMap<>();

    FileBridge(DataInputStream in, DataOutputStream out, Watchdog watchdog) {
        this.in = in;
        this.out = out;
        this.watchdog = watchdog;
        callbacks.ReadProc(this::read)
                .SeekProc(this::seek)
                .TellProc(file -> contents(file).position())
                .FileSizeProc(file -> contents(file).limit());
        io.OpenProc((_, name, _) -> open(name));
        io.CloseProc(
                (_, file) -> {
                    open.remove(file);
                    AIFile.create(file).free();
                });
    }

    void clear() {
        sent.clear();
        open.clear();
    }

    private long open(long name) {
        String text = StandardCharsets.UTF_8.decode(memByteBufferNT1(name)).toString();
        Optional<byte[]> bytes = sent.computeIfAbsent("%.4096s".formatted(text), this::fetch);
        if (bytes.isEmpty()) {
            return NULL;
        }
        long file = AIFile.calloc().set(callbacks).address();
        open.put(file, ByteBuffer.wrap(bytes.get()));
        return file;
    }

    private Optional<byte[]> fetch(String name) {
        try {
            synchronized (out) {
                out.write(Protocol.WANTS_FILE);
                out.writeUTF(name);
                out.flush();
                int length = in.readInt();
                if (length < 0) {
                    return Optional.empty();
                }
                watchdog.allowFor(length);
                byte[] bytes = new byte[length];
                for (int at = 0; at < length; at += 1 << 16) {
                    in.readFully(bytes, at, Math.min(length - at, 1 << 16));
                }
                return Optional.of(bytes);
            }
        } catch (IOException | OutOfMemoryError _) {
            // Nothing can be thrown through Assimp.
            Runtime.getRuntime().halt(1);
            return Optional.empty();
        }
    }

    private long read(long file, long to, long size, long count) {
        ByteBuffer from = contents(file);
        long whole = size <= 0 || count <= 0 ? 0 : Math.min(count, from.remaining() / size);
        int bytes = (int) (whole * size);
        if (bytes > 0) {
            memByteBuffer(to, bytes).put(0, from, from.position(), bytes);
            from.position(from.position() + bytes);
        }
        return whole;
    }

    private int seek(long file, long offset, int origin) {
        ByteBuffer in = contents(file);
        long to =
                switch (origin) {
                    case Assimp.aiOrigin_CUR -> in.position() + offset;
                    case Assimp.aiOrigin_END -> in.limit() + offset;
                    default -> offset;
                };
        if (to < 0 || to > in.limit()) {
            return Assimp.aiReturn_FAILURE;
        }
        in.position((int) to);
        return Assimp.aiReturn_SUCCESS;
    }

    private ByteBuffer contents(long file) {
        return Objects.requireNonNull(open.get(file));
    }
}
