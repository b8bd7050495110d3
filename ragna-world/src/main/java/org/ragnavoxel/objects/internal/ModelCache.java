package org.ragnavoxel.objects.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.render.internal.ActorSink;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.voxel.Palette;

/** Has models meshed, uploads them within a budget, and frees the unused. Main thread only. */
final class ModelCache {
    static final double KEEP_SECONDS = 3;

    /** 4 MiB of quads, or 2,048 small sections. */
    static final long QUADS_A_FRAME = 512 * 1024;

    /** What one prepared model may take in a frame, since something waits for all of it. */
    static final long QUADS_OF_AN_AWAITED_MODEL = 4 * QUADS_A_FRAME;

    private static final long LONGEST_WAIT_MS = 100;

    private static final class SharedPalette {
        final int number;
        final ModelMesher mesher;
        int users;

        SharedPalette(int number, ModelMesher mesher) {
            this.number = number;
            this.mesher = mesher;
        }
    }

    final EarlyMeshes early;

    private final RenderBackend backend;
    private final ActorSink actors;
    private final JobSystem jobs;
    private final Map<ObjectModel, ResidentModel> byModel = new HashMap<>();
    private final List<ResidentModel> all = new ArrayList<>();
    private final Map<Palette, SharedPalette> palettes = new HashMap<>();
    private final List<Runnable> unsent = new ArrayList<>();
    private final BlockingQueue<ResidentModel> finished = new LinkedBlockingQueue<>();
    private final Queue<ResidentModel> uploading = new ArrayDeque<>();
    private int meshing;
    private long budget = QUADS_A_FRAME;
    private boolean rendererFull;
    private int stalledFrames;
    private double now;

    ModelCache(RenderBackend backend, ActorSink actors, JobSystem jobs) {
        this.actors = actors;
        this.backend = backend;
        this.jobs = jobs;
        early = new EarlyMeshes(jobs);
    }

    /** Returns in how many frames in a row the renderer has had no room for a waiting mesh. */
    int stalledFrames() {
        return stalledFrames;
    }

    int size() {
        return all.size();
    }

    /** Returns a model's place here, which is made if need be, and counts as a use. */
    ResidentModel use(ObjectModel model) {
        ResidentModel resident = byModel.get(model);
        return keep(resident == null ? add(model) : resident);
    }

    /** Uses a model that something waits for, and returns whether it can be drawn. */
    boolean await(ObjectModel model) {
        ResidentModel resident = use(model);
        resident.awaited = true;
        return resident.ready;
    }

    ResidentModel keep(ResidentModel resident) {
        resident.lastUsed = now;
        return resident;
    }

    /** Sends new models to the workers, and uploads what they have finished. */
    void pump() {
        if (!unsent.isEmpty()) {
            // Waking a thread is a system call, so this thread wakes one and that one the rest.
            List<Runnable> batch = List.copyOf(unsent);
            unsent.clear();
            var _ = jobs.submitUrgent(() -> batch.forEach(this::submit));
        }
        for (ResidentModel done = finished.poll(); done != null; done = finished.poll()) {
            takeIn(done);
        }
        while (!uploading.isEmpty()) {
            ResidentModel next = uploading.element();
            if (!next.dropped) {
                long most =
                        next.awaited && budget > 0
                                ? Math.max(budget, QUADS_OF_AN_AWAITED_MODEL)
                                : budget;
                budget -= next.upload(backend.sections(), most);
                if (!next.ready) {
                    return;
                }
            }
            uploading.remove();
        }
    }

    /** Returns whether every model is ready, or the renderer takes no more. */
    boolean isSettled() {
        return meshing == 0 && (uploading.isEmpty() || rendererFull);
    }

    /** Uploads with no budget, and waits a moment for a mesh, or else for room in the renderer. */
    void awaitProgress() {
        budget = Long.MAX_VALUE;
        pump();
        if (meshing > 0) {
            awaitMesh();
        } else if (!uploading.isEmpty()) {
            backend.submitUploads();
            backend.flush();
            budget = Long.MAX_VALUE;
            pump();
            rendererFull = budget == Long.MAX_VALUE && !uploading.isEmpty();
        }
        budget = QUADS_A_FRAME;
    }

    /** Frees what has long been unused, and renews the budget. */
    void endFrame(double seconds) {
        for (int i = all.size() - 1; i >= 0; i--) {
            if (now - all.get(i).lastUsed >= KEEP_SECONDS) {
                drop(all.set(i, all.getLast()));
                all.removeLast();
            }
        }
        stalledFrames = !uploading.isEmpty() && budget == QUADS_A_FRAME ? stalledFrames + 1 : 0;
        now += seconds;
        rendererFull = false;
        budget = QUADS_A_FRAME;
    }

    /** Calls off the jobs that have not begun. The back end frees the meshes as it closes. */
    void cancel() {
        all.forEach(resident -> resident.dropped = true);
    }

    private ResidentModel add(ObjectModel model) {
        SharedPalette shared = palettes.computeIfAbsent(model.palette(), this::share);
        shared.users++;
        var resident = new ResidentModel(model, shared.number);
        byModel.put(model, resident);
        all.add(resident);
        meshing++;
        var started = early.take(model);
        if (started == null) {
            unsent.add(() -> mesh(shared.mesher, resident));
        } else {
            var _ =
                    started.whenComplete(
                            (meshed, failure) -> {
                                resident.meshed = meshed;
                                resident.failure = failure;
                                finished.add(resident);
                            });
        }
        return resident;
    }

    private SharedPalette share(Palette palette) {
        return new SharedPalette(actors.acquirePalette(palette), new ModelMesher(palette, jobs));
    }

    private void submit(Runnable job) {
        var _ = jobs.submitUrgent(job);
    }

    private void mesh(ModelMesher mesher, ResidentModel resident) {
        try {
            if (!resident.dropped) {
                resident.meshed = mesher.mesh(resident.model);
            }
        } catch (RuntimeException | Error e) {
            resident.failure = e;
        } finally {
            finished.add(resident);
        }
    }

    private void awaitMesh() {
        try {
            ResidentModel done = finished.poll(LONGEST_WAIT_MS, TimeUnit.MILLISECONDS);
            if (done != null) {
                takeIn(done);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void takeIn(ResidentModel done) {
        meshing--;
        if (done.failure instanceof Error error) {
            throw error;
        } else if (done.failure instanceof RuntimeException exception) {
            throw exception;
        } else if (!done.dropped) {
            done.take(Objects.requireNonNull(done.meshed));
            uploading.add(done);
        }
    }

    private void drop(ResidentModel resident) {
        byModel.remove(resident.model);
        resident.release(backend.sections());
        SharedPalette shared = Objects.requireNonNull(palettes.get(resident.model.palette()));
        if (--shared.users == 0) {
            palettes.remove(resident.model.palette());
            actors.releasePalette(shared.number);
        }
    }
}
