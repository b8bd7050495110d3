package org.ragnavoxel.audio.internal.decode;

import java.io.IOException;

/** The service by which {@code ragna-import} offers further formats. Any thread may call it. */
public interface DecoderProvider {
    /** Opens a file, which the caller closes after the reader, or throws with the reason. */
    PcmReader open(SoundFile file) throws IOException;
}
