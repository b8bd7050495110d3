package org.ragnavoxel.app;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.joml.Vector2i;
import org.joml.Vector2ic;
import org.jspecify.annotations.Nullable;

/**
 * The system properties that make any application run off screen and stop.
 *
 * @param frames how many frames to draw, or 0 for no limit
 * @param size the size of the picture, or null for that of the settings
 * @param record where the run's input is written
 * @param replay a recording to play
 */
record LaunchProperties(
        boolean headless,
        int frames,
        @Nullable Path screenshot,
        @Nullable Vector2ic size,
        @Nullable Path record,
        @Nullable Path replay) {
    static LaunchProperties of(Properties properties) {
        return new LaunchProperties(
                parseHeadless(properties.getProperty("ragna.headless", "false")),
                parseFrames(properties.getProperty("ragna.frames")),
                parseOutput("ragna.screenshot", properties),
                parseSize(properties.getProperty("ragna.size")),
                parseOutput("ragna.record", properties),
                properties.containsKey("ragna.replay")
                        ? Path.of(properties.getProperty("ragna.replay"))
                        : null);
    }

    boolean isSelfTest() {
        return frames > 0 || screenshot != null;
    }

    ApplicationSettings applyTo(ApplicationSettings settings) {
        var builder = settings.toBuilder().headless(headless || settings.headless());
        builder.adaptive(settings.adaptive() && frames == 0);
        return (size == null ? builder : builder.size(size.x(), size.y())).build();
    }

    private static @Nullable Vector2ic parseSize(@Nullable String text) {
        if (text == null) {
            return null;
        }
        if (!text.matches("[1-9][0-9]{0,4}x[1-9][0-9]{0,4}")) {
            throw refusal("ragna.size", "a width and a height in pixels, as in 320x180", text);
        }
        String[] sides = text.split("x", 2);
        return new Vector2i(Integer.parseInt(sides[0]), Integer.parseInt(sides[1]));
    }

    private static boolean parseHeadless(String text) {
        // A bare -Dragna.headless has an empty value.
        if (!text.matches("(?i)true|false|")) {
            throw refusal("ragna.headless", "true or false", text);
        }
        return !text.equalsIgnoreCase("false");
    }

    private static int parseFrames(@Nullable String text) {
        if (text == null) {
            return 0;
        }
        if (!text.matches("[1-9][0-9]{0,8}")) {
            throw refusal("ragna.frames", "a whole number above 0", text);
        }
        return Integer.parseInt(text);
    }

    private static @Nullable Path parseOutput(String name, Properties properties) {
        String text = properties.getProperty(name);
        if (text == null) {
            return null;
        }
        Path file = Path.of(text).toAbsolutePath();
        Path folder = file.getParent();
        if (folder == null
                || !Files.isDirectory(folder)
                || Files.isDirectory(file)
                || !Files.isWritable(Files.exists(file) ? file : folder)) {
            throw refusal(name, "a writable file in an existing folder", text);
        }
        return file;
    }

    private static IllegalArgumentException refusal(String name, String expected, String text) {
        return new IllegalArgumentException(
                "The system property %s must be %s, not '%s'".formatted(name, expected, text));
    }
}
