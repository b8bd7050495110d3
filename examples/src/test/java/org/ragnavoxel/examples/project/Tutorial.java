package org.ragnavoxel.examples.project;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Follows the tutorial as a reader does. Each Java block is a new file. Each diff starts with
 * {@code @@} and its file's name, and a further {@code @@} starts another hunk.
 */
final class Tutorial {
    private static final Pattern CLASS = Pattern.compile("(?m)^(?:public )?final class (\\w+)");

    private Tutorial() {}

    static boolean is(Page page) {
        return page.file().endsWith("tutorial.md");
    }

    /** Returns the reader's files by name, after each section that changes them. */
    static List<Map<String, String>> steps(Page page) {
        List<Map<String, String>> steps = new ArrayList<>();
        Map<String, String> files = new TreeMap<>();
        for (String text : page.text().split("(?m)^## ", -1)) {
            var section = new Page(page.file(), text);
            Map<String, String> before = Map.copyOf(files);
            for (Page.Block block : section.blocks("java")) {
                String name = CLASS.matcher(block.code()).results().toList().getFirst().group(1);
                files.put(name + ".java", block.code());
            }
            section.blocks("diff").forEach(block -> apply(block.code(), files));
            if (!files.equals(before)) {
                steps.add(new TreeMap<>(files));
            }
        }
        return steps;
    }

    private static void apply(String diff, Map<String, String> files) {
        String name = diff.substring("@@ ".length(), diff.indexOf('\n'));
        for (String hunk : diff.substring(diff.indexOf('\n') + 1).split("(?m)^@@\\n", -1)) {
            String file = files.getOrDefault(name, "");
            String old = without('+', hunk);
            if (!file.contains(old) || file.indexOf(old) != file.lastIndexOf(old)) {
                throw new AssertionError("This must fit one place in " + name + ":\n" + hunk);
            }
            files.put(name, file.replace(old, without('-', hunk)));
        }
    }

    /** Returns one side of a hunk: all lines but those with a mark, less their first column. */
    private static String without(char mark, String hunk) {
        return hunk.replaceAll("(?m)^[" + mark + "].*\\n", "").replaceAll("(?m)^.", "");
    }
}
