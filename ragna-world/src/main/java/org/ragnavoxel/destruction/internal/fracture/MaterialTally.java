package org.ragnavoxel.destruction.internal.fracture;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.voxel.internal.storage.BrickMasks;

/** How much of each material has broken, and where. */
public final class MaterialTally {
    /** The cells of one material. */
    public static final class Share {
        public final int id;
        public long cells;
        private final Vector3d sum = new Vector3d();

        private Share(int id) {
            this.id = id;
        }

        /** Returns their middle, in cells. */
        public Vector3d middle() {
            return sum.div((double) cells, new Vector3d());
        }
    }

    private final Map<Integer, Share> byId = new TreeMap<>();
    private final BrickMasks ids = new BrickMasks();
    private final long[] scratch = new long[EDGE];
    private @Nullable Share last;

    /** Returns them in the order of their ids. */
    public Collection<Share> shares() {
        return byId.values();
    }

    /** Adds some cells of a brick. */
    void add(SearchNode node, int brick, long[] mask) {
        double x = EDGE * (node.brickX(brick) + 0.5);
        double y = EDGE * (node.brickY(brick) + 0.5);
        double z = EDGE * (node.brickZ(brick) + 0.5);
        ids.at(node.block(), brick);
        for (int index = 0; index < ids.idCount(); index++) {
            if (ids.select(index, mask, scratch)) {
                add(ids.id(index), CellMasks.count(scratch), x, y, z);
            }
        }
    }

    void add(int id, long cells, double x, double y, double z) {
        if (cells > 0) {
            Share share =
                    last != null && last.id == id ? last : byId.computeIfAbsent(id, Share::new);
            last = share;
            share.cells += cells;
            share.sum.add(cells * x, cells * y, cells * z);
        }
    }

    void add(MaterialTally other) {
        for (Share share : other.shares()) {
            Vector3d at = share.middle();
            add(share.id, share.cells, at.x, at.y, at.z);
        }
    }
}
