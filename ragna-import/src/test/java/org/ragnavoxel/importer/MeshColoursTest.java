package org.ragnavoxel.importer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.image.Image;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.reload.AssetReloader;
import org.ragnavoxel.reload.ReloadPlugin;
import org.ragnavoxel.reload.Reloadable;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.assets.AssetLibrary;
import org.ragnavoxel.voxel.models.Model;

/** Where colours come from, and how the files that hold them are found. */
class MeshColoursTest extends ImportCase {
    /** From the top left, row by row. */
    private static final List<Integer> FOUR = List.of(0xFF0000, 0x00FF00, 0x0000FF, 0x808000);

    private static final String WALL =
            """
            mtllib %s
            usemtl paint
            v 0 0 0
            v 8 0 0
            v 8 8 0
            v 0 8 0
            vt 0 0
            vt 1 0
            vt 1 1
            vt 0 1
            f 1/1 2/2 3/3 4/4
            """;

    @Test
    void texturesAreFoundAsToolsNameThem() {
        write("art/Maps/Old Wall.PNG", png(FOUR));
        write("art/textures/lost.png", png(FOUR));
        Path elsewhere = write("elsewhere/far.png", png(FOUR));
        Path file = write("art/wall.obj", WALL.formatted(".\\Wall Paints.MTL"));
        for (String name :
                List.of(
                        "Maps/Old Wall.PNG",
                        ".\\maps\\old wall.png",
                        "C:\\Users\\Ann\\Desktop\\Maps\\Old Wall.png",
                        "-bm 1 \"Maps\\\\Old Wall.PNG\"",
                        "\\\\studio.invalid\\share\\maps\\Old Wall.png",
                        "D:/gone/lost.png",
                        "..\\elsewhere\\far.png",
                        "" + elsewhere,
                        "" + elsewhere.toUri())) {
            write(
                    "art/wall paints.mtl",
                    "\uFEFFnewmtl paint\r\nKd 0 0 0\r\nmap_Kd " + name + "\r\n");
            assertEquals(FOUR, quarters(UNITS.read(file)), name);
        }
    }

    /** In a zip file, which has such names whatever the locale is. */
    @Test
    void namesMayHaveAnyLetters() throws IOException {
        try (FileSystem zip =
                FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", true))) {
            Path art = Files.createDirectory(zip.getPath("/Über 模型"));
            Files.write(art.resolve("Tür.png"), png(FOUR));
            Path file = Files.writeString(art.resolve("wänd.obj"), WALL.formatted("wänd.mtl"));
            Files.writeString(art.resolve("wänd.mtl"), "newmtl paint\nmap_Kd TU\u0308R.png\n");
            assertEquals(FOUR, quarters(UNITS.read(file)));
            Files.writeString(
                    art.resolve("wänd.mtl"), "newmtl paint\nmap_Kd Tür.png\n", ISO_8859_1);
            assertEquals(FOUR, quarters(UNITS.read(file)));
        }
    }

    @Test
    void whatIsMissingIsNamedOrDoneWithout() {
        Path file = write("wall.obj", WALL.formatted("paints.mtl"));
        assertRefused("its file 'paints.mtl' is missing", () -> UNITS.read(file));
        assertEquals(64, voxels(UNITS.withMissingFilesAllowed().read(file)).size());
        write("paints.mtl", "newmtl paint\nKd 0.2 0.4 0.6\nmap_Kd bricks.png\n");
        assertRefused("its texture 'bricks.png' is missing", () -> UNITS.read(file));
        assertEquals(Set.of(0x336699), colours(UNITS.withMissingFilesAllowed().read(file)));
        write("bricks.png", Arrays.copyOf(png(FOUR), 40));
        assertRefused("'bricks.png' did not load, as it is cut short", () -> UNITS.read(file));
        Path bare = write("a.gltf", Shape.ofBox(1, 1, 1).gltf().text("gone.bin"));
        assertRefused(
                "its file 'gone.bin' is missing", () -> UNITS.withMissingFilesAllowed().read(bare));
    }

    /** Were its start dropped, the last would lead to a local file. */
    @Test
    void noReferenceLeadsToANetwork() {
        Path file = write("art/wall.obj", WALL.formatted("wall.mtl"));
        Path local = write("apart/a.png", png(FOUR));
        for (String name :
                List.of(
                        "http://host.invalid/a.png",
                        "\\\\host.invalid\\share\\a.png",
                        "file://host.invalid/a.png",
                        "//" + local)) {
            write("art/wall.mtl", "newmtl paint\nmap_Kd " + name + "\n");
            assertRefused("is on a network", () -> UNITS.read(file));
        }
        Path linked =
                write("a.gltf", Shape.ofBox(1, 1, 1).gltf().text("https://host.invalid/a.bin"));
        assertRefused("is on a network", () -> UNITS.read(linked));
    }

