package org.ragnavoxel.storage.internal.codec;

import java.io.IOException;

/** Bytes that no encoder wrote. The message says what is wrong with them, as a clause. */
public final class FormatException extends IOException {
    private static final long serialVersionUID = 1;

    public FormatException(String problem) {
        super(problem);
    }

    /** Throws unless a condition holds. */
    public static void require(boolean condition, String problem) throws FormatException {
        if (!condition) {
            throw new FormatException(problem);
        }
    }
}
