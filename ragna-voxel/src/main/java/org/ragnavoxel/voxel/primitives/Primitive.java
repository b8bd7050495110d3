package org.ragnavoxel.voxel.primitives;

import static org.ragnavoxel.voxel.Units.VOXELS_PER_METRE;

import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalLong;
import org.joml.Matrix3d;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3dc;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.fill.FringeFill;
import org.ragnavoxel.voxel.internal.fill.Speckle;
import org.ragnavoxel.voxel.internal.shape.Bounds;
import org.ragnavoxel.voxel.internal.shape.Capsule;
import org.ragnavoxel.voxel.internal.shape.ConvexSolid;
import org.ragnavoxel.voxel.internal.shape.Cylinder;
import org.ragnavoxel.voxel.internal.shape.Ellipsoid;
import org.ragnavoxel.voxel.internal.shape.Grown;
import org.ragnavoxel.voxel.internal.shape.OrientedBox;
import org.ragnavoxel.voxel.internal.shape.PlacedGrid;
import org.ragnavoxel.voxel.internal.shape.Shape;
import org.ragnavoxel.voxel.internal.shape.Sphere;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.primitives.PrimitiveCodec.Arguments;
import org.ragnavoxel.voxel.primitives.PrimitiveCodec.Kind;

/**
 * A stamp with a place in the world, given in metres. It starts with {@link Grain#VOXEL} and {@link
 * Priority#ALWAYS}. Immutable, and safe to share between threads.
 *
 * <p>At a level coarser than its grain, solid wins a cell that its surface cuts, as in {@linkplain
 * VoxelVolume#coarsen coarsening}: a thin branch survives, and a thin hole closes.
 */
public final class Primitive {
    /** The most that one primitive spans along an axis of the world. */
    public static final double MAX_METRES = 1024;

    final Shape shape;

    /** What the shape was made from. */
    final Arguments arguments;

    /** The one id of a solid, or the world's id for each id of a grid. */
    final int[] ids;

    final Speckle speckle;

    /** The seed of its fringe, if it has one. */
    final OptionalLong fringe;

    /** Holds every voxel that it may change. */
    final Box voxels;

    private final Grain grain;
    private final Priority priority;

    private Primitive(
            Shape shape,
            Arguments arguments,
            int[] ids,
            Speckle speckle,
            OptionalLong fringe,
            Grain grain,
            Priority priority) {
        this.shape = shape;
        this.arguments = arguments;
        this.ids = ids;
        this.speckle = speckle;
        this.grain = grain;
        this.priority = priority;
        this.fringe = fringe;
        voxels = outline(FringeFill.DEPTH).bounds().cells(grain.level()).scaled(1 << grain.level());
    }

    /** Returns a ball. */
    public static Primitive sphere(Vector3dc centre, double radius, int id) {
        return of(
                sphereOf(centre, radius),
                new Arguments(Kind.SPHERE, null, centre.x(), centre.y(), centre.z(), radius),
                id);
    }

    /** Returns a rod with round ends, whose centres are given. */
    public static Primitive capsule(Vector3dc from, Vector3dc to, double radius, int id) {
        return capsule(from, radius, to, radius, id);
    }

    /** Returns a rod that tapers from one ball to another; a radius of 0 makes a point. */
    public static Primitive capsule(
            Vector3dc from, double fromRadius, Vector3dc to, double toRadius, int id) {
        return of(
                new Capsule(sphereOf(from, fromRadius), sphereOf(to, toRadius)),
                new Arguments(
                        Kind.CAPSULE,
                        null,
                        from.x(),
                        from.y(),
                        from.z(),
                        fromRadius,
                        to.x(),
                        to.y(),
                        to.z(),
                        toRadius),
                id);
    }

    /** Returns an upright cylinder with flat ends, which stands on the centre of its foot. */
    public static Primitive cylinder(Vector3dc foot, double radius, double height, int id) {
        if (!(height > 0)) {
            throw new IllegalArgumentException("A height must be above 0, not " + height);
        }
        return of(
                new Cylinder(sphereOf(foot, radius), height * VOXELS_PER_METRE),
                new Arguments(Kind.CYLINDER, null, foot.x(), foot.y(), foot.z(), radius, height),
                id);
    }

    /** Returns an ellipsoid with radii along X, Y and Z. */
    public static Primitive ellipsoid(Vector3dc centre, Vector3dc radii, int id) {
        return ellipsoid(centre, radii, new Quaterniond(), id);
    }

    /** Returns an ellipsoid that is then turned about its centre. */
    public static Primitive ellipsoid(
            Vector3dc centre, Vector3dc radii, Quaterniondc rotation, int id) {
        Sphere at = sphereOf(centre, 0);
        return of(
                new Ellipsoid(at.x(), at.y(), at.z(), axes("radii", radii, 1, rotation)),
                turned(Kind.ELLIPSOID, centre, radii, rotation),
                id);
    }

