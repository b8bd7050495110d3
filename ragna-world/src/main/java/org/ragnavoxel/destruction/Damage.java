package org.ragnavoxel.destruction;

import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.Strength;
import org.ragnavoxel.voxel.internal.checks.Checks;
import org.ragnavoxel.world.Author;

/**
 * A blow: it destroys what is in a shape, shatters a rim around that, and pushes bodies. What is
 * tougher than its strength stays, and shields what lies behind it. It is plain data, which a
 * server can send. Immutable.
 *
 * @param source the point that it comes from, for what is behind cover and for the push
 * @param strength the greatest {@linkplain Strength#toughness toughness} that it breaks, from 0 to
 *     {@link #IRRESISTIBLE}
 * @param rimMetres up to 4; with 0 it makes a smooth hole
 * @param shardMetres about how wide a shard is, from 0.1 to 8
 * @param speed at which it throws a light body beside it, up to 100 m/s
 * @param author whose undo step it joins
 */
public record Damage(
        DamageShape shape,
        Vector3dc source,
        double strength,
        double rimMetres,
        double shardMetres,
        double speed,
        Author author) {
    /** The strength that breaks glass, soil, wood and brick among the presets. */
    public static final double HAMMER = 5e5;

    /** The strength that breaks all presets but the metals. */
    public static final double EXPLOSIVE = 1e7;

    /** The strength that breaks everything. */
    public static final double IRRESISTIBLE = Strength.MOST;

    /** Copies the source, and refuses a value that is out of range. */
    public Damage {
        Objects.requireNonNull(author, "author");
        source = new Vector3d(Checks.inWorld("The source of damage", source));
        Checks.within(
                "The distance from a source to its shape's centre",
                source.distance(shape.centre()),
                0,
                2 * DamageShape.MAX_REACH_METRES);
        Checks.within("strength", strength, 0, IRRESISTIBLE);
        Checks.within("rimMetres", rimMetres, 0, DamageShape.MAX_REACH_METRES / 2);
        Checks.within("shardMetres", shardMetres, 0.1, DamageShape.MAX_REACH_METRES);
        Checks.within("speed", speed, 0, 100);
    }

    /** Returns damage from the centre of a shape, with a rim and shards to suit its width. */
    public static Damage of(DamageShape shape, double strength) {
        Vector3dc half = shape.halfSize();
        double radius = shape.radiusMetres() + half.get(half.minComponent());
        return new Damage(
                shape,
                shape.centre(),
                strength,
                Math.min(0.1 + 0.3 * radius, 0.8),
                0.15 + 0.2 * radius,
                2,
                Author.GAME);
    }

    /** Returns the damage of a ball. */
    public static Damage sphere(Vector3dc centre, double radiusMetres, double strength) {
        return of(DamageShape.sphere(centre, radiusMetres), strength);
    }

    /** Returns the damage of a shot from one point to another, which cover on the way stops. */
    public static Damage along(Vector3dc from, Vector3dc to, double radiusMetres, double strength) {
        return of(DamageShape.capsule(from, to, radiusMetres), strength).from(from);
    }

    /** Returns a copy with another source, at most 16 m from the shape's centre. */
    public Damage from(Vector3dc point) {
        return new Damage(shape, point, strength, rimMetres, shardMetres, speed, author);
    }

    /** Returns a copy with another strength. */
    public Damage withStrength(double value) {
        return new Damage(shape, source, value, rimMetres, shardMetres, speed, author);
    }

    /** Returns a copy with another rim. */
    public Damage withRimMetres(double metres) {
        return new Damage(shape, source, strength, metres, shardMetres, speed, author);
    }

    /** Returns a copy with other shards. */
    public Damage withShardMetres(double metres) {
        return new Damage(shape, source, strength, rimMetres, metres, speed, author);
    }

    /** Returns a copy with another push. */
    public Damage withSpeed(double metresPerSecond) {
        return new Damage(shape, source, strength, rimMetres, shardMetres, metresPerSecond, author);
    }

    /** Returns a copy with another author. */
    public Damage by(Author other) {
        return new Damage(shape, source, strength, rimMetres, shardMetres, speed, other);
    }
}
