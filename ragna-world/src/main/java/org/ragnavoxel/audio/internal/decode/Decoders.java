package org.ragnavoxel.audio.internal.decode;

import java.io.IOException;
import java.util.ServiceLoader;

/** Picks a reader by what a file holds, whatever its name. */
public final class Decoders {
    private Decoders() {}

    /** Returns a reader, or throws with the reason. The caller closes the file after it. */
    public static PcmReader open(SoundFile file) throws IOException {
        String start = file.text(0, 12);
        if (start.isEmpty()) {
            throw new IOException("it is empty");
        }
        if (start.startsWith("RIFF") && start.endsWith("WAVE")) {
            return WavReader.open(file);
        }
        if (start.startsWith("OggS")) {
            return VorbisReader.open(file);
        }
        return imported(file, "it is neither a WAV nor an Ogg Vorbis file");
    }

    /** Hands over a file that this module cannot read, for the reason given. */
    static PcmReader imported(SoundFile file, String reason) throws IOException {
        return ServiceLoader.load(DecoderProvider.class, Decoders.class.getClassLoader())
                .findFirst()
                .orElseThrow(
                        () ->
                                new IOException(
                                        reason
                                                + ". Add the dependency org.ragnavoxel:ragna-import, which reads MP3, FLAC, Opus, AAC and more"))
                .open(file);
    }
}
