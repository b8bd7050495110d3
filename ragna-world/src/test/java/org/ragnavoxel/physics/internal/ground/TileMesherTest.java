package org.ragnavoxel.physics.internal.ground;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntBinaryOperator;
import java.util.function.ToDoubleFunction;
import org.joml.Intersectiond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.physics.internal.physx.StaticMesh;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.primitives.Primitive;

class TileMesherTest {
    private static final SectionKey KEY = new SectionKey(2, 1, 1, 1);
    private static final Vector3dc DOWN = new Vector3d(0, -1, 0);

    @AutoClose
    private final VoxelScene scene = new VoxelScene(Palette.of(Material.of("rock", 0)), 1, 1, 1);

    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void aFloorIsTwoTrianglesAtItsExactHeight() {
        for (int height = 300; height < 304; height++) {
            scene.fillBox(new Vector3i(), new Vector3i(1024, height, 1024), 1);
            // With a hole in its rim, the tile is meshed cell by cell.
            scene.setVoxel(230, 270, 230, height % 2);
            TriangleMesh mesh = mesh();
            assertEquals(2, mesh.count());
            assertEquals(
                    (height - 256) / 64.0, 4 - distance(mesh, new Vector3d(1, 4, 2), DOWN), 1e-6);
        }
    }

    @Test
    void everyTreadOfAStairIsExactUpToItsEdges() {
        for (int round = 0; round < 48; round++) {
            int rise = 4 + round % 12;
            int run = random.nextInt(8, 20);
            var foot = new Vector3i(random.nextInt(300, 304), random.nextInt(300, 304), 300);
            scene.fillBox(new Vector3i(), new Vector3i(1024), 0);
            scene.fillBox(new Vector3i(), new Vector3i(1024, foot.y, 1024), 1);
            for (int stair = 0; stair < 6; stair++) {
                scene.fillBox(
                        foot.add(stair * run, 0, 0, new Vector3i()),
                        foot.add(130, (stair + 1) * rise, 50, new Vector3i()),
                        1);
            }
            TriangleMesh mesh = mesh();
            for (int x = -4; x < 6 * run; x++) {
                double depth =
                        distance(
                                mesh,
                                new Vector3d(foot.x - 256 + x + 0.5, 256, 70.3).div(64),
                                DOWN);
                assertEquals(
                        foot.y + rise * (Math.floorDiv(x, run) + 1),
                        512 - 64 * depth,
                        1e-3,
                        rise + " by " + run + " at " + foot + ", " + x);
            }
        }
    }

    @Test
    void everyBoxKeepsItsSixFaces() {
        for (int round = 0; round < 40; round++) {
            scene.fillBox(new Vector3i(), new Vector3i(1024), 0);
            var min =
                    new Vector3i(
                            random.nextInt(300, 310),
                            random.nextInt(300, 310),
                            random.nextInt(300, 310));
            var size =
                    new Vector3i(
                            random.nextInt(12, 30), random.nextInt(12, 30), random.nextInt(12, 30));
            size.setComponent(round % 3, 1 + round % 7);
            scene.fillBox(min, size.add(min, new Vector3i()), 1);
            TriangleMesh mesh = mesh();
            for (int face = 0; face < 6; face++) {
                var way = new Vector3d().setComponent(face >> 1, 1 - 2 * (face & 1));
                Vector3d from =
                        new Vector3d(size)
                                .mul(0.5)
                                .add(new Vector3d(min))
                                .div(64)
                                .sub(4, 4, 4)
                                .sub(way);
                assertEquals(
                        1 - size.get(face >> 1) / 128.0,
                        distance(mesh, from, way),
                        1e-5,
                        min + " " + size);
            }
        }
    }

