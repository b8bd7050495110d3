package org.ragnavoxel.voxel.vox;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the values of a dictionary, which are all text. */
final class Attributes {
    private static final Pattern SPACE = Pattern.compile("\\s+");

    /** Some exporters write whole numbers with a fraction, which is dropped. */
    private static final Pattern WHOLE = Pattern.compile("([-+]?[0-9]{1,18})(?:\\.[0-9]*)?");

    private Attributes() {}

    static boolean flag(Map<String, String> attributes, String key) {
        return attributes.getOrDefault(key, "").startsWith("1");
    }

    static int whole(Map<String, String> attributes, String key, int absent)
            throws VoxFormatException {
        return wholes(attributes, key, absent)[0];
    }

    /** Returns as many numbers as there are defaults. One past an int's range is cut to it. */
    static int[] wholes(Map<String, String> attributes, String key, int... absent)
            throws VoxFormatException {
        String text = attributes.getOrDefault(key, "").trim();
        if (text.isEmpty()) {
            return absent;
        }
        String[] words = SPACE.split(text, -1);
        int[] values = new int[absent.length];
        for (int i = 0; i < words.length; i++) {
            Matcher match = WHOLE.matcher(words[i]);
            if (words.length != values.length || !match.matches()) {
                throw new VoxFormatException(
                        "the attribute %s is '%.40s' instead of %s"
                                .formatted(
                                        key,
                                        text,
                                        values.length == 1
                                                ? "a whole number"
                                                : values.length + " whole numbers"));
            }
            long value = Long.parseLong(match.group(1));
            values[i] = Math.clamp(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
        }
        return values;
    }

    /** Returns a number cut to a range from 0, or the default where there is none to be read. */
    static float amount(Map<String, String> attributes, String key, float absent, float most) {
        String text = attributes.get(key);
        try {
            float value = text == null ? absent : Float.parseFloat(text.replace(',', '.'));
            return Float.isNaN(value) ? absent : Math.clamp(value, 0, most);
        } catch (NumberFormatException _) {
            return absent;
        }
    }
}
