package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Consumer;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveSlot;
import org.ragnavoxel.voxel.chunks.SaveSlots;

/** The copies of an open save: its slots, and backups. One is made at a time. */
final class Snapshots implements SaveSlots {
    private final ChunkStore store;
    private final Commits commits;
    private final SaveFolder folder;
    private final SlotFolder slots;

    Snapshots(ChunkStore store, Commits commits) {
        this.store = store;
        this.commits = commits;
        folder = commits.folder;
        slots = new SlotFolder(folder.slots);
    }

    @Override
    public List<SaveSlot> list() {
        return doing(
                "list the slots of",
                () ->
                        slots.read().values().stream()
                                .map(SlotFolder.Held::slot)
                                .sorted(Comparator.comparing(SaveSlot::savedAt).reversed())
                                .toList());
    }

    @Override
    public SaveSlot save(String name, byte[] thumbnail) {
        return add(
                new SaveSlot(name, Instant.now(), thumbnail),
                to -> copyTo(to, SaveCopier.sharing()));
    }

    @Override
    public void load(String name) {
        try (var _ = store.claim("the loading of a slot")) {
            doing(
                    "load a slot into",
                    () -> {
                        var from = new SaveFolder(require(name).folder());
                        SaveState state = Inspection.readSound(from);
                        Change checkpoint = state.index().checkpoint();
                        commits.replace(
                                () -> {
                                    commits.skipTimestamps(checkpoint.timestamp);
                                    SaveCopier.sharing()
                                            .copyFiles(
                                                    checkpoint,
                                                    from,
                                                    state.unwritten(),
                                                    folder,
                                                    commits::nextTimestamp);
                                    return checkpoint;
                                });
                        return true;
                    });
        }
    }

    @Override
    public synchronized SaveSlot copy(String name, String newName) {
        SlotFolder.Held held = doing("copy a slot of", () -> require(name));
        return add(
                new SaveSlot(newName, held.slot().savedAt(), held.slot().thumbnail()),
                to -> SaveCopier.sharing().copySave(new SaveFolder(held.folder()), to));
    }

    @Override
    public boolean delete(String name) {
        return doing(
                "delete a slot of",
                () -> {
                    commits.requireWritable();
                    SlotFolder.Held held = slots.read().get(Objects.requireNonNull(name, "name"));
                    if (held != null) {
                        slots.delete(held);
                    }
                    return held != null;
                });
    }

    /** Copies the last commit and the slots to a new folder. */
    void backup(Path newFolder) {
        doing(
                "back up",
                () -> {
                    SaveFolder to = folder.newFolder(newFolder, "A backup");
                    SaveCopier copier = SaveCopier.independent();
                    try {
                        copyTo(to, copier);
                        copySlots(
                                folder,
                                to,
                                copier,
                                e -> {
                                    throw e;
                                });
                    } catch (IOException | RuntimeException e) {
                        for (Path made : Disk.entries(to.path)) {
                            Disk.tryDeleteTree(made);
                        }
                        throw e;
                    }
                    return true;
                });
    }

    /** Copies each slot of a save to another, and tells of those that are damaged. */
    static void copySlots(
            SaveFolder from, SaveFolder to, SaveCopier copier, Consumer<SaveException> onDamage)
            throws IOException {
        for (SlotFolder.Held held :
                List.copyOf(new SlotFolder(from.slots).read().values()).reversed()) {
            try {
                var slot = new SaveFolder(held.folder());
                Inspection.readSound(slot);
                new SlotFolder(to.slots).add(held.slot(), copy -> copier.copySave(slot, copy));
            } catch (SaveException e) {
                onDamage.accept(e);
            }
        }
    }

    private SaveSlot add(SaveSlot slot, SlotFolder.Content content) {
        return doing(
                "write a slot of",
                () -> {
                    commits.requireWritable();
                    slots.add(slot, content);
                    return slot;
                });
    }

    private void copyTo(SaveFolder to, SaveCopier copier) throws IOException {
        commits.copy(
                (checkpoint, reader) ->
                        copier.copySave(checkpoint, folder, reader.unwritten(), to));
    }

    private SlotFolder.Held require(String name) throws IOException {
        SlotFolder.Held held = slots.read().get(Objects.requireNonNull(name, "name"));
        if (held == null) {
            throw new NoSuchElementException(
                    "The save %s has no slot named '%s'".formatted(folder.path, name));
        }
        return held;
    }

    private synchronized <T> T doing(String verb, Disk.Action<T> action) {
        commits.index();
        try {
            return action.run();
        } catch (IOException e) {
            throw SaveException.io(folder.path, verb, e);
        }
    }
}
