package org.ragnavoxel.storage;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.joml.Vector3ic;
import org.ragnavoxel.storage.SaveException.Reason;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.Generator;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** Decides whether a save may be used for a world. */
record Admission(Path folder, boolean otherSeed, boolean otherGenerator) {
    void require(Index index, WorldMeta world) {
        WorldMeta saved = index.world();
        if (saved == null) {
            return;
        }
        if (!saved.sizeChunks().equals(world.sizeChunks())) {
            throw refusal(
                    Reason.OTHER_SIZE,
                    "holds " + size(saved.sizeChunks()),
                    size(world.sizeChunks()));
        }
        if (!otherGenerator && !saved.hasGeneratorOf(world)) {
            throw refusal(
                    Reason.OTHER_GENERATOR,
                    "was made with " + kind(saved.generator()),
                    kind(world.generator()));
        }
        if (!otherSeed && saved.generator().isPresent() && world.generator().isPresent()) {
            long before = saved.generator().get().seed();
            long now = world.generator().get().seed();
            if (before != now) {
                throw refusal(Reason.OTHER_SEED, "was made with seed " + before, "seed " + now);
            }
        }
        requireMaterials(index.materials(), world.palette());
        if (!otherSeed && !otherGenerator && !saved.hasTerrainOf(world)) {
            throw refusal(
                    Reason.OTHER_GENERATOR,
                    "was made over other terrain",
                    "over what " + kind(world.generator()) + " now makes");
        }
    }

    void requireMaterials(Collection<String> names, Palette palette) {
        Set<String> missing = new TreeSet<>(names);
        palette.materials().forEach(material -> missing.remove(material.name()));
        if (!missing.isEmpty()) {
            throw SaveException.of(
                    Reason.MISSING_MATERIAL,
                    "The save %s needs materials that the palette lacks: %s"
                            .formatted(folder, String.join(", ", missing)));
        }
    }

    private SaveException refusal(Reason reason, String found, String wanted) {
        return SaveException.of(reason, "The save %s %s, not %s".formatted(folder, found, wanted));
    }

    private static String kind(Optional<Generator> generator) {
        return generator
                .map(made -> "version %d of the generator %s".formatted(made.version(), made.id()))
                .orElse("no generator");
    }

    private static String size(Optional<Vector3ic> chunks) {
        return chunks.map(s -> "a scene of %d x %d x %d chunks".formatted(s.x(), s.y(), s.z()))
                .orElse("an endless world");
    }
}
