package org.ragnavoxel.maven;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Packs a folder in the format that a system opens with no further program. */
final class Archives {
    private Archives() {}

    static String endingFor(Platform.Os os) {
        return os == Platform.Os.WINDOWS ? ".zip" : ".tar.xz";
    }

    /** Writes an archive that unpacks to one folder of this one's name. */
    static void write(Path folder, Path file, Platform.Os os) throws IOException {
        try (var walk = Files.walk(folder);
                var out = new BufferedOutputStream(Files.newOutputStream(file))) {
            List<Path> paths = walk.sorted().toList();
            if (os == Platform.Os.WINDOWS) {
                zip(folder, paths, out);
            } else {
                tar(folder, paths, out);
            }
        }
    }

    private static void zip(Path folder, List<Path> paths, OutputStream out) throws IOException {
        try (var zip = new ZipOutputStream(out)) {
            zip.setLevel(Deflater.BEST_COMPRESSION);
            for (Path path : paths) {
                zip.putNextEntry(new ZipEntry(nameOf(path, folder)));
                if (Files.isRegularFile(path)) {
                    Files.copy(path, zip);
                }
            }
        }
    }

    private static void tar(Path folder, List<Path> paths, OutputStream out) throws IOException {
        try (var tar = new TarArchiveOutputStream(new ParallelXz(out), "UTF-8")) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
            tar.setAddPaxHeadersForNonAsciiNames(true);
            for (Path path : paths) {
                boolean isLink = Files.isSymbolicLink(path);
                boolean isFile = Files.isRegularFile(path, NOFOLLOW_LINKS);
                String name = nameOf(path, folder);
                var entry =
                        isLink
                                ? new TarArchiveEntry(name, TarConstants.LF_SYMLINK)
                                : new TarArchiveEntry(name);
                entry.setLinkName(isLink ? Files.readSymbolicLink(path).toString() : "");
                entry.setSize(isFile ? Files.size(path) : 0);
                entry.setMode(Files.isExecutable(path) ? 0755 : 0644);
                // Whole seconds, which need no extended header.
                entry.setModTime(entry.getLastModifiedTime().toMillis() / 1000 * 1000);
                tar.putArchiveEntry(entry);
                if (isFile) {
                    Files.copy(path, tar);
                }
                tar.closeArchiveEntry();
            }
        }
    }

    private static String nameOf(Path path, Path folder) {
        String name = folder.getFileName().resolve(folder.relativize(path)).toString();
        return name.replace(path.getFileSystem().getSeparator(), "/")
                + (Files.isDirectory(path, NOFOLLOW_LINKS) ? "/" : "");
    }
}
