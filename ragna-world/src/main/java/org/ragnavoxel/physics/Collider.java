package org.ragnavoxel.physics;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.character.BoxCover;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.physics.internal.shape.Compound;
import org.ragnavoxel.physics.internal.shape.PlacedShape;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.VoxelBlock;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The shape of a {@link RigidBody}, around its entity's position. Sizes are in metres, from 0.01 to
 * 100. Immutable: make it on any thread, and share it between bodies.
 */
public final class Collider {
    static final double MIN_METRES = 0.01;
    static final double MAX_METRES = 100;

    private static final int MAX_PARTS = 1024;
    private static final Transform IN_PLACE = Transform.at(0, 0, 0);

    /** The saved form. A collider that is no compound is one part, which is left in its place. */
    record Data(List<Part> parts) {}

    /** Voxels, or else a box by half its size, or else a capsule. */
    record Part(
            Transform place,
            @Nullable VoxelShape voxels,
            double halfX,
            double halfY,
            double halfZ,
            double radius,
            double height) {
        Collider toCollider() {
            if (voxels != null) {
                return new Collider(voxels);
            }
            return radius == 0 ? box(2 * halfX, 2 * halfY, 2 * halfZ) : capsule(radius, height);
        }
    }

    /** Takes a box, which is rotated about its centre. The arguments last for the call alone. */
    @FunctionalInterface
    public interface BoxSink {
        /** Takes one, in world metres. */
        void box(Vector3dc centre, Vector3dc halfSize, Quaterniondc rotation);
    }

    final CollisionShape shape;

    Collider(CollisionShape shape) {
        this.shape = shape;
    }

    /** Returns a box of a size. */
    public static Collider box(double sizeXMetres, double sizeYMetres, double sizeZMetres) {
        var size =
                new Vector3d(
                        size("sizeXMetres", sizeXMetres),
                        size("sizeYMetres", sizeYMetres),
                        size("sizeZMetres", sizeZMetres));
        return new Collider(new CollisionShape.Cuboid(size.mul(0.5)));
    }

    /** Returns a ball. */
    public static Collider sphere(double radiusMetres) {
        return capsule(radiusMetres, 2 * radiusMetres);
    }

    /** Returns an upright cylinder with round ends, which count towards its height. */
    public static Collider capsule(double radiusMetres, double heightMetres) {
        Checks.within("radiusMetres", radiusMetres, MIN_METRES / 2, MAX_METRES / 2);
        Checks.within("heightMetres", heightMetres, 2 * radiusMetres, MAX_METRES);
        return new Collider(
                new CollisionShape.Capsule(radiusMetres, heightMetres / 2 - radiusMetres));
    }

    /**
     * Fits convex hulls to the first frame of a model, with its pivot at the entity's position and
     * its mass from its materials. Rays hit the voxels themselves. It visits every brick, so give a
     * large model to a worker.
     *
     * @throws IllegalArgumentException if the frame has no solid voxel
     */
    public static Collider of(ObjectModel model) {
        VoxelShape solid =
                VoxelShape.of(
                        model.frame(0), new PhysicsMaterials(model.palette(), 0), model.pivot());
        if (solid == null) {
            throw new IllegalArgumentException(model + " has no solid voxel to collide with");
        }
        size("A model's size", solid.longestEdge());
        return new Collider(requireNearPivot(solid));
    }

    /** Starts a collider of several parts, which move as one body. */
    public static Builder compound() {
        return new Builder();
    }

    /**
     * Gives out boxes that cover it at a place. Those of a model follow its hard voxels, as
     * characters meet them, and a ball or a capsule has the one around it. It visits every brick of
     * a model, so give a large one to a worker.
     */
    public void forEachBox(Transform place, BoxSink sink) {
        cover(at(place), Objects.requireNonNull(sink, "sink"));
    }

