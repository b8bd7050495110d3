package org.ragnavoxel.maven;

import java.nio.file.Path;

/**
 * Where the parts of a bundle lie. These are the places that jpackage gives them.
 *
 * @param root the folder that the archive holds
 * @param app the jars, the JVM's flags and the assets
 * @param script where a portable bundle's launcher goes
 */
record Layout(Path root, Path app, Path runtime, Path icon, Path script) {
    static Layout of(Path root, String name, Platform.Os os) {
        Path lib = root.resolve("lib");
        Path contents = root.resolve(name + ".app", "Contents");
        return switch (os) {
            case LINUX ->
                    new Layout(
                            root,
                            lib.resolve("app"),
                            lib.resolve("runtime"),
                            lib.resolve(name + ".png"),
                            root.resolve(name));
            case WINDOWS ->
                    new Layout(
                            root,
                            root.resolve("app"),
                            root.resolve("runtime"),
                            root.resolve(name + ".ico"),
                            root.resolve(name + ".cmd"));
            case MACOS ->
                    new Layout(
                            root,
                            contents.resolve("app"),
                            contents.resolve("runtime", "Contents", "Home"),
                            contents.resolve("Resources", name + ".icns"),
                            contents.resolve("MacOS", name));
        };
    }
}
