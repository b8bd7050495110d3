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
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds a user's folders: a game's data, and the cache where the engine keeps what it can make
 * again, which only its user can change.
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

    /** Returns the folder for what a game writes for this user. It need not exist. */
    public static Path data(String name, Properties system, Map<String, String> environment) {
        String chosen = system.getProperty("ragna.data");
        if (chosen != null) {
            return Path.of(chosen).toAbsolutePath();
        }
        String os = system.getProperty("os.name");
        Path home = Path.of(system.getProperty("user.home"));
        if (os.startsWith("Windows")) {
            Path usual = home.resolve("AppData", "Local");
            return absoluteOr(environment, "LOCALAPPDATA", usual).resolve(name);
        }
        home = absoluteOr(environment, "HOME", home);
        return os.startsWith("Mac")
                ? home.resolve("Library", "Application Support", name)
                : absoluteOr(environment, "XDG_DATA_HOME", home.resolve(".local", "share"))
                        .resolve(name);
    }

    private static Path absoluteOr(Map<String, String> environment, String key, Path otherwise) {
        Path path = Path.of(environment.getOrDefault(key, ""));
        return path.isAbsolute() ? path : otherwise;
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
        keepToOwner(folder);
        return folder;
    }

    /**
     * On Windows, takes a file or a folder from all but its owner. Unix does that as it makes one.
     */
    public static void keepToOwner(Path path) throws IOException {
        var view = Files.getFileAttributeView(path, AclFileAttributeView.class);
        if (Disk.WINDOWS && view != null) {
            AclEntry ownerOnly =
                    AclEntry.newBuilder()
                            .setType(AclEntryType.ALLOW)
                            .setPrincipal(Files.getOwner(path))
                            .setPermissions(AclEntryPermission.values())
                            .setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT)
                            .build();
            view.setAcl(List.of(ownerOnly));
        }
    }
}