    /** Returns a box with whole edge lengths along X, Y and Z. */
    public static Primitive box(Vector3dc centre, Vector3dc size, int id) {
        return box(centre, size, new Quaterniond(), id);
    }

    /** Returns a box that is then turned about its centre. */
    public static Primitive box(Vector3dc centre, Vector3dc size, Quaterniondc rotation, int id) {
        Sphere at = sphereOf(centre, 0);
        return of(
                new OrientedBox(at.x(), at.y(), at.z(), axes("size", size, 0.5, rotation)),
                turned(Kind.BOX, centre, size, rotation),
                id);
    }

    /**
     * Returns voxel art, placed by any matrix. Its air stamps nothing. With quarter turns or
     * mirrors, a scale of 1/64 and an offset of whole voxels, it is copied exactly.
     *
     * @param voxelsToWorldMetres takes the art's voxel coordinates, in which voxel 0 spans 0 to 1
     * @param worldIdOfEachGridId an entry for each id of the art's palette; air leaves that id out
     */
    public static Primitive grid(
            VoxelVolume cells, Matrix4x3dc voxelsToWorldMetres, int[] worldIdOfEachGridId) {
        if (worldIdOfEachGridId.length < cells.palette().size()) {
            throw new IllegalArgumentException(
                    "The grid's palette has %d ids, air included, but only %d world ids are given"
                            .formatted(cells.palette().size(), worldIdOfEachGridId.length));
        }
        Matrix4x3d toVoxels =
                new Matrix4x3d()
                        .scaling(VOXELS_PER_METRE)
                        .mul(voxelsToWorldMetres)
                        .scale(1 << cells.region().level());
        if (!toVoxels.isFinite() || !(Math.abs(toVoxels.determinant()) > 1e-18)) {
            throw new IllegalArgumentException(
                    "A grid's matrix must be finite and must not flatten it, but it is "
                            + Arrays.toString(voxelsToWorldMetres.get(new double[12])));
        }
        int[] ids = Arrays.copyOf(worldIdOfEachGridId, cells.palette().size());
        ids[Palette.AIR] = Palette.AIR;
        return of(
                new PlacedGrid(cells.grid(), toVoxels),
                new Arguments(Kind.GRID, cells, voxelsToWorldMetres.get(new double[12])),
                ids);
    }

    /** Returns how finely it is cut out. */
    public Grain grain() {
        return grain;
    }

    /** Returns what it does to the voxels already there. */
    public Priority priority() {
        return priority;
    }

    /** Returns a copy with another grain. */
    public Primitive withGrain(Grain value) {
        return with(speckle, fringe, Objects.requireNonNull(value, "grain"), priority);
    }

    /** Returns a copy with another priority. */
    public Primitive withPriority(Priority value) {
        return with(speckle, fringe, grain, Objects.requireNonNull(value, "priority"));
    }

    /**
     * Returns a copy that stamps only a share of its grains, picked by their place and a seed. It
     * costs in proportion to the number of grains, so it suits clumps best.
     *
     * @param keep above 0, and at most 1
     */
    public Primitive thinned(double keep, long seed) {
        if (!(keep > 0 && keep <= 1)) {
            throw new IllegalArgumentException(
                    "The share to keep must be above 0 and at most 1, not " + keep);
        }
        return with(speckle.thinned(keep, seed), fringe, grain, priority);
    }

    /**
     * Returns a copy with a ragged fringe up to two grains deep, picked by place and a seed, as for
     * leaves or rubble. A grid cannot have one. Unlike {@link #thinned} it leaves no grain afloat:
     * each is joined to the solid by faces. At a level coarser than its grain the fringe is solid.
     */
    public Primitive fringed(long seed) {
        if (shape instanceof PlacedGrid) {
            throw new IllegalArgumentException("A grid cannot be fringed; only a solid can");
        }
        return with(speckle, OptionalLong.of(Hash.mix(seed)), grain, priority);
    }

    /**
     * Returns a copy that gives each grain one of some ids in place of its own, picked by its place
     * and a seed. An id listed twice is twice as common. It costs as {@link #thinned} does.
     */
    public Primitive mixed(long seed, int... choices) {
        if (shape instanceof PlacedGrid) {
            throw new IllegalArgumentException("A grid has its own ids, so it cannot be mixed");
        }
        if (choices.length == 0) {
            throw new IllegalArgumentException("A mix needs at least one id");
        }
        return with(speckle.mixed(requireIds(choices.clone()), seed), fringe, grain, priority);
    }

    /** Stamps the part that lies in a builder's region, at the region's level. */
    public void rasterise(VolumeBuilder out) {
        requireIn(out.palette(), highestId());
        Stamper.stamp(this, out);
    }