    @Test
    void anEmbeddedTextureIsUprightAndFollowsItsTransform() {
        assertEquals(FOUR, quarters(gltfWall(png(FOUR), "", "")));
        String shifted =
                ", 'extensions': {'KHR_texture_transform': {'offset': [0.5, 0], 'scale': [1, 0.5]}}";
        assertEquals(
                List.of(0x00FF00, 0xFF0000, 0x00FF00, 0xFF0000),
                quarters(gltfWall(png(FOUR), shifted, "")));
        String turned =
                ", 'extensions': {'KHR_texture_transform': {'offset': [0, 1], 'rotation': 1.5707963}}";
        assertEquals(
                List.of(0x0000FF, 0xFF0000, 0x808000, 0x00FF00),
                quarters(gltfWall(png(FOUR), turned, "")));
    }

    @Test
    void alphaCutsHolesOnlyWhereTheMaterialSaysSo() {
        byte[] png = Image.of(2, 2, new int[] {0x00FF0000, 0x60FF0000, -1, -1}).toPng();
        assertEquals(64, voxels(gltfWall(png, "", "")).size());
        assertEquals(32, voxels(gltfWall(png, "", ", 'alphaMode': 'MASK'")).size());
        Model blended = gltfWall(png, "", ", 'alphaMode': 'BLEND'");
        assertEquals(48, voxels(blended).size());
        assertEquals(
                Set.of("mesh #ff0000 roughness 0.9 translucent", "mesh #ffffff roughness 0.9"),
                Set.copyOf(blended.materials().stream().map(Material::name).toList()));
    }

    @Test
    void aVoxelHasTheMeanLightOfWhatItCovers() {
        int[] checks =
                IntStream.range(0, 64 * 64)
                        .map(i -> (i + i / 64) % 2 == 0 ? -1 : 0xFF000000)
                        .toArray();
        assertEquals(Set.of(0xBCBCBC), colours(gltfWall(Image.of(64, 64, checks).toPng(), "", "")));
    }

    @Test
    void materialsAndVerticesGiveColoursAndFinishes() {
        assertEquals(
                Set.of(0x336699),
                colours(UNITS.read(write("a.ply", Shape.ofBox(4, 4, 4).binaryPly()))));
        var file = new Gltf();
        float[] halves = new float[36 * 3];
        Arrays.fill(halves, 0.5f);
        file.add("nodes", "{'mesh': 0, 'children': [1]}")
                .add("nodes", "{'mesh': 1, 'translation': [9, 0, 0]}")
                .add(
                        "meshes",
                        file.mesh(
                                Shape.ofBox(4, 4, 4),
                                ", 'COLOR_0': " + file.floats("VEC3", halves),
                                ", 'material': 0"))
                .add("meshes", file.mesh(Shape.ofBox(4, 4, 4), "", ", 'material': 1"))
                .add(
                        "materials",
                        "{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1], 'roughnessFactor': 0.2}}")
                .add("materials", "{'emissiveFactor': [0, 1, 0]}");
        assertEquals(
                Set.of("mesh #bc0000 roughness 0.2 metal", "mesh #00ff00 roughness 0.9 emission 1"),
                Set.copyOf(
                        UNITS.read(write("a.glb", file.binary())).materials().stream()
                                .map(Material::name)
                                .toList()));
    }

    @Test
    void aDecalWinsOverItsWallAndTheInsideHasTheCommonestColour() {
        write("a.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n");
        String decal = "usemtl red\n" + new Shape().box(2, 2, 5.5, 4, 4, 5.55).obj();
        String block = "usemtl blue\n" + Shape.ofBox(6, 6, 5.5).obj();
        for (String both : List.of(decal + block, block + decal)) {
            Map<Vector3i, Integer> voxels =
                    voxels(UNITS.read(write("a.obj", "mtllib a.mtl\n" + both)));
            assertEquals(216, voxels.size());
            assertEquals(4, voxels.values().stream().filter(rgb -> rgb == 0xFF0000).count());
        }
    }

