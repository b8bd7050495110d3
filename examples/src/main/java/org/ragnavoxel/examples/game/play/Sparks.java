package org.ragnavoxel.examples.game.play;

import java.util.HashMap;
import java.util.Map;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.examples.game.art.Props;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;

/** Particles and flashes: entities that a system moves, shrinks and destroys. */
final class Sparks {
    /**
     * A kind of particle.
     *
     * @param scale in eighths of a metre
     * @param fall in metres a second squared; smoke's is negative
     * @param drag the share of its speed that it loses a second
     */
    record Style(float emission, float scale, float seconds, float fall, float drag) {
        static final Style CRUMB = new Style(0, 0.5f, 0.8f, 9.8f, 0.5f);
        static final Style EMBER = new Style(25, 0.4f, 1.3f, 6, 1);
        static final Style FIRE = new Style(10, 3, 0.45f, -4, 5);
        static final Style SMOKE = new Style(0, 3, 1.8f, -2.5f, 3);
        static final Style GLITTER = new Style(8, 0.35f, 2.5f, -0.5f, 1.6f);
        static final Style FIREWORK = new Style(30, 1.6f, 2.2f, 2, 1.4f);
    }

    /** A class and not a record, so that a query can change it in place. */
    static final class Particle {
        float x;
        float y;
        float z;
        float seconds;
        float shrink;
        float fall;
        float drag;
    }

    /** Marks a light that dies away. */
    record Flash(float decaySeconds) {}

    private record Look(int colour, float emission) {}

    private final World world;
    private final Pcg32 random = new Pcg32(1);
    private final Map<Look, VoxelObject> looks = new HashMap<>();

    Sparks(Application app) {
        world = app.world();
        app.fixedSystems().add("sparks", Stage.UPDATE, Sparks::fly);
        app.fixedSystems().add("flashes", Stage.UPDATE, Sparks::fade);
    }

    /** Throws particles every way from a point, at up to a speed. */
    void burst(Style style, int colour, Vector3dc at, int count, double speed) {
        VoxelObject look =
                looks.computeIfAbsent(
                        new Look(colour, style.emission),
                        _ -> VoxelObject.of(Props.speck(colour, style.emission)));
        for (int i = 0; i < count; i++) {
            var way =
                    new Vector3d(
                            random.nextGaussian(),
                            random.nextGaussian() + 0.5,
                            random.nextGaussian());
            way.normalize(speed * random.nextDouble(0.4, 1));
            float scale = style.scale * random.nextFloat(0.6f, 1.4f);
            var particle = new Particle();
            particle.x = (float) way.x;
            particle.y = (float) way.y;
            particle.z = (float) way.z;
            particle.seconds = style.seconds * random.nextFloat(0.6f, 1.2f);
            particle.shrink = scale / particle.seconds;
            particle.fall = style.fall;
            particle.drag = style.drag;
            var turn = new Quaterniond().rotateXYZ(random.nextFloat(3), random.nextFloat(3), 0);
            world.create(Transform.at(at).withRotation(turn).withScale(scale), look, particle);
        }
    }

    void flash(Vector3dc at, PointLight light, float decaySeconds) {
        world.create(Transform.at(at), light, new Flash(decaySeconds));
    }

    private static void fly(World world, float seconds) {
        world.query(Particle.class)
                .forEach(
                        (entity, particle) -> {
                            float keep = 1 - particle.drag * seconds;
                            particle.x *= keep;
                            particle.y = particle.y * keep - particle.fall * seconds;
                            particle.z *= keep;
                            particle.seconds -= seconds;
                            if (particle.seconds <= 0) {
                                world.commands().destroy(entity);
                            }
                        });
        world.query(Transform.class, Particle.class)
                .update(
                        (at, particle) ->
                                at.withPosition(
                                                at.x() + particle.x * seconds,
                                                at.y() + particle.y * seconds,
                                                at.z() + particle.z * seconds)
                                        .withScale(
                                                Math.max(
                                                        particle.seconds * particle.shrink,
                                                        0.01f)));
    }

    private static void fade(World world, float seconds) {
        world.query(PointLight.class, Flash.class)
                .update(
                        (entity, light, flash) -> {
                            if (light.intensity() < 0.02) {
                                world.commands().destroy(entity);
                            }
                            float left = (float) Math.exp(-seconds / flash.decaySeconds);
                            return new PointLight(
                                    light.colour(), light.intensity() * left, light.rangeMetres());
                        });
    }
}
