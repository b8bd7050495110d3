package org.ragnavoxel.destruction.internal.fracture;

import java.util.ArrayList;
import java.util.List;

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

    boolean leaves() {
        return fate == Fate.FALLS || fate == Fate.CARRIED;
    }
}
