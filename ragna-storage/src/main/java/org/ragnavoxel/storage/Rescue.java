package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.SaveException.Reason;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.MetaCodec;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** Copies all that an inspection finds intact into a new save. */
final class Rescue {
    private final Inspection old;
    private final SaveFolder folder;
    private final @Nullable Head head;
    private final List<String> problems;

    Rescue(Inspection old) {
        this.old = old;
        folder = old.folder;
        head = old.head;
        problems = old.problems;
    }

    SaveReport to(SaveFolder target) throws IOException {
        if (target.path.startsWith(folder.path) || target.holdsSave()) {
            throw SaveException.of(
                    Reason.BAD_PATH,
                    "A rescue needs a new folder outside the save, not " + target.path);
        }
        try (Commits commits = Commits.open(target.path);
                Transaction transaction = commits.begin()) {
            transaction.requireArray();
            Map<String, byte[]> values = readValues(commits);
            var writer = new FragmentWriter(transaction);
            old.search(writer::add);
            writer.flush();
            values.forEach(transaction::putValue);
            transaction.putWorld(world(values.get(MetaKeys.WORLD), transaction.materials()));
            transaction.commit();
        }
        return old.report();
    }

    /** Lends each intact file of metadata to the new array, and reads it there. */
    private Map<String, byte[]> readValues(Commits target) throws IOException {
        NavigableMap<Long, String> names = new TreeMap<>();
        if (head == null) {
            names.putAll(SaveFolder.stamped(folder.meta));
        } else {
            for (var file : head.metaFiles().entrySet()) {
                if (file.getValue().problemIn(folder.meta) == null) {
                    names.put(file.getKey(), file.getValue().name());
                }
            }
        }
        Map<String, byte[]> values = new HashMap<>();
        for (var file : names.entrySet()) {
            Path lent = target.folder.meta.resolve(file.getValue());
            Files.copy(folder.meta.resolve(file.getValue()), lent);
            try {
                List<String> keys = new ArrayList<>(target.array.metaKeys(file.getKey()));
                keys.removeIf(
                        key -> head != null && !file.getKey().equals(head.metaKeys().get(key)));
                values.putAll(target.array.readMeta(file.getKey(), keys));
            } catch (IOException e) {
                problems.add(folder.meta.resolve(file.getValue()) + " is unreadable: " + e);
            } finally {
                Files.delete(lent);
            }
        }
        if (head != null) {
            Set<String> lost = new HashSet<>(head.metaKeys().keySet());
            lost.removeAll(values.keySet());
            MetaKeys.dataNames(lost).forEach(name -> problems.add("The data " + name + " is lost"));
        }
        return values;
    }

    /** Stands in for whatever is lost of the palette, which a game replaces with its own anyway. */
    private WorldMeta world(byte @Nullable [] stored, Set<String> materials) {
        WorldMeta identity = head == null ? null : head.identity();
        WorldMeta world = identity != null ? identity : WorldMeta.of(Palette.of());
        try {
            world = stored == null ? world : MetaCodec.decode(stored);
        } catch (FormatException e) {
            problems.add("The world's metadata is unreadable: " + e.getMessage());
        }
        List<Material> palette = new ArrayList<>(world.palette().materials());
        Set<String> missing = new HashSet<>(materials);
        palette.forEach(material -> missing.remove(material.name()));
        if (!missing.isEmpty()) {
            problems.add("The materials' looks are lost, until a game opens the save");
            missing.stream().sorted().forEach(name -> palette.add(Material.builder(name).build()));
        }
        return world.withPalette(Palette.of(palette));
    }
}
