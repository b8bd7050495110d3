package org.ragnavoxel.nav;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.nav.Level.AIR;
import static org.ragnavoxel.nav.Level.FLOOR;
import static org.ragnavoxel.nav.Level.STONE;
import static org.ragnavoxel.nav.Level.WATER;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.nav.NavPath.Move;
import org.ragnavoxel.nav.NavPath.Waypoint;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Ladder;
import org.ragnavoxel.voxel.primitives.Primitive;

/** Every path that is returned can be walked. {@code -Dragna.levels=1-200} takes more seeds. */
class RandomLevelTest {
    private static final int PATHS = 8;
    private static final NavProfile[] PROFILES = {
        NavProfile.person(),
        NavProfile.person().withJumps(0, 0, 0).withSwimming(false),
        NavProfile.of(
                CharacterController.builder()
                        .radiusMetres(0.2)
                        .heightMetres(0.9)
                        .stepMetres(0.25)
                        .maxSlopeRadians(0.7)
                        .build()),
        NavProfile.of(
                CharacterController.builder()
                        .radiusMetres(0.55)
                        .heightMetres(2.6)
                        .stepMetres(0.7)
                        .build())
    };

    private final Map<Move, Integer> walked = new EnumMap<>(Move.class);
    private final List<String> faults = new ArrayList<>();
    private int paths;

    @Test
    void theControllerWalksEveryPath() {
        String[] seeds = System.getProperty("ragna.levels", "1-3").split("-", -1);
        for (int seed = Integer.parseInt(seeds[0]);
                seed <= Integer.parseInt(seeds[seeds.length - 1]);
                seed++) {
            try (Level level = Level.flat(1, 1)) {
                var random = new SplittableRandom(seed);
                build(level, random);
                for (int i = 0; i < PATHS; i++) {
                    tryPath(
                            level,
                            PROFILES[i % 2 == 0 ? 0 : 1 + (i / 2 + seed) % 3],
                            random,
                            seed + "/" + i);
                }
            }
        }
        System.out.println(paths + " paths, with stretches of " + walked);
        assertEquals("", String.join("\n", faults));
        assertTrue(
                walked.keySet().containsAll(List.of(Move.WALK, Move.JUMP, Move.DROP)),
                walked::toString);
    }

    private void tryPath(Level level, NavProfile profile, SplittableRandom random, String name) {
        level.engine.awaitSettled();
        Vector3d start = anyFloor(level, profile, random);
        NavPath path = level.path(profile, start, anyFloor(level, profile, random));
        Vector3dc end = path.end().orElseThrow();
        // The way to the nearest point of a goal out of reach has to hold too.
        path = level.path(profile, start, end);
        if (!path.reachesGoal()) {
            faults.add(
                    name
                            + " from "
                            + text(start)
                            + " to "
                            + text(end)
                            + " ends at "
                            + text(path.end().orElseThrow()));
            return;
        }
        paths++;
        double seconds = 2 + path.lengthMetres() / 2;
        for (Waypoint point : path.waypoints()) {
            walked.merge(point.move(), 1, Integer::sum);
            seconds += point.move() == Move.WALK ? 0.1 : 1.5;
        }
        Entity agent = level.spawn(profile, start.add(0, 0.1, 0, new Vector3d()), end);
        List<Waypoint> left = new ArrayList<>(path.waypoints());
        boolean arrived =
                level.runUntil(
                        seconds,
                        () -> {
                            Vector3d feet = level.feet(agent);
                            while (!left.isEmpty()
                                    && isAt(feet, left.getFirst().position(), profile)) {
                                left.removeFirst();
                            }
                            return level.navigation.statusOf(agent) == NavStatus.ARRIVED;
                        });
        if (!arrived || !left.isEmpty() || !isAt(level.feet(agent), end, profile)) {
            faults.add(
                    "%s (radius %s) %s at %s, missed %s of %s"
                            .formatted(
                                    name,
                                    profile.radiusMetres(),
                                    level.navigation.statusOf(agent),
                                    text(level.feet(agent)),
                                    path.waypoints().size() - left.size(),
                                    path.waypoints().stream()
                                            .map(point -> point.move() + text(point.position()))
                                            .collect(Collectors.joining(" "))));
        }
        level.world.destroy(agent);
    }

    private static boolean isAt(Vector3dc feet, Vector3dc point, NavProfile profile) {
        return Math.hypot(feet.x() - point.x(), feet.z() - point.z()) < 0.5
                && Math.abs(feet.y() - point.y()) < profile.stepMetres() + 0.5;
    }

