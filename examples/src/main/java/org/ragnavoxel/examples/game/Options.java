package org.ragnavoxel.examples.game;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.examples.cli.CommonOptions;
import org.ragnavoxel.examples.cli.Converters;
import org.ragnavoxel.examples.cli.OutputFiles;
import org.ragnavoxel.examples.game.Values.Look;
import org.ragnavoxel.examples.game.Values.Place;
import org.ragnavoxel.examples.game.play.Controls;
import org.ragnavoxel.examples.game.tours.Script;
import org.ragnavoxel.examples.game.tours.TourName;
import org.ragnavoxel.examples.game.tours.WatchedTour;
import org.ragnavoxel.examples.valley.WorldName;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The game's command line. */
@Command(
        name = "game",
        description = "Find the crystals of a valley of voxels, and reshape it on the way.%n",
        footer = "%n" + Controls.TEXT,
        abbreviateSynopsis = true,
        sortOptions = false)
final class Options extends CommonOptions {
    @Option(
            names = "--quality",
            paramLabel = "LEVEL",
            description = "low, medium or high; by default what suits the device.")
    @Nullable Quality quality;

    @Option(
            names = "--render-scale",
            paramLabel = "SHARE",
            description =
                    "Draw the world at 0.25 to 1 of the size; by default what suits the device.")
    @Nullable Double renderScale;

    @Option(
            names = "--target-fps",
            paramLabel = "N",
            description = "Lower the render scale whenever the GPU cannot draw N frames a second.")
    @Nullable Double targetFps;

    @Option(
            names = "--sharpness",
            paramLabel = "SHARE",
            description = "How much the picture is sharpened, from 0 to 1.")
    @Nullable Double sharpness;

    @Option(
            names = "--without",
            paramLabel = "EFFECT",
            split = ",",
            description = "Switch effects off, such as shadows, reflections or cloud_shadows.")
    List<Effect> without = new ArrayList<>();

    @Option(
            names = "--world",
            paramLabel = "NAME",
            description =
                    "reference, valley or village; by default the save's, else village to play or for a picture, and reference for a tour.")
    @Nullable WorldName world;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Chooses the world; by default the save's, or 1.")
    @Nullable Long seed;

    @Option(
            names = "--save",
            paramLabel = "DIR",
            description =
                    "Keep the world in a folder, and go on from what is there; by default a player's is in the user's data folder, and a tour has none.")
    @Nullable Path save;

    @Option(names = "--no-save", description = "Start afresh, and keep nothing.")
    boolean noSave;

