package org.ragnavoxel.maven;

import java.util.Locale;

/** A system and a processor that the engine's native libraries are built for. */
record Platform(Os os, Processor processor) {
    enum Os {
        LINUX,
        WINDOWS,
        MACOS
    }

    enum Processor {
        X64,
        ARM64
    }

    static Platform host() throws BundleException {
        return of(System.getProperty("os.name") + "-" + System.getProperty("os.arch"));
    }

    /** Reads a name such as {@code windows-amd64}, as a JDK's modules have. */
    static Platform of(String name) throws BundleException {
        String text = name.toLowerCase(Locale.ROOT);
        if (!text.matches("(linux|windows|mac).*-(amd64|x86_64|aarch64)")) {
            throw new BundleException(
                    "Bundles are for Linux, Windows and macOS on x86-64 or ARM64, not for " + name);
        }
        return new Platform(
                text.startsWith("linux")
                        ? Os.LINUX
                        : text.startsWith("mac") ? Os.MACOS : Os.WINDOWS,
                text.endsWith("aarch64") ? Processor.ARM64 : Processor.X64);
    }

    /** Returns the file name of a program. */
    String program(String name) {
        return os == Os.WINDOWS ? name + ".exe" : name;
    }

    @Override
    public String toString() {
        return (os + "-" + processor).toLowerCase(Locale.ROOT);
    }
}
