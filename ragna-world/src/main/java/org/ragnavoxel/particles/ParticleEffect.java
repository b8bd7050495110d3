package org.ragnavoxel.particles;

import static org.ragnavoxel.voxel.internal.checks.Checks.within;

import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.data.ComponentRegistry;

/**
 * How particles start, move and look. Take a preset, change one with {@link #toBuilder}, or start
 * from {@link #builder}. Effects with equal values are equal. Immutable, and safe to share between
 * threads.
 */
public final class ParticleEffect {
    /** A particle's outline. Later releases may add constants. */
    public enum Shape {
        /** A ragged cloud, which fades where it meets a surface. */
        PUFF,
        /** A dot, which its motion draws out into a line. */
        STREAK
    }

    /** What a particle does at opaque voxels. Later releases may add constants. */
    public enum Collision {
        /** It flies through them. */
        NONE,
        /** It rebounds with a share of its speed, or with none slides along them. */
        BOUNCE,
        /** It ends there. */
        VANISH
    }

    /** Grey puffs that rise and spread for some seconds. */
    public static final ParticleEffect SMOKE =
            builder()
                    .colour(0x8A8884)
                    .opacity(0.45)
                    .sizeMetres(0.3, 1.8)
                    .lifeSeconds(3, 5)
                    .speed(0.4, 1)
                    .spreadRadians(0.4)
                    .gravity(-0.8)
                    .drag(0.8)
                    .turbulence(0.5)
                    .build();

    /** A pale cloud that is thrown every way, stops and settles. */
    public static final ParticleEffect DUST =
            builder()
                    .colour(0xB0A28C)
                    .opacity(0.3)
                    .sizeMetres(0.4, 2)
                    .lifeSeconds(2, 5)
                    .speed(1, 6)
                    .spreadRadians(Math.PI)
                    .radiusMetres(0.25)
                    .gravity(0.3)
                    .drag(2.5)
                    .turbulence(0.3)
                    .build();

    /** Glowing streaks that fall, bounce and cool. */
    public static final ParticleEffect SPARKS =
            builder()
                    .shape(Shape.STREAK)
                    .colours(0xFFC468, 0xE03808)
                    .emission(20)
                    .sizeMetres(0.015, 0.008)
                    .lifeSeconds(0.6, 1.6)
                    .speed(2, 7)
                    .spreadRadians(0.9)
                    .gravity(9.81)
                    .drag(0.6)
                    .bounce(0.4)
                    .build();

    /** Drops that fly up, fall, and end where they land. */
    public static final ParticleEffect SPRAY =
            builder()
                    .shape(Shape.STREAK)
                    .colour(0xE4F0F6)
                    .opacity(0.4)
                    .sizeMetres(0.012, 0.025)
                    .lifeSeconds(1, 1.6)
                    .speed(4, 5.5)
                    .spreadRadians(0.2)
                    .gravity(9.81)
                    .drag(0.3)
                    .collision(Collision.VANISH)
                    .build();

    /** Glowing puffs that rise and shrink. They light nothing, so add a point light. */
    public static final ParticleEffect FIRE =
            builder()
                    .colours(0xFFA030, 0xD02404)
                    .opacity(0.5)
                    .emission(5)
                    .sizeMetres(0.45, 0.15)
                    .lifeSeconds(0.4, 0.9)
                    .speed(0.2, 0.8)
                    .spreadRadians(0.5)
                    .radiusMetres(0.15)
                    .gravity(-4)
                    .drag(1.5)
                    .turbulence(0.6)
                    .build();

    /** What is saved. */
    private record Values(
            Shape shape,
            int startColour,
            int endColour,
            double opacity,
            double emission,
            double startMetres,
            double endMetres,
            double minSeconds,
            double maxSeconds,
            double minSpeed,
            double maxSpeed,
            double spreadRadians,
            double radiusMetres,
            double gravity,
            double drag,
            double windX,
            double windY,
            double windZ,
            double turbulence,
            Collision collision,
            double bounce,
            double drawDistanceMetres) {}

    private final Values values;
    private final int hash;

    private ParticleEffect(Values values) {
        this.values = values;
        hash = values.hashCode();
    }

    /** Starts an effect of white puffs that drift upwards for a second. */
    public static Builder builder() {
        return new Builder();
    }

    /** Starts an effect that has this one's values. */
    public Builder toBuilder() {
        return builderOf(values);
    }

