package org.ragnavoxel.examples.game;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a platform wants a program to keep its user's data. */
final class DataFolder {
    private DataFolder() {}

    /** Returns the folder that holds this user's saves, options and keys. */
    static Path ofUser() {
        return of(
                System.getProperty("os.name"),
                System.getenv(),
                Path.of(System.getProperty("user.home")));
    }

    static Path of(String system, Map<String, String> environment, Path userHome) {
        String name = system.toLowerCase(Locale.ROOT);
        Path home = absoluteOr(environment.get("HOME"), userHome);
        Path data;
        if (name.startsWith("windows")) {
            data =
                    absoluteOr(
                            environment.get("LOCALAPPDATA"), userHome.resolve("AppData", "Local"));
        } else if (name.startsWith("mac")) {
            data = home.resolve("Library", "Application Support");
        } else {
            data = absoluteOr(environment.get("XDG_DATA_HOME"), home.resolve(".local", "share"));
        }
        return data.resolve("ragnavoxel");
    }

    private static Path absoluteOr(@Nullable String path, Path otherwise) {
        return path != null && Path.of(path).isAbsolute() ? Path.of(path) : otherwise;
    }
}
