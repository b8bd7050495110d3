package org.ragnavoxel.destruction.internal.fracture;

import java.util.EnumSet;
import java.util.Set;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.Strength;
import org.ragnavoxel.voxel.Strength.Breakage;

/**
 * Damage as it meets the materials of one thing.
 *
 * @param impact null unless it comes from a collision
 * @param cover null if nothing near withstands it
 */
public record Strike(Damage damage, @Nullable Collision impact, @Nullable Cover cover) {
    /**
     * What a collision adds.
     *
     * @param contact a point in the voxel that is hit
     * @param drift the velocity that it adds to the shards
     * @param clearMetres how far from the shape everything comes loose, for a body to pass
     * @param sparesSoil whether what crumbles is left alone, as the ground under a fence is
     * @param thickMetres terrain that a box of this size fits into is left alone; null if none is
     */
    public record Collision(
            Vector3dc contact,
            double speed,
            Vector3dc drift,
            double clearMetres,
            boolean sparesSoil,
            @Nullable Vector3dc thickMetres) {}

    /** Splinters are this many times as long as they are wide. */
    static final double SPLINTER_LENGTH = 3;

    public Strike with(Damage other) {
        return new Strike(other, impact, cover);
    }

    /** Returns how hard it is, for an event. */
    public double speed() {
        return impact == null ? damage.speed() : impact.speed;
    }

    /** Returns how far from its shape it can break anything of some materials. */
    public double marginFor(PhysicsMaterials materials) {
        return marginFor(materials.breakages());
    }

    /** Returns the same for whatever materials. */
    public double widestMargin() {
        return marginFor(EnumSet.allOf(Breakage.class));
    }

    private double marginFor(Set<Breakage> manners) {
        double margin = marginFor(Breakage.CHUNKS);
        for (Breakage manner : manners) {
            margin = Math.max(margin, marginFor(manner));
        }
        return margin;
    }

    /** Returns the widest rim that it has in some materials. */
    public double rimFor(PhysicsMaterials materials) {
        return rimFor(
                materials.breakages().contains(Breakage.SHATTERS)
                        ? Breakage.SHATTERS
                        : Breakage.CHUNKS);
    }

    double marginFor(Breakage manner) {
        double length = manner == Breakage.SPLINTERS ? SPLINTER_LENGTH : 1;
        return rimFor(manner) > 0 ? rimFor(manner) + length * shardFor(manner) : 0;
    }

    double rimFor(Breakage manner) {
        double rim = damage.rimMetres();
        return switch (manner) {
            case SHATTERS -> Math.min(3 * rim, rim + 1.5);
            case TEARS -> 0;
            default -> rim;
        };
    }

    /** Shards grow with the rim's surface, so that there are never more than a few thousand. */
    double shardFor(Breakage manner) {
        Vector3dc half = damage.shape().halfSize();
        double round = damage.shape().radiusMetres() + rimFor(manner);
        double faces = half.x() * half.y() + half.y() * half.z() + half.z() * half.x();
        double edges = half.x() + half.y() + half.z();
        double asRadius = Math.sqrt(round * round + round * edges + 2 * faces / Math.PI);
        double wanted =
                switch (manner) {
                    case SHATTERS -> Math.min(damage.shardMetres(), 0.3);
                    case SPLINTERS -> 0.7 * damage.shardMetres();
                    default -> damage.shardMetres();
                };
        return Math.max(wanted, asRadius / 24);
    }

    boolean breaks(@Nullable Strength strength) {
        if (strength == null) {
            return impact == null;
        }
        boolean spared =
                impact != null && impact.sparesSoil && strength.breakage() == Breakage.CRUMBLES;
        return !spared && strength.toughness() <= damage.strength();
    }
}
