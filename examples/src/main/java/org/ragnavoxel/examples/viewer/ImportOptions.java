package org.ragnavoxel.examples.viewer;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.examples.cli.Converters;
import org.ragnavoxel.importer.Heightmap;
import org.ragnavoxel.importer.ImportProgress;
import org.ragnavoxel.importer.MeshImporter;
import org.ragnavoxel.importer.SchematicImporter;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.assets.AssetException;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.vox.VoxFile;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that say how a file becomes a model. */
final class ImportOptions {
    static final class Axis implements CommandLine.ITypeConverter<MeshImporter.Up> {
        @Override
        public MeshImporter.Up convert(String text) {
            return Converters.oneOf(
                    new MeshImporter.Up[] {MeshImporter.Up.Y, MeshImporter.Up.Z}, text);
        }
    }

    private static final int RELIEF_VOXELS = 512;

    @Option(
            names = "--voxels",
            paramLabel = "N",
            description = "The longest side of a mesh or a heightmap; by default 128 and 512.")
    @Nullable Integer voxels;

    @Option(
            names = "--height",
            paramLabel = "METRES",
            description = "The height of a mesh or of a heightmap's relief, at 64 voxels a metre.")
    @Nullable Double height;

    @Option(
            names = "--scale",
            paramLabel = "FACTOR",
            description = "Give a mesh its real size times this.")
    @Nullable Double scale;

    @Option(names = "--shell", description = "Leave a mesh hollow.")
    boolean shell;

    @Option(
            names = "--up",
            converter = Axis.class,
            paramLabel = "AXIS",
            description = "y or z; by default the format's.")
    MeshImporter.Up up = MeshImporter.Up.BY_FORMAT;

    @Option(
            names = "--colours",
            paramLabel = "N",
            description = "The most colours of a mesh; by default 255.")
    int colours = 255;

    @Option(names = "--allow-missing", description = "Do without a mesh's missing textures.")
    boolean allowMissing;

    void check(CommandLine parser) {
        try {
            var _ = importer();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(parser, e.getMessage(), e);
        }
    }

    Model read(Path file, PrintStream out) throws IOException {
        try {
            if (MeshImporter.reads(file)) {
                return readMesh(file, out);
            }
            if (SchematicImporter.reads(file)) {
                return SchematicImporter.defaults().read(file);
            }
            if (Heightmap.reads(file)) {
                int side = Objects.requireNonNullElse(voxels, RELIEF_VOXELS);
                double high = height == null ? side / 6.0 : height * Units.VOXELS_PER_METRE;
                return Relief.of(Heightmap.read(file), side, Math.min(high, MeshImporter.MAX_SIDE));
            }
        } catch (AssetException e) {
            throw new IOException(
                    String.valueOf(e.getMessage())
                            .replace("allow missing files", "pass --allow-missing"),
                    e);
        }
        long memory =
                Math.max(VoxFile.DEFAULT_MEMORY_LIMIT_BYTES, Runtime.getRuntime().maxMemory() / 3);
        return VoxFile.read(file, memory);
    }

    /** Prints the progress of an import that takes a while. */
    private Model readMesh(Path file, PrintStream out) throws IOException {
        if (Stream.of(voxels, height, scale).filter(Objects::nonNull).count() > 1) {
            throw new IOException("Give a mesh only one of --voxels, --height and --scale");
        }
        var progress = new ImportProgress();
        try (ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor()) {
            Runnable report =
                    () -> out.println("Importing: " + (int) (100 * progress.fraction()) + "%");
            var _ = timer.scheduleWithFixedDelay(report, 2, 1, TimeUnit.SECONDS);
            return importer().read(file, progress);
        }
    }

    private MeshImporter importer() {
        MeshImporter importer =
                MeshImporter.defaults()
                        .withFill(shell ? MeshImporter.Fill.SHELL : MeshImporter.Fill.SOLID)
                        .withUp(up)
                        .withColours(colours);
        importer = voxels == null ? importer : importer.withLongestSide(voxels);
        importer = height == null ? importer : importer.withHeight(height);
        importer = scale == null ? importer : importer.withScale(scale);
        return allowMissing ? importer.withMissingFilesAllowed() : importer;
    }
}
