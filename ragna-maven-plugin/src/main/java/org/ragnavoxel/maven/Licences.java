package org.ragnavoxel.maven;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Writes a bundle's folder of licences: a list of all that it holds, and the texts. */
final class Licences {
    static final String FOLDER = "licences";
    static final Pattern FILE =
            Pattern.compile("(?i)(LICEN[SC]E|NOTICE|COPYING|COPYRIGHT)[^/\\\\:]*(?<!\\.class)");

    /** Software whose terms a jar's POM leaves out, such as that in its native libraries. */
    private record Part(String id, String name, String licence, String authors, String site) {}

    private final Path folder;
    private final Consumer<String> warnings;
    private final Spdx spdx = new Spdx();
    private final StringBuilder list = new StringBuilder();
    private final List<Part> parts =
            Resources.text("parts.txt")
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> line.split(" *\\| *", -1))
                    .map(cells -> new Part(cells[0], cells[1], cells[2], cells[3], cells[4]))
                    .toList();

    private Licences(Path folder, Consumer<String> warnings) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.warnings = warnings;
    }

    static void write(Layout layout, Game game, List<Library> libraries, Consumer<String> warnings)
            throws IOException {
        var licences = new Licences(layout.root().resolve(FOLDER), warnings);
        Path legal = licences.folder.relativize(layout.runtime().resolve("legal"));
        licences.list.append(introduction(game.title(), legal.toString().replace('\\', '/')));
        for (Path own : game.licences()) {
            Files.copy(own, layout.root().resolve(own.getFileName()));
        }
        Set<String> listed = new HashSet<>();
        for (Library library : libraries.subList(1, libraries.size())) {
            boolean hasNotices = licences.copyNotices(library);
            if (listed.add(library.id())) {
                licences.add(library, hasNotices);
            }
        }
        Files.writeString(licences.folder.resolve("NOTICES.txt"), licences.list);
    }

    private static String introduction(String title, String legal) {
        return """
            %s holds the software below. Each licence's text is in the file of that name here, and
            applies with the authors given as the holders of the copyright. A folder here holds the
            notices that came with the library of its name.

            Java runtime
                Licence: GPL-2.0 with the Classpath exception, and others; see %s
                Source: https://openjdk.org
            """
                .formatted(title, legal);
    }

    private void add(Library library, boolean hasNotices) throws IOException {
        list.append("\n" + library.id() + " " + library.version() + "\n");
        boolean hasText = hasNotices;
        for (Library.Licence licence : library.licences()) {
            Optional<String> id = spdx.idOf(licence);
            line("Licence", id.orElse((licence.name() + " " + licence.url()).strip()));
            if (id.isPresent()) {
                writeText(id.get());
                hasText = true;
            }
        }
        line("Authors", library.authors());
        // The address in the engine's POMs is a placeholder.
        line("Source", library.id().startsWith("org.ragnavoxel:") ? "" : library.site());
        if (!hasText) {
            warnings.accept(
                    "The bundle lacks the licence of %s: its jar has no text, and its POM names"
                                    .formatted(library.id())
                            + " none that SPDX lists. Put the text beside the game's LICENSE, in a"
                            + " file whose name starts with LICENSE.");
        }
        for (Part part : parts) {
            if (part.id().equals(library.id())) {
                line(
                        "Holds",
                        "%s, under %s, by %s, from %s"
                                .formatted(
                                        part.name(), part.licence(), part.authors(), part.site()));
                writeText(part.licence());
            }
        }
    }

    private void line(String label, String text) {
        if (!text.isEmpty()) {
            list.append("    " + label + ": " + text + "\n");
        }
    }

    private void writeText(String id) throws IOException {
        Files.writeString(folder.resolve(id + ".txt"), spdx.textOf(id));
    }

    private boolean copyNotices(Library library) throws IOException {
        boolean found = false;
        try (var jar = new ZipFile(library.jar().toFile())) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                String name = entry.getName().replaceFirst("^META-INF/", "");
                if (FILE.matcher(name).matches()) {
                    Path own = folder.resolve(library.id().replace(':', '-'));
                    try (InputStream in = jar.getInputStream(entry)) {
                        Files.copy(
                                in,
                                Files.createDirectories(own).resolve(name),
                                StandardCopyOption.REPLACE_EXISTING);
                    }
                    found = true;
                }
            }
        }
        return found;
    }
}
