package org.ragnavoxel.maven;

import java.io.IOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The modules of a JDK for any platform, which jlink can make that platform's runtime from. */
record Jmods(Path folder, Platform platform) {
    /** Finds them, given a JDK's folder or their own. */
    static Jmods in(Path jdk) throws IOException {
        for (String place : List.of("jmods", "Contents/Home/jmods", "")) {
            Path base = jdk.resolve(place, "java.base.jmod");
            if (Files.isRegularFile(base)) {
                return new Jmods(jdk.resolve(place), platformOf(base));
            }
        }
        throw new BundleException(
                jdk
                        + " holds no jmods/java.base.jmod, which jlink needs for another platform."
                        + " Temurin offers its JMOD files as a download of their own: unpack that,"
                        + " and name its folder.");
    }

    private static Platform platformOf(Path base) throws IOException {
        var refusal = new BundleException(base + " does not say which platform it is for.");
        try (var jmod = new ZipFile(base.toFile())) {
            ZipEntry entry = jmod.getEntry("classes/module-info.class");
            if (entry == null) {
                throw refusal;
            }
            ClassModel descriptor = ClassFile.of().parse(jmod.getInputStream(entry).readAllBytes());
            return Platform.of(
                    descriptor
                            .findAttribute(Attributes.moduleTarget())
                            .orElseThrow(() -> refusal)
                            .targetPlatform()
                            .stringValue());
        }
    }
}
