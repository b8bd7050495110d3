package org.ragnavoxel.vulkan.internal.device;

import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.core.internal.os.UserFolders;
import org.ragnavoxel.core.internal.os.WholeFile;

/**
 * A file in the user's cache, which the renderer can do without. It ends in a checksum of its name
 * and its content, so one that is damaged or was written for something else reads as missing. It is
 * replaced in one step, so processes that share it each see a whole one. Any thread may call it.
 */
public final class CacheFile {
    static final int MAX_BYTES = 64 << 20;

    /** A file that no game has read for this long is deleted, such as an old driver's. */
    private static final Duration UNUSED = Duration.ofDays(90);

    private final String name;
    private final Optional<Path> file;

    public CacheFile(String name) {
        this.name = name;
        file = UserFolders.cache().map(cache -> cache.resolve("renderer").resolve(name));
    }

    /** Returns the content, or no bytes if there is none to trust. */
    public byte[] read() {
        if (file.isEmpty() || !Files.isRegularFile(file.get())) {
            return new byte[0];
        }
        try (InputStream in = Files.newInputStream(file.get())) {
            byte[] all = in.readNBytes(MAX_BYTES + Integer.BYTES);
            byte[] content = Arrays.copyOf(all, Math.max(0, all.length - Integer.BYTES));
            if (!Arrays.equals(
                    checksum(content), Arrays.copyOfRange(all, content.length, all.length))) {
                throw new IOException("Its checksum is wrong");
            }
            Files.setLastModifiedTime(file.get(), FileTime.from(Instant.now()));
            return content;
        } catch (IOException e) {
            Log.VULKAN.log(Level.DEBUG, "Cannot use " + file.get(), e);
            return new byte[0];
        }
    }

    /** Replaces the content if it can. */
    public void write(byte[] content) {
        if (file.isEmpty()) {
            return;
        }
        try {
            Path folder = Files.createDirectories(file.get().resolveSibling(""));
            WholeFile.write(
                    file.get(),
                    out -> {
                        out.write(content);
                        out.write(checksum(content));
                    });
            long stale = Instant.now().minus(UNUSED).toEpochMilli();
            for (Path other : Disk.entries(folder)) {
                long used = other.toFile().lastModified();
                if (used > 0 && used < stale) {
                    Disk.tryDeleteTree(other);
                }
            }
        } catch (IOException e) {
            Log.VULKAN.log(Level.DEBUG, "Cannot write " + file.get(), e);
        }
    }

    private byte[] checksum(byte[] content) {
        var sum = new CRC32C();
        sum.update(name.getBytes(StandardCharsets.UTF_8));
        sum.update(content);
        return ByteBuffer.allocate(Integer.BYTES).putInt((int) sum.getValue()).array();
    }
}
