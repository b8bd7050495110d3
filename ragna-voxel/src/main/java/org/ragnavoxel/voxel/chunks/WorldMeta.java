package org.ragnavoxel.voxel.chunks;

import java.util.Objects;
import java.util.Optional;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Palette;

/** What a store knows of its world besides the chunks. Immutable, and safe to share. */
public final class WorldMeta {
    private final Palette palette;
    private final @Nullable Generator generator;
    private final @Nullable Vector3i sizeChunks;
    private final @Nullable TerrainFingerprint fingerprint;

    private WorldMeta(
            Palette palette,
            @Nullable Generator generator,
            @Nullable Vector3i sizeChunks,
            @Nullable TerrainFingerprint fingerprint) {
        this.fingerprint = fingerprint;
        this.palette = Objects.requireNonNull(palette, "palette");
        this.generator = generator;
        this.sizeChunks = sizeChunks;
    }

    /** Describes an endless world with no generator. */
    public static WorldMeta of(Palette palette) {
        return new WorldMeta(palette, null, null, null);
    }

    /** Returns a copy with another palette. */
    public WorldMeta withPalette(Palette other) {
        return new WorldMeta(other, generator, sizeChunks, fingerprint);
    }

    /** Returns a copy for a generated world. */
    public WorldMeta withGenerator(Generator other) {
        return new WorldMeta(
                palette, Objects.requireNonNull(other, "generator"), sizeChunks, fingerprint);
    }

    /** Returns a copy with samples of what its generator makes. */
    public WorldMeta withFingerprint(TerrainFingerprint other) {
        return new WorldMeta(
                palette, generator, sizeChunks, Objects.requireNonNull(other, "fingerprint"));
    }

    /** Returns a copy for a bounded world, whose lowest chunk is (0, 0, 0). */
    public WorldMeta withSizeChunks(int x, int y, int z) {
        if (x < 1 || y < 1 || z < 1) {
            throw new IllegalArgumentException(
                    "A world is at least one chunk each way, not %d x %d x %d".formatted(x, y, z));
        }
        return new WorldMeta(palette, generator, new Vector3i(x, y, z), fingerprint);
    }

    /** Returns the materials. */
    public Palette palette() {
        return palette;
    }

    /** Returns the generator and its seed, if the world has one. */
    public Optional<Generator> generator() {
        return Optional.ofNullable(generator);
    }

    /** Returns the samples of the terrain, if any were taken. */
    public Optional<TerrainFingerprint> fingerprint() {
        return Optional.ofNullable(fingerprint);
    }

    /**
     * Returns whether another world names the same generator and version, whatever its seed. An id
     * that is merely the name of a class does not count where both have a fingerprint.
     */
    public boolean hasGeneratorOf(WorldMeta other) {
        if (generator == null || other.generator == null) {
            return generator == null && other.generator == null;
        }
        boolean idCounts =
                fingerprint == null
                        || other.fingerprint == null
                        || (fingerprint.named() && other.fingerprint.named());
        return generator.version() == other.generator.version()
                && (!idCounts || generator.id().equals(other.generator.id()));
    }

    /** Returns false if both worlds have a fingerprint and those do not match. */
    public boolean hasTerrainOf(WorldMeta other) {
        return fingerprint == null
                || other.fingerprint == null
                || fingerprint.matches(other.fingerprint);
    }

    /** Returns the size in chunks, or nothing if the world is endless. */
    public Optional<Vector3ic> sizeChunks() {
        return Optional.ofNullable(sizeChunks).map(Vector3i::new);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WorldMeta meta
                && palette.equals(meta.palette)
                && Objects.equals(generator, meta.generator)
                && Objects.equals(sizeChunks, meta.sizeChunks)
                && Objects.equals(fingerprint, meta.fingerprint);
    }

    @Override
    public int hashCode() {
        return Objects.hash(palette, generator, sizeChunks, fingerprint);
    }

    @Override
    public String toString() {
        return "WorldMeta[%d materials, %s, %s]"
                .formatted(
                        palette.materials().size(),
                        generator == null ? "no generator" : generator,
                        sizeChunks == null
                                ? "endless"
                                : "%d x %d x %d chunks"
                                        .formatted(sizeChunks.x, sizeChunks.y, sizeChunks.z));
    }
}
