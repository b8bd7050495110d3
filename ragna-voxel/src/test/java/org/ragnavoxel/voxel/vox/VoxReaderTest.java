package org.ragnavoxel.voxel.vox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.ragnavoxel.voxel.vox.Scenes.inFileAxes;
import static org.ragnavoxel.voxel.vox.VoxBytes.dict;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.models.Bounds;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.models.Part;

class VoxReaderTest {
    private static final List<Integer> ROTATIONS =
            IntStream.range(0, 128)
                    .filter(r -> (r & 3) != 3 && ((r >> 2) & 3) != 3 && (r & 3) != ((r >> 2) & 3))
                    .boxed()
                    .toList();

    @Test
    void aSceneWithNoShapesIsAnEmptyModel() throws IOException {
        assertEquals(0, new VoxBytes().transform(0, 1).group(1).read().parts().size());
    }

    @Test
    void theFilesUpIsYAndItsForwardIsMinusZ() throws IOException {
        Model model = new VoxBytes().model(2, 4, 6, 1, 3, 5, 7).read();
        List<List<Integer>> voxels = new ArrayList<>();
        model.forEachVoxel(0, (x, y, z, id) -> voxels.add(List.of(x, y, z, id)));
        assertEquals(List.of(List.of(0, 2, -2, 7)), voxels);
    }

    @Test
    void nestedRotationsAndMirrorsMoveVoxelCentres() throws IOException {
        var random = new Random(1);
        assertEquals(48, ROTATIONS.size());
        for (int outer : ROTATIONS) {
            for (int inner : ROTATIONS) {
                int[] size = random.ints(3, 1, 20).toArray();
                int[] v = IntStream.of(size).map(random::nextInt).toArray();
                int[] t = random.ints(6, -300, 300).toArray();
                Model model =
                        new VoxBytes()
                                .model(size[0], size[1], size[2], v[0], v[1], v[2], 9)
                                .transform(0, 1, "_r", "" + outer, "_t", words(t, 0))
                                .group(1, 2)
                                .transform(2, 3, "_r", "" + inner, "_t", words(t, 3))
                                .shape(3, 0)
                                .read();
                double[] centre = new double[3];
                for (int axis = 0; axis < 3; axis++) {
                    centre[axis] = v[axis] + 0.5 - (size[axis] >> 1);
                }
                double[] at = move(move(centre, inner, t, 3), outer, t, 0);
                List<Integer> cell =
                        IntStream.range(0, 3).mapToObj(i -> (int) Math.floor(at[i])).toList();
                assertEquals(Map.of(cell, 9), inFileAxes(model, 0), outer + " " + inner);
            }
        }
    }

    @Test
    void voxelsInAnyOrderFillALargeModelAndTheLaterWins() throws IOException {
        var random = new Random(2);
        int[] xyzi = new int[4 * 40_000];
        Map<List<Integer>, Integer> expected = new HashMap<>();
        for (int i = 0; i < xyzi.length; i += 4) {
            xyzi[i] = random.nextInt(256);
            xyzi[i + 1] = random.nextInt(11);
            xyzi[i + 2] = random.nextInt(131);
            xyzi[i + 3] = random.nextInt(256);
            expected.put(List.of(xyzi[i] - 128, xyzi[i + 1] - 5, xyzi[i + 2] - 65), xyzi[i + 3]);
        }
        expected.values().removeIf(index -> index == 0);
        assertEquals(expected, inFileAxes(new VoxBytes().model(256, 11, 131, xyzi).read(), 0));
    }

    @Test
    void colourIndexOneIsTheFirstEntryWhateverTheDisplayOrder() throws IOException {
        byte[] reversed = new byte[256];
        for (int i = 0; i < 256; i++) {
            reversed[i] = (byte) (255 - i);
        }
        for (int entries : new int[] {255, 256}) {
            List<Integer> rgba = IntStream.range(0, entries).mapToObj(i -> 0xFF302000 + i).toList();
            Model model =
                    VoxBytes.dot().chunk("RGBA", rgba).chunk("IMAP", (Object) reversed).read();
            assertEquals(0x002030, model.materials().getFirst().colour());
            assertEquals(0xFE2030, model.palette().material(255).colour());
        }
    }

    @Test
    void aFileWithoutColoursHasTheDefaultOnes() throws IOException {
        Palette palette = VoxBytes.dot().read().palette();
        int[] indices = {1, 2, 7, 37, 215, 216, 218, 225, 226, 236, 246, 255};
        assertEquals(
                "ffffff ffffcc ffccff ccffff 000033 ee0000 bb0000 110000 00ee00 0000ee eeeeee 111111",
                String.join(
                        " ",
                        IntStream.of(indices)
                                .mapToObj(i -> "%06x".formatted(palette.material(i).colour()))
                                .toList()));
    }

