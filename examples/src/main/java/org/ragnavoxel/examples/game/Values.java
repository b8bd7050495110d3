package org.ragnavoxel.examples.game;

import static org.ragnavoxel.examples.cli.Converters.expected;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values of options, and their parsing. */
final class Values {
    private static final String NUMBER =
            " *([-+]?(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]+)?) *";
    private static final Pattern PAIR = Pattern.compile(NUMBER + "," + NUMBER);

    private Values() {}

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
}
