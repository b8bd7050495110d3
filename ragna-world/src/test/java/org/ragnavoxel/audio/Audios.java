package org.ragnavoxel.audio;

import org.ragnavoxel.audio.internal.Mixer;

/** Gives tests in other packages the audio of a mixer. */
public final class Audios {
    private Audios() {}

    public static Audio of(Mixer mixer) {
        return new Audio(mixer);
    }
}
