package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/** Where quads appear, and which are culled. */
class GeometryTest {
    @AutoClose private static Stage stage;

    @BeforeAll
    static void open() {
        stage = new Stage(Quality.LOW);
    }

    @AfterEach
    void reset() {
        stage.reset();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void eachFaceIsSeenFromItsOwnSideAlone(int face) {
        stage.place(0, 0, 0, 0, Meshes.cube(SectionMesh.OPAQUE));
        Picture picture = lookAtFace(face);

        assertEquals(face + 1, Pixels.idOf(Pixels.centre(picture)));
        // Level with the section on two axes, so only the far side can be ruled out.
        assertEquals(5, stage.quadsDrawn());
        double edge = Stage.HEIGHT / (2 * 1.5 * Math.tan(Math.toRadians(35)));
        assertEquals(edge * edge, Pixels.count(picture, face + 1), 2 * edge);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void aQuadCoversItsCellsAndNoOthers(int face) {
        long quad = Quad.pack(face, 8, 20, 30, 24, 10, Meshes.RED);
        stage.place(0, 0, 0, 0, new Meshes().add(SectionMesh.OPAQUE, quad).build());
        int axis = face / 2;
        int widthAxis = axis == 0 ? 2 : 0;
        int heightAxis = axis == 1 ? 2 : 1;
        Picture picture = lookAtFace(face);

        double[][] probes = {{1, 1}, {23, 9}, {-2, 5}, {26, 5}, {12, -2}, {12, 12}};
        for (int i = 0; i < probes.length; i++) {
            Vector3d point = new Vector3d(8, 20, 30);
            point.setComponent(axis, point.get(axis) + 1 - face % 2);
            point.setComponent(widthAxis, point.get(widthAxis) + probes[i][0]);
            point.setComponent(heightAxis, point.get(heightAxis) + probes[i][1]);
            point.div(64);
            int seen = Pixels.idOf(stage.colourAt(picture, point.x, point.y, point.z));
            assertEquals(i < 2 ? Meshes.RED : Pixels.PALE, seen, "probe " + i);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void capsAreDrawnByTheirMask(int face) {
        int handle = stage.place(0, 0, 0, 0, Meshes.cube(SectionMesh.CAPS));
        stage.sink.show(handle, 63 & ~(1 << face));
        assertEquals(Pixels.PALE, Pixels.idOf(Pixels.centre(lookAtFace(face))));
        assertEquals(0, stage.quadsDrawn());

        stage.sink.show(handle, 1 << face);
        assertEquals(face + 1, Pixels.idOf(Pixels.centre(stage.draw())));
        assertEquals(1, stage.quadsDrawn());
    }

    @Test
    void sectionsOutsideTheFrustumAreCulled() {
        SectionMesh cube = Meshes.cube(SectionMesh.OPAQUE);
        int[][] places = {{0, 0, 5}, {9, 0, -5}, {-9, 0, -5}, {0, 9, -5}, {0, -9, -5}};
        for (int[] place : places) {
            stage.place(0, place[0], place[1], place[2], cube);
        }
        stage.look(0.5, 0.5, 0, 0.5, 0.5, -1);
        assertEquals(0, stage.quadsDrawn());

        // Up and to the right, where three of its faces show.
        stage.place(0, 2, 2, -5, cube);
        Picture picture = stage.draw();
        assertEquals(3, stage.quadsDrawn());
        assertEquals(36, stage.renderer.stats().quadsResident());
        assertEquals(Meshes.MAGENTA, Pixels.idOf(picture.rgb(80 + 43, 60 - 43)));
    }

    @Test
    void theNearerFaceWinsAndAHiddenSectionKeepsItsMesh() {
        int near = stage.place(0, 0, 1, 0, Meshes.top(Meshes.RED));
        stage.place(0, 0, 0, 0, Meshes.top(Meshes.GREEN));
        assertEquals(Meshes.RED, Pixels.idOf(Pixels.centre(stage.look(0.5, 4, 0.5, 0.5, 0, 0.5))));
        stage.sink.hide(near);
        assertEquals(Meshes.GREEN, Pixels.idOf(Pixels.centre(stage.draw())));
        stage.sink.show(near, 0);
        assertEquals(Meshes.RED, Pixels.idOf(Pixels.centre(stage.draw())));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 6, 11, 16})
    void aSectionIsAsLargeAsItsLevelSays(int level) {
        stage.renderer.configure(
                stage.renderer.config().withFogDistanceMetres(Float.POSITIVE_INFINITY));
        stage.sink.setViewDistance(Float.POSITIVE_INFINITY);
        stage.place(level, -1, -1, -1, Meshes.top(Meshes.RED));
        double half = (1 << level) / 2.0;
        Picture picture = stage.look(-half, 3 * half, -half, -half, 0, -half);
        double edge = Stage.HEIGHT / (2 * 1.5 * Math.tan(Math.toRadians(35)));
        assertEquals(edge * edge, Pixels.count(picture, Meshes.RED), 2 * edge);
    }

    @Test
    void noSkyShowsThroughTJunctionsAtAnyAngle() {
        for (int i = 0; i < 16; i++) {
            int x = i % 4 - 2;
            int z = i / 4 - 2;
            boolean tiled = ((x + z) & 1) == 0;
            stage.place(0, x, -1, z, tiled ? Meshes.tiledTop(Meshes.RED) : Meshes.top(Meshes.RED));
        }
        Random random = new Random(1);
        for (int view = 0; view < 24; view++) {
            double height = view % 2 == 0 ? 0.3 : 0.04;
            stage.camera
                    .setPosition(0.1 * random.nextDouble(), height, 0.1 * random.nextDouble())
                    .setFieldOfView(height)
                    .setRotation(random.nextDouble(6.3), -1.3 * height);
            assertEquals(Stage.WIDTH * Stage.HEIGHT, Pixels.count(stage.draw(), Meshes.RED));
        }
    }

    @Test
    void capsDoNotShowThroughAFlatFloor() {
        var floor = new Meshes().side(SectionMesh.OPAQUE, Quad.POS_Y, Meshes.RED);
        for (int face : new int[] {Quad.POS_X, Quad.NEG_X, Quad.POS_Z, Quad.NEG_Z}) {
            floor.side(SectionMesh.CAPS, face, Meshes.BLUE);
        }
        for (int i = 0; i < 400; i++) {
            stage.sink.show(stage.place(0, i % 20 - 10, -1, i / 20 - 10, floor.build()), 63);
        }
        for (int turn = 0; turn < 6; turn++) {
            stage.camera.setPosition(0.3, 3, 0.4).setRotation(turn, -1.1);
            assertEquals(Stage.WIDTH * Stage.HEIGHT, Pixels.count(stage.draw(), Meshes.RED));
        }
    }

    private static Picture lookAtFace(int face) {
        return stage.look(
                0.5 + 2 * Quad.normal(face, 0),
                0.5 + 2 * Quad.normal(face, 1),
                0.5 + 2 * Quad.normal(face, 2),
                0.5,
                0.5,
                0.5);
    }
}
