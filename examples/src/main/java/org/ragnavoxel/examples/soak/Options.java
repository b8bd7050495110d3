package org.ragnavoxel.examples.soak;

import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.examples.cli.CommonOptions;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The soak's command line. */
@Command(
        name = "soak",
        description = "Play a co-op game at random; check the clients, the memory and the save.%n",
        abbreviateSynopsis = true,
        sortOptions = false)
final class Options extends CommonOptions {
    @Option(names = "--minutes", paramLabel = "N", description = "How long to play; by default 20.")
    double minutes = 20;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Of the world and the play; by default 1.")
    long seed = 1;

    @Override
    public void check(CommandLine parser) {
        if (!(minutes >= 0 && minutes <= 100_000)) {
            throw new ParameterException(
                    parser, "--minutes must be from 0 to 100000, not " + minutes);
        }
        super.check(parser);
    }

    ApplicationSettings.Builder settings() {
        return commonSettings().title("Soak").vsync(false);
    }
}
