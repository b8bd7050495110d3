package org.ragnavoxel.destruction.internal;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.destruction.DamageShape;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.destruction.internal.fracture.CellFrame;
import org.ragnavoxel.destruction.internal.fracture.Fracture;
import org.ragnavoxel.destruction.internal.fracture.PieceCracks;
import org.ragnavoxel.destruction.internal.fracture.ShatterPattern;
import org.ragnavoxel.destruction.internal.fracture.Strike;
import org.ragnavoxel.physics.internal.shape.BoxDistance;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;

/** What has yet to break a piece. */
sealed interface PieceHit {
    Cause cause();

    Author author();

    /** Returns how hard it is, for an event. */
    double speed();

    /** Returns whether an undo has called it off. */
    boolean isCancelled();

    /** Breaks a piece's cells, on a worker. */
    void applyTo(Fracture fracture, VoxelShape shape);

    /** A load has cracked it: that of a landing at some speed, or at none its own weight. */
    record Cracked(PieceCracks cracks, Author author, double speed) implements PieceHit {
        @Override
        public Cause cause() {
            return speed > 0 ? DestructionCauses.IMPACT : DestructionCauses.COLLAPSE;
        }

        @Override
        public boolean isCancelled() {
            return false;
        }

        @Override
        public void applyTo(Fracture fracture, VoxelShape shape) {
            fracture.crack(cracks.first());
        }
    }

    /**
     * It is a section of a piece that has cracked.
     *
     * @param origin where the zero of its cells was among that one's, in metres
     */
    record Sectioned(Cracked whole, Vector3dc origin) implements PieceHit {
        @Override
        public Cause cause() {
            return whole.cause();
        }

        @Override
        public Author author() {
            return whole.author;
        }

        @Override
        public double speed() {
            return whole.speed;
        }

        @Override
        public boolean isCancelled() {
            return false;
        }

        @Override
        public void applyTo(Fracture fracture, VoxelShape shape) {
            fracture.crack(whole.cracks.within(shape, origin));
        }
    }

    /**
     * Something has struck it.
     *
     * @param at where its cells lay then
     */
    record Struck(StrikeDamage source, Strike strike, CellFrame at) implements PieceHit {
        /** Returns a hit on a piece that lay somewhere, or null if it is out of reach. */
        static @Nullable Struck of(StrikeDamage source, Piece piece, CellFrame at) {
            Strike strike = source.strike;
            Damage damage = strike.damage();
            DamageShape shape = damage.shape();
            double cell = piece.shape.cells().region().cellMetres();
            Vector3d centre = at.toCells(shape.centre()).mul(cell).sub(piece.shape.pivot());
            double volume = piece.shape.cubicMetres() * Math.pow(piece.scale, 3);
            if (piece.host == null && volume < 2 * Math.pow(damage.shardMetres(), 3)) {
                if (strike.impact() == null) {
                    strike = strike.with(damage.withRimMetres(0));
                }
            } else if (piece.host != null && isConfined(strike, piece.shape, centre)) {
                double rim =
                        Math.min(
                                2 * piece.scale * piece.shape.half().length(),
                                4 * shape.radiusMetres());
                strike = strike.with(damage.withRimMetres(Math.clamp(rim, damage.rimMetres(), 4)));
            }
            centre.sub(piece.shape.middle());
            double gap =
                    piece.scale * BoxDistance.of(centre.x, centre.y, centre.z, piece.shape.half());
            double rim = strike.rimFor(piece.shape.materials());
            double fromMiddle =
                    shape.distanceTo(
                            at.toWorld(
                                    piece.shape
                                            .middle()
                                            .add(piece.shape.pivot(), centre)
                                            .div(cell)));
            boolean reached =
                    gap < shape.reachMetres() + rim
                            && fromMiddle < rim + piece.scale * piece.shape.half().length();
            return reached ? new Struck(source, strike, at) : null;
        }

        /** A blast that an object closes in on nearly all sides bursts it. */
        private static boolean isConfined(Strike strike, VoxelShape shape, Vector3d centre) {
            if (strike.damage().rimMetres() == 0 || strike.damage().strength() < Damage.EXPLOSIVE) {
                return false;
            }
            int walls = 0;
            for (int face = 0; face < 6; face++) {
                var way = new Vector3d().setComponent(face / 2, 1 - 2 * (face % 2));
                CollisionShape.Entry wall = shape.enter(centre, way, Double.POSITIVE_INFINITY);
                walls += wall != null && wall.distance() > 0.02 ? 1 : 0;
            }
            return walls >= 5;
        }

        @Override
        public Cause cause() {
            return source.cause();
        }

        @Override
        public Author author() {
            return source.author;
        }

        @Override
        public double speed() {
            return strike.speed();
        }

        @Override
        public boolean isCancelled() {
            return source.cancelled;
        }

        @Override
        public void applyTo(Fracture fracture, VoxelShape shape) {
            fracture.strike(
                    new ShatterPattern(strike, shape.materials(), at, shape.half().maxComponent()));
        }
    }
}
