package org.ragnavoxel.importer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.assets.AssetException;

/** Files that are cut or changed. {@code -Dragna.seeds=300} makes more of them. */
class DamagedMeshesTest extends ImportCase {
    private static final Shape BOX = Shape.ofBox(3, 4, 5);
    private static final MeshImporter SMALL = MeshImporter.defaults().withLongestSide(8);
    private static final Map<String, byte[]> FILES =
            new TreeMap<>(
                    Map.of(
                            "a.obj", BOX.obj().getBytes(UTF_8),
                            "a.stl", BOX.asciiStl().getBytes(UTF_8),
                            "b.stl", BOX.binaryStl(),
                            "a.ply", BOX.asciiPly().getBytes(UTF_8),
                            "b.ply", BOX.binaryPly(),
                            "a.fbx", BOX.fbx().getBytes(UTF_8),
                            "a.gltf", RigImportTest.skinned().text().getBytes(UTF_8),
                            "a.glb", RigImportTest.arm().binary()));

    @Test
    void aChangedFileLoadsOrIsRefused() {
        int refused = 0;
        for (int seed = 0; seed < Integer.getInteger("ragna.seeds", 12); seed++) {
            var random = new Random(seed);
            for (Map.Entry<String, byte[]> sound : FILES.entrySet()) {
                Path file = write(sound.getKey(), mutate(sound.getValue(), random));
                try {
                    var _ = seed % 2 == 0 ? SMALL.read(file) : SMALL.readRig(file);
                } catch (AssetException e) {
                    assertEquals(1, ("" + e.getMessage()).lines().count(), e.getMessage());
                    refused++;
                } catch (RuntimeException e) {
                    throw new AssertionError("Seed " + seed + " of " + sound.getKey(), e);
                }
            }
        }
        assertTrue(refused > 10, "" + refused);
    }

    /** OBJ states no length, and has no end. */
    @Test
    void aFileThatIsCutShortIsRefused() {
        FILES.forEach(
                (name, bytes) -> {
                    for (int tenths : name.equals("a.obj") ? new int[0] : new int[] {1, 5, 9}) {
                        Path file = write(name, Arrays.copyOf(bytes, bytes.length * tenths / 10));
                        assertThrows(
                                AssetException.class, () -> SMALL.read(file), name + " " + tenths);
                    }
                });
    }

    @Test
    void assimpsCrashesAndGreedEndOnlyItsOwnProcess() {
        Gltf deep = BOX.gltf().add("extras", "[".repeat(2_000_000));
        assertRefused("Assimp crashed", () -> SMALL.read(write("deep.gltf", deep.text())));
        String sparse =
                BOX.gltf()
                        .text()
                        .replace("\"bufferView\": 0,", "")
                        .replace(
                                "\"count\": 36",
                                "\"count\": 300000000, \"sparse\": {\"count\": 1, \"indices\": {\"bufferView\": 0, \"componentType\": 5121}, \"values\": {\"bufferView\": 0}}");
        assertRefused("far more memory", () -> SMALL.read(write("vast.gltf", sparse)));
        assertEquals(60, voxels(UNITS.read(write("a.obj", BOX.obj()))).size());
    }

    @Test
    void aGltfFileThatWouldLoseFacesIsRefusedEachTime() {
        for (int last : new int[] {99, 99, 5}) {
            var file = new Gltf();
            int indices = file.accessor("SCALAR", 5121, 6, new byte[] {0, 1, 2, 3, 4, (byte) last});
            file.add("meshes", file.mesh(BOX, "", ", 'indices': " + indices));
            Path path = write("a.gltf", file.add("nodes", "{'mesh': 0}").text());
            if (last == 5) {
                assertEquals(1, SMALL.read(path).frameCount());
            } else {
                assertRefused("a vertex that is not there", () -> SMALL.read(path));
            }
        }
    }

    @Test
    void whatIsNoMeshIsNamed() {
        assertRefused("it is empty", () -> SMALL.read(write("a.glb", "")));
        assertRefused("not a plain file", () -> SMALL.read(folder));
        assertRefused("no glTF, GLB, OBJ", () -> SMALL.read(write("a.dae", "<COLLADA/>")));
        assertRefused(
                "Git LFS",
                () -> SMALL.read(write("a.fbx", "version https://git-lfs.invalid/spec")));
        assertRefused(
                "no finite place",
                () -> SMALL.read(write("a.stl", BOX.map(at -> at.div(at.x)).binaryStl())));
        String astray = BOX.asciiPly().replace("3 33 34 35", "3 33 34 99");
        assertRefused("a vertex that is not there", () -> SMALL.read(write("a.ply", astray)));
        String boastful = BOX.asciiPly().replace("vertex 36", "vertex 2000000000");
        assertRefused("cut short", () -> SMALL.read(write("a.ply", boastful)));
    }

    /** Changes a few bytes, or one number of the text. */
    private static byte[] mutate(byte[] sound, Random random) {
        String text = new String(sound, ISO_8859_1);
        List<MatchResult> numbers =
                Pattern.compile("(?<=[ ,*\\[])\\d+").matcher(text).results().toList();
        if (!numbers.isEmpty() && random.nextBoolean()) {
            MatchResult at = numbers.get(random.nextInt(numbers.size()));
            List<String> others =
                    List.of("0", "1", "7", "-1", "65536", "2147483647", "4294967295", "1e38");
            String other = others.get(random.nextInt(others.size()));
            return (text.substring(0, at.start()) + other + text.substring(at.end()))
                    .getBytes(ISO_8859_1);
        }
        byte[] bytes = sound.clone();
        for (int left = random.nextInt(4); left >= 0; left--) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }
        return bytes;
    }
}
