package org.ragnavoxel.objects.internal;

import java.util.function.Consumer;
import org.ragnavoxel.ecs.BooleanColumn;
import org.ragnavoxel.ecs.ChunkView;
import org.ragnavoxel.ecs.Field;
import org.ragnavoxel.ecs.FloatColumn;
import org.ragnavoxel.ecs.IntColumn;
import org.ragnavoxel.ecs.ObjectColumn;
import org.ragnavoxel.ecs.Query;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Animation;
import org.ragnavoxel.objects.VoxelObject;

/** Plays each {@link Animation}. */
final class Animator {
    private static final Field<IntColumn> FIRST = Field.ofInt(Animation.class, "firstFrame");
    private static final Field<IntColumn> COUNT = Field.ofInt(Animation.class, "frameCount");
    private static final Field<FloatColumn> RATE =
            Field.ofFloat(Animation.class, "framesPerSecond");
    private static final Field<BooleanColumn> LOOPING = Field.ofBoolean(Animation.class, "looping");
    private static final Field<FloatColumn> SECONDS = Field.ofFloat(Animation.class, "seconds");

    private final ModelCache cache;
    private final Query<?> animated;
    private final Consumer<ChunkView> play = this::play;
    private float elapsed;

    Animator(World world, ModelCache cache) {
        this.cache = cache;
        animated = world.query(Animation.class).with(VoxelObject.class);
    }

    void advance(double seconds) {
        elapsed = (float) seconds;
        animated.forEachChunk(play);
    }

    private void play(ChunkView chunk) {
        IntColumn firsts = chunk.column(FIRST);
        IntColumn counts = chunk.column(COUNT);
        FloatColumn rates = chunk.column(RATE);
        BooleanColumn looping = chunk.column(LOOPING);
        FloatColumn times = chunk.column(SECONDS);
        ObjectColumn<VoxelObject> objects = chunk.column(VoxelObject.class);
        for (int row = 0; row < chunk.count(); row++) {
            VoxelObject object = objects.get(row);
            int frames = object.model().frameCount();
            int first = Math.clamp(firsts.get(row), 0, frames - 1);
            int count = Math.clamp(counts.get(row), 1, frames - first);
            float rate = rates.get(row);
            float time = times.get(row) + elapsed;
            if (looping.get(row) && time * rate >= count) {
                time %= count / rate;
            }
            times.set(row, time);
            int frame = first + Math.clamp((int) (time * rate), 0, count - 1);
            if (frame != object.frame()) {
                objects.set(row, cache.use(object.model()).showing(frame));
            }
        }
    }
}
