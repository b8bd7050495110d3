package org.ragnavoxel.voxel.query;

import static org.ragnavoxel.voxel.DenseVolume.PALETTE;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.joml.Vector3d;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.DenseVolume;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/** Eight chunks of random levels, scribbled on where they meet, each beside its dense model. */
final class ModelWorld implements VoxelReader {
    private final Map<ChunkCoord, VoxelVolume> chunks = new HashMap<>();
    private final DenseVolume[] models = new DenseVolume[8];
    private final ChunkBounds bounds;

    /** The voxel at which the chunks meet: zero, or 30,000 km from it. */
    final int[] corner = new int[3];

    ModelWorld(Random random) {
        for (int axis = 0; axis < 3; axis++) {
            corner[axis] = random.nextInt(-1, 2) * 1_920_000_000;
        }
        ChunkCoord middle = ChunkCoord.ofVoxel(corner[0], corner[1], corner[2]);
        for (int i = 0; i < 8; i++) {
            if (random.nextInt(5) > 0) {
                add(i, middle, random.nextInt(3) > 0 ? 0 : random.nextInt(7), random);
            }
        }
        bounds =
                random.nextBoolean()
                        ? ChunkBounds.WORLD
                        : new ChunkBounds(
                                middle.x() - 1,
                                middle.y() - 1,
                                middle.z() - 1,
                                middle.x() + 1,
                                middle.y() + 1,
                                middle.z() + 1);
    }

    private void add(int octant, ChunkCoord middle, int level, Random random) {
        int[] below = {octant & 1, (octant >> 1) & 1, octant >> 2};
        var chunk =
                new ChunkCoord(middle.x() - below[0], middle.y() - below[1], middle.z() - below[2]);
        int cells = Math.min(72, 1024 >> level);
        models[octant] =
                new DenseVolume(
                        Region.cube(
                                level,
                                (corner[0] >> level) - below[0] * cells,
                                (corner[1] >> level) - below[1] * cells,
                                (corner[2] >> level) - below[2] * cells,
                                cells));
        var part = new VolumeBuilder(PALETTE, models[octant].region);
        models[octant].scribble(part, random);
        var whole = new VolumeBuilder(PALETTE, Region.ofChunk(chunk, level));
        chunks.put(chunk, whole.paste(part.build()).build());
    }

    @Override
    public Palette palette() {
        return PALETTE;
    }

    @Override
    public VoxelVolume chunkAt(int x, int y, int z) {
        return chunks.get(new ChunkCoord(x, y, z));
    }

    @Override
    public ChunkBounds chunkBounds() {
        return bounds;
    }

    int modelId(int[] voxel) {
        DenseVolume model = modelAt(voxel);
        if (model == null) {
            return Palette.AIR;
        }
        int level = model.region.level();
        return model.get(voxel[0] >> level, voxel[1] >> level, voxel[2] >> level);
    }

    int modelLevel(int[] voxel) {
        return modelAt(voxel).region.level();
    }

    boolean counts(int[] voxel, VoxelFilter filter) {
        int id = modelId(voxel);
        if (id == Palette.AIR) {
            return false;
        }
        Material.Kind kind = PALETTE.material(id).kind();
        return switch (filter) {
            case SOLID -> kind != Material.Kind.LIQUID;
            case OPAQUE -> kind == Material.Kind.OPAQUE;
            case LIQUID -> kind == Material.Kind.LIQUID;
            case ANY -> true;
        };
    }

    /** Returns a place near the corner, in metres, often on a face, an edge or a voxel's corner. */
    Vector3d randomPlace(Random random, int reachVoxels) {
        var place = new Vector3d();
        int kind = random.nextInt(3);
        for (int axis = 0; axis < 3; axis++) {
            double offset = random.nextDouble(-reachVoxels, reachVoxels);
            if (kind == 0 || (kind == 1 && random.nextBoolean())) {
                int step = random.nextBoolean() ? 1 : 8;
                offset = Math.rint(offset / step) * step;
            }
            place.setComponent(axis, (corner[axis] + offset) / 64);
        }
        return place;
    }

    /** Returns a direction that often runs along an axis, in a plane or through edges. */
    static Vector3d randomDirection(Random random) {
        var direction = new Vector3d();
        boolean whole = random.nextBoolean();
        while (direction.lengthSquared() == 0) {
            for (int axis = 0; axis < 3; axis++) {
                double value = whole ? random.nextInt(-2, 3) : random.nextGaussian();
                direction.setComponent(axis, random.nextInt(6) == 0 ? 0 : value);
            }
        }
        return direction;
    }

    static VoxelFilter randomFilter(Random random) {
        VoxelFilter[] all = VoxelFilter.values();
        return all[random.nextInt(all.length)];
    }

    private DenseVolume modelAt(int[] voxel) {
        int octant = 0;
        for (int axis = 0; axis < 3; axis++) {
            octant |= voxel[axis] < corner[axis] ? 1 << axis : 0;
        }
        return models[octant];
    }
}
