package org.ragnavoxel.scene;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.voxel.CellMapper;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.query.Face;

class VoxelSceneTest {
    static final Palette PALETTE =
            Palette.of(Material.of("rock", 0x808080), Material.of("turf", 0x408020));

    /** Holds a border between chunks, and the scene's floor and side with some of the outside. */
    private static final Box WATCHED = new Box(940, -20, -20, 1100, 90, 150);

    @Property(tries = 12, seed = "1")
    void editsAgreeWithADenseArray(@ForAll long seed) {
        var random = new Random(seed);
        byte[] model = new byte[WATCHED.count()];
        try (var scene = new VoxelScene(PALETTE, 2, 1, 1)) {
            for (int edit = 0; edit < 10; edit++) {
                CellMapper effect = randomEdit(scene, model.clone(), random);
                WATCHED.forEach(
                        (x, y, z) -> {
                            int at = WATCHED.indexOf(x, y, z);
                            model[at] = y < 0 || z < 0 ? 0 : (byte) effect.map(x, y, z, model[at]);
                        });
            }
            Box.Visitor compare =
                    (x, y, z) ->
                            assertEquals(model[WATCHED.indexOf(x, y, z)], scene.voxelAt(x, y, z));
            WATCHED.forEach(compare);
            // Again, now that the chunks that were being written have been made snapshots.
            scene.checkpoint();
            WATCHED.forEach(compare);
        }
    }

    private static CellMapper randomEdit(VoxelScene scene, byte[] before, Random random) {
        var min =
                new Vector3i(
                        random.nextInt(940, 1030),
                        random.nextInt(-20, 30),
                        random.nextInt(-20, 40));
        var max =
                new Vector3i(min)
                        .add(random.nextInt(1, 70), random.nextInt(1, 60), random.nextInt(1, 110));
        var box = new Box(min.x, min.y, min.z, max.x, max.y, max.z);
        int id = random.nextInt(3);
        return switch (random.nextInt(6)) {
            case 0 -> {
                scene.fillBox(min, max, id);
                yield (x, y, z, now) -> box.contains(x, y, z) ? id : now;
            }
            case 1 -> {
                double radius = random.nextDouble(70);
                scene.fillSphere(min, radius, id);
                yield (x, y, z, now) -> min.distance(x, y, z) <= radius ? id : now;
            }
            case 2 -> {
                scene.fillWhere(min, max, id, (x, y, z) -> ((x ^ y ^ z) & 4) != 0);
                yield (x, y, z, now) -> box.contains(x, y, z) && ((x ^ y ^ z) & 4) != 0 ? id : now;
            }
            case 3 -> {
                scene.fillColumns(min, max, id, (x, z) -> (x + 2 * z) % 70);
                yield (x, y, z, now) -> box.contains(x, y, z) && y < (x + 2 * z) % 70 ? id : now;
            }
            case 4 -> {
                scene.setVoxel(min.x, min.y, min.z, id);
                yield (x, y, z, now) -> min.equals(x, y, z) ? id : now;
            }
            default -> {
                var shift =
                        new Vector3i(
                                random.nextInt(-30, 30), random.nextInt(-9, 9), random.nextInt(30));
                scene.paste(scene.copy(min, max), new Vector3i(min).add(shift));
                yield (x, y, z, now) ->
                        box.contains(x - shift.x, y - shift.y, z - shift.z)
                                ? before[WATCHED.indexOf(x - shift.x, y - shift.y, z - shift.z)]
                                : now;
            }
        };
    }

    @Test
    void editsFarLargerThanTheSceneAreClipped() {
        try (var scene = new VoxelScene(PALETTE, 1, 1, 1)) {
            scene.fillBox(new Vector3i(Integer.MIN_VALUE), new Vector3i(Integer.MAX_VALUE), 1);
            scene.fillSphere(new Vector3i(0), 2e9, 2);
            scene.stamp(PrimitiveSet.of(Primitive.sphere(new Vector3d(0, 16, 0), 2, 1)));
            assertEquals(1, scene.stats().chunks());
            assertEquals(2, scene.voxelAt(1023, 1023, 1023));
            assertEquals(1, scene.voxelAt(0, 1023, 0));
            assertEquals(0, scene.voxelAt(0, 1024, 0));

            var hit =
                    scene.raycast(new Vector3d(8, 20, 8), new Vector3d(0, -1, 0), 1e9)
                            .orElseThrow();
            assertEquals(Face.POS_Y, hit.face());
            assertEquals(4, hit.distance());

            scene.fillBox(new Vector3i(0), scene.sizeVoxels(), Palette.AIR);
            assertEquals(0, scene.stats().chunks());
        }
    }

    @Test
    void undoAndRedoStepBetweenCheckpoints() {
        try (var scene = new VoxelScene(PALETTE, 2, 1, 1)) {
            scene.setVoxel(0, 0, 0, 1);
            assertFalse(scene.undo());
            scene.checkpoint();
            scene.setVoxel(1, 0, 0, 1);
            scene.setVoxel(2000, 0, 0, 1);
            scene.checkpoint();
            scene.checkpoint();
            scene.setVoxel(1, 0, 0, 2);

            assertTrue(scene.undo());
            assertEquals(1, scene.voxelAt(1, 0, 0));
            assertTrue(scene.undo());
            assertEquals(0, scene.voxelAt(1, 0, 0) + scene.voxelAt(2000, 0, 0));
            assertEquals(1, scene.voxelAt(0, 0, 0));
            assertFalse(scene.undo());
            assertTrue(scene.redo());
            assertEquals(1, scene.voxelAt(2000, 0, 0));

            scene.setVoxel(5, 5, 5, 2);
            assertFalse(scene.redo());
            assertTrue(scene.undo());
            assertEquals(0, scene.voxelAt(5, 5, 5));
        }
    }

