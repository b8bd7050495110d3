package org.ragnavoxel.examples.dedicated;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.examples.multiplayer.SharedWorld;
import org.ragnavoxel.examples.valley.Valley;
import org.ragnavoxel.examples.village.VillagePlugin;
import org.ragnavoxel.net.dedicated.DedicatedServer;
import org.ragnavoxel.net.dedicated.DedicatedSettings;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.chunks.Generator;
import org.ragnavoxel.voxel.chunks.WorldMeta;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Runs the dedicated server from the command line. */
@Command(
        name = "dedicated",
        description =
                "Run a server with no picture. Its settings are in DIR/server/server.properties.%n",
        abbreviateSynopsis = true,
        sortOptions = false)
public final class Main {
    private static final int FAILED = 1;
    private static final int BAD_USAGE = 2;

    /** The folder within the save that holds the server's own files. */
    private static final String FILES = "server";

    /** The values of {@code --world}. */
    enum Preset {
        REFERENCE(""),
        VALLEY(Valley.ID),
        VILLAGE(Valley.VILLAGE_ID);

        private final String generatorId;

        Preset(String generatorId) {
            this.generatorId = generatorId;
        }
    }

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The UDP port, in place of the settings'. 0 takes a free one.")
    @Nullable Integer port;

    @Option(
            names = "--save",
            paramLabel = "DIR",
            description = "The save, which may be one of the game's; by default saves/dedicated.")
    Path save = Path.of("saves", "dedicated");

    @Option(
            names = "--world",
            paramLabel = "NAME",
            description = "reference, valley or village; by default the save's, or the village.")
    @Nullable Preset world;

    @Option(names = "--seed", paramLabel = "N", description = "By default the save's, or 1.")
    @Nullable Long seed;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] args) {
        int status = run(args, System.in, System.out, System.err);
        if (status != 0) {
            System.exit(status);
        }
    }

    /** Runs the server until it is stopped, and returns the exit status. */
    public static int run(String[] args, InputStream in, PrintStream out, PrintStream err) {
        var command = new Main();
        CommandLine parser =
                new CommandLine(command)
                        .setExpandAtFiles(false)
                        .setCaseInsensitiveEnumValuesAllowed(true);
        try {
            parser.parseArgs(args);
            if (command.port != null && (command.port < 0 || command.port > 65535)) {
                throw new ParameterException(
                        parser, "--port is from 0 to 65535, not " + command.port);
            }
            if (command.help) {
                out.print(parser.getUsageMessage());
            } else {
                command.serve(in, out);
            }
            return 0;
        } catch (ParameterException | IOException | UncheckedIOException e) {
            err.println(String.valueOf(e.getMessage()).replaceAll("\\R", " "));
            return e instanceof UncheckedIOException ? FAILED : BAD_USAGE;
        }
    }

    private void serve(InputStream in, PrintStream out) throws IOException {
        Path folder = save.toAbsolutePath().normalize();
        Path file = folder.resolve(FILES, "server.properties");
        try (WorldStore store = WorldStore.open(folder)) {
            DedicatedSettings settings = DedicatedSettings.load(file);
            if (port != null) {
                settings = settings.withServer(settings.server().toBuilder().port(port).build());
            }
            Path backups = settings.backupFolder().orElse(Path.of(folder + "-backups"));
            out.println("Saving in " + folder);
            out.println("The settings are in " + file);
            try (var server =
                    new GameServer(new GameServer.Setup(settings, land(store), store, in, out))) {
                server.start();
                VillagePlugin.populate(server.world());
                server.resource(DedicatedServer.class)
                        .setBackups(backups, copy -> backUp(store, folder, copy));
                while (server.frame()) {
                    // The console or a signal ends this.
                }
                server.resource(DedicatedServer.class).print("Stopping");
            }
        }
    }

    /** Takes the server's files along, so that players know a restored server. */
    private static void backUp(WorldStore store, Path folder, Path copy) {
        store.backup(copy);
        try (Stream<Path> files = Files.list(folder.resolve(FILES))) {
            Path target = Files.createDirectories(copy.resolve(FILES));
            for (Path file :
                    files.filter(
                                    path ->
                                            Files.isRegularFile(path)
                                                    && !path.toString().endsWith(".tmp"))
                            .toList()) {
                Files.copy(file, target.resolve(file.getFileName()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Landscape land(WorldStore store) {
        Optional<Generator> saved = store.readMeta().flatMap(WorldMeta::generator);
        return SharedWorld.create(
                world != null
                        ? world.generatorId
                        : saved.map(Generator::id).orElse(Valley.VILLAGE_ID),
                seed != null ? seed : saved.map(Generator::seed).orElse(1L));
    }
}
