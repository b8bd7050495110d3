package org.ragnavoxel.voxel.vox;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.voxel.vox.Scenes.roundTrip;
import static org.ragnavoxel.voxel.vox.Scenes.written;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.core.internal.os.WholeFile;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.models.Part;
import org.ragnavoxel.voxel.models.Placement;

class VoxWriterTest {
    private static final Palette PALETTE =
            Palette.of(
                    Material.of("granite", 0x808890),
                    Material.builder("sea").kind(Material.Kind.LIQUID).density(1025).build(),
                    Material.builder("hot iron").metalness(1).emission(900).roughness(0).build());

    @TempDir Path folder;

    @Test
    void aFileKeepsItsPartsLayersFramesPaletteAndSharing() throws IOException {
        Model model = VoxBytes.sampler().read();
        Model copy = roundTrip(model);
        assertEquals(List.of("arm body false", "wheel 1 false", "ghost notes true"), labels(copy));
        assertEquals(model.palette().materials(), copy.palette().materials());
        assertSame(copy.parts().get(0).cells(0), copy.parts().get(2).cells(0));
        assertArrayEquals(written(copy), written(roundTrip(copy)));
        assertEquals(200, written(copy)[4] & 255);
        assertEquals(150, written(VoxBytes.dot().read())[4] & 255);
    }

    @Test
    void aVolumeOfMoreThan256ASideIsCutIntoModelsThatFit() throws IOException {
        int far = 2_000_000_000;
        var builder = new VolumeBuilder(PALETTE, new Region(0, far, -304, 0, far + 704, 8, 520));
        builder.fillBox(far + 3, -3, 250, far + 701, 0, 262, 1);
        builder.fillBox(far + 255, -300, 1, far + 258, 5, 3, 2).set(far + 600, -299, 519, 3);
        Model copy = roundTrip(Model.of(builder.build()));
        assertEquals(8, copy.parts().size());
    }

    @Test
    void modelsMadeInCodeKeepEveryTurnMirrorAndFrame() throws IOException {
        var random = new Random(5);
        for (int round = 0; round < 30; round++) {
            List<Part> parts = new ArrayList<>();
            for (int i = random.nextInt(4); i > 0; i--) {
                parts.add(
                        Part.animated(
                                        runs(random, List.of(cells(random), cells(random))),
                                        runs(random, List.of(place(random), place(random))))
                                .withLayer(random.nextBoolean() ? "" : "top")
                                .withHidden(random.nextInt(4) == 0));
            }
            Model model = Model.of(PALETTE, parts);
            assertTrue(labels(roundTrip(model)).containsAll(labels(model)));
        }
    }

    @Test
    void aLargePaletteIsCutDownToTheMaterialsInUse() throws IOException {
        assertEquals(255, roundTrip(withMaterials(255)).materials().size());
        Path file = folder.resolve("a.vox");
        VoxFile.write(withMaterials(1), file);
        byte[] good = Files.readAllBytes(file);
        assertEquals(
                "Cannot write " + file + ": past the limit of 255 materials: 256",
                assertThrows(
                                VoxFormatException.class,
                                () -> VoxFile.write(withMaterials(256), file))
                        .getMessage());
        assertArrayEquals(good, Files.readAllBytes(file));
    }

    @Test
    void aModelPastTheFormatsSizeIsRefused() {
        Model solid =
                Model.of(new VolumeBuilder(PALETTE, Region.cube(0, 0, 0, 0, 832)).fill(1).build());
        String message = assertThrows(VoxFormatException.class, () -> written(solid)).getMessage();
        assertTrue(message.contains("2,147,483,647 bytes"), message);
    }

    @Test
    void aFailureHalfWayLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("a.vox"), "good");
        assertThrows(
                IOException.class,
                () ->
                        WholeFile.write(
                                file,
                                out -> {
                                    out.write(new byte[100_000]);
                                    assertEquals("good", Files.readString(file));
                                    throw new IOException("No space left on device");
                                }));
        assertEquals("good", Files.readString(file));
        try (Stream<Path> files = Files.list(folder)) {
            assertEquals(List.of(file), files.toList());
        }
    }

    @Test
    void aPathThatCannotBeWrittenIsNamed() {
        Path missing = folder.resolve("no/a.vox");
        assertEquals("Cannot write " + missing + ": no such folder", failure(missing));
        assertEquals("Cannot write " + folder + ": it is not a plain file", failure(folder));
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Needs POSIX permissions and links")
    void replacingAFileKeepsLinksToItAndItsPermissions() throws IOException {
        Path file = Files.writeString(folder.resolve("a.vox"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link.vox"), file);
        VoxFile.write(withMaterials(2), link);
        assertEquals(2, VoxFile.read(file).materials().size());
        assertEquals(
                "rw-r-----", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
    }

    private static String failure(Path file) {
        return assertThrows(IOException.class, () -> VoxFile.write(withMaterials(1), file))
                .getMessage();
    }

    private static Model withMaterials(int used) {
        Palette palette =
                Palette.of(
                        IntStream.range(0, 1000).mapToObj(i -> Material.of("m" + i, i)).toList());
        var builder = new VolumeBuilder(palette, Region.cube(0, 0, 0, 0, 16));
        IntStream.range(0, used).forEach(i -> builder.set(i % 16, i / 16, 0, 3 * i + 2));
        return Model.of(builder.build());
    }

    private static List<String> labels(Model model) {
        return model.parts().stream()
                .map(p -> p.name() + " " + p.layer() + " " + p.isHidden())
                .toList();
    }

    private static <T> List<T> runs(Random random, List<T> choices) {
        return random.ints(1 + random.nextInt(7), 0, 2).mapToObj(choices::get).toList();
    }

    private static VoxelVolume cells(Random random) {
        int edge = random.nextBoolean() ? 16 : 400;
        var builder = new VolumeBuilder(PALETTE, Region.cube(0, -8, -8, -8, edge));
        for (int i = random.nextInt(12); i > 0; i--) {
            int[] at = random.ints(3, -8, edge - 8).toArray();
            builder.set(at[0], at[1], at[2], 1 + random.nextInt(3));
        }
        return builder.build();
    }

    private static Placement place(Random random) {
        return Placement.of(
                new Matrix4x3d()
                        .translation(random.nextInt(99), -random.nextInt(99), random.nextInt(9))
                        .rotateX(random.nextInt(4) * Math.PI / 2)
                        .rotateY(random.nextInt(4) * Math.PI / 2)
                        .rotateZ(random.nextInt(4) * Math.PI / 2)
                        .scale(random.nextBoolean() ? 1 : -1, 1, 1));
    }
}