    @Test
    void onlyTheLastStepsCanBeUndone() {
        try (var scene = new VoxelScene(PALETTE, 1, 1, 1)) {
            for (int x = 0; x < 256 + 2; x++) {
                scene.checkpoint();
                scene.setVoxel(x, 0, 0, 1);
            }
            int undone = 0;
            while (scene.undo()) {
                undone++;
            }
            assertEquals(256, undone);
            assertEquals(1, scene.voxelAt(1, 0, 0));
            assertEquals(0, scene.voxelAt(2, 0, 0));
        }
    }

    @Test
    void eachVoxelCanBeMadeFromTheOneJustSet() {
        try (var scene = new VoxelScene(PALETTE, 2, 1, 1)) {
            for (int x = 0; x < 2048; x++) {
                scene.setVoxel(x, 70, 9, (scene.voxelAt(x - 1, 70, 9) + 1) % 3);
            }
            assertEquals(2, scene.stats().chunks());
            for (int x = 0; x < 2048; x++) {
                assertEquals((x + 1) % 3, scene.voxelAt(x, 70, 9));
            }
        }
    }

    @Test
    void aClipOutlivesItsSceneAndNeedsTheSamePalette() {
        VoxelClip clip;
        try (var scene = new VoxelScene(PALETTE, 1, 1, 1)) {
            scene.setVoxel(0, 1, 2, 2);
            clip = scene.copy(new Vector3i(-1), new Vector3i(3));
        }
        try (var same = new VoxelScene(PALETTE, 1, 1, 1);
                var other = new VoxelScene(Palette.of(Material.of("ice", 0xFFFFFF)), 1, 1, 1)) {
            same.paste(clip, new Vector3i(Integer.MAX_VALUE));
            same.paste(clip, new Vector3i(Integer.MIN_VALUE));
            assertEquals(0, same.stats().chunks());
            same.paste(clip, new Vector3i(100));
            assertEquals(2, same.voxelAt(101, 102, 103));
            assertThrows(IllegalArgumentException.class, () -> other.paste(clip, new Vector3i()));
        }
    }

    @Test
    void tenTimesTheAreaTakesTenTimesTheMemory() {
        assertEquals(10, (double) bytesOfHills(5, 2) / bytesOfHills(1, 1), 0.5);
    }

    private static long bytesOfHills(int chunksX, int chunksZ) {
        try (var scene = new VoxelScene(PALETTE, chunksX, 1, chunksZ)) {
            scene.fillColumns(
                    new Vector3i(),
                    scene.sizeVoxels(),
                    1,
                    (x, z) -> 100 + Math.abs(x % 256 - 128) / 3 + Math.abs(z % 512 - 256) / 5);
            return scene.stats().memoryBytes();
        }
    }

    @Test
    void aFunctionThatThrowsChangesNothing() {
        try (var scene = new VoxelScene(PALETTE, 1, 1, 1)) {
            assertThrows(
                    ArithmeticException.class,
                    () ->
                            scene.fillColumns(
                                    new Vector3i(0),
                                    scene.sizeVoxels(),
                                    1,
                                    (x, z) -> 9 + 1 / (2046 - x - z)));
            assertEquals(0, scene.stats().chunks());
        }
    }

    @Test
    void badInputIsRefused() {
        assertThrows(IllegalArgumentException.class, () -> new VoxelScene(PALETTE, 1, 0, 1));
        var scene = new VoxelScene(PALETTE, 1, 1, 1);
        assertEquals(2, scene.voxelOf(Material.of("turf", 0x408020)));
        assertThrows(IllegalArgumentException.class, () -> scene.voxelOf(Material.of("turf", 1)));
        assertThrows(IllegalArgumentException.class, () -> scene.setVoxel(-1, 0, 0, 3));
        assertThrows(
                IllegalArgumentException.class,
                () -> scene.fillSphere(new Vector3i(), Double.NaN, 1));
        assertThrows(
                IllegalArgumentException.class, () -> scene.copy(new Vector3i(), new Vector3i()));
        assertThrows(IllegalStateException.class, scene::sync);
        scene.close();
        assertThrows(IllegalStateException.class, () -> scene.setVoxel(0, 0, 0, 1));
    }

    @Test
    void theRendererConfigSpansTheScene() {
        RendererConfig tight =
                RendererConfig.defaults().withFogDistanceMetres(10).withViewDistanceMetres(10);
        try (var scene = new VoxelScene(PALETTE, 8, 2, 8)) {
            assertTrue(scene.rendererConfig(tight).viewDistanceMetres() > 184);
            assertTrue(scene.rendererConfig(tight).fogDistanceMetres() > 184);
            assertEquals(
                    RendererConfig.defaults().fogDistanceMetres(),
                    scene.rendererConfig(RendererConfig.defaults()).fogDistanceMetres());
        }
    }
}
