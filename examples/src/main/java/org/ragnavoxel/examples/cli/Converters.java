package org.ragnavoxel.examples.cli;

import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.TypeConversionException;

/** Parses the values of options, with refusals of one form. */
public final class Converters {
    private static final Pattern SIZE = Pattern.compile("([1-9][0-9]{0,4})[xX]([1-9][0-9]{0,4})");

    private Converters() {}

    record Size(int width, int height) {
        private static final int LARGEST = 16_384;

        static Size parse(String text) {
            Matcher match = SIZE.matcher(text);
            if (match.matches()) {
                var size =
                        new Size(
                                Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2)));
                if (size.width <= LARGEST && size.height <= LARGEST) {
                    return size;
                }
            }
            throw expected("WxH, each from 1 to " + LARGEST, text);
        }
    }

    public static <E extends Enum<E>> E oneOf(E[] choices, String text) {
        for (E choice : choices) {
            if (choice.name().equalsIgnoreCase(text)) {
                return choice;
            }
        }
        String names = Arrays.stream(choices).map(Enum::name).collect(Collectors.joining(", "));
        throw expected("one of " + names.toLowerCase(Locale.ROOT), text);
    }

    public static TypeConversionException expected(String form, String text) {
        return new TypeConversionException("expected %s, not '%s'".formatted(form, text));
    }
}