    @Test
    void aSheetOfOneVoxelIsClosedAndInItsPlaceAtAnyAngle() {
        for (int round = 0; round < 36; round++) {
            scene.fillBox(new Vector3i(), new Vector3i(1024), 0);
            int axis = round % 3;
            double first = round < 12 ? 1 : random.nextDouble(-1, 1);
            double second = round < 12 ? Math.floor(round / 3.0) / 3 : random.nextDouble(-1, 1);
            int offset = random.nextInt(4);
            for (int u = -50; u < 50; u++) {
                for (int v = -50; v < 50; v++) {
                    Vector3d at =
                            turned(axis, Math.floor(first * u + second * v) + offset, u, v)
                                    .add(384, 384, 384);
                    scene.setVoxel((int) at.x, (int) at.y, (int) at.z, 1);
                }
            }
            TriangleMesh mesh = mesh();
            for (int ray = 0; ray < 200; ray++) {
                double u = random.nextDouble(-36, 36);
                double v = random.nextDouble(-36, 36);
                Vector3d way = turned(axis, 1, -first, -second).normalize(ray % 2 == 0 ? 1 : -1);
                Vector3d middle =
                        turned(axis, first * u + second * v + offset + 0.25, u + 0.5, v + 0.5);
                double distance = distance(mesh, middle.div(64).add(2, 2, 2).sub(way), way);
                assertEquals(1 - 0.5 / 64, distance, 1.25 / 64, first + " and " + second);
            }
        }
    }

    @Test
    void hillsStayWithinTwoVoxelsOfTheirVoxels() {
        scene.fillColumns(new Vector3i(), new Vector3i(1024), 1, TileMesherTest::hill);
        TriangleMesh mesh = mesh();
        assertTrue(mesh.count() < 1500, mesh.count() + " triangles");
        for (int ray = 0; ray < 1000; ray++) {
            int x = random.nextInt(4, 252);
            int z = random.nextInt(4, 252);
            double depth = distance(mesh, new Vector3d(x + 0.5, 256, z + 0.5).div(64), DOWN);
            assertEquals(hill(256 + x, 256 + z), 512 - 64 * depth, 2);
        }
    }

