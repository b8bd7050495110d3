package org.ragnavoxel.net.dedicated;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.os.ThreadPriority;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.TerrainListener;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.NetStats;
import org.ragnavoxel.net.internal.session.RateLimit;
import org.ragnavoxel.net.internal.text.PlainText;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Runs an engine's {@link NetServer} unattended, with a console, autosave, backups and tick
 * statistics. It is the resource of {@link DedicatedPlugin}. For the engine's thread.
 */
public final class DedicatedServer {
    private record Command(String usage, Consumer<String> action) {}

    final TickTimer timer = new TickTimer();
    private final Engine engine;
    private final NetServer server;
    private final Map<String, Command> commands = new LinkedHashMap<>();
    private final RateLimit refusalLines = new RateLimit(1, 20);
    private @Nullable Console console;
    private @Nullable DedicatedSettings settings;
    private @Nullable Backups backups;
    private @Nullable Runnable restorePriority;
    private CompletableFuture<?> autosave = CompletableFuture.completedFuture(true);
    private CompletableFuture<?> autoBackup = autosave;
    private double sinceSave;
    private double sinceBackup;

    DedicatedServer(Engine engine, NetServer server) {
        this.engine = engine;
        this.server = server;
        var players = new PlayerCommands(server, this::print);
        addCommand(
                "help",
                "lists the commands",
                _ -> commands.forEach((name, command) -> print(name + ": " + command.usage)));
        addCommand("list", "lists the players", _ -> players.list());
        addCommand("kick", "PLAYER [REASON] puts a player out", players::kick);
        addCommand("ban", "PLAYER [REASON] puts a player out for good", players::ban);
        addCommand("unban", "PLAYER lifts a ban", players::unban);
        addCommand("bans", "lists the bans", _ -> players.listBans());
        addCommand("say", "TEXT writes to all players", server.chat()::say);
        addCommand(
                "save",
                "saves now, and says when that is durable",
                _ -> report("save", save().thenApply(_ -> "Saved")));
        addCommand("backup", "saves, and copies the save", _ -> backUpAndReport(0));
        addCommand(
                "stats",
                "gives the time of recent ticks, the traffic and the memory",
                _ -> printStatistics());
        addCommand("stop", "saves and stops", _ -> engine.requestStop());
    }

    /**
     * Starts to listen, and to read commands. Open the terrain first. The server goes on when the
     * input ends, is closed or is no text. Until it stops, this thread and those that it starts
     * {@linkplain #hasPriority have a higher priority}, apart from the engine's workers.
     *
     * @throws java.io.UncheckedIOException as {@link NetServer#listen} does
     */
    public void start(DedicatedSettings chosen, InputStream in, PrintStream out) {
        if (console != null) {
            throw new IllegalStateException("A dedicated server starts only once");
        }
        // The socket's thread takes its priority from this one.
        if (restorePriority == null) {
            restorePriority = ThreadPriority.raise().orElse(null);
        }
        server.listen(chosen.server());
        settings = chosen;
        console = new Console(in, out);
        var _ =
                server.onJoin(
                        player ->
                                print(
                                        "Joined: #%d %s, identity %s"
                                                .formatted(
                                                        player.id(),
                                                        player.name(),
                                                        player.identity())));
        var _ =
                server.onLeave(
                        (player, why) ->
                                print(
                                        "Left: #%d %s (%s)"
                                                .formatted(player.id(), player.name(), why)));
        var _ = server.onRefusal(this::printRefusal);
        var _ = server.chat().onMessage(line -> print(line.toString()));
        var _ = engine.terrain().subscribe(new TerrainWatcher());
        if (!hasStore()) {
            print("The terrain was opened on no store, so nothing is saved");
        }
        print("Fingerprint: " + server.fingerprint());
        print(
                "Listening on %s:%d. Type \"help\" for the commands."
                        .formatted(server.address().getHostString(), server.address().getPort()));
    }

    /**
     * Says how backups are made.
     *
     * @param folder holds a folder for each
     * @param writer copies the open save to a new folder, on another thread, as {@code
     *     WorldStore.backup} does
     */
    public void setBackups(Path folder, Consumer<Path> writer) {
        backups = new Backups(folder, writer);
    }

    /**
     * Adds a command, in place of any of that name.
     *
     * @param action takes the rest of the line. What it throws is printed, and the server goes on.
     */
    public void addCommand(String name, String usage, Consumer<String> action) {
        commands.put(name.toLowerCase(Locale.ROOT), new Command(usage, action));
    }

