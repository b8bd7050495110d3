package org.ragnavoxel.liquidview.internal;

import java.util.Arrays;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.ragnavoxel.liquid.internal.Flow;
import org.ragnavoxel.render.internal.LiquidMesh;

/** Packs quads as a {@link LiquidMesh} has them. Lengths are in voxels, and times in steps. */
final class QuadWriter {
    /** A corner, to be filled and written again and again. */
    static final class Corner {
        final Vector3d place = new Vector3d();
        final Vector3d normal = new Vector3d();
        double velocityX;
        double velocityZ;
        double foam;
    }

    private int[] words = new int[64 * LiquidMesh.QUAD_WORDS];
    private int size;

    /** Takes four corners that lie within 16 m of the first. */
    void add(int idAndFlags, Corner[] corners) {
        if (size == words.length) {
            words = Arrays.copyOf(words, 2 * size);
        }
        int x = (int) Math.floor(corners[0].place.x);
        int y = (int) Math.floor(corners[0].place.y);
        int z = (int) Math.floor(corners[0].place.z);
        words[size++] = x;
        words[size++] = y;
        words[size++] = z;
        words[size++] = idAndFlags;
        double speed = (double) Flow.STEPS_A_SECOND / LiquidMesh.MOST_SPEED;
        for (Corner corner : corners) {
            words[size++] = steps(corner.place.x - x) | (steps(corner.place.y - y) << 16);
            words[size++] =
                    steps(corner.place.z - z)
                            | (signed(corner.velocityX * speed) << 16)
                            | (signed(corner.velocityZ * speed) << 24);
            words[size++] =
                    signed(corner.normal.x)
                            | (signed(corner.normal.y) << 8)
                            | (signed(corner.normal.z) << 16)
                            | (signed(corner.foam) << 24);
        }
    }

    /** Returns what has been added, and starts anew. */
    int[] take() {
        int[] taken = Arrays.copyOf(words, size);
        size = 0;
        return taken;
    }

    static Corner[] corners(int count) {
        return Stream.generate(Corner::new).limit(count).toArray(Corner[]::new);
    }

    private static int steps(double voxels) {
        return (int) Math.rint(voxels * LiquidMesh.STEPS_A_VOXEL) & 0xFFFF;
    }

    /** Takes a number from -1 to 1. */
    private static int signed(double share) {
        return (int) (share * 127) & 0xFF;
    }
}
