package org.ragnavoxel.core.internal.os;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the folder where the engine keeps what it can make again, which only its user can change.
 */
public final class UserFolders {
    /** The system property that names a folder to use in place of the user's cache. */
    public static final String CACHE_PROPERTY = "ragna.cache";

    private static final String NAME = "ragnavoxel";

    private UserFolders() {}

    /** Returns the folder, which exists, or nothing if the user can write nowhere. */
    public static Optional<Path> cache() {
        try {
            return Optional.of(cache(_ -> true));
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /**
     * Returns such a folder with a path that native code can take. It is the user's cache if that
     * will do. A user with no home, or with other letters in their name, gets a private folder in a
     * place that all users share.
     */
    public static Path cache(Predicate<String> usable) throws IOException {
        List<String> refusals = new ArrayList<>();
        List<@Nullable String> roots = new ArrayList<>();
        roots.add(ownCache());
        roots.add(Disk.WINDOWS ? System.getenv("ProgramData") : "/var/tmp");
        roots.add(System.getProperty("java.io.tmpdir"));
        for (int i = 0; i < roots.size(); i++) {
            String root = roots.get(i);
            try {
                if (root != null && usable.test(root) && Path.of(root).isAbsolute()) {
                    Path folder =
                            i == 0
                                    ? Files.createDirectories(Path.of(root))
                                    : privateFolderIn(Path.of(root));
                    if (Files.isWritable(folder) && usable.test(folder.toRealPath().toString())) {
                        return folder.toRealPath();
                    }
                }
                refusals.add(root + " cannot be used");
            } catch (IOException | InvalidPathException e) {
                refusals.add(e.toString());
            }
        }
        throw new IOException(
                "There is no folder for the engine's cache; name one with -D%s. %s"
                        .formatted(CACHE_PROPERTY, String.join("; ", refusals)));
    }

    private static @Nullable String ownCache() {
        String chosen = System.getProperty(CACHE_PROPERTY);
        if (chosen != null) {
            return new File(chosen).getAbsolutePath();
        }
        String home = System.getProperty("user.home");
        if (System.getProperty("os.name", "").startsWith("Mac")) {
            return home + "/Library/Caches/" + NAME;
        }
        String base = System.getenv(Disk.WINDOWS ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
        return (base == null || base.isEmpty() ? home + "/.cache" : base) + "/" + NAME;
    }

    /** Libraries are loaded from it, so a folder that someone else made there first is refused. */
    static Path privateFolderIn(Path shared) throws IOException {
        Path probe = Files.createTempDirectory(shared, NAME);
        UserPrincipal user = Files.getOwner(probe);
        Files.delete(probe);
        Path folder = shared.resolve("%s-%08x".formatted(NAME, user.getName().hashCode()));
        if (Disk.WINDOWS) {
            Files.createDirectories(folder);
        } else {
            var ownerOnly = PosixFilePermissions.fromString("rwx------");
            Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(ownerOnly));
        }
        if (Files.isSymbolicLink(folder) || !Files.getOwner(folder, NOFOLLOW_LINKS).equals(user)) {
            throw new IOException(folder + " belongs to another user");
        }
        if (Disk.WINDOWS) {
            AclEntry ownerOnly =
                    AclEntry.newBuilder()
                            .setType(AclEntryType.ALLOW)
                            .setPrincipal(user)
                            .setPermissions(AclEntryPermission.values())
                            .setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT)
                            .build();
            Files.getFileAttributeView(folder, AclFileAttributeView.class)
                    .setAcl(List.of(ownerOnly));
        }
        return folder;
    }
}
