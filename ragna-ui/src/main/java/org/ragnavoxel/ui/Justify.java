package org.ragnavoxel.ui;

import static org.lwjgl.util.yoga.Yoga.YGJustifyCenter;
import static org.lwjgl.util.yoga.Yoga.YGJustifyFlexEnd;
import static org.lwjgl.util.yoga.Yoga.YGJustifyFlexStart;
import static org.lwjgl.util.yoga.Yoga.YGJustifySpaceBetween;
import static org.lwjgl.util.yoga.Yoga.YGJustifySpaceEvenly;

/** Where children lie along their panel's direction, as with CSS's {@code justify-content}. */
public enum Justify {
    /** Together at the start. */
    START(YGJustifyFlexStart),
    /** Together in the middle. */
    CENTRE(YGJustifyCenter),
    /** Together at the end. */
    END(YGJustifyFlexEnd),
    /** From edge to edge, with the spare room between them. */
    SPACE_BETWEEN(YGJustifySpaceBetween),
    /** With equal room between them and at the edges. */
    SPACE_EVENLY(YGJustifySpaceEvenly);

    final int yoga;

    Justify(int yoga) {
        this.yoga = yoga;
    }
}
