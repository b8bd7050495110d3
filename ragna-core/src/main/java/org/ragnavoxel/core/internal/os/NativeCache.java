package org.ragnavoxel.core.internal.os;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lwjgl.Version;
import org.lwjgl.system.Configuration;

/**
 * The folder that one version of a native library is unpacked to, once, for all of a user's games.
 * While it is open, no other process unpacks there.
 */
public final class NativeCache implements Closeable {
    /** A version that no game has loaded for this long is deleted. */
    private static final Duration UNUSED = Duration.ofDays(90);

    private static boolean lwjglPrepared;

    private final Path folder;
    private final AsynchronousFileChannel lock;

    private NativeCache(Path folder) throws IOException {
        this.folder = folder;
        lock = AsynchronousFileChannel.open(folder.resolve("LOCK"), CREATE, WRITE);
    }

    /** Waits for the folder of a library. One thread of a process may have it at a time. */
    public static NativeCache open(String library, String version) throws IOException {
        NativeHeap.keepLevel();
        var cache = new NativeCache(folderOf(library, version));
        try {
            while (cache.lock.tryLock() == null) {
                Disk.pause();
            }
            return cache;
        } catch (IOException | RuntimeException e) {
            try (cache) {
                throw e;
            }
        }
    }

    /** Sets LWJGL up, unless the game has. It must come before any other use of LWJGL. */
    public static synchronized void prepareLwjgl() {
        if (lwjglPrepared) {
            return;
        }
        lwjglPrepared = true;
        NativeHeap.keepLevel();
        // LWJGL's default back end makes the JVM print warnings about sun.misc.Unsafe.
        if (Configuration.MEMORY_BACKEND.get() == null) {
            Configuration.MEMORY_BACKEND.set("ffm");
        }
        try {
            if (Configuration.SHARED_LIBRARY_EXTRACT_PATH.get() == null) {
                Path folder = folderOf("lwjgl", Version.getVersion().replaceAll("[^\\w.]", "-"));
                Configuration.SHARED_LIBRARY_EXTRACT_PATH.set(folder.toString());
                // It compares what is there with its jars anyway, and the hashes delay the start.
                if (Configuration.DISABLE_HASH_CHECKS.get() == null) {
                    Configuration.DISABLE_HASH_CHECKS.set(true);
                }
            }
        } catch (IOException e) {
            System.getLogger(NativeCache.class.getName())
                    .log(Level.DEBUG, "LWJGL chooses its own folder", e);
        }
    }

    public Path folder() {
        return folder;
    }

    /** Loads a library that is a resource in the jar of a class. */
    @SuppressWarnings("restricted")
    public void load(Class<?> owner, String resource) throws IOException {
        System.load(unpack(owner, resource).toString());
    }

    /** Returns the file that holds a resource, which appears whole or not at all. */
    private Path unpack(Class<?> owner, String resource) throws IOException {
        URL url = find(owner, resource);
        if (url == null) {
            throw new IOException("There is no " + resource + " for this system");
        }
        URLConnection packed = url.openConnection();
        Path file = folder.resolve(resource.substring(resource.lastIndexOf('/') + 1));
        try (InputStream in = packed.getInputStream()) {
            if (!Files.exists(file) || Files.size(file) != packed.getContentLengthLong()) {
                Path draft = folder.resolve("draft");
                Files.copy(in, draft, StandardCopyOption.REPLACE_EXISTING);
                Disk.syncFile(draft);
                Disk.rename(draft, file);
            }
        }
        return file;
    }

    /** On the module path a library's folders count as packages, whose resources are hidden. */
    private static @Nullable URL find(Class<?> owner, String resource) throws IOException {
        Module module = owner.getModule();
        if (!module.isNamed()) {
            return owner.getResource(resource);
        }
        var resolved = module.getLayer().configuration().findModule(module.getName()).orElseThrow();
        try (var reader = resolved.reference().open()) {
            Optional<URI> found = reader.find(resource.substring(1));
            return found.isPresent() ? found.get().toURL() : null;
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private static Path folderOf(String library, String version) throws IOException {
        // The JVM names a library to the system in this encoding, also on Windows.
        Charset names = Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));
        Path all = UserFolders.cache(names.newEncoder()::canEncode).resolve("natives");
        Path folder =
                all.resolve(String.join("-", library, version, System.getProperty("os.arch")));
        Instant now = Instant.now();
        Files.setLastModifiedTime(Files.createDirectories(folder), FileTime.from(now));
        for (Path other : Disk.entries(all)) {
            long used = other.toFile().lastModified();
            if (other.getFileName().toString().startsWith(library + "-")
                    && Instant.ofEpochMilli(used).isBefore(now.minus(UNUSED))) {
                Disk.tryDeleteTree(other);
            }
        }
        return folder;
    }
}
