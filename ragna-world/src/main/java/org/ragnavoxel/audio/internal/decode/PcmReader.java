package org.ragnavoxel.audio.internal.decode;

import java.io.IOException;

/** Reads a sound from its start, as 16 bits in one or two channels. One thread uses it. */
public interface PcmReader extends AutoCloseable {
    int rate();

    /** Returns 1 or 2; more are mixed down. */
    int channels();

    /** Reads up to a number of interleaved frames, and returns how many. 0 is the end. */
    int read(short[] into, int frames) throws IOException;

    /** Passes over frames, and returns how many there were. */
    default long skip(long frames) throws IOException {
        short[] scratch = new short[2 * 4096];
        long done = 0;
        for (int got = 1; got > 0 && done < frames; done += got) {
            got = read(scratch, (int) Math.min(scratch.length / 2, frames - done));
        }
        return done;
    }

    @Override
    void close();
}
