package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.STEP;
import static org.ragnavoxel.physics.Lab.at;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;

/**
 * Throws bodies and walks characters through random rooms, and judges them by the voxels and not by
 * the colliders. {@code -Dragna.rooms=1-50,80} takes other seeds.
 */
class RandomRoomTest {
    /** How far the smooth ground may lie inside a sharp corner of the voxels. */
    private static final double ROUNDING_METRES = 0.07;

    /** An impact takes energy, and gives some back for so long, as the overlap is undone. */
    private static final int IMPACT_STEPS = 8;

    private static final double GRAVITY = 9.81;

    @AutoClose private final Lab lab = Lab.unbreakable();
    private final List<Thrown> bodies = new ArrayList<>();
    private final List<Roamer> roamers = new ArrayList<>();
    private SplittableRandom random;
    private RandomRoom room;
    private String when;

    static IntStream seeds() {
        return Stream.of(System.getProperty("ragna.rooms", "1-4").split(",", -1))
                .map(range -> Stream.of(range.split("-", -1)).map(Integer::valueOf).toList())
                .flatMapToInt(ends -> IntStream.rangeClosed(ends.getFirst(), ends.getLast()));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void nothingIsStuckInsideOrThroughASolidOrGainsEnergy(int seed) {
        random = new SplittableRandom(seed);
        room = new RandomRoom(lab, random);
        for (int i = 0; i < 12; i++) {
            bodies.add(new Thrown());
        }
        double weight = GRAVITY * bodies.stream().mapToDouble(each -> each.body.massKg()).sum();
        List<Double> energies = new ArrayList<>(List.of(energy()));
        double most = energy();
        for (int step = 0; step < 150; step++) {
            step(seed, step);
            assertTrue(energy() < most + 0.02 * weight, when + ": the bodies have gained energy");
            energies.add(energy());
            most =
                    Math.min(
                            most,
                            Collections.max(
                                    energies.subList(Math.max(0, step - IMPACT_STEPS), step + 2)));
        }
        for (int i = 0; i < 6; i++) {
            roamers.add(new Roamer());
        }
        for (int step = 150; step < 750; step++) {
            room.movePlatforms((step - 150) * STEP);
            roamers.forEach(Roamer::steer);
            if (step % 25 == 0) {
                bodies.get(random.nextInt(12)).throwAt(roamers.get(random.nextInt(6)).last);
            }
            step(seed, step);
        }
        roamers.forEach(Roamer::stop);
        for (int step = 750; step < 960; step++) {
            step(seed, step);
        }
        roamers.forEach(Roamer::requireFree);
    }

    private void step(int seed, int step) {
        when = "Seed %d, step %d".formatted(seed, step);
        lab.step();
        bodies.forEach(Thrown::check);
        roamers.forEach(Roamer::check);
    }

    private double energy() {
        return bodies.stream().mapToDouble(Thrown::energy).sum();
    }

    private void requireOpenWay(Vector3dc from, Vector3dc to, Object who) {
        assertTrue(room.contains(to), () -> when + ": " + who + " has left the room");
        Vector3d way = to.sub(from, new Vector3d());
        assertTrue(
                way.length() < 1e-6 || lab.terrain.raycast(from, way, way.length()).isEmpty(),
                () -> when + ": " + who + " went through a solid from " + from + " to " + to);
    }

    private final class Thrown {
        final RigidBody body;
        final Entity entity;
        final Vector3d last;
        final String name;

        Thrown() {
            Vector3d size =
                    at(
                            random.nextDouble(0.15, 0.9),
                            random.nextDouble(0.15, 0.9),
                            random.nextDouble(0.15, 0.9));
            int kind = random.nextInt(3);
            name = List.of("box", "ball", "capsule").get(kind) + " of " + size;
            Collider shape =
                    switch (kind) {
                        case 0 -> Collider.box(size.x, size.y, size.z);
                        case 1 -> Collider.sphere(size.x / 2);
                        default -> Collider.capsule(size.x / 2, size.x + size.y);
                    };
            body =
                    RigidBody.builder(shape)
                            .massKg(Math.pow(10, random.nextDouble(3)))
                            .bounce(random.nextDouble(0.5))
                            .build();
            body.setVelocity(
                    at(random.nextDouble(25), 0, 0)
                            .rotateZ(random.nextDouble(7))
                            .rotateY(random.nextDouble(7)));
            last = room.roomFor(shape);
            entity = lab.world.create(Transform.at(last), body);
        }

        void throwAt(Vector3dc target) {
            body.setVelocity(
                    target.sub(last, new Vector3d())
                            .add(0, 1, 0)
                            .normalize(random.nextDouble(5, 20)));
        }

        double energy() {
            Vector3d spin = body.spin();
            return body.massKg()
                            * (GRAVITY * lab.position(entity).y
                                    + body.velocity().lengthSquared() / 2)
                    + body.inertia().transform(spin, new Vector3d()).dot(spin) / 2;
        }

        void check() {
            requireOpenWay(last, lab.position(entity), name);
            last.set(lab.position(entity));
        }
    }

    private final class Roamer {
        final Walker walker;
        final CharacterController legs;
        final Vector3d last;
        final Vector3d wish = new Vector3d();
        final double radius = random.nextDouble(0.2, 0.4);
        int steadySteps;
        int slowSteps;
        int airSteps;
        int insideSteps;
        double ceiling = Double.POSITIVE_INFINITY;

        Roamer() {
            double height = random.nextDouble(1.2, 2);
            Vector3d feet = room.roomFor(Collider.capsule(radius, height)).sub(0, height / 2, 0);
            var builder =
                    CharacterController.builder()
                            .radiusMetres(radius)
                            .heightMetres(height)
                            .stepMetres(random.nextDouble(0.2, 0.6));
            walker =
                    Walker.of(
                            lab,
                            feet.x,
                            feet.y,
                            feet.z,
                            builder.maxSlopeRadians(random.nextDouble(0.6, 1.1)));
            legs = walker.legs();
            last = feet.add(0, radius, 0);
        }

        void steer() {
            if (steadySteps++ == 0 || random.nextInt(50) == 0) {
                legs.move(wish.set(random.nextDouble(0.5, 9), 0, 0).rotateY(random.nextDouble(7)));
                legs.crouch(random.nextInt(5) == 0);
                steadySteps = 1;
            }
            if (random.nextInt(90) == 0) {
                legs.jump(1);
            }
        }

        void stop() {
            legs.move(wish.zero());
        }

        void check() {
            Vector3d feet = walker.feet();
            Vector3d hips = feet.add(0, radius, 0, new Vector3d());
            requireOpenWay(last, hips, this);
            last.set(hips);
            assertFalse(
                    overlap(-ROUNDING_METRES, 0, new Vector3d()).terrain(),
                    () -> when + ": in a solid: " + this);
            // A heavy body can squeeze it into another character for a while.
            List<Entity> around = overlap(-0.6 * radius, 0, new Vector3d()).entities();
            boolean inside = bodies.stream().anyMatch(each -> around.contains(each.entity));
            insideSteps = around.size() > 1 ? insideSteps + (inside ? 4 : 1) : 0;
            assertTrue(insideSteps < 60, () -> when + ": in one of " + around + ": " + this);
            airSteps = legs.isOnGround() ? 0 : airSteps + 1;
            assertTrue(airSteps < 200, () -> when + ": hangs in the air: " + this);

            List<Entity> near = overlap(0.4, 0, new Vector3d()).entities();
            boolean alone = near.size() == 1;
            // In free flight the height that it could reach never rises.
            boolean flies =
                    alone && !legs.isOnGround() && !overlap(0.06, 0, new Vector3d()).terrain();
            double apex =
                    feet.y + Math.pow(legs.velocity().y - GRAVITY * STEP / 2, 2) / 2 / GRAVITY;
            assertFalse(flies && apex > ceiling, () -> when + ": gains height: " + this);
            ceiling = flies && airSteps > 1 ? apex + 1e-6 : Double.POSITIVE_INFINITY;
            if (alone && legs.isOnGround()) {
                double speed = Math.hypot(legs.velocity().x, legs.velocity().z);
                boolean slow = steadySteps > 25 && speed < wish.length() / 4 && isOpenAhead();
                slowSteps = slow ? slowSteps + 1 : 0;
                // It may land running the other way, and takes 15 steps to turn that round.
                assertTrue(slowSteps < 20, () -> when + ": stuck in the open: " + this);
            }
        }

        /** At rest it stands still, and some way leads on from there. */
        void requireFree() {
            if (overlap(0.1, 0, new Vector3d()).entities().size() > 1) {
                return;
            }
            assertTrue(legs.isOnGround(), () -> when + ": does not stand: " + this);
            assertEquals(0, legs.velocity().length(), 1e-3, () -> when + ": creeps: " + this);
            boolean free = false;
            for (int way = 0; way < 32 && !free; way++) {
                CharacterState state = legs.state();
                for (int step = 0; step < 30; step++) {
                    var input =
                            new CharacterInput(
                                    at(2, 0, 0).rotateY(way * Math.PI / 8),
                                    way >= 16 && step == 0 ? 1 : 0,
                                    true);
                    state = legs.predict(state, input, STEP);
                    free |= state.position().distance(walker.feet()) > 0.2;
                }
            }
            assertTrue(free, () -> when + ": trapped: " + this);
        }

        private boolean isOpenAhead() {
            return wish.length() > 0
                    && IntStream.rangeClosed(1, 3)
                            .noneMatch(
                                    i ->
                                            overlap(
                                                            0.03,
                                                            0.08,
                                                            wish.normalize(0.1 * i, new Vector3d()))
                                                    .terrain());
        }

        private OverlapResult overlap(double wider, double higher, Vector3d offset) {
            double height = legs.heightMetres();
            return lab.physics.overlap(
                    Collider.capsule(radius + wider, height + 2 * wider + 1e-6),
                    Transform.at(offset.add(walker.feet()).add(0, height / 2 + higher, 0)));
        }

        @Override
        public String toString() {
            return "walker %d of radius %.2f, step %.2f and slope %.0f, at %s for %s, %s"
                    .formatted(
                            roamers.indexOf(this),
                            radius,
                            legs.stepMetres(),
                            Math.toDegrees(legs.maxSlopeRadians()),
                            walker.feet(),
                            wish,
                            legs.velocity());
        }
    }
}