    @Test
    void materialsOfEveryAgeLandOnTheirColourIndex() throws IOException {
        Palette palette =
                VoxBytes.dot()
                        .chunk("MATL", 0, dict("_type", "_glass"))
                        .chunk(
                                "MATL",
                                1,
                                dict("_type", "_metal", "_weight", "0.5", "_rough", "0.2"))
                        .chunk("MATL", 2, dict("_type", "_metal", "_metal", "0.75"))
                        .chunk("MATL", 3, dict("_type", "_glass", "_alpha", "0.5"))
                        .chunk("MATL", 4, dict("_type", "_emit", "_emit", "0.5", "_flux", "3"))
                        .chunk("MATL", 5, dict("_type", "_blend", "_metal", "9", "_rough", "NaN"))
                        .chunk("MATL", 6, dict("_rough", "0.1", "_metal", "1", "_emit", "1"))
                        .chunk("MATT", 7, 1, 0.25f, 0b1011, 1f, 0.5f, 0.3f)
                        .chunk("MATT", 8, 3, 1f, 0b1010_0000, 2f)
                        .chunk("MATL", 256, dict("_type", "_glass"))
                        .read()
                        .palette();
        assertEquals(
                List.of(
                        "OPAQUE 0.2 0.5 0.0",
                        "OPAQUE 0.1 0.75 0.0",
                        "TRANSLUCENT 0.1 0.0 0.0",
                        "OPAQUE 0.9 0.0 4.0",
                        "OPAQUE 0.1 1.0 0.0",
                        "OPAQUE 0.9 0.0 0.0",
                        "OPAQUE 0.5 0.25 0.0",
                        "OPAQUE 0.9 0.0 4.0",
                        "OPAQUE 0.9 0.0 0.0"),
                IntStream.of(1, 2, 3, 4, 5, 6, 7, 8, 255)
                        .mapToObj(id -> finish(palette.material(id)))
                        .toList());
    }

    @Test
    void theMaterialsOfTwoFilesShareANameOnlyWhereTheyAreEqual() throws IOException {
        Model plain = VoxBytes.dot().read();
        Model glass = VoxBytes.dot().chunk("MATL", 1, dict("_type", "_glass")).read();
        assertEquals("vox 1 #ffffff", plain.materials().getFirst().name());
        assertNotEquals(plain.materials().getFirst().name(), glass.materials().getFirst().name());
        Palette world = glass.addMaterialsTo(plain.addMaterialsTo(Palette.of()));
        assertEquals(2, VoxBytes.dot().read().addMaterialsTo(world).materials().size());
    }

    @Test
    void aPartIsHiddenByItsFlagItsLayerOrAnAncestorsAndSharesItsShape() throws IOException {
        Model model =
                VoxBytes.dot()
                        .shape(20, 0)
                        .transform(0, 1)
                        .group(1, 2, 3, 4, 5, 6)
                        .transform(2, 20, 0, dict("_name", "shown", "_hidden", "0"), at("2 0 0"))
                        .transform(3, 20, 0, dict("_name", "flag", "_hidden", "1"), at("3 0 0"))
                        .transform(4, 20, 1, dict("_name", "layer"), at("4 0 0"))
                        .transform(5, 10, 0, dict("_name", "parent", "_hidden", "1"), at("5 0 0"))
                        .transform(6, 10, 1, dict("_name", "parent's layer"), at("6 0 0"))
                        .group(10, 11)
                        .transform(11, 20, 7, dict(), at("0 0 0"))
                        .chunk("LAYR", 0, dict("_name", "día"), -1)
                        .chunk("LAYR", 1, dict("_name", "night", "_hidden", "1"), -1)
                        .read();
        assertEquals(Set.of(List.of(2, 0, 0)), inFileAxes(model, 0).keySet());
        assertEquals(
                List.of("shown/día", "flag/día", "layer/night", "parent/7", "parent's layer/7"),
                model.parts().stream().map(part -> part.name() + "/" + part.layer()).toList());
        for (Part part : model.parts()) {
            assertSame(model.parts().getFirst().cells(0), part.cells(0));
        }
    }

