package org.ragnavoxel.streaming;

import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.internal.checks.Checks;
import org.ragnavoxel.work.internal.Viewpoint;
import org.ragnavoxel.world.internal.EditGuard;

/**
 * A point that a streamer keeps its rings of chunks around, such as a player on a server. Nothing
 * is drawn for it. For the streamer's thread alone. The game closes it, or it ends with the
 * streamer.
 */
public final class Focus implements AutoCloseable {
    final Viewpoint viewpoint;
    private final Vector3d position = new Vector3d();
    private final EditGuard guard;
    private final Consumer<Focus> remove;

    Focus(Vector3dc position, Viewpoint viewpoint, EditGuard guard, Consumer<Focus> remove) {
        this.guard = guard;
        this.viewpoint = viewpoint;
        this.remove = remove;
        this.position.set(position);
    }

    /** Returns a live view of the position in world metres. */
    public Vector3dc position() {
        return position;
    }

    /** Moves the focus, and throws for a position that is NaN or outside the world. */
    public void setPosition(Vector3dc metres) {
        guard.requireOwner();
        position.set(Checks.inWorld("A focus", metres));
    }

    /** Lets the chunks around it go. Closing twice is harmless. */
    @Override
    public void close() {
        guard.requireOwner();
        remove.accept(this);
    }
}
