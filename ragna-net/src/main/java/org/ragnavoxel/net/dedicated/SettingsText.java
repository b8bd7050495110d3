package org.ragnavoxel.net.dedicated;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ragnavoxel.net.internal.text.PlainText;
import org.ragnavoxel.net.internal.text.TextFile;

/** The lines {@code key = value} of a settings file. Each error names its line. */
final class SettingsText {
    private static final Pattern ENTRY = Pattern.compile("([\\w -]+?)\\s*[=:]\\s*(.*)");
    private static final Pattern QUOTED =
            Pattern.compile("(?:\"(.*?)\"|'(.*?)'|“(.*?)”|‘(.*?)’)(?:\\s+#.*)?");
    private static final Pattern COMMENT = Pattern.compile("(?:^|\\s)#.*");

    private record Entry(TextFile.Line line, String value) {}

    private final Map<String, List<Entry>> entries = new HashMap<>();

    SettingsText(Path file, Set<String> keys) throws IOException {
        for (TextFile.Line line : TextFile.read(file)) {
            Matcher parts = ENTRY.matcher(line.text());
            if (!parts.matches()) {
                throw line.error("A line is \"key = value\", or a comment that starts with #");
            }
            String key = parts.group(1).toLowerCase(Locale.ROOT).replaceAll("[ _]+", "-");
            if (!keys.contains(key)) {
                throw line.error(
                        "There is no setting \"%s\". The settings are %s"
                                .formatted(key, String.join(", ", new TreeSet<>(keys))));
            }
            entries.computeIfAbsent(key, _ -> new ArrayList<>())
                    .add(new Entry(line, valueIn(line, key, parts.group(2))));
        }
    }

    /**
     * Hands over the value of a key, if it has one. What the receiver refuses is an error of that
     * line.
     */
    void one(String key, Consumer<String> receiver) throws IOException {
        List<Entry> all = entries.getOrDefault(key, List.of());
        if (all.size() > 1) {
            throw all.get(1)
                    .line
                    .error(
                            "%s is set on line %d already"
                                    .formatted(key, all.getFirst().line.number()));
        }
        each(key, receiver);
    }

    void each(String key, Consumer<String> receiver) throws IOException {
        for (Entry entry : entries.getOrDefault(key, List.of())) {
            try {
                if (!entry.value.isEmpty()) {
                    receiver.accept(entry.value);
                }
            } catch (IllegalArgumentException e) {
                throw entry.line.error(
                        key + ": " + PlainText.clean(String.valueOf(e.getMessage()), 300));
            }
        }
    }

    static int number(String value, int min, int max) {
        long number = value.matches("\\d{1,18}") ? Long.parseLong(value) : -1;
        if (number < min || number > max) {
            throw new IllegalArgumentException(
                    "A whole number from %d to %d is needed, not \"%s\""
                            .formatted(min, max, value));
        }
        return (int) number;
    }

    static boolean flag(String value) {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default ->
                    throw new IllegalArgumentException(
                            "true or false is needed, not \"%s\"".formatted(value));
        };
    }

    private static String valueIn(TextFile.Line line, String key, String text) throws IOException {
        Matcher quoted = QUOTED.matcher(text);
        if (quoted.matches()) {
            return IntStream.rangeClosed(1, quoted.groupCount())
                    .mapToObj(quoted::group)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow()
                    .strip();
        }
        Matcher comment = COMMENT.matcher(text);
        if (key.equals("secret") && comment.find()) {
            throw line.error("Put the secret in quotes, since # may start a comment");
        }
        return comment.replaceFirst("").strip();
    }
}
