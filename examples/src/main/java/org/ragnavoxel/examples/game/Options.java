package org.ragnavoxel.examples.game;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.examples.game.Values.Look;
import org.ragnavoxel.examples.game.Values.Place;
import org.ragnavoxel.examples.game.Values.Size;
import org.ragnavoxel.render.Quality;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The game's command line. */
@Command(
        name = "game",
        description = "Fly over an endless world of voxels.%n",
        footer = "%n" + Game.CONTROLS,
        abbreviateSynopsis = true,
        sortOptions = false)
final class Options {
    @Option(names = "--headless", description = "Draw off screen. The default tour is then still.")
    boolean headless;

    @Option(names = "--size", paramLabel = "WxH", description = "In pixels; by default 1600x900.")
    Size size = new Size(1600, 900);

    @Option(
            names = "--quality",
            paramLabel = "LEVEL",
            description = "low, medium or high; by default medium, or low on a software driver.")
    @Nullable Quality quality;

    @Option(names = "--seed", paramLabel = "N", description = "Chooses the world; by default 1.")
    long seed = 1;

    @Option(names = "--at", paramLabel = "X,Z", description = "Where to start, in metres.")
    @Nullable Place at;

    @Option(
            names = "--height",
            paramLabel = "M",
            description =
                    "Metres above the ground or the sea, to start at or to fly the flight at.")
    @Nullable Double height;

    @Option(
            names = "--look",
            paramLabel = "YAW,PITCH",
            description = "Degrees to the left of -Z, and upwards. The flight follows the yaw.")
    Look look = new Look(0, 0);

    @Option(
            names = "--tour",
            paramLabel = "NAME",
            description = "Play a script: still stands, and flight flies 2 km at 50 m/s.")
    @Nullable TourName tour;

    @Option(
            names = "--frames",
            paramLabel = "N",
            description = "Draw N of a tour's steps, evenly spread; with no tour, stop after N.")
    @Nullable Integer frames;

    @Option(
            names = "--realtime",
            description = "Play the tour by the wall clock, never waiting for the terrain.")
    boolean realtime;

    @Option(names = "--screenshot", paramLabel = "FILE.png", description = "Write the last frame.")
    @Nullable Path screenshot;

    @Option(names = "--report", paramLabel = "FILE.json", description = "Write times and counts.")
    @Nullable Path report;

    @Option(names = "--validate", description = "Run Vulkan's validation; fail on any message.")
    boolean validate;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    /** Returns a parser that fills in these options. */
    CommandLine parser() {
        return new CommandLine(this)
                .setExpandAtFiles(false)
                .registerConverter(Size.class, Size::parse)
                .registerConverter(Place.class, Place::parse)
                .registerConverter(Look.class, Look::parse)
                .registerConverter(Quality.class, text -> Values.oneOf(Quality.values(), text))
                .registerConverter(TourName.class, text -> Values.oneOf(TourName.values(), text));
    }

    /** Refuses what the parser cannot see, so that no long run fails at its end. */
    void check(CommandLine parser) {
        if (frames != null && frames < 1) {
            throw new ParameterException(parser, "--frames must be at least 1, not " + frames);
        }
        int lowest = tour == TourName.FLIGHT ? 1 : -1000;
        if (height != null && !(height >= lowest && height <= 10_000)) {
            throw new ParameterException(
                    parser,
                    "--height must be from %s to 10000 metres, not %s".formatted(lowest, height));
        }
        checkWritable(parser, "--screenshot", screenshot);
        checkWritable(parser, "--report", report);
        if (screenshot != null && report != null && plain(screenshot).equals(plain(report))) {
            throw new ParameterException(parser, "--screenshot and --report both name " + report);
        }
    }

    ApplicationSettings settings() {
        var settings =
                ApplicationSettings.builder()
                        .size(size.width(), size.height())
                        .headless(headless)
                        .validate(validate)
                        .fixedStepSeconds(Tour.STEP_SECONDS);
        return (quality == null ? settings : settings.quality(quality)).build();
    }

    private static Path plain(Path file) {
        return file.toAbsolutePath().normalize();
    }

    /** Only opening a file tells for sure. One that was not there is removed again. */
    private static void checkWritable(CommandLine parser, String option, @Nullable Path file) {
        if (file == null) {
            return;
        }
        try {
            if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                Files.delete(Files.createFile(file));
            } else if (!Files.exists(file)
                    || Files.isRegularFile(file)
                    || Files.isDirectory(file)) {
                Files.write(
                        file, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
        } catch (IOException e) {
            String reason =
                    switch (e) {
                        case NoSuchFileException _ -> "No such folder";
                        case FileSystemException other ->
                                Objects.requireNonNullElse(other.getReason(), "Permission denied");
                        default -> e.toString();
                    };
            throw new ParameterException(
                    parser, "%s cannot write '%s': %s".formatted(option, file, reason), e);
        }
    }
}
