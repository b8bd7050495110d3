package org.ragnavoxel.objects.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniond;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.ViewModel;
import org.ragnavoxel.render.Camera;

/** Carries the entities that have a {@link ViewModel} along with the camera. */
final class ViewModels {
    private final World world;
    private final Motion motion;
    private final Query1<ViewModel> query;
    private final List<Track> held = new ArrayList<>();

    ViewModels(World world, Motion motion) {
        this.world = world;
        this.motion = motion;
        query = world.query(ViewModel.class);
    }

    /** Sets their transforms, and marks them and their children as held. */
    void place(Camera camera) {
        held.forEach(track -> track.held = false);
        held.clear();
        if (query.count() == 0) {
            return;
        }
        var turn = new Quaterniond().rotationYXZ(camera.yaw(), camera.pitch(), camera.roll());
        Transform eye = Transform.at(camera.position()).withRotation(turn);
        var open = new ArrayDeque<Entity>();
        for (Entity entity : query.entities()) {
            world.add(
                    entity, LocalTransform.of(world.get(entity, ViewModel.class).place()).in(eye));
            open.push(entity);
        }
        while (!open.isEmpty()) {
            Entity next = open.pop();
            Track track = motion.trackOf(next);
            track.held = true;
            // The camera moves with each frame, not with the fixed steps.
            track.step = Track.NEVER;
            held.add(track);
            for (Entity child : world.children(next)) {
                if (world.has(child, LocalTransform.class)) {
                    open.push(child);
                }
            }
        }
    }
}
