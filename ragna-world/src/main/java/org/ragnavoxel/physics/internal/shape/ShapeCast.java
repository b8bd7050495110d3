package org.ragnavoxel.physics.internal.shape;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.query.VoxelReader;

/**
 * Moves one shape in a straight line against others, and against voxels. With no distance it tests
 * for overlap. Touching is not overlapping, so a shape can slide along what it has been moved up
 * to.
 */
public final class ShapeCast {
    /** The moving shape is made this much smaller, and stops this much short. */
    private static final double SKIN_METRES = 2e-5;

    /**
     * Where it first met something.
     *
     * @param normal zero if they overlap from the start
     * @param id that of a voxel, or air for a plain shape
     */
    public record Hit(double distance, Vector3dc point, Vector3dc normal, int id) {}

    /** A box around the moving shape at its start. */
    public final Vector3d min = new Vector3d();

    public final Vector3d max = new Vector3d();

    private final Gjk gjk = new Gjk();
    private final List<Convex> pieces;
    private final Vector3d low = new Vector3d();
    private final Vector3d high = new Vector3d();

    public ShapeCast(PlacedShape moving) {
        pieces = Convex.of(moving, SKIN_METRES);
        moving.bounds(min, max);
    }

    public boolean overlaps(PlacedShape other) {
        return against(other, new Vector3d(0, 1, 0), 0) != null;
    }

    /**
     * Returns the first hit along a unit direction on a shape, or on the very voxels of a model.
     */
    public @Nullable Hit against(PlacedShape other, Vector3dc direction, double maxMetres) {
        return withSkin(first(other, direction, maxMetres), direction);
    }

    /** Returns the first hit on a world's hard voxels. */
    public @Nullable Hit against(
            VoxelReader world, PhysicsMaterials materials, Vector3dc direction, double maxMetres) {
        Hit best = null;
        for (Convex piece : pieces) {
            double reach = reach(best, maxMetres);
            var cast =
                    new VolumeCast(gjk, piece, direction, reach, materials, PhysicsMaterials.HARD);
            best = sooner(best, cast.firstIn(world));
        }
        return withSkin(best, direction);
    }

    private @Nullable Hit first(PlacedShape other, Vector3dc direction, double maxMetres) {
        other.bounds(low, high);
        var path = new BoxCast(min, max, direction);
        if (!(path.entry(low.x, low.y, low.z, high.x, high.y, high.z) <= maxMetres)) {
            return null;
        }
        Hit best = null;
        if (other.shape() instanceof Compound whole) {
            for (PlacedShape part : whole.parts()) {
                best = sooner(best, first(other.place(part), direction, reach(best, maxMetres)));
            }
        } else if (other.shape() instanceof VoxelShape solid) {
            for (Convex piece : pieces) {
                best = sooner(best, first(piece, other, solid, direction, reach(best, maxMetres)));
            }
        } else {
            Convex plain = Convex.of(other).getFirst();
            for (Convex piece : pieces) {
                double distance = gjk.cast(piece, direction, reach(best, maxMetres), plain);
                if (!Double.isNaN(distance)) {
                    var point = new Vector3d(gjk.point);
                    var normal = new Vector3d(gjk.normal);
                    best = sooner(best, new Hit(distance, point, normal, Palette.AIR));
                }
            }
        }
        return best;
    }

    private @Nullable Hit first(
            Convex piece, PlacedShape other, VoxelShape solid, Vector3dc direction, double reach) {
        Hit hit =
                new VolumeCast(
                                gjk,
                                piece.toLocal(other, solid.pivot()),
                                other.rotation().transformInverseUnit(direction, new Vector3d()),
                                reach / other.scale(),
                                solid.materials(),
                                PhysicsMaterials.SOLID)
                        .firstIn(solid.cells());
        return hit == null
                ? null
                : new Hit(
                        hit.distance * other.scale(),
                        other.toOuter(hit.point.sub(solid.pivot(), new Vector3d())),
                        other.rotation().transformUnit(hit.normal, new Vector3d()),
                        hit.id);
    }

    private static @Nullable Hit withSkin(@Nullable Hit hit, Vector3dc direction) {
        if (hit == null || hit.distance == 0) {
            return hit;
        }
        double back = SKIN_METRES / Math.abs(hit.normal.dot(direction));
        return new Hit(Math.max(0, hit.distance - back), hit.point, hit.normal, hit.id);
    }

    private static double reach(@Nullable Hit best, double maxMetres) {
        return best == null ? maxMetres : best.distance;
    }

    private static @Nullable Hit sooner(@Nullable Hit one, @Nullable Hit other) {
        return other == null || (one != null && one.distance <= other.distance) ? one : other;
    }
}
