package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.joml.Vector3i;
import org.ragnavoxel.net.RemoteTerrain;
import org.ragnavoxel.net.internal.text.PlainText;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.terrain.TerrainIdentity;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.chunks.Generator;
import org.ragnavoxel.voxel.chunks.TerrainFingerprint;
import org.ragnavoxel.voxel.chunks.WorldMeta;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.world.VoxelWorld;

/**
 * What two sides must have in common to make the same terrain.
 *
 * @param materials a hash of each material's name and kind, in the order of the ids
 * @param fingerprint of a generator, unless it could not be sampled
 */
record TerrainDescription(
        RemoteTerrain terrain,
        int finestLevel,
        List<Integer> materials,
        Optional<TerrainFingerprint> fingerprint) {
    private static final int MAX_SAMPLES = 64;

    static TerrainDescription of(VoxelWorld world) {
        List<Integer> materials =
                world.palette().materials().stream()
                        .map(
                                material ->
                                        Objects.hash(
                                                material.name(),
                                                material.kind().name(),
                                                material.flowing()))
                        .toList();
        if (world instanceof ChunkStreamer streamer) {
            WorldMeta meta = TerrainIdentity.of(streamer.source());
            boolean named =
                    !streamer.source().generatorId().equals(streamer.source().getClass().getName());
            Generator own = meta.generator().orElseThrow();
            // No class is named on the wire.
            var generator =
                    named ? own : new Generator(RemoteTerrain.UNNAMED, own.version(), own.seed());
            return new TerrainDescription(
                    new RemoteTerrain(Optional.of(generator), Optional.empty()),
                    world.finestLevel(),
                    materials,
                    meta.fingerprint());
        }
        ChunkBounds limits = world.limits().orElseThrow();
        var size = new Vector3i(limits.maxX(), limits.maxY(), limits.maxZ());
        return new TerrainDescription(
                new RemoteTerrain(Optional.empty(), Optional.of(size)),
                world.finestLevel(),
                materials,
                Optional.empty());
    }

    static TerrainDescription read(ByteReader in) {
        RemoteTerrain terrain =
                in.upTo(1) == 1
                        ? new RemoteTerrain(
                                Optional.of(
                                        new Generator(
                                                PlainText.clean(in.text(), 200),
                                                in.signedInt(),
                                                in.word())),
                                Optional.empty())
                        : new RemoteTerrain(
                                Optional.empty(),
                                Optional.of(
                                        new Vector3i(
                                                in.upTo(VoxelScene.MAX_CHUNKS_ACROSS),
                                                in.upTo(VoxelScene.MAX_CHUNKS_HIGH),
                                                in.upTo(VoxelScene.MAX_CHUNKS_ACROSS))));
        int level = in.upTo(Units.BLOCK_LEVEL);
        List<Integer> materials = numbers(in, Palette.MAX_MATERIALS);
        List<Integer> samples = numbers(in, MAX_SAMPLES);
        return new TerrainDescription(
                terrain,
                level,
                materials,
                samples.isEmpty()
                        ? Optional.empty()
                        : Optional.of(new TerrainFingerprint(samples, true)));
    }

    void write(ByteWriter out) {
        terrain.generator()
                .ifPresent(
                        made ->
                                out.unsigned(1)
                                        .text(made.id())
                                        .signed(made.version())
                                        .word(made.seed()));
        terrain.sizeChunks()
                .ifPresent(
                        size ->
                                out.unsigned(0)
                                        .unsigned(size.x())
                                        .unsigned(size.y())
                                        .unsigned(size.z()));
        out.unsigned(finestLevel);
        for (List<Integer> numbers :
                List.of(
                        materials,
                        fingerprint.map(TerrainFingerprint::samples).orElse(List.of()))) {
            out.unsigned(numbers.size());
            numbers.forEach(out::signed);
        }
    }

    /** Returns how a client's terrain differs from this, the server's, if it does. */
    Optional<String> differenceOf(VoxelWorld world) {
        return differenceOf(of(world), world.palette());
    }

    /** The same on either side, whose palette gives a material that differs its name. */
    Optional<String> differenceOf(TerrainDescription own, Palette palette) {
        if (!terrain.sizeChunks().equals(own.terrain.sizeChunks())) {
            return differing("terrain is", kind(), own.kind());
        }
        if (terrain.generator().isPresent()) {
            Generator theirs = terrain.generator().get();
            Generator ours = own.terrain.generator().orElseThrow();
            if (!theirs.id().equals(ours.id()) || theirs.version() != ours.version()) {
                return differing("terrain generator is", nameOf(theirs), nameOf(ours));
            }
            if (theirs.seed() != ours.seed()) {
                return differing("terrain has the seed", theirs.seed(), ours.seed());
            }
        }
        if (finestLevel != own.finestLevel) {
            return differing("terrain has the finest level", finestLevel, own.finestLevel);
        }
        if (materials.size() != own.materials.size()) {
            return differing(
                    "palette has a count of materials of", materials.size(), own.materials.size());
        }
        for (int id = 1; id <= materials.size(); id++) {
            if (!materials.get(id - 1).equals(own.materials.get(id - 1))) {
                return Optional.of(
                        "The palettes of the server and this game differ at the id %d, where one has '%s'"
                                .formatted(id, palette.material(id).name()));
            }
        }
        return fingerprint.isPresent()
                        && !own.fingerprint.map(fingerprint.get()::matches).orElse(true)
                ? Optional.of(
                        "The server's terrain generator makes other ground than this game's from the same seed")
                : Optional.empty();
    }

    private String kind() {
        return terrain.sizeChunks()
                .map(
                        size ->
                                "a scene of %d x %d x %d chunks"
                                        .formatted(size.x(), size.y(), size.z()))
                .orElse("an endless world");
    }

    private static String nameOf(Generator generator) {
        return "'%s', version %d".formatted(generator.id(), generator.version());
    }

    private static Optional<String> differing(String what, Object theirs, Object ours) {
        return Optional.of(
                "The server's %s %s, and this game's %1$s %3$s".formatted(what, theirs, ours));
    }

    private static List<Integer> numbers(ByteReader in, int most) {
        List<Integer> numbers = new ArrayList<>();
        for (int left = in.upTo(most); left > 0; left--) {
            numbers.add(in.signedInt());
        }
        return numbers;
    }
}
