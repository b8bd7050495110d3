package org.ragnavoxel.maven;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.tukaani.xz.FilterOptions;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.X86Options;
import org.tukaani.xz.XZOutputStream;

/**
 * Compresses blocks side by side, each as an xz stream. The format reads a row of streams as one.
 * The library's own stream uses a single core.
 */
final class ParallelXz extends OutputStream {
    static final int BLOCK_BYTES = 16 << 20;

    /** Each thread takes about 150 MiB. */
    private static final int THREADS =
            Math.clamp(
                    Runtime.getRuntime().maxMemory() >> 28,
                    1,
                    Math.min(8, Runtime.getRuntime().availableProcessors()));

    private final OutputStream out;
    private final ByteArrayOutputStream block = new ByteArrayOutputStream(BLOCK_BYTES);
    private final Queue<CompletableFuture<byte[]>> pending = new ArrayDeque<>();

    ParallelXz(OutputStream out) {
        this.out = out;
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        block.write(bytes, offset, length);
        if (block.size() >= BLOCK_BYTES) {
            submit();
        }
    }

    @Override
    public void close() throws IOException {
        try (out) {
            submit();
            drainTo(0);
        }
    }

    private void submit() throws IOException {
        drainTo(THREADS - 1);
        byte[] bytes = block.toByteArray();
        block.reset();
        if (bytes.length > 0) {
            pending.add(
                    CompletableFuture.supplyAsync(
                            () -> compress(bytes), Thread::startVirtualThread));
        }
    }

    private void drainTo(int count) throws IOException {
        while (pending.size() > count) {
            out.write(pending.remove().join());
        }
    }

    private static byte[] compress(byte[] bytes) {
        var packed = new ByteArrayOutputStream();
        try (var xz =
                new XZOutputStream(
                        packed, new FilterOptions[] {new X86Options(), new LZMA2Options(4)})) {
            xz.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }
}