    static void addCodec(ComponentRegistry registry) {
        registry.sharedCodec(
                ParticleEffect.class,
                Values.class,
                effect -> effect.values,
                saved -> builderOf(saved).build());
    }

    private static Builder builderOf(Values from) {
        return builder()
                .shape(from.shape)
                .colours(from.startColour, from.endColour)
                .opacity(from.opacity)
                .emission(from.emission)
                .sizeMetres(from.startMetres, from.endMetres)
                .lifeSeconds(from.minSeconds, from.maxSeconds)
                .speed(from.minSpeed, from.maxSpeed)
                .spreadRadians(from.spreadRadians)
                .radiusMetres(from.radiusMetres)
                .gravity(from.gravity)
                .drag(from.drag)
                .wind(from.windX, from.windY, from.windZ)
                .turbulence(from.turbulence)
                .collision(from.collision)
                .bounce(from.bounce)
                .drawDistanceMetres(from.drawDistanceMetres);
    }

    /** Returns the outline. */
    public Shape shape() {
        return values.shape;
    }

    /** Returns the colour at birth, as {@code 0xRRGGBB}. */
    public int startColour() {
        return values.startColour;
    }

    /** Returns the colour at the end of life, as {@code 0xRRGGBB}. */
    public int endColour() {
        return values.endColour;
    }

    /** Returns how much a young particle's middle hides, from 0 to 1. */
    public double opacity() {
        return values.opacity;
    }

    /** Returns the light given off, as a multiple of the colour. */
    public double emission() {
        return values.emission;
    }

    /** Returns the width at birth. */
    public double startMetres() {
        return values.startMetres;
    }

    /** Returns the width at the end of life. */
    public double endMetres() {
        return values.endMetres;
    }

    /** Returns the shortest life. */
    public double minSeconds() {
        return values.minSeconds;
    }

    /** Returns the longest life. */
    public double maxSeconds() {
        return values.maxSeconds;
    }

    /** Returns the lowest speed at birth, in metres a second. */
    public double minSpeed() {
        return values.minSpeed;
    }

    /** Returns the highest speed at birth, in metres a second. */
    public double maxSpeed() {
        return values.maxSpeed;
    }

    /** Returns how far a particle's direction strays from its emitter's. */
    public double spreadRadians() {
        return values.spreadRadians;
    }

    /** Returns the radius of the ball that particles are born in. */
    public double radiusMetres() {
        return values.radiusMetres;
    }

    /** Returns the downward acceleration, in metres a second squared. */
    public double gravity() {
        return values.gravity;
    }

    /** Returns how fast a particle takes on the air's velocity, in 1/s. */
    public double drag() {
        return values.drag;
    }

    /** Returns the speed of the air's eddies, in metres a second. */
    public double turbulence() {
        return values.turbulence;
    }

    /** Returns what a particle does at opaque voxels. */
    public Collision collision() {
        return values.collision;
    }

    /** Returns the restitution: the share of its speed that a particle rebounds with. */
    public double bounce() {
        return values.bounce;
    }

    /** Returns how far from the camera particles are still emitted. */
    public double drawDistanceMetres() {
        return values.drawDistanceMetres;
    }

    /** Returns the air's velocity, in metres a second. */
    public Vector3dc wind() {
        return new Vector3d(values.windX, values.windY, values.windZ);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ParticleEffect effect && values.equals(effect.values);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return "ParticleEffect[%s, 0x%06X]".formatted(shape(), startColour());
    }

    /** Collects an effect's values, and refuses one out of range at once. For one thread. */
    public static final class Builder {
        private static final double MOST = 1000;

        private Shape shape = Shape.PUFF;
        private int startColour = 0xFFFFFF;
        private int endColour = 0xFFFFFF;
        private double opacity = 1;
        private double emission;
        private double startMetres = 0.25;
        private double endMetres = 0.25;
        private double minSeconds = 1;
        private double maxSeconds = 1;
        private double minSpeed = 1;
        private double maxSpeed = 1;
        private double spreadRadians;
        private double radiusMetres;
        private double gravity;
        private double drag;
        private final Vector3d wind = new Vector3d();
        private double turbulence;
        private Collision collision = Collision.BOUNCE;
        private double bounce;
        private double drawDistanceMetres = 500;

        private Builder() {}

        /** Sets the outline; a puff by default. */
        public Builder shape(Shape value) {
            shape = Objects.requireNonNull(value, "shape");
            return this;
        }

