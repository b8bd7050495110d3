package org.ragnavoxel.examples.map;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.examples.cli.Launcher;
import org.ragnavoxel.examples.cli.OutputFiles;
import org.ragnavoxel.examples.cli.ProgramOptions;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.worldgen.TerrainMap;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** Draws a map from the command line. */
@Command(
        name = "map",
        description = "Draw a terrain source from above, as a PNG.%n",
        abbreviateSynopsis = true,
        sortOptions = false)
public final class Main extends ProgramOptions {

    @Parameters(
            paramLabel = "WORLD",
            arity = "0..1",
            description =
                    "reference (the default), valley, biomes, or the name of a class: a TerrainSource, or one with a static method that returns one. Its constructor or method takes a long seed, or nothing.")
    String world = "reference";

    @Option(
            names = "--class-path",
            paramLabel = "PATH",
            description = "The jars and folders that hold that class, as for java.")
    String classPath = "";

    @Option(names = "--seed", paramLabel = "N", description = "By default 1.")
    long seed = 1;

    @Option(
            names = "--at",
            paramLabel = "X,Z",
            split = ",",
            hideParamSyntax = true,
            description = "The centre in metres; by default 0,0.")
    List<Double> centre = List.of(0.0, 0.0);

    @Option(names = "--width", paramLabel = "METRES", description = "By default 4096.")
    double metres = 4096;

    @Option(names = "--pixels", paramLabel = "N", description = "Along each edge; by default 1024.")
    int pixels = 1024;

    @Option(
            names = "--below",
            paramLabel = "METRES",
            description = "Cut away all above this height, to see caves.")
    @Nullable Double ceiling;

    @Option(names = "--out", paramLabel = "FILE.png", description = "By default map.png.")
    Path file = Path.of("map.png");

    private Main() {}

    public static void main(String[] args) {
        System.exit(run(args, System.out, System.err));
    }

    static int run(String[] args, PrintStream out, PrintStream err) {
        var command = new Main();
        return Launcher.run(command, args, out, err, () -> command.draw(out));
    }

    @Override
    public void check(CommandLine parser) {
        if (centre.size() != 2) {
            throw new ParameterException(parser, "--at takes X,Z in metres, as in 100,-250");
        }
        OutputFiles.checkWritable(parser, "--out", file);
    }

    private int draw(PrintStream out) throws IOException {
        TerrainSource source = Sources.named(world, classPath, seed);
        TerrainMap map;
        try {
            map = TerrainMap.of(source, centre.get(0), centre.get(1), metres, pixels);
            map = ceiling == null ? map : map.below(ceiling);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
        Files.write(file, map.draw().toPng());
        out.println(file.toAbsolutePath());
        return 0;
    }
}
