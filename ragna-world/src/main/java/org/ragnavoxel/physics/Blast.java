package org.ragnavoxel.physics;

import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.Explosion;
import org.ragnavoxel.physics.internal.Checks;
import org.ragnavoxel.world.Author;

/**
 * An explosion for {@link Physics#blast(Blast)}: a ball that is destroyed, a rim around it that
 * shatters, and a push. Immutable.
 */
public final class Blast {
    /** The largest radius, in metres. */
    public static final double MAX_RADIUS_METRES = 8;

    final Explosion explosion;
    private final Author author;

    private Blast(
            Vector3dc centre,
            double radiusMetres,
            double rimMetres,
            double shardMetres,
            double speed,
            Author author) {
        this.author = Objects.requireNonNull(author, "author");
        explosion =
                new Explosion(
                        centre,
                        Checks.within("radiusMetres", radiusMetres, 0, MAX_RADIUS_METRES),
                        Checks.within("rimMetres", rimMetres, 0, MAX_RADIUS_METRES / 2),
                        Checks.within("shardMetres", shardMetres, 0.1, MAX_RADIUS_METRES),
                        Checks.within("speed", speed, 0, 100));
    }

    /**
     * Returns a blast at a point in world metres, with a rim, shards and a push to suit its size.
     */
    public static Blast at(Vector3dc centre, double radiusMetres) {
        return new Blast(
                new Vector3d(Checks.inWorld("A blast's centre", centre)),
                radiusMetres,
                Math.min(0.1 + 0.3 * radiusMetres, 0.8),
                0.15 + 0.2 * radiusMetres,
                4 + 3 * Math.sqrt(radiusMetres),
                Author.GAME);
    }

    /** Returns a copy whose rim is this thick, up to 4 m. With 0 it makes a smooth hole. */
    public Blast withRimMetres(double metres) {
        return new Blast(centre(), radiusMetres(), metres, shardMetres(), speed(), author);
    }

    /** Returns a copy whose shards are about this wide, from 0.1 to 8 m. */
    public Blast withShardMetres(double metres) {
        return new Blast(centre(), radiusMetres(), rimMetres(), metres, speed(), author);
    }

    /** Returns a copy that throws a light body beside it at this speed, up to 100 m/s. */
    public Blast withSpeed(double metresPerSecond) {
        return new Blast(
                centre(), radiusMetres(), rimMetres(), shardMetres(), metresPerSecond, author);
    }

    /**
     * Returns a copy whose hole and pieces belong to an author, and join that author's undo step.
     */
    public Blast by(Author other) {
        return new Blast(centre(), radiusMetres(), rimMetres(), shardMetres(), speed(), other);
    }

    /** Returns who sets it off; {@link Author#GAME} by default. */
    public Author author() {
        return author;
    }

    /** Returns the centre in world metres. */
    public Vector3dc centre() {
        return explosion.centre();
    }

    /** Returns the radius of the ball that is destroyed. */
    public double radiusMetres() {
        return explosion.radius();
    }

    /** Returns the thickness of the rim. */
    public double rimMetres() {
        return explosion.rim();
    }

    /** Returns the width of a shard. */
    public double shardMetres() {
        return explosion.shard();
    }

    /** Returns the speed of the push, in metres a second. */
    public double speed() {
        return explosion.speed();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Blast that
                && explosion.equals(that.explosion)
                && author.equals(that.author);
    }

    @Override
    public int hashCode() {
        return Objects.hash(explosion, author);
    }

    @Override
    public String toString() {
        return "Blast of %s m at %s".formatted(radiusMetres(), centre());
    }
}
