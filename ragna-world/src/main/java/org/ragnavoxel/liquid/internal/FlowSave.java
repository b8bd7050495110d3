package org.ragnavoxel.liquid.internal;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The state of all liquids as a save holds it. The saver's thread makes the bytes. Immutable. */
public final class FlowSave {
    private final Supplier<byte[]> bytes;

    private FlowSave(Supplier<byte[]> bytes) {
        this.bytes = bytes;
    }

    static FlowSave of(FlowFrame frame) {
        return new FlowSave(() -> SavedFlow.write(frame));
    }

    /** Returns the state of a frame that a worker is making. {@link #toBytes} waits for that. */
    static FlowSave of(CompletableFuture<FlowFrame> frame) {
        return new FlowSave(() -> SavedFlow.write(frame.join()));
    }

    /** Takes what {@link #toBytes} gave, and throws if that is damaged. */
    public static FlowSave fromBytes(byte[] bytes) {
        var _ = SavedFlow.read(bytes);
        return new FlowSave(() -> bytes);
    }

    public byte[] toBytes() {
        return bytes.get();
    }
}
