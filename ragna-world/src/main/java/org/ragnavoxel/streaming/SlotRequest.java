package org.ragnavoxel.streaming;

import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveSlot;

/** A save slot that is to be made of one commit, by the thread that writes it. */
final class SlotRequest {
    private final String name;
    private final Supplier<byte[]> thumbnail;
    private final CompletableFuture<SaveSlot> outcome = new CompletableFuture<>();

    SlotRequest(String name, Supplier<byte[]> thumbnail) {
        this.name = new SaveSlot(name, Instant.EPOCH, new byte[0]).name();
        this.thumbnail = Objects.requireNonNull(thumbnail, "thumbnail");
    }

    void make(ChunkStore store) {
        try {
            if (!outcome.isDone()) {
                outcome.complete(store.slots().save(name, thumbnail.get()));
            }
        } catch (Throwable failure) {
            fail(failure);
        }
    }

    /** A later try of the commit then leaves the slot as it was. */
    void fail(Throwable cause) {
        outcome.completeExceptionally(cause);
    }

    /** Returns the slot once the commit has been written, or throws why there is none. */
    SaveSlot result() {
        return outcome.join();
    }
}