    /** Runs a line as if it had been typed. */
    public void execute(String line) {
        String[] parts =
                PlainText.clean(line, 2000)
                        .replaceFirst("^/", "")
                        .replaceFirst("(?i)^back up$", "backup")
                        .split(" +", 2);
        Command command = commands.get(parts[0].toLowerCase(Locale.ROOT));
        try {
            if (command != null) {
                command.action.accept(parts.length > 1 ? parts[1] : "");
            } else if (!parts[0].isEmpty()) {
                print(
                        "There is no command \"%s\". The commands are %s."
                                .formatted(parts[0], String.join(", ", commands.keySet())));
            }
        } catch (RuntimeException failure) {
            print(Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
        }
    }

    /** Writes a line to the console, as plain text. */
    public void print(String line) {
        if (console != null) {
            console.print(line);
        }
    }

    /**
     * Saves the terrain and its entities, without holding a tick up. The future completes once all
     * that players have been sent of them is durable, and fails if the terrain has no store.
     */
    public CompletableFuture<?> save() {
        sinceSave = 0;
        VoxelWorld terrain = engine.terrain().current().orElse(null);

        if (terrain instanceof ChunkStreamer streamer && hasStore()) {
            return streamer.saver().autosave();
        }
        if (terrain instanceof VoxelScene scene && scene.savesOnClose()) {
            return scene.autosave();
        }
        return CompletableFuture.failedFuture(
                new IllegalStateException("The terrain was opened on no store"));
    }

    /** Returns the times of the recent ticks. */
    public TickStats tickStats() {
        return timer.statistics(engine.time().droppedSteps());
    }

    /** Returns whether the system has let {@link #start} raise the priority of the tick. */
    public boolean hasPriority() {
        return restorePriority != null;
    }

    /** Hears how many milliseconds each tick has taken. */
    public Subscription onTick(DoubleConsumer listener) {
        return timer.listeners.add(listener);
    }

    void update(double seconds) {
        if (console == null || settings == null) {
            return;
        }
        String line = console.poll();
        if (line != null) {
            execute(line);
        }
        sinceSave += seconds;
        sinceBackup += seconds;
        if (sinceSave >= settings.autosaveSeconds() && autosave.isDone() && hasStore()) {
            autosave = report("autosave", save().thenApply(_ -> ""));
        }
        if (settings.backupMinutes() > 0
                && sinceBackup >= 60.0 * settings.backupMinutes()
                && autoBackup.isDone()) {
            sinceBackup = 0;
            autoBackup = backUpAndReport(settings.backupsKept());
        }
    }

    void close() {
        if (restorePriority != null) {
            restorePriority.run();
            restorePriority = null;
        }
        if (console != null) {
            console.close();
        }
    }

    @CanIgnoreReturnValue
    private CompletableFuture<?> backUpAndReport(int kept) {
        Backups maker = backups;
        CompletableFuture<Path> made =
                maker == null
                        ? CompletableFuture.failedFuture(
                                new IllegalStateException("This game makes no backups"))
                        : save().thenCompose(_ -> maker.start(kept));
        return report("backup", made.thenApply(folder -> "Backed up to " + folder));
    }

    @CanIgnoreReturnValue
    private CompletableFuture<?> report(String what, CompletableFuture<String> outcome) {
        return outcome.exceptionally(
                        failure ->
                                "The %s has failed. %s"
                                        .formatted(
                                                what,
                                                Objects.requireNonNullElse(
                                                                failure.getCause(), failure)
                                                        .getMessage()))
                .thenAccept(
                        line -> {
                            if (!line.isEmpty()) {
                                print(line);
                            }
                        });
    }

    private boolean hasStore() {
        return engine.terrain().store().isPresent()
                || (engine.terrain().current().orElse(null) instanceof ChunkStreamer streamer
                        && streamer.saver().isDurable());
    }

    private void printRefusal(String identity, Disconnect why) {
        if (refusalLines.take(1, System.nanoTime() * 1e-9)) {
            print("Refused: identity %s (%s)".formatted(identity, why));
        }
    }

    private void printStatistics() {
        TickStats ticks = tickStats();
        print(
                String.format(
                        Locale.ROOT,
                        "Ticks: p50 %.2f ms, p99 %.2f ms, max %.2f ms of %.2f, over the last %d; %d dropped",
                        ticks.p50Ms(),
                        ticks.p99Ms(),
                        ticks.maxMs(),
                        1000 * engine.settings().fixedStepSeconds(),
                        ticks.ticks(),
                        ticks.droppedSteps()));
        List<NetStats> traffic = server.players().stream().map(NetPlayer::stats).toList();
        Runtime runtime = Runtime.getRuntime();
        print(
                "Players: %d, who were sent %d kB and have sent %d kB. Heap: %d of %d MiB"
                        .formatted(
                                traffic.size(),
                                traffic.stream().mapToLong(NetStats::sentBytes).sum() / 1000,
                                traffic.stream().mapToLong(NetStats::receivedBytes).sum() / 1000,
                                (runtime.totalMemory() - runtime.freeMemory()) >> 20,
                                runtime.maxMemory() >> 20));
    }

    private final class TerrainWatcher implements TerrainListener {
        /** A full disk must not end the game. The changes are kept, and tried again. */
        @Override
        public void opened(VoxelWorld terrain) {
            if (terrain instanceof ChunkStreamer streamer) {
                var _ = streamer.saver().onFailure(this::savingFailed);
            } else if (terrain instanceof VoxelScene scene) {
                var _ = scene.onSaveFailure(this::savingFailed);
            }
        }

        private void savingFailed(RuntimeException failure) {
            print("Saving has failed, and will be tried again. " + failure.getMessage());
        }

        /** The store closes next, so a backup must be done with it. */
        @Override
        public void saving(VoxelWorld terrain) {
            try {
                terrain.flushSaves();
            } finally {
                if (backups != null) {
                    backups.await();
                }
            }
        }
    }
}
