package org.ragnavoxel.importer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import net.kyori.adventure.nbt.BinaryTagIO;
import net.kyori.adventure.nbt.BinaryTagIO.Compression;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.importer.internal.work.HeapBudget;
import org.ragnavoxel.importer.internal.work.Progress;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.assets.AssetException;
import org.ragnavoxel.voxel.assets.AssetLibrary;
import org.ragnavoxel.voxel.models.Model;

class SchematicImporterTest extends ImportCase {
    private static final SchematicImporter PLAIN = SchematicImporter.defaults();

    /** 3 wide, 2 high and 2 long. Block 300 takes two bytes. */
    private static final byte[] BLOCKS = {1, 0, 2, 0, 4, 0, 0, 3, 0, 5, 0, (byte) 172, 2};

    @Test
    void eachVersionGivesTheSameBlocks() throws IOException {
        for (int version = 1; version <= 3; version++) {
            Path file = write("a.schem", bytes(schematic(version, BLOCKS), Compression.GZIP));
            assertEquals(
                    Map.of(
                            "000", "minecraft:stone",
                            "200", "minecraft:oak_log",
                            "110", "minecraft:oak_log",
                            "011", "minecraft:water",
                            "211", "mod:strange_thing"),
                    names(PLAIN.read(file)));
        }
        var library = new AssetLibrary();
        var _ =
                library.load(
                        "hut", write("bare.schem", bytes(schematic(2, BLOCKS), Compression.NONE)));
        List<Material> materials = library.await("hut").materials();
        assertEquals(
                List.of(0x7E7E7E, 0x6C5434),
                List.of(materials.get(0).colour(), materials.get(1).colour()));
        assertEquals(Material.Kind.LIQUID, materials.get(2).kind());
    }

    @Test
    void oneThatHasNoRoomBesideAnotherImportWaitsForIt() throws IOException {
        Path file = write("a.schem", bytes(schematic(3, BLOCKS), Compression.GZIP));
        Map<String, String> expected = names(PLAIN.read(file));
        CompletableFuture<Model> second =
                HeapBudget.run(
                        HeapBudget.defaultBytes(),
                        Progress.UNWATCHED,
                        budget -> {
                            budget.spend(budget.limit(), "arrays");
                            var waiting =
                                    CompletableFuture.supplyAsync(
                                            () -> PLAIN.read(file), Thread.ofPlatform()::start);
                            assertThrows(
                                    TimeoutException.class,
                                    () -> waiting.get(200, TimeUnit.MILLISECONDS));
                            return waiting;
                        });
        assertEquals(expected, names(second.join()));
    }

    @Test
    void laterMappingsWin() throws IOException {
        Path file = write("a.schem", bytes(schematic(3, BLOCKS), Compression.GZIP));
        Model model =
                PLAIN.with("*", Material.of("any", 0))
                        .with("*_log", Material.of("wood", 0))
                        .with("minecraft:oak_log[axis=x]", Material.of("beam", 0))
                        .without("water")
                        .read(file);
        assertEquals(
                Map.of("000", "any", "200", "wood", "110", "beam", "101", "any", "211", "any"),
                names(model));
    }

    @Test
    void aNameIsNotLookedForAmongPropertiesAndSomeOfThoseAreEnough() throws IOException {
        Path file = write("a.schem", bytes(schematic(3, BLOCKS), Compression.GZIP));
        SchematicImporter byName =
                PLAIN.without("*")
                        .with("*log*", Material.of("wood", 0))
                        .with("*water*", Material.of("sea", 0));
        assertEquals(Map.of("200", "wood", "110", "wood", "011", "sea"), names(byName.read(file)));
        SchematicImporter byState =
                PLAIN.without("*")
                        .with("*[waterlogged=false, shape=east*]", Material.of("track", 0))
                        .with("rail[shape=east_west,waterlogged=true]", Material.of("wet", 0))
                        .with("*[axis=x]", Material.of("beam", 0));
        assertEquals(Map.of("101", "track", "110", "beam"), names(byState.read(file)));
    }

    @Test
    void damageIsNamed() throws IOException {
        byte[] sound = bytes(schematic(2, BLOCKS), Compression.GZIP);
        assertRefused(
                "cut short",
                () -> PLAIN.read(write("a.schem", Arrays.copyOf(sound, sound.length - 3))));
        assertRefused("no schematic", () -> PLAIN.read(write("a.schem", "<html>")));
        assertRefusal("of version 4", schematic(4, BLOCKS));
        assertRefusal("does not have the 12 blocks", schematic(2, new byte[11]));
        assertRefusal("not in its palette", schematic(2, new byte[] {9}));
        assertRefusal("1 to 16,384", schematic(2, BLOCKS).putShort("Width", (short) -1));
        assertRefusal("MCEdit", CompoundBinaryTag.empty().putString("Materials", "Alpha"));
        byte[] vast = {10, 0, 0, 7, 0, 1, 'a', 127, -1, -1, 0};
        assertRefused("unpacks to more than", () -> PLAIN.read(write("a.schem", vast)));

        var random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 300; round++) {
            byte[] bytes = bytes(schematic(1 + round % 3, BLOCKS), Compression.NONE);
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            try {
                PLAIN.read(write("a.schem", bytes));
            } catch (AssetException _) {
                refused++;
            }
        }
        assertTrue(refused > 50, "" + refused);
    }

    private void assertRefusal(String words, CompoundBinaryTag root) throws IOException {
        Path file = write("a.schem", bytes(root, Compression.GZIP));
        assertRefused(words, () -> PLAIN.read(file));
    }

    private static Map<String, String> names(Model model) {
        Map<String, String> names = new TreeMap<>();
        model.forEachVoxel(
                0, (x, y, z, id) -> names.put("" + x + y + z, model.palette().material(id).name()));
        return names;
    }

    private static CompoundBinaryTag schematic(int version, byte[] blocks) {
        CompoundBinaryTag held =
                CompoundBinaryTag.empty()
                        .put(
                                "Palette",
                                CompoundBinaryTag.empty()
                                        .putInt("minecraft:air", 0)
                                        .putInt("stone", 1)
                                        .putInt("minecraft:oak_log[axis=y]", 2)
                                        .putInt("minecraft:oak_log[axis=x]", 3)
                                        .putInt(
                                                "minecraft:rail[shape=east_west,waterlogged=false]",
                                                4)
                                        .putInt("minecraft:water[level=0]", 5)
                                        .putInt("mod:strange_thing", 300))
                        .putByteArray(version == 3 ? "Data" : "BlockData", blocks);
        CompoundBinaryTag all =
                (version == 3 ? CompoundBinaryTag.empty().put("Blocks", held) : held)
                        .putInt("Version", version)
                        .putShort("Width", (short) 3)
                        .putShort("Height", (short) 2)
                        .putShort("Length", (short) 2);
        return version == 3 ? CompoundBinaryTag.empty().put("Schematic", all) : all;
    }

    private static byte[] bytes(CompoundBinaryTag root, Compression compression)
            throws IOException {
        var out = new ByteArrayOutputStream();
        BinaryTagIO.writer().writeNamed(Map.entry("Schematic", root), out, compression);
        return out.toByteArray();
    }
}