    @Test
    void emptyModelsKeepTheirIdsAndTheLaterInstanceWinsEvenFarOut() throws IOException {
        Model model =
                VoxBytes.dot()
                        .model(4, 4, 4)
                        .model(0, 0, 0)
                        .model(1, 1, 1, 0, 0, 0, 2)
                        .transform(0, 1)
                        .group(1, 6, 2, 4, 8)
                        .transform(2, 3, "_t", "900000 -900000 5")
                        .shape(3, 0)
                        .transform(4, 5)
                        .shape(5, 1)
                        .transform(6, 7, "_t", "900000.0 -900000  5")
                        .shape(7, 3)
                        .transform(8, 7)
                        .read();
        assertEquals(
                Map.of(List.of(900_000, -900_000, 5), 1, List.of(0, 0, 0), 2),
                inFileAxes(model, 0));
        assertEquals(new Bounds(0, 0, -1, 900_001, 6, 900_000), model.bounds(0));
    }

    @Test
    void theModelsOfAPackAreFramesAndThoseWithoutOneAreParts() throws IOException {
        Model pack =
                new VoxBytes()
                        .chunk("PACK", 3)
                        .model(1, 1, 1, 0, 0, 0, 1)
                        .model(1, 1, 1)
                        .model(4, 1, 1, 0, 0, 0, 2)
                        .read();
        assertEquals(3, pack.frameCount());
        assertEquals(Map.of(List.of(0, 0, 0), 1), inFileAxes(pack, 0));
        assertEquals(Map.of(), inFileAxes(pack, 1));
        assertEquals(Map.of(List.of(-2, 0, 0), 2), inFileAxes(pack, 2));
        Model loose = VoxBytes.dot().model(4, 1, 1, 0, 0, 0, 2).read();
        assertEquals(1, loose.frameCount());
        assertEquals(2, inFileAxes(loose, 0).size());
    }

    @Test
    void keysHoldBeforeTheFirstMoveInALineAndLoop() throws IOException {
        List<Map<String, String>> keys =
                List.of(dict("_f", "4", "_t", "0 -8 0"), dict("_f", "1", "_t", "0 2 0"));
        for (String loop : List.of("0", "1")) {
            Model model =
                    VoxBytes.dot()
                            .model(1, 1, 1, 0, 0, 0, 2)
                            .version(200)
                            .transform(0, 1, "_t", "0 100 0")
                            .transform(1, 2, 0, dict("_loop", loop), keys)
                            .transform(2, 3, "_t", "7 0 0")
                            .chunk("nSHP", 3, dict(), 2, 0, dict("_f", "2"), 1, dict("_f", "6"))
                            .read();
            int[] ys =
                    loop.equals("0")
                            ? new int[] {102, 102, 99, 96, 92, 92, 92}
                            : new int[] {102, 102, 99, 96, 92, 102, 99};
            assertEquals(ys.length, model.frameCount());
            for (int frame = 0; frame < ys.length; frame++) {
                assertEquals(
                        Map.of(List.of(7, ys[frame], 0), frame < 6 ? 1 : 2),
                        inFileAxes(model, frame));
            }
        }
    }

    @Test
    void unknownChunksAreSkippedWithTheirChildrenAndAStreamIsLeftAtTheFilesEnd()
            throws IOException {
        byte[] file =
                new VoxBytes()
                        .raw("ABCD".getBytes(UTF_8), 100_000, 12, new byte[100_000])
                        .raw("XYZI".getBytes(UTF_8), 0, 0)
                        .chunk("SIZE", 1, 1, 1, 77)
                        .chunk("XYZI", 1, 5 << 24, 77)
                        .bytes();
        var twice = new ByteArrayOutputStream();
        twice.writeBytes(file);
        twice.writeBytes(file);
        var in = new ByteArrayInputStream(twice.toByteArray());
        assertEquals(Map.of(List.of(0, 0, 0), 5), inFileAxes(VoxFile.read(in), 0));
        assertEquals(file.length, in.available());
    }

    private static List<Map<String, String>> at(String translation) {
        return List.of(dict("_t", translation));
    }

    private static String finish(Material m) {
        return m.kind() + " " + m.roughness() + " " + m.metalness() + " " + m.emission();
    }

    private static String words(int[] t, int from) {
        return t[from] + " " + t[from + 1] + " " + t[from + 2];
    }

    private static double[] move(double[] point, int rotation, int[] t, int from) {
        int[] columns = {rotation & 3, (rotation >> 2) & 3, 0};
        columns[2] = 3 - columns[0] - columns[1];
        double[] moved = new double[3];
        for (int row = 0; row < 3; row++) {
            int sign = (rotation & (16 << row)) == 0 ? 1 : -1;
            moved[row] = sign * point[columns[row]] + t[from + row];
        }
        return moved;
    }
}
