package org.ragnavoxel.physics;

import java.util.Objects;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.voxel.internal.checks.Checks;
import org.ragnavoxel.world.Author;

/**
 * An explosion for {@link Physics#blast(Blast)}: a ball that is destroyed, a rim around it that
 * shatters, and a push. Immutable.
 */
public final class Blast {
    /** The largest radius, in metres. */
    public static final double MAX_RADIUS_METRES = 8;

    private final Damage damage;

    private Blast(Damage damage) {
        this.damage = damage;
    }

    /**
     * Returns a blast at a point in world metres, with a rim, shards and a push to suit its size.
     */
    public static Blast at(Vector3dc centre, double radiusMetres) {
        Checks.inWorld("A blast's centre", centre);
        Damage ball = Damage.sphere(centre, radiusMetres, Damage.EXPLOSIVE);
        return new Blast(ball.withSpeed(4 + 3 * Math.sqrt(radiusMetres)));
    }

    /** Returns a blast that does some damage, as {@link #toDamage} has given it. */
    public static Blast of(Damage damage) {
        return new Blast(Objects.requireNonNull(damage, "damage"));
    }

    /** Returns a copy whose rim is this thick, up to 4 m. With 0 it makes a smooth hole. */
    public Blast withRimMetres(double metres) {
        return new Blast(damage.withRimMetres(metres));
    }

    /** Returns a copy whose shards are about this wide, from 0.1 to 8 m. */
    public Blast withShardMetres(double metres) {
        return new Blast(damage.withShardMetres(metres));
    }

    /** Returns a copy that throws a light body beside it at this speed, up to 100 m/s. */
    public Blast withSpeed(double metresPerSecond) {
        return new Blast(damage.withSpeed(metresPerSecond));
    }

    /**
     * Returns a copy whose hole and pieces belong to an author, and join that author's undo step.
     */
    public Blast by(Author other) {
        return new Blast(damage.by(other));
    }

    /**
     * Returns a copy with another {@linkplain Damage#strength strength} than {@link
     * Damage#EXPLOSIVE}.
     */
    public Blast withStrength(double strength) {
        return new Blast(damage.withStrength(strength));
    }

    /** Returns it as plain data. */
    public Damage toDamage() {
        return damage;
    }

    /** Returns who sets it off; {@link Author#GAME} by default. */
    public Author author() {
        return damage.author();
    }

    /** Returns the centre in world metres. */
    public Vector3dc centre() {
        return damage.shape().centre();
    }

    /** Returns the radius of the ball that is destroyed. */
    public double radiusMetres() {
        return damage.shape().radiusMetres();
    }

    /** Returns the thickness of the rim. */
    public double rimMetres() {
        return damage.rimMetres();
    }

    /** Returns the width of a shard. */
    public double shardMetres() {
        return damage.shardMetres();
    }

    /** Returns the speed of the push, in metres a second. */
    public double speed() {
        return damage.speed();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Blast that && damage.equals(that.damage);
    }

    @Override
    public int hashCode() {
        return damage.hashCode();
    }

    @Override
    public String toString() {
        return "Blast of %s m at %s".formatted(radiusMetres(), centre());
    }
}
