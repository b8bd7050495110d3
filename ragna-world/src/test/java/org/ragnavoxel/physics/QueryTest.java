package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** Rays, sweeps and overlaps. */
class QueryTest {
    private static final Vector3d DOWN = at(0, -1, 0);
    private static final Collider BALL = Collider.sphere(0.25);

    @AutoClose private final Lab lab = new Lab();

    @Test
    void queriesSeeAtOnceWhatTheGameMakesMovesScalesAndTakesAway() {
        lab.run(0.05);
        Entity crate = lab.crate(8, 5, 8);
        Entity person = lab.world.create(Transform.at(20, 2, 20), CharacterController.person());
        assertSeen(crate, 8, 8);
        assertSeen(person, 20, 20);
        lab.run(0.05);

        // A step is under way now.
        lab.world.set(crate, Transform.at(12, 5, 8));
        lab.world.set(person, Transform.at(24, 2, 20));
        assertSeen(null, 8, 8);
        assertSeen(null, 20, 20);
        assertSeen(crate, 12, 8);
        assertSeen(person, 24, 20);
        assertSeen(null, 12.9, 8);
        lab.world
                .query(Transform.class, RigidBody.class)
                .update((_, place, _) -> place.withScale(4));
        assertSeen(crate, 12.9, 8);
        assertEquals(8000, lab.body(crate).massKg(), 1e-6);
        lab.rest();
        assertEquals(0, lab.position(crate).distance(12, 3, 8), 0.02);

        lab.world.set(crate, RigidBody.of(Collider.box(0.1, 0.1, 0.1)));
        assertSeen(null, 12.9, 8);
        assertSeen(crate, 12, 8);
        lab.world.remove(crate, Transform.class);
        lab.world.destroy(person);
        assertSeen(null, 12, 8);
        assertSeen(null, 24, 20);
    }

    @Test
    void aLineOfSightPassesTheGlassOfTerrainModelsAndHitboxes() {
        int glass = 2;
        Palette palette =
                Palette.of(
                        Material.builder("rock").build(),
                        Material.builder("glass").kind(Material.Kind.TRANSLUCENT).build());
        try (var house = new Lab(JobSystem.global(), palette)) {
            house.fill(6, 2, 4, 6.125, 5, 12, glass);
            house.fill(14, 2, 4, 15, 5, 12, Lab.ROCK);
            var cube = new VolumeBuilder(palette, Region.cube(0, 0, 0, 0, 32)).fill(glass);
            Collider block = Collider.of(ObjectModel.of(cube.build(), at(0.25, 0.25, 0.25)));
            Entity pane = house.world.create(Transform.at(8, 3, 8), RigidBody.of(block));
            Collider compound = Collider.compound().add(block, Transform.at(0, 0, 0)).build();
            house.world.create(Transform.at(9, 3, 8), RigidBody.of(compound));
            Entity thief = house.world.create(Transform.at(12, 2, 8), CharacterController.person());
            var boxes = new Hitboxes(house.physics);
            boxes.put(pane, block, Transform.at(10, 3, 8), CollisionLayer.DEFAULT);

            Vector3d eye = at(4, 3, 8);
            Vector3d ahead = at(1, 0, 0);
            QueryFilter sight = QueryFilter.ALL.opaqueOnly();
            assertEquals(glass, house.physics.raycast(eye, ahead, 20).orElseThrow().id());
            assertEquals(
                    Optional.of(pane),
                    house.physics.raycast(at(7, 3, 8), ahead, 20).flatMap(RayHit::entity));
            assertEquals(
                    Optional.of(thief),
                    house.physics.raycast(eye, ahead, 20, sight).flatMap(RayHit::entity));
            assertEquals(
                    Optional.of(thief),
                    boxes.raycast(eye, ahead, 20, sight).flatMap(RayHit::entity));
            QueryFilter narrowed = sight.ignoring(thief).without(CollisionLayer.DEBRIS);
            assertEquals(
                    10,
                    house.physics.raycast(eye, ahead, 20, narrowed).orElseThrow().distance(),
                    1e-6);
        }
    }

