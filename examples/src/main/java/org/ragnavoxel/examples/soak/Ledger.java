package org.ragnavoxel.examples.soak;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.Chunk;

/**
 * What each edited chunk held when it was last seen in memory. A streamer reads far chunks back
 * from its save, so the save can only be checked against a record that is kept apart from both.
 */
final class Ledger {
    private final Map<ChunkCoord, Long> digests = new HashMap<>();
    private final List<String> faults = new ArrayList<>();
    private final TerrainSource source;
    private int revisited;

    Ledger(TerrainSource source) {
        this.source = source;
    }

    void record(Chunk chunk) {
        digests.put(chunk.coord(), Digest.of(chunk.voxels()));
    }

    /** Drops the chunks that may have changed unseen. */
    void forget(Predicate<ChunkCoord> unseen) {
        digests.keySet().removeIf(unseen);
    }

    /** Checks that a chunk which has been edited before has come back as it was left. */
    void revisit(Chunk chunk) {
        if (digests.containsKey(chunk.coord())) {
            revisited++;
            compare(chunk, "came back changed");
        }
    }

    /** Checks a closed save, and sums up. */
    String compareWithSave(Path save) {
        WorldStore.check(save)
                .damagedChunks()
                .forEach(damage -> faults.add("The save is damaged: " + damage));
        try (var store = WorldStore.open(save)) {
            for (ChunkCoord coord : digests.keySet()) {
                store.readChunk(coord)
                        .ifPresentOrElse(
                                chunk -> compare(chunk, "differs in the save"),
                                () -> compare(generate(coord), "is missing from the save"));
            }
            return "The save %s the world: %d chunks compared, %d saved, %d revisited."
                    .formatted(
                            faults.isEmpty() ? "equals" : "differs from",
                            digests.size(),
                            store.chunks().size(),
                            revisited);
        }
    }

    List<String> faults() {
        return faults;
    }

    private Chunk generate(ChunkCoord coord) {
        var out = new VolumeBuilder(source.palette(), Region.ofChunk(coord, 0));
        source.generate(out);
        return Chunk.of(out.build());
    }

    private void compare(Chunk chunk, String fault) {
        if (!Long.valueOf(Digest.of(chunk.voxels())).equals(digests.get(chunk.coord()))) {
            faults.add(chunk.coord() + " " + fault);
        }
    }
}
