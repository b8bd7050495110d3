package org.ragnavoxel.destruction.internal.fracture;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/** Parts that hang together, and the foliage that goes with them. */
final class Island {
    enum Fate {
        /** It is attached, or too large to tell. */
        STAYS,
        /** The damage has cut it off, and it becomes a piece. */
        FALLS,
        /** It is attached to nothing hard, nor was it before: it goes where its foliage goes. */
        STRAY,
        /** It was a stray, and its parts are now listed with an island that falls. */
        CARRIED
    }

    final List<BrickPart> parts = new ArrayList<>();
    final List<FoliageClump> clumps = new ArrayList<>();
    Fate fate;

    Island(Fate fate) {
        this.fate = fate;
    }

    int lowestBrick() {
        return parts.stream().mapToInt(part -> part.node.brickY(part.brick)).min().orElseThrow();
    }

    /** Counts its cells, but may stop once it has got to a number. */
    long countUpTo(double enough) {
        long cells = 0;
        for (int i = 0; i < parts.size() && cells < enough; i++) {
            cells += CellMasks.count(parts.get(i).mask);
        }
        long[] soft = new long[Bricks.EDGE];
        for (int i = 0; i < clumps.size() && cells < enough; i++) {
            FoliageClump clump = clumps.get(i);
            for (int index = 0; index < FoliageClump.BRICKS; index++) {
                cells +=
                        clump.node.selectSoft(clump.brick(index), soft) ? CellMasks.count(soft) : 0;
            }
        }
        return cells;
    }

    boolean leaves() {
        return fate == Fate.FALLS || fate == Fate.CARRIED;
    }
}
