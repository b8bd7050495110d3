package org.ragnavoxel.examples.project;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The classes of one module, and which of the project's classes each of them names.
 *
 * @param location its jar or its folder of classes
 */
record Compiled(Path location, List<Use> uses) {
    private static final Pattern CLASS = Pattern.compile("org/ragnavoxel(/[a-z0-9]+)*/[A-Z]\\w*");

    /** A class that names another, or itself. */
    record Use(String from, String to) {
        String fromPackage() {
            return from.substring(0, from.lastIndexOf('.'));
        }

        String toPackage() {
            return to.substring(0, to.lastIndexOf('.'));
        }

        @Override
        public String toString() {
            return (from + " -> " + to).replace("org.ragnavoxel.", "");
        }
    }

    /** Reads the module that holds a class. */
    static Compiled around(String className) {
        try {
            Class<?> type = Class.forName(className, false, Compiled.class.getClassLoader());
            Path location =
                    Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
            if (Files.isDirectory(location)) {
                return new Compiled(location, usesUnder(location));
            }
            try (FileSystem jar = FileSystems.newFileSystem(location)) {
                return new Compiled(location, usesUnder(jar.getPath("/")));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (ClassNotFoundException | URISyntaxException e) {
            throw new IllegalArgumentException(className, e);
        }
    }

    ModuleDescriptor descriptor() {
        return ModuleFinder.of(location).findAll().iterator().next().descriptor();
    }

    Set<String> packages() {
        return uses.stream().map(Use::fromPackage).collect(Collectors.toCollection(TreeSet::new));
    }

    /** Returns the packages that any module may use. */
    Set<String> exported() {
        return descriptor().exports().stream()
                .filter(export -> !export.isQualified())
                .map(ModuleDescriptor.Exports::source)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static List<Use> usesUnder(Path root) throws IOException {
        List<Use> uses = new ArrayList<>();
        try (var files = Files.walk(root.resolve("org"))) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
                var model = ClassFile.of().parse(file);
                String from =
                        model.thisClass()
                                .asInternalName()
                                .replace('/', '.')
                                .replaceAll("\\$.*", "");
                for (PoolEntry entry : model.constantPool()) {
                    if (entry instanceof Utf8Entry text) {
                        CLASS.matcher(text.stringValue())
                                .results()
                                .forEach(
                                        to ->
                                                uses.add(
                                                        new Use(
                                                                from,
                                                                to.group().replace('/', '.'))));
                    }
                }
            }
        }
        return uses.stream().distinct().toList();
    }
}
