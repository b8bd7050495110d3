package org.ragnavoxel.objects.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.joml.RoundingMode;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.occupancy.internal.SectionVolume;
import org.ragnavoxel.render.internal.terrain.SectionSink;
import org.ragnavoxel.voxel.Units;

/** A model from its first use until its meshes are freed. Main thread only, but for its result. */
final class ResidentModel {
    /** What the upload of a section costs besides its quads, counted in quads. */
    static final int SECTION_COST = 256;

    final ObjectModel model;
    final int palette;
    double lastUsed;
    boolean awaited;
    boolean ready;
    volatile boolean dropped;

    // The worker's result, which the queue of finished models publishes.
    ModelMesher.@Nullable Meshed meshed;
    @Nullable Throwable failure;

    MeshNode[][] frames = {};
    float cornerX;
    float cornerY;
    float cornerZ;
    float metres;
    boolean emits;
    final Vector3i patternOrigin = new Vector3i();

    private final Queue<ModelMesher.Upload> waiting = new ArrayDeque<>(0);
    private final List<MeshNode> uploaded = new ArrayList<>();
    private final @Nullable VoxelObject[] objects;

    ResidentModel(ObjectModel model, int palette) {
        this.model = model;
        this.palette = palette;
        objects = new VoxelObject[model.frameCount()];
    }

    /** Returns one shared component for each frame, so that animating allocates nothing. */
    VoxelObject showing(int frame) {
        VoxelObject object = objects[frame];
        if (object == null) {
            object = new VoxelObject(model, frame);
            objects[frame] = object;
        }
        return object;
    }

    void take(ModelMesher.Meshed result) {
        meshed = null;
        frames = result.frames().toArray(MeshNode[][]::new);
        cornerX = (float) result.corner().x();
        cornerY = (float) result.corner().y();
        cornerZ = (float) result.corner().z();
        Vector3d origin =
                new Vector3d(result.corner()).add(model.pivot()).add(model.patternOrigin());
        patternOrigin.set(origin.mul(Units.VOXELS_PER_METRE), RoundingMode.HALF_UP);
        metres = result.metres();
        waiting.addAll(result.uploads());
    }

    /** Uploads until it is ready, the budget is spent or the sink is full. Returns the cost. */
    long upload(SectionSink sink, long budgetQuads) {
        long cost = 0;
        while (!waiting.isEmpty() && cost < budgetQuads) {
            ModelMesher.Upload next = waiting.element();
            int handle = sink.upload(next.node().key, next.mesh());
            if (handle == SectionSink.NO_ROOM) {
                break;
            }
            waiting.remove();
            next.node().handle = handle;
            uploaded.add(next.node());
            emits |= SectionVolume.emitterRange(next.mesh().occupancy()) > 0;
            cost += SECTION_COST + next.mesh().quadCount();
        }
        ready = waiting.isEmpty();
        return cost;
    }

    void release(SectionSink sink) {
        dropped = true;
        ready = false;
        uploaded.forEach(node -> sink.release(node.handle));
        uploaded.clear();
        waiting.clear();
    }
}
