package org.ragnavoxel.objects.internal;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.ObjectSwaps;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObjects;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.internal.ActorSink;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.work.BackgroundWork;
import org.ragnavoxel.work.ThreadGuard;

/** Takes a world's objects and lights to a back end, frame by frame. Main thread only. */
public final class ObjectDrawing implements VoxelObjects, AutoCloseable {
    private static final String WHAT = "The drawing of objects";

    private final ThreadGuard guard;
    private final World world;
    private final ActorSink sink;
    private final ModelCache cache;
    private final Motion motion;
    private final Animator animator;
    private final InstanceList instances;
    private final LightList lights;
    private final SwapSchedule swaps;
    private final ViewModels viewModels;
    private final Subscription subscription;
    private boolean listed;
    private boolean closed;

    public ObjectDrawing(
            World world, RenderBackend backend, ActorSink sink, JobSystem jobs, ThreadGuard guard) {
        this.guard = guard;
        this.world = world;
        this.sink = sink;
        cache = new ModelCache(backend, sink, jobs);
        motion = new Motion(world);
        animator = new Animator(world, cache);
        instances = new InstanceList(world, backend, sink, cache, motion);
        lights = new LightList(world, motion);
        swaps = new SwapSchedule(world, cache, motion);
        viewModels = new ViewModels(world, motion);
        subscription = ObjectSwaps.of(world).subscribe(swaps);
    }

    @Override
    public boolean prepare(ObjectModel model) {
        requireUsable();
        return cache.await(Objects.requireNonNull(model, "model"));
    }

    @Override
    public Transform drawnTransform(Entity entity) {
        requireUsable();
        return motion.drawn(entity, world.get(entity, Transform.class));
    }

    @Override
    public void teleport(Entity entity) {
        requireUsable();
        if (!world.alive(entity)) {
            throw new IllegalStateException("Cannot teleport " + entity + ", which is dead");
        }
        var open = new ArrayDeque<>(List.of(entity));
        while (!open.isEmpty()) {
            Entity next = open.pop();
            motion.teleport(next);
            for (Entity child : world.children(next)) {
                if (world.has(child, LocalTransform.class)) {
                    open.push(child);
                }
            }
        }
    }

    @Override
    public int objectsDrawn() {
        guard.requireOwnerOrSystem(WHAT);
        return instances.drawn();
    }

    @Override
    public int lightsDrawn() {
        guard.requireOwnerOrSystem(WHAT);
        return lights.drawn();
    }

    @Override
    public int modelsResident() {
        guard.requireOwnerOrSystem(WHAT);
        return cache.size();
    }

    /** Takes in finished meshes before the game's code runs, so that it finds them ready. */
    public void beginFrame() {
        cache.pump();
        swaps.update();
    }

    /** Call it before the last fixed step of a frame; the earlier ones are never shown. */
    public void beforeStep() {
        motion.beforeStep();
    }

    public void afterStep(double seconds) {
        motion.afterStep(seconds);
    }

    /** Plays the animations, once the game's code has run. */
    public void animate(double seconds) {
        animator.advance(seconds);
    }

    /** Puts what the player holds in its place, before children get their transforms. */
    public void placeViewModels(Camera camera) {
        viewModels.place(camera);
    }

    /** Returns the work of making the model of every entity, and every prepared one, ready. */
    public BackgroundWork pendingModels() {
        return new BackgroundWork() {
            private boolean terrainReleased;

            @Override
            public void update() {
                terrainReleased = swaps.update();
            }

            @Override
            public boolean isSettled() {
                instances.useModels();
                return cache.isSettled() && !terrainReleased;
            }

            @Override
            public void awaitProgress() {
                cache.awaitProgress();
            }
        };
    }

    /** Lists the objects and lights as they are a share of a fixed step past the last one. */
    public void draw(Camera camera, double interpolation) {
        cache.pump();
        swaps.update();
        sink.clear();
        motion.setShare(interpolation);
        instances.draw(camera);
        swaps.drawGhosts(instances);
        instances.endFrame();
        lights.draw(sink, camera.position());
        listed = true;
        cache.pump();
    }

    /** Ends a frame, drawn or not. */
    public void endFrame(double seconds) {
        if (!listed) {
            instances.useModels();
            cache.pump();
            swaps.update();
        }
        swaps.endFrame();
        listed = false;
        int before = cache.size();
        cache.endFrame(seconds);
        if (cache.size() < before) {
            motion.forgetDropped();
        }
    }

    @Override
    public void close() {
        closed = true;
        subscription.close();
        swaps.close();
        cache.cancel();
    }

    private void requireUsable() {
        guard.requireOwner(WHAT);
        if (closed) {
            throw new IllegalStateException("The application is closed");
        }
    }
}
