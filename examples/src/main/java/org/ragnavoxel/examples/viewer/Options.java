package org.ragnavoxel.examples.viewer;

import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.examples.cli.CommonOptions;
import org.ragnavoxel.examples.cli.OutputFiles;
import org.ragnavoxel.render.Quality;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The viewer's command line. */
@Command(
        name = "viewer",
        description = "Look at a model, a mesh, a schematic or a heightmap from all sides.%n",
        footer = "%n" + Viewer.CONTROLS,
        abbreviateSynopsis = true,
        sortOptions = false)
final class Options extends CommonOptions {
    @Parameters(
            paramLabel = "FILE",
            description = {
                "A model: .vox or .schem.",
                "A mesh: .gltf, .glb, .obj, .fbx, .stl or .ply.",
                "A heightmap: .png, .raw, .r8, .r16 or .r32."
            })
    Path file = Path.of("");

    @Option(
            names = "--dump",
            paramLabel = "FILE.csv",
            description = "Write a line x,y,z,rrggbb for each visible voxel, with Y up.")
    @Nullable Path dump;

    @Option(
            names = "--convert",
            paramLabel = "FILE.vox",
            description = "Write the model as a MagicaVoxel file, and open no window.")
    @Nullable Path convert;

    @Option(
            names = "--frame",
            paramLabel = "N",
            description = "The frame of the animation to show and dump; by default 0.")
    int frame;

    @Option(
            names = "--quality",
            paramLabel = "LEVEL",
            description = "low, medium or high; by default high.")
    Quality quality = Quality.HIGH;

    @Mixin ImportOptions importing = new ImportOptions();

    @Override
    public void check(CommandLine parser) {
        if (frame < 0) {
            throw new ParameterException(parser, "--frame must be at least 0, not " + frame);
        }
        OutputFiles.checkDistinct(parser, "FILE", file, "--screenshot", screenshot);
        OutputFiles.checkDistinct(parser, "FILE", file, "--dump", dump);
        OutputFiles.checkDistinct(parser, "--screenshot", screenshot, "--dump", dump);
        OutputFiles.checkDistinct(parser, "FILE", file, "--convert", convert);
        OutputFiles.checkDistinct(parser, "--screenshot", screenshot, "--convert", convert);
        OutputFiles.checkDistinct(parser, "--dump", dump, "--convert", convert);
        if (convert != null && !convert.toString().toLowerCase(Locale.ROOT).endsWith(".vox")) {
            throw new ParameterException(
                    parser, "--convert writes only .vox files, and not " + convert);
        }
        importing.check(parser);
        headless |= convert != null;
        super.check(parser);
        OutputFiles.checkWritable(parser, "--convert", convert);
        OutputFiles.checkWritable(parser, "--dump", dump);
    }

    ApplicationSettings settings() {
        return commonSettings()
                .title(file.getFileName() + " - Ragnavoxel")
                .quality(quality)
                .build();
    }
}