    @Test
    void askingChangesNothingOfHowBodiesMove() {
        List<Vector3d> ends = new ArrayList<>();
        for (boolean asks : new boolean[] {false, true}) {
            Entity crate = lab.crate(8, 20, 8);
            for (int step = 0; step < 30; step++) {
                lab.step();
                lab.world.set(crate, Transform.at(8, 20 + step % 2, 8));
                if (asks) {
                    assertSeen(crate, 8, 8);
                }
            }
            lab.run(0.2);
            ends.add(lab.position(crate));
            lab.world.destroy(crate);
        }
        assertEquals(ends.getFirst(), ends.getLast());
    }

    @Test
    void aScaledModelCollidesAtItsNewSizeAndMayShrinkToNothing() {
        var cube = new VolumeBuilder(Lab.PALETTE, Region.cube(0, 0, 0, 0, 32)).fill(Lab.WOOD);
        Collider model = Collider.of(ObjectModel.of(cube.build(), at(0.25, 0.25, 0.25)));
        Entity block = lab.world.create(Transform.at(8, 2.25, 8), RigidBody.of(model));
        lab.rest();
        lab.world.set(block, Transform.at(8, 3, 8).withScale(3));
        lab.rest();
        assertEquals(2.75, lab.position(block).y, 0.03);
        lab.world.set(block, Transform.at(8, 2.5, 8).withScale(1e-6f));
        lab.run(1);
        assertEquals(2.005, lab.position(block).y, 0.01);
    }

    @Test
    void aSweepStopsAtVoxelsShapesAndModelsAndSlidesAlongThem() {
        lab.fill(10, 2, 4, 10 + 1 / 64.0, 6, 12, Lab.WOOD);
        lab.fill(7, 2, 4, 8, 6, 12, Lab.LEAVES);
        RayHit wall = sweep(BALL, Transform.at(4, 2.25, 8), at(2, 0, 0)).orElseThrow();
        assertEquals(5.75, wall.distance(), 1e-5);
        assertEquals(Lab.WOOD, wall.id());
        assertEquals(0, wall.normal().distance(-1, 0, 0), 1e-4);
        assertEquals(0, wall.point().distance(10, 2.25, 8), 1e-4);
        assertTrue(sweep(BALL, Transform.at(9.75, 2.25, 8), at(0, 0, 1)).isEmpty());
        assertEquals(
                0,
                sweep(BALL, Transform.at(9.75, 2.25, 8), at(1, 0, 0)).orElseThrow().distance(),
                1e-5);
        RayHit within = sweep(BALL, Transform.at(9.9, 3, 8), at(-1, 0, 0)).orElseThrow();
        assertEquals(0, within.distance() + within.normal().length());

        Collider cube = Collider.box(1, 1, 1);
        assertTrue(sweep(cube, Transform.at(20, 2.5, 20), at(1, 0, 0.3)).isEmpty());
        Transform turned = Transform.at(4, 4, 8).withYaw(Math.PI / 4).withScale(2);
        assertEquals(
                6 - Math.sqrt(2), sweep(cube, turned, at(1, 0, 0)).orElseThrow().distance(), 1e-4);

        var arch = new VolumeBuilder(Lab.PALETTE, Region.cube(0, 0, 0, 0, 64)).fill(Lab.WOOD);
        arch.fillBox(0, 0, 16, 64, 48, 48, Palette.AIR);
        Entity gate =
                lab.world.create(
                        Transform.at(20, 10, 20).withYaw(Math.PI / 2).withScale(2),
                        RigidBody.of(Collider.of(ObjectModel.of(arch.build(), at(0.5, 0, 0.5)))));
        assertTrue(sweep(BALL, Transform.at(20.2, 10.5, 15), at(0, 0, 1)).isEmpty());
        RayHit post = sweep(BALL, Transform.at(20.75, 10.5, 15), at(0, 0, 1)).orElseThrow();
        assertEquals(Optional.of(gate), post.entity());
        assertEquals(3.75, post.distance(), 1e-4);
        assertEquals(0, post.point().distance(20.75, 10.5, 19), 1e-3);
        assertThrows(IllegalArgumentException.class, () -> sweep(BALL, turned, at(0, 0, 0)));
        assertThrows(
                IllegalArgumentException.class, () -> sweep(BALL, turned.withScale(1e6f), DOWN));
    }