        /** Sets one sRGB colour for the whole life, as {@code 0xRRGGBB}; white by default. */
        public Builder colour(int rgb) {
            return colours(rgb, rgb);
        }

        /** Sets the sRGB colours at birth and at the end of life, as {@code 0xRRGGBB}. */
        public Builder colours(int start, int end) {
            if ((start | end) >>> 24 != 0) {
                throw new IllegalArgumentException(
                        "A particle's colours are 0xRRGGBB with no alpha, not 0x%X and 0x%X"
                                .formatted(start, end));
            }
            startColour = start;
            endColour = end;
            return this;
        }

        /** Sets how much a young particle's middle hides, from 0 to 1; 1 by default. */
        public Builder opacity(double value) {
            opacity = within("opacity", value, 0, 1);
            return this;
        }

        /** Sets the light given off, as a multiple of the colour, up to 1,000; 0 by default. */
        public Builder emission(double value) {
            emission = within("emission", value, 0, MOST);
            return this;
        }

        /** Sets the widths at birth and at the end of life, up to 100 m; 0.25 m by default. */
        public Builder sizeMetres(double start, double end) {
            within("sizeMetres", end, 0, 100);
            startMetres = within("sizeMetres", start, 0, 100);
            endMetres = end;
            return this;
        }

        /** Sets the shortest and the longest life, from 0.01 s to 1,000 s; 1 s by default. */
        public Builder lifeSeconds(double min, double max) {
            within("lifeSeconds", min, 0.01, MOST);
            maxSeconds = within("the longest of lifeSeconds", max, min, MOST);
            minSeconds = min;
            return this;
        }

        /** Sets the range of speeds at birth, up to 1,000 m/s; 1 m/s by default. */
        public Builder speed(double min, double max) {
            within("speed", min, 0, MOST);
            maxSpeed = within("the highest speed", max, min, MOST);
            minSpeed = min;
            return this;
        }

        /** Sets how far directions stray from the emitter's, from 0, the default, to π for all. */
        public Builder spreadRadians(double value) {
            spreadRadians = within("spreadRadians", value, 0, Math.PI);
            return this;
        }

        /** Sets the radius of the ball that particles are born in, up to 1,000 m; 0 by default. */
        public Builder radiusMetres(double value) {
            radiusMetres = within("radiusMetres", value, 0, MOST);
            return this;
        }

        /** Sets the downward acceleration, within ±1,000 m/s²; 0 by default. Below 0 they rise. */
        public Builder gravity(double value) {
            gravity = within("gravity", value, -MOST, MOST);
            return this;
        }

        /**
         * Sets how fast a particle takes on the air's velocity, up to 1,000 a second; 0 by default.
         * Wind and turbulence need some.
         */
        public Builder drag(double perSecond) {
            drag = within("drag", perSecond, 0, MOST);
            return this;
        }

        /**
         * Sets the air's velocity along the world's axes, each within ±1,000 m/s; none by default.
         */
        public Builder wind(double x, double y, double z) {
            wind.set(
                    within("wind", x, -MOST, MOST),
                    within("wind", y, -MOST, MOST),
                    within("wind", z, -MOST, MOST));
            return this;
        }

        /** Sets the speed of the air's eddies, up to 1,000 m/s; 0 by default. */
        public Builder turbulence(double value) {
            turbulence = within("turbulence", value, 0, MOST);
            return this;
        }

        /** Sets what a particle does at opaque voxels; by default it bounces. */
        public Builder collision(Collision value) {
            collision = Objects.requireNonNull(value, "collision");
            return this;
        }

        /** Sets the restitution, from 0, the default, to 1. */
        public Builder bounce(double value) {
            bounce = within("bounce", value, 0, 1);
            return this;
        }

        /** Sets how far from the camera particles are emitted, up to 16,000 m; 500 m by default. */
        public Builder drawDistanceMetres(double value) {
            drawDistanceMetres = within("drawDistanceMetres", value, 0, 16_000);
            return this;
        }

        /** Returns the effect. */
        public ParticleEffect build() {
            return new ParticleEffect(
                    new Values(
                            shape,
                            startColour,
                            endColour,
                            opacity,
                            emission,
                            startMetres,
                            endMetres,
                            minSeconds,
                            maxSeconds,
                            minSpeed,
                            maxSpeed,
                            spreadRadians,
                            radiusMetres,
                            gravity,
                            drag,
                            wind.x,
                            wind.y,
                            wind.z,
                            turbulence,
                            collision,
                            bounce,
                            drawDistanceMetres));
        }
    }
}
