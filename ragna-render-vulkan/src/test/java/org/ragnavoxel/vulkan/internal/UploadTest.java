package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.occupancy.internal.OccupancyTree;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.internal.terrain.SectionSink;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/** Staging, the pages of quads and the section table, under load. */
class UploadTest {
    private static final int TILE_BYTES = (4096 + OccupancyTree.NODE_WORDS) * Long.BYTES;
    private static final Tuning TIGHT =
            new Tuning(3 * TILE_BYTES, 4 * TILE_BYTES, Long.MAX_VALUE, true);

    @Test
    void aFullRingRefusesUntilItsUploadsAreDoneAndPagesAreAddedAndReused() {
        try (Stage stage = new Stage(Quality.LOW, TIGHT)) {
            SectionMesh red = Meshes.tiledTop(Meshes.RED);
            for (int x = 0; x < 3; x++) {
                stage.place(0, x, 0, 0, red);
            }
            assertEquals(SectionSink.NO_ROOM, stage.sink.upload(new SectionKey(0, 3, 0, 0), red));
            assertEquals(3 * 4096, stage.renderer.stats().quadsResident());

            for (int x = 3; x < 12; x++) {
                stage.renderer.submitUploads();
                stage.renderer.flush();
                stage.place(0, x, 0, 0, Meshes.tiledTop(1 + x % 6));
            }
            assertEquals(3, stage.sink.pageCount());
            for (int x = 0; x < 12; x++) {
                Picture picture = stage.look(x + 0.5, 2, 0.5, x + 0.5, 0, 0.5);
                assertEquals(x < 3 ? Meshes.RED : 1 + x % 6, Pixels.idOf(Pixels.centre(picture)));
            }

            // Thousands of meshes pass through with no frame, and each takes a freed place.
            stage.reset();
            for (int i = 0; i < 2000; i++) {
                stage.place(0, 0, 0, 0, red);
                stage.reset();
                stage.renderer.submitUploads();
                stage.renderer.flush();
            }
            assertTrue(stage.sink.pageCount() <= 4, "pages: " + stage.sink.pageCount());
            assertEquals(0, stage.renderer.stats().quadsResident());
            assertEquals(0, stage.place(0, 0, 0, 0, Meshes.tiledTop(Meshes.BLUE)));
            assertEquals(
                    Meshes.BLUE, Pixels.idOf(Pixels.centre(stage.look(0.5, 2, 0.5, 0.5, 0, 0.5))));
        }
    }

    @Test
    void aPlaceIsNotGivenOutAgainWhileACopyIntoItWaits() {
        Tuning twoTiles = new Tuning(4 * TILE_BYTES, 2 * TILE_BYTES, 2 * TILE_BYTES, true);
        try (Stage stage = new Stage(Quality.LOW, twoTiles)) {
            SectionMesh blue = Meshes.tiledTop(Meshes.BLUE);
            stage.draw();
            stage.place(0, 0, 0, 0, Meshes.tiledTop(Meshes.RED));
            stage.place(0, 1, 0, 0, Meshes.tiledTop(Meshes.RED));
            stage.reset();
            stage.renderer.capture();
            assertEquals(SectionSink.NO_ROOM, stage.sink.upload(new SectionKey(0, 0, 0, 0), blue));

            stage.draw();
            stage.place(0, 0, 0, 0, blue);
            assertEquals(
                    Meshes.BLUE, Pixels.idOf(Pixels.centre(stage.look(0.5, 2, 0.5, 0.5, 0, 0.5))));
        }
    }

    /**
     * A grid of tiles changes at random with frames in flight, beside an array of what it holds.
     */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void thePictureFollowsAModelThroughRandomChanges(boolean wideAtomics) {
        int edge = 100;
        int[] handles = new int[edge * edge];
        int[] ids = new int[edge * edge];
        boolean[] shown = new boolean[edge * edge];
        List<SectionMesh> tiles = IntStream.rangeClosed(1, 6).mapToObj(Meshes::top).toList();
        Random random = new Random(1);
        try (Stage stage =
                new Stage(Quality.LOW, new Tuning(8192, 16_384, Long.MAX_VALUE, wideAtomics))) {
            // Straight down, with one tile to a pixel.
            double height = 200;
            stage.camera
                    .setPosition(50.5, height, 50.5 + height * Math.tan(Math.toRadians(0.1)))
                    .setRotation(0, -Math.PI / 2)
                    .setFieldOfView(2 * Math.atan(Stage.HEIGHT / (2 * height)));
            stage.renderer.configure(
                    stage.renderer.config().withFogDistanceMetres(Float.POSITIVE_INFINITY));
            for (int step = 1; step <= 24_000; step++) {
                int i = random.nextInt(ids.length);
                if (ids[i] == 0) {
                    int id = 1 + random.nextInt(6);
                    SectionKey key = new SectionKey(0, i % edge, -1, i / edge);
                    handles[i] = stage.sink.upload(key, tiles.get(id - 1));
                    if (handles[i] == SectionSink.NO_ROOM) {
                        stage.renderer.flush();
                        continue;
                    }
                    ids[i] = id;
                }
                int action = random.nextInt(8);
                shown[i] = action > 1;
                if (action == 0) {
                    stage.sink.release(handles[i]);
                    ids[i] = 0;
                } else if (action == 1) {
                    stage.sink.hide(handles[i]);
                } else {
                    stage.sink.show(handles[i], 0);
                }
                if (step % 8000 == 0) {
                    assertShows(stage, edge, ids, shown);
                } else if (step % 2000 == 0) {
                    stage.renderer.drawFrame(stage.camera);
                } else if (step % 100 == 0) {
                    stage.renderer.submitUploads();
                }
            }
            assertTrue(stage.sink.table().slots() > 4096 && stage.sink.pageCount() > 1);
        }
    }

    @Test
    void theLargestMeshIsDrawnWhole() {
        long[] quads = new long[786_432];
        int[] starts = new int[SectionMesh.GROUPS + 1];
        int count = 0;
        for (int face = 0; face < Quad.FACES; face++) {
            for (int i = 0; i < 1 << 18; i++) {
                int x = i & 63;
                int z = (i >> 6) & 63;
                int y = i >> 12;
                if (((x + y + z) & 1) == 0) {
                    quads[count++] =
                            Quad.pack(face, x, y, z, 1, 1, y > 61 ? Meshes.RED : Meshes.BLUE);
                }
            }
            Arrays.fill(starts, face + 1, starts.length, count);
        }
        try (Stage stage = new Stage(Quality.LOW)) {
            stage.place(0, 0, 0, 0, new SectionMesh(quads, starts, 0, 64));
            // The top layers come last in each group, so they are in its last cluster.
            Picture picture = stage.look(1.1, 2, 1.1, 0.5, 1, 0.5);
            assertEquals(quads.length / 2, stage.quadsDrawn());
            assertEquals(Meshes.RED, Pixels.idOf(Pixels.centre(picture)));
        }
    }

    private static void assertShows(Stage stage, int edge, int[] ids, boolean[] shown) {
        Picture picture = stage.draw();
        int drawn = 0;
        for (int i = 0; i < ids.length; i++) {
            int seen = Pixels.idOf(picture.rgb(30 + i % edge, 10 + i / edge));
            assertEquals(shown[i] ? ids[i] : Pixels.PALE, seen, "tile " + i);
            drawn += shown[i] ? 1 : 0;
        }
        assertEquals(drawn, stage.quadsDrawn());
    }
}
