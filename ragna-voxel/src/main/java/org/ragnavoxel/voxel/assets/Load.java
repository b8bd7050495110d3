package org.ragnavoxel.voxel.assets;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.ragnavoxel.voxel.models.Model;

/**
 * The loading of one model, done by whichever comes first: a worker, or a thread that wants it. So
 * a job that waits for a model never waits for a job queued behind itself.
 */
final class Load implements Runnable {
    private final String name;
    private final Callable<Model> loader;
    private final AtomicBoolean taken = new AtomicBoolean();
    private final CompletableFuture<Model> result = new CompletableFuture<>();

    Load(String name, Callable<Model> loader) {
        this.name = name;
        this.loader = loader;
    }

    @Override
    public void run() {
        if (taken.compareAndSet(false, true)) {
            try {
                result.complete(loader.call());
            } catch (Throwable failure) {
                boolean worded =
                        failure instanceof IOException || failure instanceof AssetException;
                String cause = worded ? failure.getMessage() : "" + failure;
                result.completeExceptionally(
                        new AssetException(
                                "The model '%s' did not load. %s".formatted(name, cause), failure));
            }
        }
    }

    boolean isDone() {
        return result.isDone();
    }

    boolean hasFailed() {
        return result.isCompletedExceptionally();
    }

    /** Returns a future that its holder can complete or cancel with no effect on others. */
    CompletableFuture<Model> future() {
        return result.copy();
    }

    Model await() {
        run();
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof AssetException failure ? failure : e;
        }
    }
}
