package org.ragnavoxel.examples.game.play;

import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.query.Face;
import org.ragnavoxel.voxel.query.VoxelFilter;
import org.ragnavoxel.voxel.query.VoxelHit;
import org.ragnavoxel.voxel.query.VoxelReader;

/**
 * Where a ray meets something firm. It passes through grass and flowers.
 *
 * @param loose whether that is a piece of debris, and not the terrain
 */
public record Aim(
        Vector3dc point, Vector3dc normal, double distance, Material material, boolean loose) {
    /** In kilograms a cubic metre. Leaves are heavier than this. */
    private static final float GRASS_DENSITY = 50;

    private static final int MOST_GRASS_VOXELS = 200;

    /** Casts a ray, whose direction has a length of 1, at the terrain and at debris. */
    static Optional<Aim> at(World world, Vector3dc from, Vector3dc direction, double metres) {
        var terrain = world.resource(ChunkStreamer.class);
        Optional<Aim> ground = atTerrain(terrain, from, direction, metres, VoxelFilter.SOLID);
        return world.tryResource(Physics.class)
                .flatMap(
                        physics ->
                                physics.raycast(
                                        from, direction, ground.map(Aim::distance).orElse(metres)))
                .filter(
                        hit ->
                                hit.entity()
                                        .filter(body -> world.has(body, Debris.class))
                                        .isPresent())
                .map(
                        hit ->
                                new Aim(
                                        hit.point(),
                                        hit.normal(),
                                        hit.distance(),
                                        terrain.palette().material(hit.id()),
                                        true))
                .or(() -> ground);
    }

    static Optional<Aim> atTerrain(
            VoxelReader terrain,
            Vector3dc from,
            Vector3dc direction,
            double metres,
            VoxelFilter filter) {
        var point = new Vector3d(from);
        double distance = 0;
        for (int i = 0; i < MOST_GRASS_VOXELS && distance < metres; i++) {
            VoxelHit hit =
                    terrain.raycast(point, direction, metres - distance, filter).orElse(null);
            if (hit == null) {
                break;
            }
            distance += hit.distance();
            Material material = terrain.palette().material(hit.id());
            if (isFirm(material)) {
                Vector3dc normal = hit.face() == Face.NONE ? new Vector3d(0, 1, 0) : hit.normal();
                return Optional.of(new Aim(hit.point(), normal, distance, material, false));
            }
            distance += Units.cellMetres(hit.level());
            from.fma(distance, direction, point);
        }
        return Optional.empty();
    }

    static boolean isFirm(Material material) {
        return material.density() > GRASS_DENSITY;
    }

    /** Returns a point some way out of the surface, or with a negative distance into it. */
    Vector3d out(double metres) {
        return point.fma(metres, normal, new Vector3d());
    }
}
