package org.ragnavoxel.examples.game;

import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.TypeConversionException;

/** The values of options, and their parsing. */
final class Values {
    private static final Pattern SIZE = Pattern.compile("([1-9][0-9]{0,4})[xX]([1-9][0-9]{0,4})");
    private static final String NUMBER =
            " *([-+]?(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]+)?) *";
    private static final Pattern PAIR = Pattern.compile(NUMBER + "," + NUMBER);

    private Values() {}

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

    record Place(double x, double z) {
        /** Short of the world's edge by more than a flight and the view from its end. */
        private static final double FURTHEST = 32_900_000;

        static Place parse(String text) {
            double[] pair = pair(text, FURTHEST, FURTHEST, "X,Z in metres, each within 32,900 km");
            return new Place(pair[0], pair[1]);
        }
    }

    record Look(double yawDegrees, double pitchDegrees) {
        static Look parse(String text) {
            double[] pair = pair(text, 360, 90, "YAW,PITCH in degrees, within 360 and 90 of zero");
            return new Look(pair[0], pair[1]);
        }
    }

    static <E extends Enum<E>> E oneOf(E[] choices, String text) {
        for (E choice : choices) {
            if (choice.name().equalsIgnoreCase(text)) {
                return choice;
            }
        }
        String names = Arrays.stream(choices).map(Enum::name).collect(Collectors.joining(", "));
        throw expected("one of " + names.toLowerCase(Locale.ROOT), text);
    }

    private static double[] pair(String text, double firstLimit, double secondLimit, String form) {
        Matcher match = PAIR.matcher(text);
        if (match.matches()) {
            double first = Double.parseDouble(match.group(1));
            double second = Double.parseDouble(match.group(2));
            if (Math.abs(first) <= firstLimit && Math.abs(second) <= secondLimit) {
                return new double[] {first, second};
            }
        }
        throw expected(form, text);
    }

    private static TypeConversionException expected(String form, String text) {
        return new TypeConversionException("expected %s, not '%s'".formatted(form, text));
    }
}
