package org.ragnavoxel.bench.importer;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Scratch;
import org.ragnavoxel.bench.harness.Suite;
import org.ragnavoxel.importer.MeshImporter;
import org.ragnavoxel.voxel.models.Bounds;
import org.ragnavoxel.voxel.models.Model;

/**
 * {@code scripts/bench import}: from a file of a million triangles to a solid model of 1,024 voxels
 * a side, by the wall clock, since Assimp has a process of its own.
 */
public final class ImportSuite implements Suite {
    private static final double TARGET_SECONDS = 5;

    @Override
    public void check() {
        MeshImporter importer = MeshImporter.defaults().withLongestSide(48);
        withFiles(
                new KnotFiles(100, 10),
                files -> {
                    long voxels = count(importer.read(files.getFirst()));
                    long shell =
                            count(
                                    importer.withFill(MeshImporter.Fill.SHELL)
                                            .read(files.getFirst()));
                    Suite.requireSame("the knot is solid", true, voxels > shell);
                    for (Path file : files) {
                        Suite.requireSame(
                                "" + file,
                                true,
                                Math.abs(count(importer.read(file)) - voxels) < 10);
                    }
                });
    }

    @Override
    public void measure(Report report, boolean quick) {
        MeshImporter importer = MeshImporter.defaults().withLongestSide(1024);
        withFiles(
                new KnotFiles(2500, 200),
                files -> {
                    for (Path file : files) {
                        var line = new StringBuilder(file.getFileName() + ":");
                        String size = "";
                        for (int run = 0; run < (quick ? 2 : 5); run++) {
                            long start = System.nanoTime();
                            Bounds box = importer.read(file).bounds(0);
                            size = box.sizeX() + " x " + box.sizeY() + " x " + box.sizeZ();
                            line.append(
                                    String.format(
                                            Locale.ROOT,
                                            " %.2f",
                                            (System.nanoTime() - start) / 1e9));
                        }
                        report.note(
                                line
                                        + " s in turn, for "
                                        + size
                                        + " voxels; the target is "
                                        + TARGET_SECONDS);
                    }
                });
    }

    private static long count(Model model) {
        long[] count = {0};
        model.forEachVoxel(0, (_, _, _, _) -> count[0]++);
        return count[0];
    }

    private static void withFiles(KnotFiles knot, Consumer<List<Path>> action) {
        try (var scratch = Scratch.create()) {
            Path folder = scratch.folder();
            action.accept(
                    List.of(knot.writeGltf(folder), knot.writePly(folder), knot.writeObj(folder)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
