package org.ragnavoxel.net.internal.entities;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.objects.Transform;

/** What one player has of a server's entities, and what is still to be sent. */
final class Viewer {
    /** One entity for one player, from when it is first wanted until it has been taken back. */
    static final class View {
        final Viewer viewer;
        final Tracked tracked;

        /** That of its entity, by which poses are ordered. */
        final int index;

        boolean known;
        boolean owns;

        /** Whether the client has its shape from a recipe. */
        boolean claimed;

        /** Whether the client has made it itself, with its transform and no more. */
        boolean adopted;

        /** The client has all changes up to this one. */
        long revision;

        boolean queued;
        long queuedTick;

        // Kept by PoseSender.
        boolean listed;
        double priority;
        long @Nullable [] baseline;
        long baselineTick;
        long sentTick;

        /** The mean time between its poses, as the client works it out too. */
        double gapSeconds;

        View(Viewer viewer, Tracked tracked) {
            this.viewer = viewer;
            this.tracked = tracked;
            index = tracked.entity.index();
        }

        void enqueue() {
            if (!queued) {
                queued = true;
                queuedTick = viewer.tick;
                viewer.pending.add(this);
            }
        }

        /** Has its pose sent for as long as it moves. */
        void list() {
            if (!listed && known && tracked.moving) {
                listed = true;
                sentTick = 0;
                gapSeconds = 0;
                viewer.moving.add(this);
            }
        }
    }

    final Peer peer;
    final Map<Entity, View> views = new HashMap<>();
    final List<View> pending = new ArrayList<>();
    final List<View> moving = new ArrayList<>();
    final SharedSender shared = new SharedSender();
    final PoseSender poses = new PoseSender(this);
    long tick;
    int sentInterval;

    /** Whether the last tick has ended in the middle of a tree's shared values. */
    boolean awaitsShared;

    /** How many trees it has been sent, and whether that is all that lay near it as it joined. */
    int treesSent;

    int treesAwaited = 1;
    boolean loaded;

    // Kept by InterestGrid.
    final Set<InterestGrid.Cell> cells = new LinkedHashSet<>();
    final Vector3d watchedFrom = new Vector3d();
    double watchedMetres;

    Viewer(Peer peer) {
        this.peer = peer;
    }

    boolean owns(Tracked tracked) {
        return peer.identity().equals(tracked.owner);
    }

    boolean wants(Tracked tracked) {
        Tracked parent = tracked.parent;
        return !tracked.gone
                && (!tracked.secret || owns(tracked))
                && (parent == null ? cells.contains(tracked.cell) : wants(parent));
    }

    /** Looks again at which members of a tree it should have. */
    void review(Tracked root) {
        for (Tracked member : root.members) {
            View view = views.get(member.entity);
            if (view == null ? wants(member) : !wants(member) || view.owns != owns(member)) {
                viewOf(member).enqueue();
            }
        }
    }

    View viewOf(Tracked tracked) {
        return views.computeIfAbsent(
                tracked.entity,
                _ -> {
                    var view = new View(this, tracked);
                    tracked.views.add(view);
                    return view;
                });
    }

    void forget(View view) {
        view.known = false;
        views.remove(view.tracked.entity);
        view.tracked.views.remove(view);
    }

    double distanceTo(Tracked tracked) {
        Transform at = tracked.local ? tracked.root.pose : tracked.pose;
        return at == null ? 0 : peer.position().distance(at.x(), at.y(), at.z());
    }
}