    private static void cover(PlacedShape placed, BoxSink sink) {
        var half = new Vector3d();
        switch (placed.shape()) {
            case Compound whole -> whole.parts().forEach(part -> cover(placed.place(part), sink));
            case VoxelShape voxels -> {
                double metres = voxels.cells().region().cellMetres();
                var centre = new Vector3d();
                new BoxCover(voxels)
                        .forEachIn(
                                voxels.cells().grid().bricks().scaled(VoxelBlock.BRICK_CELLS),
                                box -> {
                                    centre.set(box.minX(), box.minY(), box.minZ());
                                    half.set(box.maxX(), box.maxY(), box.maxZ()).sub(centre).div(2);
                                    centre.add(half).mul(metres).sub(voxels.pivot());
                                    sink.box(
                                            placed.toOuter(centre),
                                            half.mul(metres * placed.scale()),
                                            placed.rotation());
                                });
            }
            case CollisionShape plain ->
                    sink.box(
                            placed.position(),
                            plain.half().mul(placed.scale(), half),
                            placed.rotation());
        }
    }

    static VoxelShape requireNearPivot(VoxelShape shape) {
        Checks.within(
                "The distance from a model's pivot", shape.middle().length(), 0, 10 * MAX_METRES);
        return shape;
    }

    /** Returns its shape with a position, rotation and scale that leave it a usable size. */
    PlacedShape placedAt(Transform place) {
        if (!BodyPose.canBe(place)) {
            throw new IllegalArgumentException(
                    "A collider's place lies outside the world: " + place);
        }
        if (place.scale() != 1) {
            size("A scaled collider's size", place.scale() * shape.longestEdge());
        }
        return at(place);
    }

    /** Returns its shape at any place and scale. */
    PlacedShape at(Transform place) {
        return new PlacedShape(
                shape, place.position(), place.rotation().normalize(), place.scale());
    }

    Data toData() {
        return new Data(partsOf(shape, IN_PLACE));
    }

    static Collider fromData(Data data) {
        if (data.parts.size() == 1 && data.parts.getFirst().place.equals(IN_PLACE)) {
            return data.parts.getFirst().toCollider();
        }
        Builder builder = compound();
        data.parts.forEach(part -> builder.add(part.toCollider(), part.place));
        return builder.build();
    }

    private static List<Part> partsOf(CollisionShape shape, Transform place) {
        return switch (shape) {
            case VoxelShape voxels -> List.of(new Part(place, voxels, 0, 0, 0, 0, 0));
            case CollisionShape.Cuboid(Vector3dc half) ->
                    List.of(new Part(place, null, half.x(), half.y(), half.z(), 0, 0));
            case CollisionShape.Capsule(double radius, double reach) -> {
                double height = Math.min(2 * (radius + reach), MAX_METRES);
                yield List.of(new Part(place, null, 0, 0, 0, radius, height));
            }
            case Compound whole ->
                    whole.parts().stream()
                            .flatMap(part -> partsOf(part.shape(), placeOf(part)).stream())
                            .toList();
        };
    }

    private static Transform placeOf(PlacedShape part) {
        return Transform.at(part.position())
                .withRotation(part.rotation())
                .withScale((float) part.scale());
    }

    private static double size(String name, double metres) {
        return Checks.within(name, metres, MIN_METRES, MAX_METRES);
    }

    /** The parts of a compound. One builder can make many, on one thread at a time. */
    public static final class Builder {
        private final List<PlacedShape> shapes = new ArrayList<>();

        private Builder() {}

        /**
         * Adds a part, up to 1,024 of them. A compound adds its own parts.
         *
         * @param place its position, rotation and scale relative to the entity
         */
        public Builder add(Collider part, Transform place) {
            Objects.requireNonNull(part, "part");
            Checks.within("A part's distance", place.position().length(), 0, 10 * MAX_METRES);
            PlacedShape placed = part.placedAt(place);
            if (part.shape instanceof Compound inner) {
                for (PlacedShape each : inner.parts()) {
                    add(new Collider(each.shape()), placeOf(placed.place(each)));
                }
            } else {
                Checks.within("A compound's parts", shapes.size() + 1, 1, MAX_PARTS);
                shapes.add(placed);
            }
            return this;
        }

        /**
         * Returns the collider, whose default mass is the sum of its parts'.
         *
         * @throws IllegalArgumentException if it has no part, or spans over 100 m
         */
        public Collider build() {
            Checks.within("A compound's parts", shapes.size(), 1, MAX_PARTS);
            Compound whole = Compound.of(shapes);
            size("A compound's size", whole.longestEdge());
            return new Collider(whole);
        }
    }
}
