package org.ragnavoxel.bench.voxel;

import static org.ragnavoxel.bench.voxel.Hills.EDGE;

import org.joml.Vector3dc;

/** The rays' peer: an array of ids, crossed one voxel at a time as Amanatides and Woo do. */
final class DenseHills {
    static final int MISS = -1;

    private final short[] cells;

    /** The array ends at the highest hill, so a ray that rises above it has nothing to read. */
    DenseHills(Hills hills) {
        int height = hills.highest();
        cells = new short[EDGE * EDGE * height];
        for (int y = 0; y < height; y++) {
            for (int z = 0; z < EDGE; z++) {
                for (int x = 0; x < EDGE; x++) {
                    cells[indexOf(x, y, z)] = (short) hills.idAt(x, y, z);
                }
            }
        }
    }

    static int indexOf(int x, int y, int z) {
        return (y * EDGE + z) * EDGE + x;
    }

    int idAt(int index) {
        return cells[index];
    }

    /** Returns the index of the first solid voxel along a ray that stays over the square. */
    int raycast(Vector3dc origin, Vector3dc unit, double metres) {
        int x = (int) (origin.x() * 64);
        int y = (int) (origin.y() * 64);
        int z = (int) (origin.z() * 64);
        double paceX = Math.abs(1 / unit.x());
        double paceY = Math.abs(1 / unit.y());
        double paceZ = Math.abs(1 / unit.z());
        double nextX = Math.abs(x + (unit.x() > 0 ? 1 : 0) - origin.x() * 64) * paceX;
        double nextY = Math.abs(y + (unit.y() > 0 ? 1 : 0) - origin.y() * 64) * paceY;
        double nextZ = Math.abs(z + (unit.z() > 0 ? 1 : 0) - origin.z() * 64) * paceZ;
        int stepX = unit.x() > 0 ? 1 : -1;
        int stepY = unit.y() > 0 ? EDGE * EDGE : -EDGE * EDGE;
        int stepZ = unit.z() > 0 ? EDGE : -EDGE;
        double reach = metres * 64;
        int at = indexOf(x, y, z);
        for (double time = 0; time <= reach; ) {
            if (at < cells.length && cells[at] != 0) {
                return at;
            }
            if (nextX <= nextY && nextX <= nextZ) {
                time = nextX;
                nextX += paceX;
                at += stepX;
            } else if (nextY <= nextZ) {
                time = nextY;
                nextY += paceY;
                at += stepY;
            } else {
                time = nextZ;
                nextZ += paceZ;
                at += stepZ;
            }
        }
        return MISS;
    }
}
