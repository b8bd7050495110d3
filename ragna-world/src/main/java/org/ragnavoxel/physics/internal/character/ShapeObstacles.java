package org.ragnavoxel.physics.internal.character;

import java.util.IdentityHashMap;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.RoundingMode;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.physics.internal.shape.Compound;
import org.ragnavoxel.physics.internal.shape.PlacedShape;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Makes obstacles of the shapes of bodies and characters. */
final class ShapeObstacles {
    // A shape's own equality would compare all its voxels.
    private IdentityHashMap<VoxelShape, BoxCover> used = new IdentityHashMap<>();
    private IdentityHashMap<VoxelShape, BoxCover> usedBefore = new IdentityHashMap<>();

    /** Forgets the models that have not been used since the last call. */
    void trim() {
        usedBefore = used;
        used = new IdentityHashMap<>();
    }

    /** Adds at least the parts of a neighbour that touch a box. */
    void add(Neighbour neighbour, Vector3dc min, Vector3dc max, List<Obstacle> out) {
        if (neighbour.touches(min, max)) {
            add(neighbour, neighbour.shape, min, max, out);
        }
    }

    private void add(
            Neighbour owner, PlacedShape placed, Vector3dc min, Vector3dc max, List<Obstacle> out) {
        switch (placed.shape()) {
            case CollisionShape.Cuboid(Vector3dc half) ->
                    out.add(
                            new BoxObstacle(
                                    owner,
                                    placed.position(),
                                    new Matrix3d().rotation(placed.rotation()),
                                    half.mul(placed.scale(), new Vector3d())));
            case CollisionShape.Capsule(double radius, double reach) ->
                    out.add(
                            new CapsuleObstacle(
                                    owner,
                                    placed.toOuter(new Vector3d(0, -reach, 0)),
                                    placed.toOuter(new Vector3d(0, reach, 0)),
                                    radius * placed.scale()));
            case Compound compound ->
                    compound.parts().forEach(part -> add(owner, placed.place(part), min, max, out));
            case VoxelShape model -> addVoxels(owner, placed, model, min, max, out);
        }
    }

    private void addVoxels(
            Neighbour owner,
            PlacedShape placed,
            VoxelShape model,
            Vector3dc min,
            Vector3dc max,
            List<Obstacle> out) {
        double cell = model.cells().region().cellMetres();
        var axes = new Matrix3d().rotation(placed.rotation());
        Vector3d middle = placed.toLocal(min.lerp(max, 0.5, new Vector3d())).add(model.pivot());
        Vector3d size = max.sub(min, new Vector3d()).div(2 * placed.scale());
        var reach = new Vector3d();
        for (int axis = 0; axis < 3; axis++) {
            reach.setComponent(axis, axes.getColumn(axis, new Vector3d()).absolute().dot(size));
        }
        Box cells =
                Box.between(
                        new Vector3i(
                                middle.sub(reach, new Vector3d()).div(cell), RoundingMode.FLOOR),
                        new Vector3i(middle.add(reach).div(cell), RoundingMode.CEILING));
        BoxCover cover =
                used.computeIfAbsent(model, _ -> usedBefore.computeIfAbsent(model, BoxCover::new));
        cover.forEachIn(
                cells,
                box -> {
                    Vector3d corner = new Vector3d(box.minX(), box.minY(), box.minZ()).mul(cell);
                    Vector3d half =
                            new Vector3d(box.maxX(), box.maxY(), box.maxZ())
                                    .mul(cell)
                                    .sub(corner)
                                    .div(2);
                    Vector3d centre = placed.toOuter(corner.add(half).sub(model.pivot()));
                    out.add(new BoxObstacle(owner, centre, axes, half.mul(placed.scale())));
                });
    }
}
