package org.ragnavoxel.scene;

import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.sections.internal.TerrainView;
import org.ragnavoxel.world.internal.ChangedChunks;
import org.ragnavoxel.world.internal.WorldCore;

/** Reads a scene's figures when they are asked for. */
final class LiveStats implements SceneStats {
    private final WorldCore core;
    private final Supplier<@Nullable TerrainView> view;

    LiveStats(WorldCore core, Supplier<@Nullable TerrainView> view) {
        this.core = core;
        this.view = view;
    }

    @Override
    public int chunks() {
        return published().heldCount();
    }

    @Override
    public long memoryBytes() {
        return published().heldBytes();
    }

    @Override
    public long sectionsMeshed() {
        return ifDrawn(_ -> core.phases.sectionsMeshed.sum());
    }

    @Override
    public long sectionsUploaded() {
        return ifDrawn(attached -> attached.sections().uploads());
    }

    @Override
    public int sectionsDrawn() {
        return (int) ifDrawn(attached -> attached.sections().drawn());
    }

    @Override
    public long quadsDrawn() {
        return ifDrawn(attached -> attached.renderer().stats().quadsDrawn());
    }

    private ChangedChunks published() {
        if (!core.guard.isClosed()) {
            core.publish();
        }
        return core.changed;
    }

    private long ifDrawn(ToLongFunction<TerrainView> figure) {
        core.guard.requireOwner();
        TerrainView attached = view.get();
        return attached == null ? 0 : figure.applyAsLong(attached);
    }
}
