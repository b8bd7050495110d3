package org.ragnavoxel.streaming;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.checks.Checks;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.work.internal.Viewpoint;
import org.ragnavoxel.work.internal.Viewpoints;
import org.ragnavoxel.world.internal.EditGuard;
import org.ragnavoxel.world.internal.MemoryAccount;

/** The points that a streamer keeps its rings around: the camera, and those that a game adds. */
final class Foci implements MemoryAccount.User {
    /**
     * What a focus takes before any of its terrain: its tiles of columns, and the nearest columns.
     */
    private static final long BYTES_A_FOCUS = 256 << 10;

    /** After this far, the rings may try again the size that memory denied them. */
    private static final double NEW_PLACE_METRES = 64;

    final Viewpoints viewpoints;

    private final StreamingConfig config;
    private final EditGuard guard;
    private final MemoryAccount memory;
    private final List<Focus> added = new ArrayList<>();

    /** How many have been added since the last update, whose rings nothing counts yet. */
    private int unfollowed;

    private boolean followed;
    private boolean movedOn;
    private Box chunks = Box.cube(0, 0, 0, 0);

    Foci(StreamingConfig config, EditGuard guard, MemoryAccount memory) {
        this.config = config;
        this.guard = guard;
        this.memory = memory;
        viewpoints = new Viewpoints(config.outOfViewDelay());
    }

    @Override
    public long bytes() {
        return BYTES_A_FOCUS * unfollowed;
    }

    Focus add(Vector3dc position) {
        Checks.inWorld("A focus", position);
        if (memory.room() < BYTES_A_FOCUS) {
            throw new IllegalStateException(
                    "The %d MiB that a streamer may have of this heap have no room for a focus besides the %d that it has. Raise -Xmx, or close a focus."
                            .formatted(memory.limit() >> 20, viewpoints.size()));
        }
        var focus = new Focus(position, newViewpoint(position), guard, this::remove);
        added.add(focus);
        viewpoints.add(focus.viewpoint);
        include(position);
        unfollowed++;
        followed = false;
        return focus;
    }

    Viewpoint newViewpoint(Vector3dc position) {
        var viewpoint = new Viewpoint(config.lookAheadSeconds(), config.lookAheadMetres());
        viewpoint.moveTo(position, 0);
        return viewpoint;
    }

    /**
     * Catches up with the foci, some seconds after the last call, and returns whether any moved.
     */
    boolean follow(double seconds) {
        boolean moved = false;
        for (int i = 0; i < added.size(); i++) {
            moved |= added.get(i).viewpoint.moveTo(added.get(i).position(), seconds);
        }
        chunks = Box.cube(0, 0, 0, 0);
        for (int i = 0; i < viewpoints.size(); i++) {
            include(viewpoints.get(i).position());
            movedOn |= viewpoints.get(i).passedMilestone(NEW_PLACE_METRES);
        }
        unfollowed = 0;
        followed = true;
        return moved;
    }

    /** Returns whether an update has seen every focus. */
    boolean areFollowed() {
        return followed;
    }

    /** Returns whether a focus has gone, or gone far, since the last call. */
    boolean takeMovedOn() {
        boolean any = movedOn;
        movedOn = false;
        return any;
    }

    /** Returns the box around the chunks that the foci were in at the last update. */
    Box chunks() {
        return chunks;
    }

    List<Vector3dc> positions() {
        return viewpoints.positions();
    }

    private void remove(Focus focus) {
        if (added.remove(focus)) {
            viewpoints.remove(focus.viewpoint);
            unfollowed = Math.min(unfollowed, added.size());
            followed = false;
            movedOn = true;
        }
    }

    private void include(Vector3dc at) {
        chunks = chunks.union(Box.cube(chunkAt(at.x()), chunkAt(at.y()), chunkAt(at.z()), 1));
    }

    private static int chunkAt(double metres) {
        return (int) Math.floor(metres / Units.CHUNK_METRES);
    }
}