    @Override
    public String toString() {
        Bounds at = shape.bounds();
        return String.format(
                Locale.ROOT,
                "Primitive[%s at (%.2f, %.2f, %.2f) m, %s, %s]",
                shape.getClass().getSimpleName(),
                (at.minX() + at.maxX()) / (2 * VOXELS_PER_METRE),
                (at.minY() + at.maxY()) / (2 * VOXELS_PER_METRE),
                (at.minZ() + at.maxZ()) / (2 * VOXELS_PER_METRE),
                grain,
                priority);
    }

    /** Returns the shape, grown by some grains if it has a fringe. */
    Shape outline(int grains) {
        return fringe.isPresent() && shape instanceof ConvexSolid core
                ? new Grown(core, grains << grain.level())
                : shape;
    }

    /** Returns about how much heap it keeps alive. */
    long bytes() {
        return 500 + (arguments.cells() == null ? 0 : arguments.cells().bytes());
    }

    int[] stampedIds() {
        return speckle.ids().length > 0 ? speckle.ids() : ids;
    }

    int highestId() {
        int highest = 0;
        for (int id : stampedIds()) {
            highest = Math.max(highest, id);
        }
        return priority == Priority.CARVE ? Palette.AIR : highest;
    }

    static void requireIn(Palette palette, int id) {
        if (id >= palette.size()) {
            throw new IllegalArgumentException(
                    "A primitive has voxel id %d, but the palette's ids run from 0 to %d"
                            .formatted(id, palette.size() - 1));
        }
    }

    Primitive with(Speckle pattern, OptionalLong fringeSeed, Grain cut, Priority rule) {
        return new Primitive(shape, arguments, ids, pattern, fringeSeed, cut, rule);
    }

    private static Arguments turned(Kind kind, Vector3dc at, Vector3dc size, Quaterniondc turn) {
        double[] numbers = {
            at.x(), at.y(), at.z(), size.x(), size.y(), size.z(), turn.x(), turn.y(), turn.z(),
            turn.w()
        };
        return new Arguments(kind, null, numbers);
    }

    private static Primitive of(Shape shape, Arguments arguments, int... ids) {
        Bounds at = shape.bounds();
        requireSpan("X", at.minX(), at.maxX());
        requireSpan("Y", at.minY(), at.maxY());
        requireSpan("Z", at.minZ(), at.maxZ());
        return new Primitive(
                shape,
                arguments,
                requireIds(ids),
                Speckle.NONE,
                OptionalLong.empty(),
                Grain.VOXEL,
                Priority.ALWAYS);
    }

    private static int[] requireIds(int[] ids) {
        for (int id : ids) {
            if (id < 0 || id > Palette.MAX_MATERIALS) {
                throw new IllegalArgumentException("A voxel id is from 0 to 65,535, not " + id);
            }
        }
        return ids;
    }

    private static void requireSpan(String axis, double minVoxels, double maxVoxels) {
        double min = minVoxels / VOXELS_PER_METRE;
        double max = maxVoxels / VOXELS_PER_METRE;
        if (!(max - min <= MAX_METRES && Math.max(-min, max) <= Units.TERRAIN_LIMIT_METRES)) {
            throw new IllegalArgumentException(
                    "A primitive spans at most 1,024 m, in a world that ends 33,000 km from zero, but its %s runs from %s to %s m"
                            .formatted(axis, min, max));
        }
    }

    private static Sphere sphereOf(Vector3dc centre, double radius) {
        if (!centre.isFinite()) {
            throw new IllegalArgumentException(
                    "A primitive's position must be finite, not " + text(centre));
        }
        if (!(radius >= 0)) {
            throw new IllegalArgumentException("A radius must be 0 or more, not " + radius);
        }
        return new Sphere(
                centre.x() * VOXELS_PER_METRE,
                centre.y() * VOXELS_PER_METRE,
                centre.z() * VOXELS_PER_METRE,
                radius * VOXELS_PER_METRE);
    }

    private static Matrix3d axes(String name, Vector3dc lengths, double share, Quaterniondc turn) {
        if (!(lengths.isFinite() && lengths.x() > 0 && lengths.y() > 0 && lengths.z() > 0)) {
            throw new IllegalArgumentException(
                    "The %s must be finite and above 0 on each axis, not %s"
                            .formatted(name, text(lengths)));
        }
        double length = Math.sqrt(turn.lengthSquared());
        if (!(length > 0 && Double.isFinite(length))) {
            throw new IllegalArgumentException(
                    "A rotation's quaternion must have a finite length above 0, not " + length);
        }
        double scale = share * VOXELS_PER_METRE;
        return new Matrix3d()
                .rotation(turn.normalize(new Quaterniond()))
                .scale(lengths.x() * scale, lengths.y() * scale, lengths.z() * scale);
    }

    private static String text(Vector3dc vector) {
        return "(%s, %s, %s)".formatted(vector.x(), vector.y(), vector.z());
    }
}
