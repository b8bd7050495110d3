package org.ragnavoxel.importer.internal.assimp;

/**
 * What the engine and the reader's process say to each other. The engine sends a model's name, and
 * the reader answers with messages that start with these bytes, up to a scene or a failure.
 */
final class Protocol {
    /** The reader is still at work. */
    static final int BUSY = '.';

    /** A name follows. The engine answers with a length and the bytes, or with -1. */
    static final int WANTS_FILE = 'F';

    /** Assimp's reason follows. */
    static final int FAILED = 'E';

    /** What {@link SceneWriter} writes follows. */
    static final int SCENE = 'S';

    /** The reader has ended itself, since it took too much memory. */
    static final int TOO_LARGE = 'M';

    /** The reader has ended itself, since it took too long. */
    static final int TOO_SLOW = 'T';

    private Protocol() {}
}
