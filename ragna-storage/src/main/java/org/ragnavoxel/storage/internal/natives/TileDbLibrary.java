package org.ragnavoxel.storage.internal.natives;

import io.tiledb.libtiledb.tiledbJNI;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.ragnavoxel.core.internal.os.NativeCache;

/**
 * Loads TileDB from the user's cache, even while the JVM exits. The binding's own loader has no
 * setting: each run it unpacks 42 MB to a new temporary folder, adds a shutdown hook, and ends the
 * process if it cannot. So a class that does nothing is defined in its place.
 */
public final class TileDbLibrary {
    private static final String VERSION = "0.22.0";
    private static final ClassDesc LOADER = ClassDesc.of("io.tiledb.libtiledb.NativeLibLoader");

    private static boolean loaderReplaced;
    private static boolean loaded;

    private TileDbLibrary() {}

    /**
     * Takes a second the first time that a user needs it. After a failure it can be tried again.
     */
    public static synchronized void load() throws IOException {
        if (loaded) {
            return;
        }
        try {
            loaderReplaced = loaderReplaced || replaceLoader();
            if (loaderReplaced) {
                loadFromCache();
            }
            tiledbJNI.delete_intp(tiledbJNI.new_intp());
        } catch (IOException | IllegalAccessException | LinkageError e) {
            throw new IOException(
                    "TileDB did not load. It needs Linux or Windows on x86-64, or macOS (14 or later"
                            + " on Apple silicon), and 42 MB in the user's cache: "
                            + e,
                    e);
        }
        loaded = true;
    }

    /** Returns false if the game has used TileDB by itself, which has then loaded it. */
    private static boolean replaceLoader() throws IllegalAccessException {
        byte[] idle =
                ClassFile.of()
                        .build(
                                LOADER,
                                type -> {
                                    for (String name :
                                            List.of("loadNativeTileDB", "loadNativeTileDBJNI")) {
                                        type.withMethodBody(
                                                name,
                                                ConstantDescs.MTD_void,
                                                ClassFile.ACC_STATIC,
                                                CodeBuilder::return_);
                                    }
                                });
        try {
            MethodHandles.privateLookupIn(tiledbJNI.class, MethodHandles.lookup())
                    .defineClass(idle);
            return true;
        } catch (LinkageError _) {
            return false;
        }
    }

    private static void loadFromCache() throws IOException {
        String folder = System.getProperty("os.arch", "").equals("aarch64") ? "/arm/lib/" : "/lib/";
        try (var cache = NativeCache.open("tiledb", VERSION)) {
            for (String library : List.of("tiledb", "tiledbjni")) {
                cache.load(tiledbJNI.class, folder + System.mapLibraryName(library));
            }
        }
    }
}
