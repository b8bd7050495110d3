package org.ragnavoxel.voxel.chunks;

import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.NoSuchElementException;

/** The slots of a store on the heap, which share its packed chunks. */
final class MemorySlots implements SaveSlots {
    private record Kept(SaveSlot slot, MemoryChunkStore.Contents contents) {}

    private final MemoryChunkStore store;
    private final LinkedHashMap<String, Kept> byName = new LinkedHashMap<>();

    MemorySlots(MemoryChunkStore store) {
        this.store = store;
    }

    @Override
    public synchronized List<SaveSlot> list() {
        return byName.sequencedValues().reversed().stream()
                .map(Kept::slot)
                .sorted(Comparator.comparing(SaveSlot::savedAt).reversed())
                .toList();
    }

    @Override
    public synchronized SaveSlot save(String name, byte[] thumbnail) {
        return keep(new SaveSlot(name, Instant.now(), thumbnail), store.contents());
    }

    @Override
    public synchronized void load(String name) {
        try (var _ = store.claim("the loading of a slot")) {
            store.restore(require(name).contents);
        }
    }

    @Override
    public synchronized SaveSlot copy(String name, String newName) {
        Kept kept = require(name);
        return keep(
                new SaveSlot(newName, kept.slot.savedAt(), kept.slot.thumbnail()), kept.contents);
    }

    @Override
    public synchronized boolean delete(String name) {
        return byName.remove(name) != null;
    }

    private SaveSlot keep(SaveSlot slot, MemoryChunkStore.Contents contents) {
        byName.putLast(slot.name(), new Kept(slot, contents));
        return slot;
    }

    private Kept require(String name) {
        Kept kept = byName.get(name);
        if (kept == null) {
            throw new NoSuchElementException("The store has no slot named '" + name + "'");
        }
        return kept;
    }
}
