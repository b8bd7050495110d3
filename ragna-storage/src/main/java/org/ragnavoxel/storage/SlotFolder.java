package org.ragnavoxel.storage;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.voxel.chunks.SaveSlot;

/**
 * The slots of a save on the disk. Each is a whole save in a numbered folder, which counts from
 * when its file SLOT appears until its file DELETED does. Of two with one name the higher number
 * counts, so no folder is ever renamed. For one thread at a time.
 */
final class SlotFolder {
    private static final String LABEL = "SLOT";
    private static final String DELETED = "DELETED";

    /** A slot and the folder that holds it. */
    record Held(SaveSlot slot, Path folder) {}

    /** Writes a save into a new folder. */
    interface Content {
        void writeTo(SaveFolder folder) throws IOException;
    }

    private final Path root;

    SlotFolder(Path root) {
        this.root = root;
    }

    /** Returns the slots by name, the one made last first. */
    Map<String, Held> read() throws IOException {
        Map<String, Held> byName = new LinkedHashMap<>();
        for (Path folder : numbered().descendingMap().values()) {
            if (Files.exists(folder.resolve(LABEL)) && Files.notExists(folder.resolve(DELETED))) {
                SaveSlot slot = label(folder);
                byName.putIfAbsent(slot.name(), new Held(slot, folder));
            }
        }
        return byName;
    }

    /** Adds a slot, in place of any with its name. */
    void add(SaveSlot slot, Content content) throws IOException {
        NavigableMap<Long, Path> others = numbered();
        Path folder = root.resolve(Long.toString(others.isEmpty() ? 1 : others.lastKey() + 1));
        try {
            content.writeTo(new SaveFolder(folder));
            SaveFiles.publish(folder.resolve(LABEL), SlotFile.encode(slot));
        } catch (IOException | RuntimeException e) {
            if (Files.notExists(folder.resolve(LABEL))) {
                Disk.tryDeleteTree(folder);
            }
            throw e;
        }
        sweep();
    }

    void delete(Held held) throws IOException {
        // Any older slot of the name must go first, or a kill would bring it back.
        sweep();
        discard(held.folder);
    }

    /** Removes the slots that were replaced, deleted or never finished. */
    private void sweep() throws IOException {
        Set<Path> live = read().values().stream().map(Held::folder).collect(Collectors.toSet());
        for (Path folder : numbered().values()) {
            if (!live.contains(folder)) {
                discard(folder);
            }
        }
    }

    /** What cannot be deleted, as on Windows while a scanner reads it, waits for the next time. */
    private static void discard(Path folder) throws IOException {
        Path mark = folder.resolve(DELETED);
        if (Files.notExists(mark)) {
            Files.createFile(mark);
            Disk.syncFolder(folder);
        }
        boolean emptied = true;
        for (Path entry : Disk.entries(folder)) {
            emptied &= entry.equals(mark) || Disk.tryDeleteTree(entry);
        }
        if (emptied) {
            Disk.tryDeleteTree(folder);
        }
    }

    /** A slot whose label is damaged may be whole, so it stays, under a name that says so. */
    private static SaveSlot label(Path folder) throws IOException {
        Path file = folder.resolve(LABEL);
        try {
            require(Files.size(file) <= SlotFile.MAX_BYTES, "it is too long");
            return SlotFile.decode(SaveFiles.readAll(file));
        } catch (FormatException _) {
            return new SaveSlot(
                    "Unnamed slot " + folder.getFileName(),
                    Files.getLastModifiedTime(file).toInstant(),
                    new byte[0]);
        }
    }

    private NavigableMap<Long, Path> numbered() throws IOException {
        NavigableMap<Long, Path> folders = new TreeMap<>();
        for (Path entry : Disk.entries(root)) {
            String name = entry.getFileName().toString();
            if (name.matches("[1-9][0-9]{0,16}") && Files.isDirectory(entry)) {
                folders.put(Long.parseLong(name), entry);
            }
        }
        return folders;
    }
}
