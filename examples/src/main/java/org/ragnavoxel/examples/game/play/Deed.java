package org.ragnavoxel.examples.game.play;

import org.joml.Vector3dc;

/**
 * Something that a tool has done. Sounds, sparks and animals listen, so tools need not know them.
 *
 * @param colour of what was hit or added, as 0xRRGGBB
 */
public record Deed(Kind kind, Vector3dc point, double widthMetres, int colour) {
    public enum Kind {
        DUG,
        BUILT,
        PAINTED,
        CHOPPED,
        STRUCK,
        THROWN,
        BLASTED,
        LIT,
        UNDONE,
        CHOSEN
    }
}
