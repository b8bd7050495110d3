package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.ragnavoxel.core.internal.os.Disk;

/** Copies the files of one commit to another folder, durably. For one thread. */
final class SaveCopier {
    private final boolean sharing;

    /** The first copy of each of the array's files, whose names say what they hold. */
    private final Map<Path, Path> copies = new HashMap<>();

    private SaveCopier(boolean sharing) {
        this.sharing = sharing;
    }

    /** Returns a copier that links the array's files, which never change, in place of copying. */
    static SaveCopier sharing() {
        return new SaveCopier(true);
    }

    /** Returns one whose copies share files with each other and none with the original. */
    static SaveCopier independent() {
        return new SaveCopier(false);
    }

    /** Makes a new save of a checkpoint, which it uses up. HEAD comes last. */
    void copySave(Change checkpoint, SaveFolder from, Map<Long, byte[]> unwritten, SaveFolder to)
            throws IOException {
        Disk.createFolders(to.path);
        LongSupplier timestamps = () -> ++checkpoint.timestamp;
        copyFiles(checkpoint, from, unwritten, to, timestamps);
        var end = new Journal.End(timestamps.getAsLong(), 0, 0, 0);
        SaveFiles.writeDurably(
                to.journal(end.journal()), Journal.encode(end, List.of(), checkpoint));
        Disk.syncFolder(to.path);
        SaveFiles.publish(to.headFile, HeadFile.encode(new Head.Pointer(end.journal(), 1)));
    }

    /** The same, for a save that nobody writes to. */
    void copySave(SaveFolder from, SaveFolder to) throws IOException {
        SaveState state = SaveState.read(from);
        copySave(state.index().checkpoint(), from, state.unwritten(), to);
    }

    /**
     * Copies the files that a checkpoint names. Journals grow, so the name of one does not say what
     * it holds: each copy gets a new timestamp, and the checkpoint is changed to match.
     */
    void copyFiles(
            Change checkpoint,
            SaveFolder from,
            Map<Long, byte[]> unwritten,
            SaveFolder to,
            LongSupplier timestamps)
            throws IOException {
        Map<Long, Long> renamed = new HashMap<>();
        for (long journal : checkpoint.journals()) {
            long timestamp = timestamps.getAsLong();
            byte[] held = unwritten.get(journal);
            if (held != null) {
                SaveFiles.writeDurably(to.journal(timestamp), held);
            } else {
                SaveFiles.copyDurably(from.journal(journal), to.journal(timestamp));
            }
            renamed.put(journal, timestamp);
        }
        checkpoint.relocate(
                extent -> extent.inFile(renamed.getOrDefault(extent.file(), extent.file())));
        FileSum schema = checkpoint.schema;
        if (schema == null) {
            return;
        }
        to.createArrayFolders();
        copy(from, from.schema.resolve(schema.name()), to);
        if (checkpoint.metaFile != null) {
            copy(from, from.meta.resolve(checkpoint.metaFile.name()), to);
        }
        for (Fragment fragment : checkpoint.fragments.values()) {
            Files.createDirectories(to.fragments.resolve(fragment.name()));
            copy(from, from.payloads(fragment.name()), to);
            for (FileSum file : fragment.files()) {
                copy(from, from.fragments.resolve(fragment.name()).resolve(file.name()), to);
            }
        }
        to.restoreEmpties(checkpoint.fragments.values());
        // Syncing after all the links lets a file system do the work of all at the first.
        for (Fragment fragment : checkpoint.fragments.values()) {
            Disk.syncFolder(to.fragments.resolve(fragment.name()));
        }
        for (Path folder : List.of(to.fragments, to.meta, to.schema)) {
            Disk.syncFolder(folder);
        }
    }

    private void copy(SaveFolder from, Path file, SaveFolder to) throws IOException {
        Path inner = from.array.relativize(file);
        Path target = to.array.resolve(inner);
        Path original = sharing ? file : copies.putIfAbsent(inner, target);
        if (original == null) {
            SaveFiles.copyDurably(file, target);
        } else {
            SaveFiles.share(original, target);
        }
    }
}
