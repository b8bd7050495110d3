package org.ragnavoxel.net.internal.entities;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.data.SharedValue;
import org.ragnavoxel.objects.Transform;

/** What a server knows of one replicated entity, for all players together. */
final class Tracked {
    /** One component, or the note that it has been removed. */
    static final class Part {
        final Kind kind;
        long revision;

        /** The value last seen, or null once it has been removed. */
        @Nullable Object value;

        /** What makes a running value another, besides its instance. */
        long stamp;

        /** Null until they are needed, and if it cannot be written. */
        byte @Nullable [] bytes;

        List<SharedValue> shared = List.of();
        long encodedTick = -1;

        Part(Kind kind) {
            this.kind = kind;
        }
    }

    final Entity entity;
    final long bits;
    final List<Part> parts = new ArrayList<>(4);
    final List<Viewer.View> views = new ArrayList<>(0);

    Tracked root = this;
    @Nullable Tracked parent;
    long parentRevision;
    @Nullable String owner;

    /** Whether only its owner gets it. */
    boolean secret;

    boolean gone;

    /** Whether clients have worked its present model out by a recipe, which may have failed. */
    boolean modelDerived;

    /** Whether a recipe gives its shape, as of one of the tracker's updates. */
    boolean claimed;

    long claimedUpdate = -1;

    // Of a root: its tree with the parents first, and where the grid has it.
    List<Tracked> members = List.of();
    InterestGrid.@Nullable Cell cell;

    /** In its parent's space if it is local. Null if it has no transform. */
    @Nullable Transform pose;

    boolean local;
    long[] quantised = {};
    long poseRevision;
    long movedTick;
    double lastMoveMetres;
    int teleports;

    /** Whether datagrams carry its pose. */
    boolean moving;

    /** Whether the pose watcher has it among those that have yet to come to rest. */
    boolean stirred;

    /** Whether it is a character or a vehicle, whose poses go before those of other things. */
    boolean steered;

    /** Null unless it has had a transform. */
    @Nullable PoseHistory history;

    Tracked(Entity entity) {
        this.entity = entity;
        bits = entity.bits();
    }

    @Nullable Part find(Kind kind) {
        for (Part part : parts) {
            if (part.kind.number == kind.number) {
                return part;
            }
        }
        return null;
    }

    /** Has each player who has it or waits for it look at it again. */
    void touch() {
        for (Viewer.View view : views) {
            view.enqueue();
        }
    }
}
