package org.ragnavoxel.importer.internal;

import java.io.IOException;
import org.ragnavoxel.audio.internal.decode.DecoderProvider;
import org.ragnavoxel.audio.internal.decode.PcmReader;
import org.ragnavoxel.audio.internal.decode.SoundFile;

/** Reads sounds with FFmpeg, whose native code is loaded for the first. */
public final class FfmpegProvider implements DecoderProvider {
    public FfmpegProvider() {}

    @Override
    public PcmReader open(SoundFile file) throws IOException {
        try {
            return new FfmpegReader(new Demuxer(file));
        } catch (LinkageError e) {
            throw new IOException(
                    ("the decoder FFmpeg did not load (%s). It needs its natives for this platform,"
                                    + " and on the module path --add-modules ALL-MODULE-PATH")
                            .formatted(e),
                    e);
        }
    }
}
