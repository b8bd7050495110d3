package org.ragnavoxel.streaming;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.saving.internal.SaveAtExit;
import org.ragnavoxel.world.internal.WorldCore;

/** What the JVM's exit needs of a streamer to save it. */
record LastWrite(WorldCore world, SaveQueue queue, KeptEntities entities)
        implements SaveAtExit.Target {
    @Override
    public @Nullable World ecs() {
        return entities.world();
    }

    @Override
    public boolean keepsEntities() {
        return entities.isAttached();
    }

    @Override
    public @Nullable Thread writer() {
        return queue.writer();
    }

    @Override
    public void announceEnd() {
        entities.announceEnd();
    }

    @Override
    public void copyEntities() {
        queue.handOver(entities.capture());
    }

    @Override
    public boolean write(boolean pendingToo, BooleanSupplier prepare) {
        return queue.writeAtExit(world, pendingToo, prepare);
    }
}
