package org.ragnavoxel.examples.dedicated;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.examples.cli.Converters;
import org.ragnavoxel.examples.cli.Launcher;
import org.ragnavoxel.examples.cli.ProgramOptions;
import org.ragnavoxel.examples.valley.WorldName;
import org.ragnavoxel.examples.village.VillagePlugin;
import org.ragnavoxel.net.dedicated.DedicatedServer;
import org.ragnavoxel.net.dedicated.DedicatedSettings;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.terrain.Landscape;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the dedicated server from the command line. */
@Command(
        name = "dedicated",
        description =
                "Run a server with no picture. Its settings are in DIR/server/server.properties.%n",
        abbreviateSynopsis = true,
        sortOptions = false)
public final class Main extends ProgramOptions {

    /** The folder within the save that holds the server's own files. */
    private static final String FILES = "server";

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
    @Nullable WorldName world;

    @Option(names = "--seed", paramLabel = "N", description = "By default the save's, or 1.")
    @Nullable Long seed;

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
        return Launcher.run(command, args, out, err, () -> command.serve(in, out));
    }

    @Override
    public CommandLine parser() {
        return super.parser()
                .registerConverter(
                        WorldName.class, text -> Converters.oneOf(WorldName.values(), text));
    }

    @Override
    public void check(CommandLine parser) {
        checkRange(parser, "--port", port, 0, 65535);
    }

    private int serve(InputStream in, PrintStream out) throws IOException {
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
            Landscape land = WorldName.choose(world, seed, store, WorldName.VILLAGE);
            try (var server =
                    new GameServer(new GameServer.Setup(settings, land, store, in, out))) {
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
        return 0;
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
}
