package org.ragnavoxel.importer.internal.assimp;

import java.io.IOException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.importer.internal.scene.MeshScene;
import org.ragnavoxel.importer.internal.scene.SourceFiles;
import org.ragnavoxel.importer.internal.work.HeapBudget;
import org.ragnavoxel.importer.internal.work.Progress;
import org.ragnavoxel.importer.internal.work.Refusal;

/** Has files read by a few processes, which end by themselves when idle. Any thread may call it. */
public final class Readers {
    private static final Semaphore TURNS = new Semaphore(2);
    private static final Deque<ReaderProcess> IDLE = new ConcurrentLinkedDeque<>();

    private Readers() {}

    public static MeshScene read(SourceFiles files, HeapBudget budget, Progress progress)
            throws IOException {
        progress.await(TURNS::tryAcquire);
        MeshScene scene;
        try {
            // A used process may have been ending, or an earlier file may have harmed it.
            ReaderProcess used = IDLE.pollFirst();
            scene = used == null ? null : attempt(used, files, budget, progress);
            if (scene == null) {
                var fresh = new ReaderProcess();
                scene = attempt(fresh, files, budget, progress);
                if (scene == null) {
                    throw new IOException(fresh.causeOfDeath());
                }
            }
        } catch (Refusal e) {
            files.finish(true);
            throw e;
        } finally {
            TURNS.release();
        }
        files.finish(false);
        return scene;
    }

    private static @Nullable MeshScene attempt(
            ReaderProcess reader, SourceFiles files, HeapBudget budget, Progress progress) {
        try {
            return reader.read(files, budget, progress).orElse(null);
        } finally {
            if (reader.isIdle()) {
                IDLE.addFirst(reader);
            } else {
                reader.end();
            }
        }
    }
}
