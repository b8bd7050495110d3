package org.ragnavoxel.examples.game.play;

import org.joml.Vector3dc;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.net.Relevance;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.particles.ParticleEffect;
import org.ragnavoxel.particles.Particles;

/** Bursts of the engine's particles, and flashes: lights that a system dims and destroys. */
final class Sparks {
    /** The game's kinds of particle, each a preset with some changes. */
    enum Style {
        CRUMB(ParticleEffect.SPARKS.toBuilder().emission(0).sizeMetres(0.05, 0.04).bounce(0.2)),
        DROP(
                ParticleEffect.SPARKS.toBuilder()
                        .emission(0)
                        .sizeMetres(0.06, 0.03)
                        .lifeSeconds(0.4, 0.9)),
        EMBER(ParticleEffect.SPARKS.toBuilder().sizeMetres(0.03, 0.015)),
        FIRE(ParticleEffect.FIRE.toBuilder().sizeMetres(1.4, 0.9).lifeSeconds(0.25, 0.6).drag(6)),
        DUST(ParticleEffect.DUST.toBuilder().sizeMetres(0.8, 3).lifeSeconds(1.5, 3.2)),
        PUFF(ParticleEffect.DUST.toBuilder().sizeMetres(0.2, 0.8).lifeSeconds(0.5, 1.2).drag(6)),
        GLITTER(floating(0.04).emission(8).gravity(-0.5)),
        FIREWORK(floating(0.2).emission(30).gravity(2));

        @SuppressWarnings("ImmutableEnumChecker") // An effect is immutable.
        private final ParticleEffect effect;

        Style(ParticleEffect.Builder effect) {
            this.effect = effect.spreadRadians(2.4).build();
        }

        private static ParticleEffect.Builder floating(double metres) {
            return ParticleEffect.SPARKS.toBuilder()
                    .sizeMetres(metres, metres / 3)
                    .lifeSeconds(1.5, 2.8)
                    .drag(1.5);
        }
    }

    /** Marks a light that dies away. */
    record Flash(float decaySeconds) {}

    private final World world;

    Sparks(Application app) {
        world = app.world();
        app.fixedSystems().add("flashes", Stage.UPDATE, Sparks::fade);
    }

    /** Throws particles from a point every way but straight down, at up to a speed. */
    void burst(Style style, int colour, Vector3dc at, int count, double speed) {
        ParticleEffect effect =
                style.effect.toBuilder().colour(colour).speed(0.2 * speed, speed).build();
        Particles.of(world).burst(effect, count, at);
    }

    void flash(Vector3dc at, PointLight light, float decaySeconds) {
        world.create(Transform.at(at), light, new Flash(decaySeconds), Relevance.NEVER);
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
