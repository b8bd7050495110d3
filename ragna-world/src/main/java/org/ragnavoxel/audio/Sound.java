package org.ragnavoxel.audio;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.ragnavoxel.audio.internal.Samples;
import org.ragnavoxel.audio.internal.decode.SoundFile;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.files.internal.AssetFiles;
import org.ragnavoxel.voxel.assets.AssetException;

/**
 * Samples to play. A short sound is kept at 16 bits, and the device keeps a copy of each instance
 * that is in use, so make it once. A long one is {@linkplain #isStreamed streamed}. It needs no
 * closing. Immutable, and safe to make and use on any thread.
 *
 * <p>Files are WAV or Ogg Vorbis. With {@code ragna-import} among a game's dependencies they may be
 * MP3, FLAC, Opus, AAC and others too. More than two channels are mixed down.
 */
public final class Sound {
    private static final int MAX_FILE_BYTES = 512 << 20;

    final Samples samples;

    private Sound(Samples samples) {
        this.samples = samples;
    }

    /**
     * Returns a sound of one channel. Samples beyond -1 and 1 are clipped.
     *
     * @param samplesPerSecond from 1,000 to 384,000
     */
    public static Sound mono(float[] samples, int samplesPerSecond) {
        return new Sound(Samples.of(samplesPerSecond, samples));
    }

    /**
     * Returns a sound of two channels of one length. Samples beyond -1 and 1 are clipped.
     *
     * @param samplesPerSecond from 1,000 to 384,000
     */
    public static Sound stereo(float[] left, float[] right, int samplesPerSecond) {
        return new Sound(Samples.of(samplesPerSecond, left, right));
    }

    /**
     * Reads a file into memory on the global job system. If it cannot be read or is damaged, the
     * future fails with an {@link AssetException} that names it.
     */
    public static CompletableFuture<Sound> load(Path file) {
        Objects.requireNonNull(file, "file");
        return JobSystem.global().submit(() -> read(file));
    }

    /**
     * Reads a file as {@link #load} does, on the calling thread.
     *
     * @throws AssetException if it cannot be read or is damaged
     */
    public static Sound read(Path file) {
        return decode(file.toString(), AssetFiles.read("sound", file, MAX_FILE_BYTES));
    }

    /**
     * Reads the bytes of a file, such as a resource's, on the calling thread.
     *
     * @param name what errors call it
     * @throws AssetException if they are damaged or of another format
     */
    public static Sound decode(String name, byte[] bytes) {
        try {
            return new Sound(Samples.decode(name, bytes));
        } catch (IOException e) {
            throw AssetFiles.refusal("sound", name, e);
        }
    }

    /**
     * Checks a file as {@link #load} does, but leaves it on the disk, from where each voice reads
     * it as it plays. A voice whose file has gone or been damaged by then logs that and ends.
     */
    public static CompletableFuture<Sound> stream(Path file) {
        Path place = file.toAbsolutePath();
        return JobSystem.global()
                .submit(
                        () -> {
                            try {
                                return new Sound(
                                        Samples.stream(
                                                file.toString(), () -> SoundFile.open(place)));
                            } catch (IOException e) {
                                throw AssetFiles.refusal("sound", file.toString(), e);
                            }
                        });
    }

    /**
     * Returns whether it is decoded as it plays: from the disk after {@link #stream}, or from the
     * bytes of a compressed file whose samples would take over 4 MiB.
     */
    public boolean isStreamed() {
        return samples.isStreamed();
    }

    /** Returns how long it plays at a pitch of 1. */
    public double seconds() {
        return samples.seconds();
    }

    /** Returns 1 or 2. */
    public int channels() {
        return samples.channels();
    }

    /** Returns the sample rate. */
    public int samplesPerSecond() {
        return samples.rate();
    }

    @Override
    public String toString() {
        return "Sound[%s s, %s channels at %s Hz]"
                .formatted(seconds(), channels(), samplesPerSecond());
    }
}
