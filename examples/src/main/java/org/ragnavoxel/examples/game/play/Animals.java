package org.ragnavoxel.examples.game.play;

import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.examples.game.art.Species;
import org.ragnavoxel.objects.Animation;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.query.VoxelFilter;

/** Animals that graze, wander and flee. Four systems each do one thing to all of them. */
final class Animals {
    /** What an animal means to do, and for how much longer. */
    static final class Mind {
        double heading;
        float speed;
        float seconds;
    }

    private static final int POPULATION = 16;
    private static final double FORGET_METRES = 60;
    private static final double SHY_METRES = 4.5;
    private static final double STARTLE_METRES = 35;
    private static final float STROLL_SPEED = 1;
    private static final float FLEE_SPEED = 6;
    private static final double STEP_METRES = 0.6;
    private static final Vector3dc DOWN = new Vector3d(0, -1, 0);

    private final Sandbox game;
    private final Pcg32 random = new Pcg32(3);
    private final List<VoxelObject> looks =
            Stream.of(Species.values()).map(kind -> VoxelObject.of(kind.model())).toList();
    private double nearestBirthMetres = 6;

    Animals(Sandbox game) {
        this.game = game;
        game.fixedSystems()
                .add("animals: come and go", Stage.UPDATE, (world, _) -> populate(world));
        game.fixedSystems().add("animals: decide", Stage.UPDATE, this::decide);
        game.fixedSystems().add("animals: move", Stage.UPDATE, this::move);
        game.fixedSystems().add("animals: animate", Stage.UPDATE, (world, _) -> animate(world));
        game.tools().onDeed(this::startle);
    }

    private void populate(World world) {
        Vector3dc eye = game.camera().position();
        world.query(Transform.class)
                .with(Mind.class)
                .forEach(
                        (entity, at) -> {
                            if (Math.hypot(at.x() - eye.x(), at.z() - eye.z()) > FORGET_METRES) {
                                world.commands().destroy(entity);
                            }
                        });
        if (world.query(Mind.class).count() >= POPULATION) {
            // From now on they arrive too far away to be seen doing so.
            nearestBirthMetres = 28;
            return;
        }
        var at = new Vector3d(nearestBirthMetres + random.nextDouble(22), 0, 0);
        at.rotateY(random.nextDouble(2 * Math.PI)).add(eye);
        at.y = game.terrain().heightAt(at.x, at.z);
        at.y = groundAt(at, STEP_METRES);
        if (!Double.isNaN(at.y)) {
            var mind = new Mind();
            mind.heading = random.nextDouble(2 * Math.PI);
            world.create(
                    Transform.at(at).withYaw(mind.heading),
                    looks.get(random.nextInt(looks.size())),
                    Animation.loop(1),
                    mind);
        }
    }

    private void decide(World world, float seconds) {
        Vector3dc eye = game.camera().position();
        world.query(Mind.class, Transform.class)
                .forEach(
                        (mind, transform) -> {
                            Vector3d at = transform.position();
                            mind.seconds -= seconds;
                            if (at.distance(eye) < SHY_METRES
                                    && (mind.speed < FLEE_SPEED || mind.seconds < 1)) {
                                flee(mind, at, eye);
                            } else if (mind.seconds <= 0) {
                                mind.speed = mind.speed > 0 ? 0 : STROLL_SPEED;
                                mind.seconds = random.nextFloat(1.5f, 5);
                                mind.heading += mind.speed * random.nextDouble(-1.5, 1.5);
                            }
                            if (mind.speed > 0
                                    && Double.isNaN(groundAt(ahead(at, mind, 0.4), STEP_METRES))) {
                                mind.heading += 0.5;
                            }
                        });
    }

    private void move(World world, float seconds) {
        world.query(Transform.class, Mind.class)
                .update(
                        (transform, mind) -> {
                            Vector3d at = ahead(transform.position(), mind, mind.speed * seconds);
                            double ground = groundAt(at, 2 * STEP_METRES);
                            if (Double.isNaN(ground)) {
                                // It stays out of walls and water, and drops if its ground is dug
                                // away.
                                at = transform.position();
                                ground = groundAt(at, FORGET_METRES);
                            }
                            at.y +=
                                    Double.isNaN(ground)
                                            ? 0
                                            : Math.clamp(ground - at.y, -8 * seconds, 8 * seconds);
                            var facing = Transform.at(at).withYaw(mind.heading).rotation();
                            return Transform.at(at)
                                    .withRotation(transform.rotation().nlerp(facing, 12 * seconds));
                        });
    }

    private static void animate(World world) {
        world.query(Animation.class, Mind.class)
                .update(
                        (playing, mind) -> {
                            Animation wanted =
                                    mind.speed == 0
                                            ? Animation.loop(0, Species.GRAZING_FRAMES, 2.5f)
                                            : Animation.loop(
                                                    Species.GRAZING_FRAMES,
                                                    Species.BOUNDING_FRAMES,
                                                    9 + 2 * mind.speed);
                            return wanted.framesPerSecond() == playing.framesPerSecond()
                                    ? playing
                                    : wanted;
                        });
    }

    private void startle(Deed deed) {
        if (deed.kind() == Deed.Kind.BLASTED || deed.kind() == Deed.Kind.CHOPPED) {
            game.world()
                    .query(Mind.class, Transform.class)
                    .forEach(
                            (mind, at) -> {
                                if (at.position().distance(deed.point()) < STARTLE_METRES) {
                                    flee(mind, at.position(), deed.point());
                                }
                            });
        }
    }

    private void flee(Mind mind, Vector3dc at, Vector3dc danger) {
        mind.heading =
                Math.atan2(danger.x() - at.x(), danger.z() - at.z()) + random.nextDouble(-0.4, 0.4);
        mind.speed = FLEE_SPEED;
        mind.seconds = 2;
    }

    private static Vector3d ahead(Vector3dc at, Mind mind, double metres) {
        return new Vector3d(0, 0, -metres).rotateY(mind.heading).add(at);
    }

    /** Returns the height of dry ground from a step above a point to some way below it, or NaN. */
    private double groundAt(Vector3dc at, double depthMetres) {
        Vector3d above = at.add(0, STEP_METRES, 0, new Vector3d());
        return Aim.atTerrain(
                        game.streamer(), above, DOWN, STEP_METRES + depthMetres, VoxelFilter.ANY)
                .filter(aim -> aim.distance() > 0 && aim.material().kind() != Material.Kind.LIQUID)
                .map(aim -> aim.point().y())
                .orElse(Double.NaN);
    }
}
