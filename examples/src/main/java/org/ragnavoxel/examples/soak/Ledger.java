package org.ragnavoxel.examples.soak;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChangeSet;

/**
 * What each edited chunk held after its last change. A streamer reads far chunks back from its
 * save, so the save can only be checked against a record that is kept apart from both.
 */
final class Ledger implements Rewindable, ChangeListener {
    private final Map<ChunkCoord, Long> digests = new HashMap<>();

    /** Chunks that are newer than their digests, which take too long to make at each change. */
    private final Map<ChunkCoord, Chunk> changed = new HashMap<>();

    private final TerrainSource source;
    private final Faults faults;
    private boolean equal = true;
    private int revisited;

    Ledger(TerrainSource source, Faults faults) {
        this.source = source;
        this.faults = faults;
    }

    @Override
    public void changed(ChangeSet changes) {
        changes.chunks().forEach(change -> record(change.after()));
    }

    void record(Chunk chunk) {
        changed.put(chunk.coord(), chunk);
    }

    /** Lets go of the chunks' voxels. */
    void digestAll() {
        changed.forEach((coord, chunk) -> digests.put(coord, Digest.of(chunk.voxels())));
        changed.clear();
    }

    /** Checks that a chunk in memory is what the change sets have told, or else enters it. */
    void confirm(Chunk chunk) {
        Chunk told = changed.get(chunk.coord());
        if (told == null && digests.containsKey(chunk.coord())) {
            compare(chunk, "has changed unannounced");
        } else if (told == null) {
            record(chunk);
        } else if (!told.voxels().equals(chunk.voxels())) {
            report(chunk.coord() + " has changed unannounced");
        }
    }

    /** Checks that a chunk which has been edited before has come back as it was left. */
    void revisit(Chunk chunk) {
        digestAll();
        if (digests.containsKey(chunk.coord())) {
            revisited++;
            compare(chunk, "came back changed");
        }
    }

    @Override
    public Runnable mark() {
        digestAll();
        Map<ChunkCoord, Long> marked = Map.copyOf(digests);
        return () -> {
            Set<ChunkCoord> untouchedThen = new HashSet<>(digests.keySet());
            untouchedThen.addAll(changed.keySet());
            untouchedThen.removeAll(marked.keySet());
            changed.clear();
            digests.putAll(marked);
            untouchedThen.forEach(coord -> digests.put(coord, Digest.of(generate(coord).voxels())));
        };
    }

    /** Checks a closed save, and sums up. */
    String compareWithSave(Path save) {
        digestAll();
        WorldStore.check(save)
                .damagedChunks()
                .forEach(damage -> report("The save is damaged: " + damage));
        try (var store = WorldStore.open(save)) {
            for (ChunkCoord coord : digests.keySet()) {
                store.readChunk(coord)
                        .ifPresentOrElse(
                                chunk -> compare(chunk, "differs in the save"),
                                () -> compare(generate(coord), "is missing from the save"));
            }
            return "The save %s the world: %d chunks compared, %d saved, %d revisited."
                    .formatted(
                            equal ? "equals" : "differs from",
                            digests.size(),
                            store.chunks().size(),
                            revisited);
        }
    }

    private Chunk generate(ChunkCoord coord) {
        var out = new VolumeBuilder(source.palette(), Region.ofChunk(coord, 0));
        source.generate(out);
        return Chunk.of(out.build());
    }

    private void compare(Chunk chunk, String fault) {
        if (!Long.valueOf(Digest.of(chunk.voxels())).equals(digests.get(chunk.coord()))) {
            report(chunk.coord() + " " + fault);
        }
    }

    private void report(String fault) {
        equal = false;
        faults.add(fault);
    }
}
