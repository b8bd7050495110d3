package org.ragnavoxel.scene;

import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Reads a scene's figures when they are asked for. */
final class LiveStats implements SceneStats {
    private final SceneChunks chunks;
    private final Supplier<@Nullable SceneDrawing> drawing;

    LiveStats(SceneChunks chunks, Supplier<@Nullable SceneDrawing> drawing) {
        this.chunks = chunks;
        this.drawing = drawing;
    }

    @Override
    public int chunks() {
        return chunks.index().all().size();
    }

    @Override
    public long memoryBytes() {
        return chunks.index().all().stream()
                .mapToLong(chunk -> chunk.atLevel(0).voxels().bytes())
                .sum();
    }

    @Override
    public long sectionsMeshed() {
        return ifDrawn(attached -> attached.phases.sectionsMeshed.sum());
    }

    @Override
    public long sectionsUploaded() {
        return ifDrawn(attached -> attached.view.uploads());
    }

    @Override
    public int sectionsDrawn() {
        return (int) ifDrawn(attached -> attached.view.drawn());
    }

    @Override
    public long quadsDrawn() {
        return ifDrawn(attached -> attached.view.renderer().stats().quadsDrawn());
    }

    private long ifDrawn(ToLongFunction<SceneDrawing> figure) {
        SceneDrawing attached = drawing.get();
        return attached == null ? 0 : figure.applyAsLong(attached);
    }
}
