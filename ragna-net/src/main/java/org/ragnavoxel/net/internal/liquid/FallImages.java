package org.ragnavoxel.net.internal.liquid;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.liquid.internal.Fall;
import org.ragnavoxel.liquid.internal.Side;
import org.ragnavoxel.liquid.internal.TileKey;
import org.ragnavoxel.liquid.internal.TileState;
import org.ragnavoxel.voxel.internal.storage.Box;

/** The falls of a tile in whole numbers, with places from its lowest corner. */
final class FallImages {
    static final int FIELDS = 9;

    private static final double STEPS_A_VOXEL = 2;
    private static final double SPEED_STEPS = 8;

    /** A flux is sent as so many times its square root. */
    private static final double FLUX_STEPS = 2;

    private static final int TILE = 1 << TileKey.LEVEL;

    final int[] values;

    FallImages(int count) {
        values = new int[FIELDS * count];
    }

    static FallImages of(TileState tile) {
        var images = new FallImages(Math.min(tile.falls.size(), TileImage.MOST_FALLS));
        Box box = tile.box();
        IntBuffer out = IntBuffer.wrap(images.values);
        for (Fall fall : tile.falls.subList(0, images.count())) {
            Side towards = fall.towards();
            out.put(towards == null ? 0 : 1 + towards.index);
            out.put(steps(fall.x() - box.minX())).put(steps(fall.z() - box.minZ()));
            out.put(steps(fall.top() - box.minY())).put(steps(fall.bottom() - box.minY()));
            out.put(steps(fall.width())).put(steps(fall.thickness()));
            out.put((int) Math.round(SPEED_STEPS * fall.speed()));
            out.put((int) Math.round(FLUX_STEPS * Math.sqrt(fall.flux())));
        }
        return images;
    }

    int count() {
        return values.length / FIELDS;
    }

    /** Returns them, with every value made possible. A jet may fall into a deeper neighbour. */
    List<Fall> toFalls(Box box) {
        List<Fall> falls = new ArrayList<>();
        int height = box.maxY() - box.minY();
        for (IntBuffer in = IntBuffer.wrap(values); in.hasRemaining(); ) {
            int towards = Math.clamp(in.get(), 0, Side.ALL.size());
            double x = box.minX() + voxels(in.get(), -TILE, 2 * TILE);
            double z = box.minZ() + voxels(in.get(), -TILE, 2 * TILE);
            double top = voxels(in.get(), -height, 2 * height + TILE);
            double bottom = voxels(in.get(), top - height - 8 * TILE, top);
            falls.add(
                    new Fall(
                            x,
                            z,
                            box.minY() + top,
                            voxels(in.get(), 0, TileKey.COLUMN_VOXELS),
                            voxels(in.get(), 0, Math.max(top - bottom, TileKey.COLUMN_VOXELS)),
                            box.minY() + bottom,
                            towards == 0 ? null : Side.ALL.get(towards - 1),
                            Math.clamp(in.get() / SPEED_STEPS, 0, 32),
                            Math.pow(Math.clamp(in.get() / FLUX_STEPS, 0, 256), 2)));
        }
        return falls;
    }

    private static int steps(double voxels) {
        return (int) Math.round(STEPS_A_VOXEL * voxels);
    }

    private static double voxels(int steps, double least, double most) {
        return Math.clamp(steps / STEPS_A_VOXEL, least, most);
    }
}