    @Test
    void sweepsOfABallAgreeWithTheDistanceToEveryVoxel() {
        var random = new Random(17);
        List<Vector3d> voxels = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            // Around a corner of eight chunks.
            var voxel =
                    at(random.nextInt(128), random.nextInt(128), random.nextInt(128))
                            .add(960, 960, 960);
            lab.scene.setVoxel((int) voxel.x, (int) voxel.y, (int) voxel.z, Lab.ROCK);
            voxels.add(voxel.div(64));
        }
        int hits = 0;
        for (int i = 0; i < 200; i++) {
            double radius = random.nextDouble(0.01, 0.15);
            Vector3d direction = anyWay(random);
            Vector3d from = anyWay(random).mul(0.7).add(16, 16, 16).fma(-3, direction);
            Optional<RayHit> hit =
                    lab.physics.sweep(Collider.sphere(radius), Transform.at(from), direction, 6);
            double free = hit.map(RayHit::distance).orElse(6.0);
            for (double way = 0; way < free; way += 0.02) {
                assertTrue(gap(voxels, from.fma(way, direction, new Vector3d())) > radius - 1e-4);
            }
            if (hit.isPresent()) {
                hits++;
                Vector3d end = from.fma(free, direction, new Vector3d());
                assertEquals(radius, gap(voxels, end), 1e-4);
                assertTrue(
                        lab.physics
                                .overlap(Collider.sphere(radius + 1e-3), Transform.at(end))
                                .terrain());
                assertTrue(
                        lab.physics
                                .overlap(Collider.sphere(radius - 1e-3), Transform.at(end))
                                .isEmpty());
            }
        }
        assertTrue(hits > 50 && hits < 190, "hits: " + hits);
    }

    @Test
    void anySweptShapeEndsJustClearOfWhatItHits() {
        var random = new Random(3);
        for (int i = 0; i < 400; i++) {
            // The far ones have few digits left.
            Vector3d middle = at(i % 2 * 3e7, 100, -100);
            Entity target =
                    lab.world.create(anyTurn(random, middle), RigidBody.of(anyShape(random)));
            Collider shape = anyShape(random);
            Vector3d direction = anyWay(random);
            Transform from = anyTurn(random, middle.fma(-8, direction));
            RayHit hit = lab.physics.sweep(shape, from, direction, 8).orElseThrow();
            assertEquals(1, hit.normal().length(), 1e-6);
            Vector3d end = from.position().fma(hit.distance(), direction);
            assertTrue(lab.physics.overlap(shape, from.withPosition(end)).isEmpty());
            assertEquals(
                    List.of(target),
                    lab.physics
                            .overlap(shape, from.withPosition(end.fma(-5e-4, hit.normal())))
                            .entities());
            lab.world.destroy(target);
        }
    }

    @Test
    void raysAmongManyMovingBodiesFindWhatAskingEachOneDoes() {
        var random = new Random(5);
        List<Entity> all = new ArrayList<>();
        for (int round = 0; round < 600; round++) {
            Transform place = Transform.at(anyWay(random).mul(random.nextDouble(6)).add(0, 50, 0));
            all.add(
                    lab.world.create(
                            round % 3 == 0 ? Transform.at(0, 50, 0) : place, RigidBody.of(BALL)));
            lab.world.set(
                    all.get(random.nextInt(all.size())),
                    place.withPosition(place.z(), place.y(), place.x()));
            if (round % 4 == 3) {
                lab.world.destroy(all.remove(random.nextInt(all.size())));
            }
            if (round % 100 == 99) {
                lab.physics.update();
            }
            Vector3d direction = anyWay(random);
            Vector3d from = anyWay(random).add(0, 50, 0).fma(-10, direction);
            double nearest = 20;
            for (Entity each : all) {
                Vector3d offset = lab.position(each).sub(from);
                double along = offset.dot(direction);
                double depth = Math.sqrt(0.25 * 0.25 - offset.lengthSquared() + along * along);
                nearest = along - depth < nearest ? along - depth : nearest;
            }
            assertEquals(
                    nearest,
                    lab.physics.raycast(from, direction, 20).map(RayHit::distance).orElse(20.0),
                    1e-6);
        }
    }

    @Test
    void theFirstQueriesAfterAStepFindAllThatFallsEvenIfAFilterAsksToo() {
        List<Entity> crates = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            crates.add(lab.crate(1 + i % 20, 25, 1 + Math.floorDiv(i, 20)));
        }
        lab.run(0.5);
        for (int i = 0; i < crates.size(); i += 7) {
            lab.step();
            Entity crate = crates.get(i);
            Vector3d place = lab.position(crate);
            assertEquals(List.of(crate), lab.physics.overlap(BALL, Transform.at(place)).entities());
            Vector3d start = at(0, place.y, place.z);
            Optional<RayHit> hit =
                    lab.physics.raycast(
                            start,
                            at(1, 0, 0),
                            30,
                            each ->
                                    lab.physics.raycast(start, DOWN, 30).isPresent()
                                            && each.equals(crate));
            assertEquals(place.x - 0.25, hit.orElseThrow().distance(), 1e-4);
        }
    }

    @Test
    void filtersChooseByLayerAndEntity() {
        var pickups = new CollisionLayer(9);
        Entity top = lab.crate(8, 8, 8);
        Entity below = lab.crate(8, 6, 8);
        Entity person = lab.world.create(Transform.at(8, 2, 8), CharacterController.person());
        lab.world.add(top, pickups);
        assertEquals(Optional.of(below), firstSeen(QueryFilter.ALL.without(pickups)));
        assertEquals(
                Optional.of(person), firstSeen(QueryFilter.ALL.without(pickups).ignoring(below)));
        assertEquals(
                Optional.of(person), firstSeen(QueryFilter.ALL.only(CollisionLayer.CHARACTER)));
        assertEquals(Optional.empty(), firstSeen(QueryFilter.ALL.only(CollisionLayer.TERRAIN)));
        Collider column = Collider.box(1, 20, 1);
        Transform around = Transform.at(8, 5, 8);
        assertEquals(
                new OverlapResult(true, List.of(top, below, person)),
                lab.physics.overlap(column, around));
        assertEquals(
                new OverlapResult(false, List.of(top)),
                lab.physics.overlap(column, around, QueryFilter.ALL.only(pickups)));
        lab.world.remove(top, CollisionLayer.class);
        assertEquals(Optional.of(top), firstSeen(QueryFilter.ALL.without(pickups)));
    }

    private Optional<Entity> firstSeen(QueryFilter filter) {
        Optional<Entity> byRay =
                lab.physics.raycast(at(8, 20, 8), DOWN, 30, filter).orElseThrow().entity();
        assertEquals(
                byRay,
                lab.physics
                        .sweep(BALL, Transform.at(8, 20, 8), DOWN, 30, filter)
                        .orElseThrow()
                        .entity());
        return byRay;
    }

    /** Checks what each kind of query finds over a spot; null for the ground alone. */
    private void assertSeen(Entity entity, double x, double z) {
        Optional<Entity> expected = Optional.ofNullable(entity);
        assertEquals(expected, lab.physics.raycast(at(x, 30, z), DOWN, 30).orElseThrow().entity());
        assertEquals(expected, sweep(BALL, Transform.at(x, 30, z), DOWN).orElseThrow().entity());
        OverlapResult column =
                lab.physics.overlap(Collider.box(0.1, 30, 0.1), Transform.at(x, 15, z));
        assertEquals(expected.stream().toList(), column.entities());
    }

    private Optional<RayHit> sweep(Collider shape, Transform from, Vector3d direction) {
        return lab.physics.sweep(shape, from, direction, Double.POSITIVE_INFINITY);
    }

    private static double gap(List<Vector3d> voxels, Vector3d point) {
        double least = Double.POSITIVE_INFINITY;
        for (Vector3d low : voxels) {
            Vector3d nearest =
                    low.add(1 / 64.0, 1 / 64.0, 1 / 64.0, new Vector3d()).min(point).max(low);
            least = Math.min(least, nearest.distance(point));
        }
        return least;
    }

    private static Vector3d anyWay(Random random) {
        return at(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).normalize();
    }

    private static Transform anyTurn(Random random, Vector3d position) {
        double angle = random.nextBoolean() ? 0 : random.nextDouble(6);
        return Transform.at(position)
                .withRotation(new Quaterniond().rotateAxis(angle, anyWay(random)));
    }

    private static Collider anyShape(Random random) {
        double size = random.nextDouble(0.02, 2);
        return switch (random.nextInt(4)) {
            case 0 -> Collider.sphere(size);
            case 1 -> Collider.capsule(size / 4, size);
            case 2 -> Collider.box(size, random.nextDouble(0.02, 3), 1);
            default ->
                    Collider.compound()
                            .add(Collider.box(size, 1, 0.1), Transform.at(0, 0, 0))
                            .add(Collider.sphere(0.3), Transform.at(1, 0, 0))
                            .build();
        };
    }
}