    @Test
    void manyColoursBecomeAPaletteThatIsNearEach() {
        int[] ramps =
                IntStream.range(0, 64 * 64)
                        .map(i -> 0xFF000080 | ((i % 64) << 18) | ((i / 64) << 10))
                        .toArray();
        write("a.png", Image.of(64, 64, ramps).toPng());
        write("a.mtl", "newmtl paint\nmap_Kd a.png\n");
        Path file = write("a.obj", WALL.formatted("a.mtl"));
        Model model = UNITS.withLongestSide(64).read(file);
        assertEquals(255, model.materials().size());
        double error = 0;
        for (Map.Entry<Vector3i, Integer> voxel : voxels(model).entrySet()) {
            int rgb = voxel.getValue();
            error +=
                    Vector3d.length(
                            (rgb >> 16) - 4 * voxel.getKey().x,
                            ((rgb >> 8) & 255) - 4 * (63 - voxel.getKey().y),
                            0);
        }
        // An even grid in RGB would give 6.1, but the eye wants finer steps in some colours.
        assertTrue(error / ramps.length < 9, "" + error / ramps.length);
        assertEquals(
                4096, UNITS.withLongestSide(64).withColours(4096).read(file).materials().size());
    }

    @Test
    void theLibraryLoadsAMeshAndAChangedTextureReloadsIt() {
        write("a.png", png(FOUR));
        write("a.mtl", "newmtl paint\nmap_Kd a.png\n");
        Path file = write("a.obj", WALL.formatted("a.mtl"));
        var library = new AssetLibrary();
        var _ = library.load("wall", file);
        var _ = library.load("gone", folder.resolve("gone.glb"));
        assertEquals(Set.copyOf(FOUR), colours(library.await("wall")));
        assertRefused("gone.glb' did not load: there is no such file", () -> library.await("gone"));

        try (var engine =
                new Engine(
                        EngineSettings.builder()
                                .plugins(all -> all.with(new ReloadPlugin()))
                                .build())) {
            engine.start();
            Reloadable<ObjectModel> wall =
                    engine.resource(AssetReloader.class).modelFrom(file, UNITS.models());
            var entity = engine.world().create(VoxelObject.of(wall.get()));
            write("a.png", Image.of(1, 1, new int[] {0xFF123456}).toPng());
            long deadline = System.nanoTime() + 60_000_000_000L;
            while (wall.get().palette().materials().size() > 1 && System.nanoTime() < deadline) {
                engine.step(0.1);
                Thread.onSpinWait();
            }
            assertEquals(
                    0x123456,
                    engine.world()
                            .get(entity, VoxelObject.class)
                            .model()
                            .palette()
                            .material(1)
                            .colour());
        }
    }

    private Model gltfWall(byte[] png, String ofTexture, String ofMaterial) {
        var wall = new Shape();
        wall.corners.addAll(Shape.ofBox(8, 8, 0).corners.subList(30, 36));
        float[] uvs = new float[12];
        for (int i = 0; i < 6; i++) {
            uvs[2 * i] = (float) wall.corners.get(i).x / 8;
            uvs[2 * i + 1] = 1 - (float) wall.corners.get(i).y / 8;
        }
        var file = new Gltf();
        file.add("nodes", "{'mesh': 0}")
                .add("extensionsUsed", "'KHR_texture_transform'")
                .add(
                        "meshes",
                        file.mesh(
                                wall,
                                ", 'TEXCOORD_0': " + file.floats("VEC2", uvs),
                                ", 'material': 0"))
                .add("images", "{'mimeType': 'image/png', 'bufferView': " + file.view(png) + "}")
                .add("textures", "{'source': 0}")
                .add(
                        "materials",
                        "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0 %s}} %s}"
                                .formatted(ofTexture, ofMaterial));
        return UNITS.read(write("wall.glb", file.binary()));
    }

    private static byte[] png(List<Integer> four) {
        return Image.of(2, 2, four.stream().mapToInt(rgb -> 0xFF000000 | rgb).toArray()).toPng();
    }

    private static Set<Integer> colours(Model model) {
        return Set.copyOf(voxels(model).values());
    }

    private static List<Integer> quarters(Model model) {
        Map<Vector3i, Integer> voxels = voxels(model);
        int z = model.bounds(0).minZ();
        return IntStream.range(0, 4)
                .mapToObj(
                        i -> voxels.getOrDefault(new Vector3i(1 + i % 2 * 5, 6 - i / 2 * 5, z), -1))
                .toList();
    }
}
