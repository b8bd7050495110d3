package org.ragnavoxel.liquidview.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector4f;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObjects;
import org.ragnavoxel.physics.internal.liquid.Floater;
import org.ragnavoxel.physics.internal.liquid.HollowColumns;
import org.ragnavoxel.physics.internal.liquid.Hulls;
import org.ragnavoxel.render.internal.HullMask;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;

/** Tells a renderer which hulls keep liquid out of the picture. */
public final class HullView {
    /** A hollow that is fuller than this share keeps no liquid out. */
    private static final double SWAMPED = 0.99;

    /** A hull is left out if its radius is less than this share of its distance. */
    private static final double LEAST_SIZE = 0.01;

    private final World world;
    private final RenderBackend backend;
    private boolean shown;

    public HullView(World world, RenderBackend backend) {
        this.world = world;
        this.backend = backend;
    }

    /** Follows the terrain's report of what the camera is in. */
    public void show(Vector3dc camera) {
        Set<Floater> all = world.tryResource(Hulls.class).map(hulls -> hulls.all).orElse(Set.of());
        if (all.isEmpty() && !shown) {
            return;
        }
        List<Floater> largest = new ArrayList<>();
        for (Floater hull : all) {
            if (!hull.body.closed && sizeOf(hull, camera) > LEAST_SIZE) {
                largest.add(hull);
            }
        }
        largest.sort(Comparator.comparingDouble(hull -> -sizeOf(hull, camera)));
        List<HullMask> masks = new ArrayList<>();
        VoxelObjects objects = world.tryResource(VoxelObjects.class).orElse(null);
        for (Floater hull : largest.subList(0, Math.min(largest.size(), HullMask.MOST_HULLS))) {
            Entity entity = hull.body.entity;
            HollowColumns columns = hull.columns();
            if (objects != null
                    && columns != null
                    && entity != null
                    && world.alive(entity)
                    && world.has(entity, Transform.class)) {
                masks.add(maskOf(hull, columns, objects.drawnTransform(entity), camera));
            }
            if (hull.keepsDry(camera)) {
                backend.terrainTarget().sections().setImmersion(Palette.AIR, 0);
            }
        }
        shown = !masks.isEmpty();
        backend.showHulls(masks);
    }

    private static double sizeOf(Floater hull, Vector3dc camera) {
        return hull.body.radius() / (hull.body.pose.position.distance(camera) + 1);
    }

    private static HullMask maskOf(
            Floater hull, HollowColumns columns, Transform at, Vector3dc camera) {
        Matrix4x3d toCamera =
                new Matrix4x3d()
                        .scale(Units.VOXELS_PER_METRE)
                        .translate(at.position().sub(camera))
                        .rotate(at.rotation())
                        .scale(at.scale());
        Vector3d middle = toCamera.transformPosition(hull.body.shape.middle(), new Vector3d());
        double radius = hull.body.shape.half().length() * at.scale() * Units.VOXELS_PER_METRE;
        toCamera.translate(columns.corner()).scale(columns.cellMetres()).invert();
        var levels = new float[hull.flooded.length];
        for (int i = 0; i < levels.length; i++) {
            levels[i] =
                    hull.flooded[i] > SWAMPED
                            ? HullMask.FULL
                            : (float)
                                    Math.max(
                                            (hull.levelIn(i) - camera.y()) * Units.VOXELS_PER_METRE,
                                            -HullMask.FULL);
        }
        return new HullMask(
                new Matrix4x3f().set(toCamera.get(new float[12])),
                new Vector4f((float) middle.x, (float) middle.y, (float) middle.z, (float) radius),
                columns.sizeX(),
                columns.words(),
                levels,
                hull.isFlooded() ? hull.liquid : Palette.AIR);
    }
}
