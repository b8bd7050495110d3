package org.ragnavoxel.examples.multiplayer;

import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Something that a player's tool has done. The tool has made its edit already. As a message, the
 * deed has the server do the rest, and lets the other players hear and see it.
 *
 * @param way a throw's velocity, the normal under a torch, or the direction in which a tree falls
 * @param colour of what was hit or added, as 0xRRGGBB
 */
public record Deed(Kind kind, Vector3dc point, Vector3dc way, double widthMetres, int colour) {
    public enum Kind {
        DUG,
        BUILT,
        PAINTED,
        CHOPPED,
        STRUCK,
        THROWN,
        BLASTED,
        LIT,
        PUT_OUT,
        UNDONE,
        CHOSEN
    }

    /** A client whose message is refused here is dropped. */
    public Deed {
        Objects.requireNonNull(kind, "kind");
        if (!(point.isFinite() && way.length() <= 30 && widthMetres >= 0 && widthMetres <= 8)) {
            throw new IllegalArgumentException("No tool does such a deed");
        }
        point = new Vector3d(point);
        colour &= 0xFFFFFF;
    }

    public static Deed at(Kind kind, Vector3dc point, double widthMetres, int colour) {
        return new Deed(kind, point, new Vector3d(), widthMetres, colour);
    }

    public static Deed along(Kind kind, Vector3dc point, Vector3dc way) {
        return new Deed(kind, point, way, 0, 0);
    }
}
