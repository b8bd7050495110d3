package org.ragnavoxel.storage.internal.tiledb;

import io.tiledb.libtiledb.NativeLibLoader;
import io.tiledb.libtiledb.tiledbJNI;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Loads TileDB's native libraries, even while the JVM exits. TileDB's own loader cannot: it adds a
 * shutdown hook, which deletes the files that it is unpacking.
 */
public final class Natives {
    private static final String CORE = "tiledb";
    private static final String BINDING = "tiledbjni";
    private static final String TEMPORARY = "ragna-tiledb";

    private static volatile boolean prepared;
    private static boolean loaded;

    private Natives() {}

    /** Does the quick part of loading, which is refused once the JVM is exiting. */
    public static void prepare() throws IOException {
        if (prepared) {
            return;
        }
        try {
            // TileDB's loader ends the process if it cannot make its folder.
            Files.delete(Files.createTempDirectory(TEMPORARY));
            MethodHandles.lookup().ensureInitialized(NativeLibLoader.class);
        } catch (IOException | IllegalAccessException | LinkageError e) {
            throw failure(e);
        }
        prepared = true;
    }

    /** Takes a second or two the first time. After a failure it can be tried again. */
    static synchronized void load() throws IOException {
        if (loaded) {
            return;
        }
        prepare();
        try {
            if (!isLinked()) {
                loadFromOwnFolder();
            }
        } catch (IOException | LinkageError e) {
            throw failure(e);
        }
        loaded = true;
    }

    /** The first call runs TileDB's loader, which only logs a failure. */
    private static boolean isLinked() {
        try {
            tiledbJNI.delete_intp(tiledbJNI.new_intp());
            return true;
        } catch (UnsatisfiedLinkError _) {
            return false;
        }
    }

    @SuppressWarnings("restricted") // These are the libraries that TileDB's loader would load.
    private static void loadFromOwnFolder() throws IOException {
        Path folder = Files.createTempDirectory(TEMPORARY).toAbsolutePath();
        try {
            String binding = unpack(BINDING, folder);
            try {
                // TileDB's loader may have got as far as the core, which must not load twice.
                System.load(binding);
            } catch (UnsatisfiedLinkError _) {
                System.load(unpack(CORE, folder));
                System.load(binding);
            }
        } finally {
            // Windows keeps a library that is loaded, which is no reason to fail.
            new File(folder.toFile(), System.mapLibraryName(BINDING)).delete();
            new File(folder.toFile(), System.mapLibraryName(CORE)).delete();
            folder.toFile().delete();
        }
    }

    private static String unpack(String library, Path folder) throws IOException {
        String name = System.mapLibraryName(library);
        boolean arm = System.getProperty("os.arch", "").equals("aarch64");
        try (InputStream in =
                NativeLibLoader.class.getResourceAsStream((arm ? "/arm/lib/" : "/lib/") + name)) {
            if (in == null) {
                throw new IOException("it has no " + name + " for this processor");
            }
            Files.copy(in, folder.resolve(name));
        }
        return folder.resolve(name).toString();
    }

    private static IOException failure(Throwable cause) {
        return new IOException(
                "TileDB did not load. It needs Linux or Windows on x86-64, or macOS, and 42 MB in"
                        + " the temporary folder (java.io.tmpdir): "
                        + cause,
                cause);
    }
}
