package org.ragnavoxel.storage.internal.natives;

import com.github.luben.zstd.util.Native;
import com.github.luben.zstd.util.ZstdVersion;
import java.io.IOException;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.core.internal.os.NativeCache;

/** Loads zstd from the user's cache. Its own loader leaves a new temporary file on Windows. */
public final class ZstdLibrary {
    private static volatile boolean loaded;

    private ZstdLibrary() {}

    /** After a failure it can be tried again. */
    public static void load() throws IOException {
        if (!loaded) {
            loadOnce();
        }
    }

    private static synchronized void loadOnce() throws IOException {
        if (!Native.isLoaded()) {
            try (var cache = NativeCache.open("zstd", ZstdVersion.VERSION)) {
                cache.load(Native.class, resource());
                Native.assumeLoaded();
            } catch (IOException | LinkageError e) {
                throw new IOException("zstd did not load: " + e, e);
            }
        }
        loaded = true;
    }

    private static String resource() {
        boolean mac = System.getProperty("os.name", "").startsWith("Mac");
        return "/%s/%s/libzstd-jni-%s.%s"
                .formatted(
                        Disk.WINDOWS ? "win" : mac ? "darwin" : "linux",
                        System.getProperty("os.arch"),
                        ZstdVersion.VERSION,
                        Disk.WINDOWS ? "dll" : mac ? "dylib" : "so");
    }
}
