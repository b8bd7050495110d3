package org.ragnavoxel.maven;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a bundle is made from.
 *
 * @param libraries the game's own jar first, then the rest in the order of the class path
 * @param modules the JDK's modules that it needs and that its classes do not show
 * @param licences the game's own licence files
 */
record Game(
        String group,
        String name,
        String title,
        String version,
        String mainClass,
        List<Library> libraries,
        List<String> jvmOptions,
        List<String> modules,
        @Nullable Path assets,
        @Nullable Path icon,
        List<Path> licences) {
    /** Returns the name that macOS knows it by. */
    String identifier() {
        return (group + "." + name).replaceAll("[^A-Za-z0-9.]", "-");
    }
}