    @Option(
            names = "--join",
            paramLabel = "HOST:PORT",
            description = "Play on a host's or a dedicated server.")
    @Nullable String join;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "The name to join by; by default the last one.")
    @Nullable String name;

    @Option(names = "--secret", paramLabel = "TEXT", description = "The server's join secret.")
    String secret = "";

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
            description =
                    "Degrees to the left of -Z, and upwards; by default 0,-10 to play. The flight follows the yaw.")
    @Nullable Look look;

    @Option(
            names = "--time",
            paramLabel = "HOURS",
            description = "The time of day to start at, from 0 to 24.")
    @Nullable Double time;

    @Option(names = "--fly", description = "Start in flight, and not on foot.")
    boolean fly;

    @Option(
            names = "--tour",
            paramLabel = "NAME",
            description =
                    "Play a script: still stands, flight flies 2 km at 50 m/s, walk runs 600 m, drive takes a car 1 km over the hills, dig digs a row of holes, interior circles a hall with 200 lamps, flood lets the sea and a tank into a pit, demolish blasts a tower and fells a tree, and collapse cuts a house's walls until it falls. Headless, the default is still.")
    @Nullable TourName tour;

    @Option(
            names = "--hud",
            description = "Give a tour the whole game: the HUD, animals, sparks and sounds.")
    boolean hud;

    @Option(
            names = "--frames",
            paramLabel = "N",
            description = "Draw N of a tour's steps, evenly spread; with no tour, stop after N.")
    @Nullable Integer frames;

    @Option(
            names = "--realtime",
            description = "Play the tour by the wall clock, never waiting for the terrain.")
    boolean realtime;

    @Option(
            names = "--fps",
            paramLabel = "N",
            description = "With --realtime, draw N frames a second, from 60 up, within the steps.")
    int fps = Script.STEPS_A_SECOND;

    @Option(
            names = "--count-holes",
            description = "Search each frame for holes and for coarse terrain, for the report.")
    boolean countHoles;

    @Option(
            names = "--spectator",
            description = "Have a client watch the tour over the network, and report its traffic.")
    boolean spectator;

    @Option(names = "--objects", paramLabel = "N", description = "Add N moving, animated objects.")
    int objects;

    @Option(names = "--particles", paramLabel = "N", description = "Keep N particles in the air.")
    int particles;

    @Option(names = "--report", paramLabel = "FILE.json", description = "Write times and counts.")
    @Nullable Path report;

    @Override
    public CommandLine parser() {
        return super.parser()
                .registerConverter(Place.class, Place::parse)
                .registerConverter(Effect.class, text -> Converters.oneOf(Effect.values(), text))
                .registerConverter(Look.class, Look::parse)
                .registerConverter(
                        WorldName.class, text -> Converters.oneOf(WorldName.values(), text))
                .registerConverter(
                        TourName.class, text -> Converters.oneOf(TourName.values(), text));
    }

    @Override
    public void check(CommandLine parser) {
        if (frames != null && frames < 1) {
            throw new ParameterException(parser, "--frames must be at least 1, not " + frames);
        }
        checkRange(parser, "--fps", fps, Script.STEPS_A_SECOND, 1000);
        if (fps != Script.STEPS_A_SECOND && (!realtime || frames != null)) {
            throw new ParameterException(parser, "--fps needs --realtime, and no --frames");
        }

        checkRange(parser, "--height", height, tour == TourName.FLIGHT ? 1 : -1000, 10_000);
        checkRange(parser, "--objects", objects, 0, 100_000);
        checkRange(parser, "--particles", particles, 0, 200_000);
        checkRange(parser, "--time", time, 0, 24);
        checkRange(parser, "--render-scale", renderScale, RendererConfig.MIN_RENDER_SCALE, 1);
        checkRange(parser, "--target-fps", targetFps, 1, 1000);
        checkRange(parser, "--sharpness", sharpness, 0, 1);
        if (spectator && (tour == null || hud)) {
            throw new ParameterException(parser, "--spectator needs --tour, and no --hud");
        }
        if (noSave && save != null) {
            throw new ParameterException(parser, "--save and --no-save contradict each other");
        }
        checkJoining(parser);
        super.check(parser);
        OutputFiles.checkWritable(parser, "--report", report);
        OutputFiles.checkDistinct(parser, "--screenshot", screenshot, "--report", report);
    }

    private void checkJoining(CommandLine parser) {
        if (join == null) {
            if (name != null || !secret.isEmpty()) {
                throw new ParameterException(parser, "--name and --secret need --join");
            }
            return;
        }
        if (choosesWorld() || at != null || height != null || time != null || tour != null) {
            throw new ParameterException(
                    parser,
                    "With --join the server chooses the world, the place and the time, and there is no tour");
        }
        try {
            var settings = ClientSettings.builder(join, name == null ? "Guest" : name);
            var _ = secret.isEmpty() ? settings : settings.secret(secret);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(parser, "--join: " + e.getMessage(), e);
        }
    }

    private boolean choosesWorld() {
        return world != null || seed != null || save != null || noSave;
    }

    ApplicationSettings settings() {
        var settings =
                commonSettings()
                        .fixedStepSeconds(Script.STEP_SECONDS)
                        .adaptive(tour == null && frames == null);
        if (spectator) {
            settings.plugins(all -> all.with(WatchedTour.plugin()));
        }
        return (quality == null ? settings : settings.quality(quality)).build();
    }

    /** A player and a picture get the village by default, and a tour the reference world. */
    Landscape landscape(ChunkStore store) {
        WorldName usual = isPlayed() || isPicture() ? WorldName.VILLAGE : WorldName.REFERENCE;
        return WorldName.choose(world, seed, store, usual);
    }

    /** Returns a renderer's configuration with what the options change in it. */
    RendererConfig appliedTo(RendererConfig usual) {
        RendererConfig config = usual.withHoleCounting(countHoles);
        config = quality == null || !isPlayed() ? config : config.withQuality(quality);
        config = renderScale == null ? config : config.withRenderScale(renderScale);
        config = targetFps == null ? config : config.withTargetFrameRate(targetFps);
        config = sharpness == null ? config : config.withSharpness(sharpness);
        for (Effect effect : without) {
            config = config.withEffect(effect, false);
        }
        return config;
    }

    /** Returns whether a person plays, and not a tour. */
    boolean isPlayed() {
        return tour == null && !settings().headless();
    }

    /** Returns whether the run is only for a picture, and measures nothing. */
    boolean isPicture() {
        return tour == null
                && !isPlayed()
                && screenshot != null
                && report == null
                && save == null
                && (at == null || world == WorldName.VILLAGE || world == WorldName.VALLEY)
                && !realtime;
    }

    boolean isWholeGame() {
        return isPlayed() || hud || join != null || (isPicture() && world != WorldName.REFERENCE);
    }

    /** Returns whether a player starts in the main menu, since no option is about a world. */
    boolean startsInMenu() {
        boolean placed = at != null || height != null || look != null || time != null || fly;
        boolean measured =
                frames != null || report != null || screenshot != null || objects + particles > 0;
        return isPlayed() && join == null && !choosesWorld() && !placed && !measured;
    }

    /** Returns where the spectator's picture goes, beside the game's own. */
    @Nullable Path spectatorScreenshot() {
        return screenshot == null
                ? null
                : screenshot.resolveSibling("spectator-" + screenshot.getFileName());
    }

    Script script() {
        TourName name = tour != null || isPlayed() ? tour : TourName.STILL;
        return new Script(name, frames, height, realtime, fps, report != null);
    }

    /** Each world and seed has a save of its own among the user's. */
    @Nullable Path saveFolder(Supplier<Path> usersData) {
        if (save != null || noSave || !isPlayed() || join != null || startsInMenu()) {
            return save;
        }
        String kind = (world == null ? WorldName.VILLAGE : world).name().toLowerCase(Locale.ROOT);
        return usersData.get().resolve("saves", kind + "-" + (seed == null ? 1 : seed));
    }
}
