package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.Blob;
import org.ragnavoxel.storage.internal.codec.ValueKey;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** Copies all that an inspection finds intact into a new save. */
final class Rescue implements Inspection.Receiver {
    private final Transaction transaction;
    private final FragmentWriter writer;
    private final Map<ChunkCoord, Change.ChunkChange> chunks = new HashMap<>();
    private final Set<String> materials = new TreeSet<>();

    private Rescue(Transaction transaction) {
        this.transaction = transaction;
        writer = new FragmentWriter(transaction);
    }

    static SaveReport of(Inspection old, Path newFolder) throws IOException {
        SaveFolder target = old.folder.newFolder(newFolder, "A rescue");
        try (Commits commits = Commits.open(target.path, false);
                Transaction transaction = commits.begin()) {
            // The values that are copied have timestamps, which later ones must exceed.
            commits.skipTimestamps(old.index.timestamp());
            var rescue = new Rescue(transaction);
            old.search(rescue);
            rescue.writer.flush();
            transaction.change.chunks.putAll(rescue.chunks);
            transaction.change.world = rescue.world(old.index.world(), old.problems);
            transaction.commit();
            Snapshots.copySlots(
                    old.folder,
                    target,
                    SaveCopier.independent(),
                    e -> old.problems.add(e.getMessage()));
        }
        return old.report();
    }

    @Override
    public void chunk(ChunkCoord coord, List<Blob> chain, Set<String> held) {
        List<Extent> extents = new ArrayList<>();
        chunks.put(coord, new Change.ChunkChange(Change.Action.PUT, extents, held));
        materials.addAll(held);
        chain.forEach(blob -> writer.add(new Transaction.Item(blob, extents::add)));
    }

    @Override
    public void value(ValueKey key, Blob blob) {
        writer.add(transaction.valueItem(key, blob));
    }

    /** Stands in for whatever is lost of the palette, which a game replaces with its own anyway. */
    private @Nullable WorldMeta world(@Nullable WorldMeta found, List<String> problems) {
        if (found == null && chunks.isEmpty()) {
            return null;
        }
        WorldMeta world = found != null ? found : WorldMeta.of(Palette.of());
        List<Material> palette = new ArrayList<>(world.palette().materials());
        palette.forEach(material -> materials.remove(material.name()));
        if (!materials.isEmpty()) {
            problems.add("The materials' looks are lost, until a game opens the save");
            materials.forEach(name -> palette.add(Material.builder(name).build()));
        }
        return world.withPalette(Palette.of(palette));
    }
}
