package org.ragnavoxel.examples.game.play;

import java.util.List;
import java.util.Optional;
import java.util.function.ObjDoubleConsumer;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.examples.game.art.Props;
import org.ragnavoxel.examples.multiplayer.Deed;
import org.ragnavoxel.net.Relevance;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;

/** Thrown charges. Each flies an arc, with a ray ahead of it, and goes off on what it hits. */
public final class Charges {
    /**
     * A velocity in metres a second, the radius of the blast to come, and an age in seconds.
     * Another player's has no radius, since its blast is theirs to ask for.
     */
    record Charge(double x, double y, double z, double radiusMetres, float age) {}

    private static final double SPEED = 24;
    private static final double GRAVITY = 9.81;
    private static final float DUD_SECONDS = 20;

    final Choice<Double> radiusMetres = new Choice<>(List.of(1.1, 2.0, 3.0), 2.0);

    private final Application app;
    private final ObjDoubleConsumer<Aim> blast;
    private final VoxelObject look = VoxelObject.of(Props.charge());

    Charges(Application app, ObjDoubleConsumer<Aim> blast) {
        this.app = app;
        this.blast = blast;
        app.fixedSystems().add("charges", Stage.UPDATE, this::fly);
    }

    /** Returns the point to face for a charge to land on a target that is well within range. */
    public static Vector3d lob(Vector3dc from, Vector3dc target) {
        var above = new Vector3d(target);
        for (int i = 0; i < 6; i++) {
            above.y = target.y() + GRAVITY / 2 * above.distanceSquared(from) / (SPEED * SPEED);
        }
        return above;
    }

    /** Throws one from the camera, and returns that deed. */
    Deed toss() {
        Vector3d velocity = new Vector3d(app.camera().forward()).mul(SPEED);
        Deed thrown = Deed.along(Deed.Kind.THROWN, app.camera().position(), velocity);
        add(thrown, radiusMetres.get());
        return thrown;
    }

    /** Shows the flight of one that another player throws. */
    void watch(Deed deed) {
        if (deed.kind() == Deed.Kind.THROWN) {
            add(deed, 0);
        }
    }

    void clear() {
        app.world().query(Charge.class).entities().forEach(app.world()::destroy);
    }

    private void add(Deed thrown, double radius) {
        Vector3dc way = thrown.way();
        app.world()
                .create(
                        Transform.at(thrown.point()),
                        new Charge(way.x(), way.y(), way.z(), radius, 0),
                        Relevance.NEVER);
    }

    private void fly(World world, float seconds) {
        for (Entity entity : world.query(Charge.class).entities()) {
            Charge charge = world.get(entity, Charge.class);
            Vector3d from = world.get(entity, Transform.class).position();
            double fall = GRAVITY * seconds;
            Vector3d way = new Vector3d(charge.x, charge.y - fall / 2, charge.z).mul(seconds);
            Optional<Aim> hit =
                    way.length() == 0
                            ? Optional.empty()
                            : Aim.at(world, from, way.normalize(new Vector3d()), way.length());
            if (hit.isPresent() || charge.age > DUD_SECONDS) {
                world.destroy(entity);
                hit.filter(_ -> charge.radiusMetres > 0)
                        .ifPresent(aim -> blast.accept(aim, charge.radiusMetres));
                continue;
            }
            var tumble = new Quaterniond().rotateXYZ(9 * charge.age, 0, 5 * charge.age);
            world.set(entity, Transform.at(from.add(way)).withRotation(tumble));
            world.set(
                    entity,
                    new Charge(
                            charge.x,
                            charge.y - fall,
                            charge.z,
                            charge.radiusMetres,
                            charge.age + seconds));
            // It starts at the eye, where it would fill the picture.
            if (charge.age > 0.04 && !world.has(entity, VoxelObject.class)) {
                world.add(entity, look);
            }
        }
    }
}
