package org.ragnavoxel.render.internal;

import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.input.internal.InputPlatform;
import org.ragnavoxel.render.Display;

/** The window that a back end draws to. Main thread only. */
public interface Window extends Display, InputPlatform {
    /** Hands the events since the last call to {@code sink}, and takes note of a new size. */
    void pollEvents(InputSink sink);

    /** Returns whether the player has asked to close the window. */
    boolean closeRequested();
}
