package org.ragnavoxel.physics.internal.character;

import org.joml.Vector3d;

/** What a character is told to do. */
public final class Intent {
    public final Vector3d move = new Vector3d();
    public boolean crouch;
    public boolean fly;

    /** How high it is to jump in the next step, or 0. */
    public double jumpMetres;

    public void set(Intent other) {
        move.set(other.move);
        crouch = other.crouch;
        fly = other.fly;
        jumpMetres = other.jumpMetres;
    }

    boolean isSameAs(Intent other) {
        return move.equals(other.move)
                && crouch == other.crouch
                && fly == other.fly
                && jumpMetres == other.jumpMetres;
    }
}
