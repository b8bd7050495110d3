package org.ragnavoxel.maven;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Copies jars for one platform's class path. */
final class Jars {
    /** A signature would not match the copy, and the class path has no use for a descriptor. */
    private static final Pattern NEEDLESS =
            Pattern.compile(
                    "META-INF/[^/]*\\.(SF|RSA|DSA|EC)|(META-INF/versions/\\d+/)?module-info.class");

    private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2020, 1, 1, 0, 0);

    enum Outcome {
        /** It holds no native library. */
        COPIED,
        COPIED_WITH_NATIVES,
        /** It holds classes and native libraries, of which none is for the platform. */
        COPIED_WITHOUT_NATIVES,
        /** It holds other platforms' native libraries and no classes. */
        LEFT_OUT
    }

    private Jars() {}

    /**
     * Leaves out other platforms' native libraries and second entries of one name. It stores the
     * rest uncompressed, which the archive then packs far better and the JVM loads sooner.
     */
    static Outcome copy(Path from, Path to, Platform platform) throws IOException {
        try (var jar = new ZipFile(from.toFile())) {
            List<ZipEntry> kept = new ArrayList<>();
            boolean hasForeign = false;
            for (String name : jar.stream().map(ZipEntry::getName).distinct().toList()) {
                ZipEntry entry = jar.getEntry(name);
                if (NativeLibraries.isLibrary(name) && !runsOn(jar, entry, platform)) {
                    hasForeign = true;
                } else if (!NEEDLESS.matcher(name).matches()) {
                    kept.add(entry);
                }
            }
            List<String> names = kept.stream().map(ZipEntry::getName).toList();
            boolean hasOwn = names.stream().anyMatch(NativeLibraries::isLibrary);
            if (hasForeign
                    && !hasOwn
                    && names.stream().noneMatch(name -> name.endsWith(".class"))) {
                return Outcome.LEFT_OUT;
            }
            store(jar, kept, to);
            return hasOwn
                    ? Outcome.COPIED_WITH_NATIVES
                    : hasForeign ? Outcome.COPIED_WITHOUT_NATIVES : Outcome.COPIED;
        }
    }

    private static boolean runsOn(ZipFile jar, ZipEntry entry, Platform platform)
            throws IOException {
        try (InputStream in = jar.getInputStream(entry)) {
            return NativeLibraries.runsOn(in.readNBytes(NativeLibraries.HEADER_BYTES), platform);
        }
    }

    private static void store(ZipFile jar, List<ZipEntry> entries, Path to) throws IOException {
        try (var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(to)))) {
            for (ZipEntry entry : entries) {
                var stored = new ZipEntry(entry.getName());
                stored.setMethod(ZipEntry.STORED);
                stored.setSize(entry.getSize());
                stored.setCrc(entry.getCrc());
                stored.setTimeLocal(FIXED_TIME);
                out.putNextEntry(stored);
                try (InputStream in = jar.getInputStream(entry)) {
                    in.transferTo(out);
                }
            }
        }
    }
}
