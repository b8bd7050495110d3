package org.ragnavoxel.examples.project;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ragnavoxel.examples.Processes;

/** A Markdown file. */
record Page(Path file, String text) {
    private static final Pattern FENCE = Pattern.compile("(?ms)^ *```(\\w*)\\n(.*?)^ *```$");
    private static final Pattern LINK =
            Pattern.compile("\\]\\(([^)\\s]+)[^)]*\\)|src=\"([^\"]+)\"");
    private static final Pattern SPAN = Pattern.compile("`([^`\\n]*)`");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

    /** A fenced block, and the line that its code starts on. */
    record Block(Page page, int line, String code) {}

    static Page read(Path file) {
        try {
            return new Page(file, Files.readString(file).replace("\r\n", "\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Page readme() {
        return read(Processes.ROOT.resolve("README.md"));
    }

    /** Returns the README and the pages under docs. */
    static List<Page> all(Path root) throws IOException {
        try (var files = Files.walk(root.resolve("docs"))) {
            Stream<Path> pages = files.filter(file -> file.toString().endsWith(".md")).sorted();
            return Stream.concat(Stream.of(root.resolve("README.md")), pages)
                    .map(Page::read)
                    .toList();
        }
    }

    String name() {
        return Processes.ROOT.relativize(file).toString().replace('\\', '/');
    }

    List<Block> blocks(String language) {
        return FENCE.matcher(text)
                .results()
                .filter(fence -> fence.group(1).equals(language))
                .map(fence -> new Block(this, lineAt(fence.start(2)), fence.group(2)))
                .toList();
    }

    /** Returns the code in its sentences and tables. */
    List<String> codeSpans() {
        return SPAN.matcher(prose()).results().map(span -> span.group(1)).toList();
    }

    List<String> relativeLinks() {
        return LINK.matcher(SPAN.matcher(prose()).replaceAll(""))
                .results()
                .map(link -> link.group(link.group(1) != null ? 1 : 2))
                .filter(target -> !target.matches("[a-z]+:.*"))
                .toList();
    }

    /** Returns what follows the # in a link to each heading. */
    List<String> anchors() {
        return HEADING.matcher(prose())
                .results()
                .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
                .map(heading -> heading.replaceAll("[^\\p{L}\\d _-]", "").replace(' ', '-'))
                .toList();
    }

    private String prose() {
        return FENCE.matcher(text).replaceAll("");
    }

    private int lineAt(int offset) {
        return (int) text.substring(0, offset).lines().count() + 1;
    }
}