    private static String text(Vector3dc point) {
        return "(%.2f %.2f %.2f)".formatted(point.x(), point.y(), point.z());
    }

    private static Vector3d anyFloor(Level level, NavProfile profile, SplittableRandom random) {
        var near =
                new Vector3d(
                        random.nextDouble(16),
                        FLOOR + random.nextDouble(-1, 4),
                        random.nextDouble(16));
        return level.navigation.nearestPoint(profile, near, 16).join().orElseThrow();
    }

    private static void build(Level level, SplittableRandom random) {
        for (int i = 0; i < 2; i++) {
            double x = random.nextDouble(1, 11);
            double z = random.nextDouble(1, 11);
            double toX = x + random.nextDouble(0.5, 4);
            double toZ = z + random.nextDouble(2, 4);
            level.box(
                    x,
                    FLOOR - random.nextDouble(0.3, 3.5),
                    z,
                    toX,
                    FLOOR,
                    toZ,
                    i == 0 ? AIR : WATER);
        }
        for (int i = 0; i < 14; i++) {
            var place = new Vector3d(random.nextDouble(1, 15), FLOOR, random.nextDouble(1, 15));
            var turn =
                    new Quaterniond()
                            .rotateY(random.nextBoolean() ? 0 : random.nextDouble(Math.TAU));
            switch (random.nextInt(8)) {
                case 0 ->
                        stamp(
                                level,
                                place,
                                turn,
                                0,
                                random.nextDouble(1, 3),
                                random.nextDouble(0.1, 2),
                                random.nextDouble(1, 3));
                case 1 ->
                        stamp(
                                level,
                                place,
                                turn,
                                0,
                                random.nextDouble(2, 8),
                                random.nextDouble(0.5, 3),
                                random.nextDouble(0.05, 0.4));
                case 2 ->
                        stamp(
                                level,
                                place,
                                turn,
                                random.nextDouble(1.5, 2.8),
                                random.nextDouble(1, 6),
                                0.2,
                                random.nextDouble(0.3, 5));
                case 3 ->
                        stamp(
                                level,
                                place,
                                turn.rotateX(random.nextDouble(0.1, 1.3)),
                                -0.3,
                                2,
                                0.3,
                                7);
                case 4 -> stairs(level, place, turn, random);
                case 5 -> {
                    double radius = random.nextDouble(1, 4);
                    place.y -= radius * random.nextDouble(0.2, 0.8);
                    level.terrain().stamp(Primitive.sphere(place, radius, STONE));
                }
                case 6 -> {
                    for (int rock = 0; rock < 12; rock++) {
                        var tumbled =
                                new Quaterniond()
                                        .rotateXYZ(
                                                random.nextDouble(3),
                                                random.nextDouble(3),
                                                random.nextDouble(3));
                        double size = random.nextDouble(0.15, 0.6);
                        stamp(
                                level,
                                place.add(
                                        random.nextDouble(-1, 1),
                                        0,
                                        random.nextDouble(-1, 1),
                                        new Vector3d()),
                                tumbled,
                                0,
                                size,
                                size,
                                size);
                    }
                }
                default -> {
                    double height = random.nextDouble(2, 4);
                    stamp(level, place, turn, 0, 2.5, height, 2.5);
                    Vector3d foot = turn.transform(new Vector3d(0, 0, 1.25)).add(place);
                    level.world.create(
                            Transform.at(foot).withRotation(turn), new Ladder(0.8, height));
                }
            }
        }
    }

    private static void stairs(
            Level level, Vector3d place, Quaterniond turn, SplittableRandom random) {
        double rise = random.nextDouble(0.12, 0.55);
        double tread = random.nextDouble(0.2, 0.6);
        int steps = random.nextInt(3, 9);
        for (int step = 1; step <= steps; step++) {
            double length = 1.5 + (steps - step) * tread;
            stamp(
                    level,
                    turn.transform(new Vector3d(0, 0, length / 2)).add(place),
                    turn,
                    0,
                    1.8,
                    step * rise,
                    length);
        }
    }

    private static void stamp(
            Level level,
            Vector3dc place,
            Quaterniond turn,
            double lift,
            double x,
            double y,
            double z) {
        level.terrain()
                .stamp(
                        Primitive.box(
                                place.add(0, lift + y / 2, 0, new Vector3d()),
                                new Vector3d(x, y, z),
                                turn,
                                STONE));
    }
}
