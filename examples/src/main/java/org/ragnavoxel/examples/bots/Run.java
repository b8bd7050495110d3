package org.ragnavoxel.examples.bots;

import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.examples.bots.MeasuredServer.Command;
import org.ragnavoxel.examples.game.tours.Report;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.TerrainChecksums;
import org.ragnavoxel.net.relay.NetworkRelay;
import org.ragnavoxel.streaming.StreamingConfig;

/** One run: the first bots join, all play, the world comes to rest, and the voxels are compared. */
final class Run {
    private static final double PATIENCE_SECONDS = 120;
    private static final long POLL_NANOS = 200_000_000;

    /** The terrain is at rest once it has not changed for this long, and a round trip. */
    private static final double REST_SECONDS = 1;

    private final Options options;
    private final PrintStream err;
    private final Play play;
    private final ServerProcess server;
    private final Crowd crowd;
    private Queue<Bot.View> views = new ArrayDeque<>();
    private String version = "";
    private double versionSince;
    private String unrest = "";

    private Run(Options options, PrintStream err, Play play, ServerProcess server, Crowd crowd) {
        this.options = options;
        this.err = err;
        this.play = play;
        this.server = server;
        this.crowd = crowd;
    }

    static Report measure(Options options, PrintStream err) throws IOException {
        var play = new Play(options);
        try (var server = new ServerProcess(options, err);
                var crowd = new Crowd(play)) {
            var address =
                    new InetSocketAddress(
                            InetAddress.ofLiteral("127.0.0.1"),
                            Integer.parseInt(server.askText(Command.PORT)));
            try (NetworkRelay relay = relayTo(address, options)) {
                var _ = crowd.ask(Bot::hasJoined);
                play.open(relay == null ? address : relay.address());
                return new Run(options, err, play, server, crowd).measure();
            }
        } finally {
            play.tally.troubles().forEach((text, count) -> err.println(count + " times: " + text));
        }
    }

    private static @Nullable NetworkRelay relayTo(InetSocketAddress address, Options options) {
        return options.loss == 0 && options.delayMillis == 0
                ? null
                : NetworkRelay.open(
                        address,
                        NetworkConditions.PERFECT
                                .withLoss(options.loss)
                                .withDelaySeconds(options.delayMillis / 1000)
                                .withSeed(options.seed));
    }

    private Report measure() {
        if (!await(PATIENCE_SECONDS + options.players / 10.0, this::haveFirstJoined)) {
            throw ServerProcess.failure("Not all of the first bots have joined in time.");
        }
        play.begin();
        var _ = await(options.warmUpSeconds(), this::checkOnAll);
        server.ask(Command.BEGIN);
        double start = play.seconds();
        double cpuSeconds = ServerMeter.cpuSeconds();
        long dropped = droppedSteps();
        var _ = await(options.seconds, this::checkOnAll);
        double seconds = play.seconds() - start;
        var report =
                new Report()
                        .put("players", options.players)
                        .put("pace", options.pace.name().toLowerCase(Locale.ROOT))
                        .put("seconds", seconds)
                        .putAll(server.askText(Command.END))
                        .put("botCores", (ServerMeter.cpuSeconds() - cpuSeconds) / seconds)
                        .put("botDroppedSteps", (double) (droppedSteps() - dropped));
        play.end();
        var _ = crowd.ask(Bot::endPlay);
        play.tally.addTo(report);
        if (options.report != null) {
            // Should the rest fail, these figures stay.
            report.write(options.report);
        }
        if (!await(PATIENCE_SECONDS + options.players, this::isAtRest)) {
            err.println("The world has not come to rest, and is compared as it is. " + unrest);
            views = new ArrayDeque<>(crowd.ask(Bot::view).values());
        }

        TerrainChecksums truth = TerrainChecksums.fromBytes(server.ask(Command.CHECKSUMS));
        crowd.close();
        server.stop();
        return compare(views, truth, report);
    }

    /**
     * Compares all that each bot has in the first ring of a player's game. It lets go of each view
     * once read, since that fills it with voxels.
     */
    static Report compare(Queue<Bot.View> views, TerrainChecksums truth, Report report) {

        Map<SharedTerrain, Queue<Bot.View>> groups = new HashMap<>();
        while (!views.isEmpty()) {
            groups.computeIfAbsent(views.element().land(), _ -> new ArrayDeque<>())
                    .add(views.remove());
        }
        List<TerrainChecksums> all =
                groups.entrySet().parallelStream()
                        .flatMap(
                                group ->
                                        group
                                                .getKey()
                                                .rememberingAll(() -> read(group.getValue()))
                                                .stream())
                        .toList();
        return report.put("changedChunks", truth.chunkCount())
                .put("comparedChunks", all.stream().mapToInt(TerrainChecksums::chunkCount).sum())
                .put(
                        "mismatchedChunks",
                        all.stream().mapToInt(own -> own.mismatches(truth).size()).sum());
    }

    private static List<TerrainChecksums> read(Queue<Bot.View> views) {
        double radius = StreamingConfig.defaults().voxelRadiusMetres();
        List<TerrainChecksums> all = new ArrayList<>();
        for (Bot.View view = views.poll(); view != null; view = views.poll()) {
            all.add(TerrainChecksums.of(view.voxels(), view.position(), radius));
        }
        return all;
    }

    private boolean haveFirstJoined() {
        server.ask(Command.PORT);
        return crowd.ask(Bot::hasJoined).entrySet().stream()
                .allMatch(bot -> bot.getValue() || play.scenario.joinsLate(bot.getKey()));
    }

    /** Throws if the server or a bot has failed. */
    private boolean checkOnAll() {
        server.ask(Command.PORT);
        var _ = crowd.ask(Bot::hasJoined);
        return false;
    }

    private long droppedSteps() {
        return crowd.ask(bot -> bot.time().droppedSteps()).values().stream()
                .mapToLong(steps -> steps)
                .sum();
    }

    /** Takes the bots' views, and returns true, once the server has long had nothing to send. */
    private boolean isAtRest() {
        String now = server.askText(Command.VERSION);
        Optional<String> awaited =
                now.isEmpty()
                        ? Optional.of("The server has changes to make or to send.")
                        : !now.equals(version)
                                ? Optional.of("The terrain still changes.")
                                : crowd.ask(Bot::awaited).values().stream()
                                        .flatMap(Optional::stream)
                                        .findFirst();
        if (awaited.isPresent()) {
            unrest = awaited.get();
            version = now;
            versionSince = play.seconds();
        }
        if (play.seconds() - versionSince < REST_SECONDS + options.delayMillis / 500) {
            return false;
        }
        views = new ArrayDeque<>(crowd.ask(Bot::view).values());
        return server.askText(Command.VERSION).equals(version);
    }

    private static boolean await(double seconds, BooleanSupplier condition) {
        long end = System.nanoTime() + (long) (seconds * 1e9);
        while (System.nanoTime() - end < 0) {
            if (condition.getAsBoolean()) {
                return true;
            }
            LockSupport.parkNanos(Math.min(POLL_NANOS, end - System.nanoTime()));
        }
        return false;
    }
}
