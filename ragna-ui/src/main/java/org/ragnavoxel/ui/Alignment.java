package org.ragnavoxel.ui;

import static org.lwjgl.util.yoga.Yoga.YGAlignCenter;
import static org.lwjgl.util.yoga.Yoga.YGAlignFlexEnd;
import static org.lwjgl.util.yoga.Yoga.YGAlignFlexStart;
import static org.lwjgl.util.yoga.Yoga.YGAlignStretch;

/** Where children lie across their panel's direction, as with CSS's {@code align-items}. */
public enum Alignment {
    /** At the left of a column, or the top of a row. */
    START(YGAlignFlexStart),
    /** In the middle. */
    CENTRE(YGAlignCenter),
    /** At the right of a column, or the bottom of a row. */
    END(YGAlignFlexEnd),
    /** From edge to edge. */
    STRETCH(YGAlignStretch);

    final int yoga;

    Alignment(int yoga) {
        this.yoga = yoga;
    }
}