    @Test
    void roughGroundHasNoGapWithinATileOrBetweenTwo() {
        // It rises through the tiles' floors, and pits and posts interrupt the height field.
        IntBinaryOperator land = (x, z) -> hill(3 * x, 2 * z) + (x + z) / 4 - 124;
        scene.fillColumns(new Vector3i(200), new Vector3i(824), 1, land::applyAsInt);
        List<Vector3d> spots = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            int x = i < 4 ? 505 + 4 * i : random.nextInt(400, 600);
            int z = random.nextInt(400, 600);
            spots.add(new Vector3d(x, land.applyAsInt(x, z), z).div(64));
            scene.stamp(Primitive.sphere(spots.getLast(), 0.25, i % 2));
        }
        Map<Vector3d, TriangleMesh> tiles = new HashMap<>();
        Box.cube(1, 1, 1, 2)
                .forEach(
                        (x, y, z) ->
                                tiles.put(
                                        new Vector3d(x, y, z).mul(4),
                                        build(new SectionKey(2, x, y, z), null).triangles()));
        ToDoubleFunction<Vector3d> heightUnder =
                from ->
                        from.y
                                - tiles.entrySet().stream()
                                        .filter(
                                                tile ->
                                                        Math.abs(from.x - tile.getKey().x - 2) < 2.2
                                                                && Math.abs(
                                                                                from.z
                                                                                        - tile
                                                                                                .getKey()
                                                                                                .z
                                                                                        - 2)
                                                                        < 2.2)
                                        .mapToDouble(
                                                tile ->
                                                        distance(
                                                                tile.getValue(),
                                                                from.sub(
                                                                        tile.getKey(),
                                                                        new Vector3d()),
                                                                DOWN))
                                        .min()
                                        .orElseThrow();
        for (int ray = 0; ray < 400; ray++) {
            var from =
                    new Vector3d(
                            ray % 2 == 0 ? 8 - 1e-4 : random.nextDouble(6, 10),
                            12,
                            random.nextDouble(6, 10));
            double height = heightUnder.applyAsDouble(from);
            boolean atSpot =
                    spots.stream()
                            .anyMatch(spot -> Math.hypot(spot.x - from.x, spot.z - from.z) < 0.4);
            assertEquals(
                    land.applyAsInt((int) (64 * from.x), (int) (64 * from.z)) / 64.0,
                    height,
                    atSpot ? 0.8 : 0.08,
                    "At " + from);
            if (ray % 2 == 0 && !atSpot) {
                assertEquals(
                        height,
                        heightUnder.applyAsDouble(from.add(2e-4, 0, 0)),
                        0.012,
                        "At " + from);
            }
        }
    }

    @Test
    void aSlopeOfAnyAngleIsFewTrianglesThatAllFaceItsWay() {
        for (int round = 0; round < 24; round++) {
            Vector3d rise =
                    new Vector3d(0.04 * Math.pow(1.22, round), 0, 0)
                            .rotateY(round % 4 == 0 ? 0 : random.nextDouble(7));
            scene.fillBox(new Vector3i(), new Vector3i(1024), 0);
            scene.fillColumns(
                    new Vector3i(200),
                    new Vector3i(570),
                    1,
                    (x, z) -> (int) Math.floor(384 + rise.x * (x - 384) + rise.z * (z - 384)));
            TriangleMesh mesh = mesh();
            assertTrue(
                    mesh.count() < (rise.length() < 0.5 ? 80 : 500),
                    mesh.count() + " triangles for " + rise);
            for (int i = 0; i < mesh.count(); i++) {
                Vector3d first = mesh.point(i, 0, new Vector3d());
                Vector3d normal =
                        mesh.point(i, 1, new Vector3d())
                                .sub(first)
                                .cross(mesh.point(i, 2, new Vector3d()).sub(first));
                double degrees = Math.toDegrees(normal.angle(new Vector3d(-rise.x, 1, -rise.z)));
                assertEquals(0, degrees, rise.length() < 0.5 ? 2 : 25, "For " + rise);
            }
        }
    }

    @Test
    void aTileThatIsBuiltAgainIsTheSameAsANewOneAndKeepsWhatAnEditDoesNotReach() {
        int kept = 0;
        for (int round = 0; round < 60; round++) {
            // Level ground, terraces that reach far into the rim, and hills.
            int form = round % 3;
            scene.fillBox(new Vector3i(200), new Vector3i(570), 0);
            scene.fillColumns(
                    new Vector3i(200),
                    new Vector3i(570),
                    1,
                    (x, z) -> form == 2 ? hill(x, z) : 380 + form * (x + z / 4) / 40);
            TileMesher.Built before = build(null);
            int across = round % 2 == 0 ? random.nextInt(220, 256) : random.nextInt(508, 544);
            int along = random.nextInt(256, 500);
            var corner =
                    round % 4 < 2
                            ? new Vector3i(across, 340, along)
                            : new Vector3i(along, 340, across);
            scene.fillBox(corner, corner.add(4, 90, 4, new Vector3i()), random.nextInt(2));
            TileMesher.Built again = build(before);
            assertTrue(again.triangles().isSameAs(build(null).triangles()), form + " at " + corner);
            kept += again.grid().equals(before.grid()) ? 1 : 0;
        }
        assertTrue(kept >= 10, kept + " kept");
    }

    private static int hill(int x, int z) {
        return (int)
                (380 + 25 * Math.sin(x / 50.0) * Math.cos(z / 70.0) + 3 * Math.sin((x + z) / 15.0));
    }

    private static Vector3d turned(int axis, double along, double u, double v) {
        return new Vector3d()
                .setComponent(axis, along)
                .setComponent((axis + 1) % 3, u)
                .setComponent((axis + 2) % 3, v);
    }

    private TriangleMesh mesh() {
        return build(null).triangles();
    }

    private TileMesher.Built build(TileMesher.Built earlier) {
        return build(KEY, earlier);
    }

    private TileMesher.Built build(SectionKey key, TileMesher.Built earlier) {
        var world = new TerrainSnapshot(scene).including(scene, TileMesher.cellsOf(key).scaled(4));
        return new TileMesher(key, new PhysicsMaterials(scene.palette(), 0)).build(world, earlier);
    }

    /** Returns how far a ray goes until it meets the skin on the front of a triangle. */
    private static double distance(TriangleMesh mesh, Vector3dc from, Vector3dc way) {
        double nearest = Double.POSITIVE_INFINITY;
        var a = new Vector3d();
        var b = new Vector3d();
        var c = new Vector3d();
        for (int i = 0; i < mesh.count(); i++) {
            double distance =
                    Intersectiond.intersectRayTriangleFront(
                            from,
                            way,
                            mesh.point(i, 0, a),
                            mesh.point(i, 1, b),
                            mesh.point(i, 2, c),
                            1e-12);
            nearest = distance > 0 ? Math.min(nearest, distance) : nearest;
        }
        return nearest - StaticMesh.SKIN_METRES;
    }
}
